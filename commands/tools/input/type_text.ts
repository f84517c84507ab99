import { impliedField } from "../../../platform/actions/receiver.ts";
import { enterSecret } from "../../../platform/actions/secret_entry.ts";
import { TEXT_METHODS, typeText } from "../../../platform/actions/text.ts";
import type { Element } from "../../../platform/elements/operator.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { type Chord, parseChord } from "../../../platform/model/input/keys.ts";
import { elementKey } from "../../../platform/sources/identity.ts";
import type { Aim } from "../../../platform/store/records.ts";
import { focusedControl } from "../../../platform/windows/focus.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { checkSecret, withSecret } from "../../acting/secret_parameter.ts";
import { confirmKeys } from "../../acting/window_commands.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithKeyboard, KEYBOARD, KEYBOARD_STEP } from "./keyboard.ts";
import * as z from "zod";

/** The key in the text that can press a button: Enter, or a space outside a text field. */
function activatingKey(text: string, field: Element | undefined): Chord | undefined {
  if (/[\r\n]/.test(text)) return parseChord(["enter"]);
  const takesText = field?.state.actions.includes("text");
  if (text.includes(" ") && !takesText) return parseChord(["space"]);
  return undefined;
}

/** Whether the field has been entered already: it got the session's last keys, or it has the focus. */
function isEntered(window: Window, field: Element | undefined, aim: Aim | undefined): boolean {
  if (!field) return false;
  if (aim?.keyed && elementKey(aim.node.locator) === elementKey(field.locator)) return true;
  return focusedControl(window) === field.handle;
}

export const tool = defineTool({
  name: "type_text",
  summary: "Type text into a field and read it back.",
  details:
    "It adds to what is there. With no element named it goes to the focused field; with a point, that is clicked first.",
  example: { window: "Save As", name: "File name", text: "notes.txt", replace: true },
  risk: "input",
  touches: "windows",
  input: withSecret("text", {
    text: marked(z.string().optional().describe("A line break or a tab in it can act as Enter or Tab"), "typed_text"),
    replace: z.boolean().default(false).describe("Replace what the field holds"),
    method: z.enum(TEXT_METHODS).optional().describe("Default: the first that the field takes"),
    delay_ms: z.int().min(0).max(200).default(0).describe("Pause between keystrokes, in ms"),
    ...KEYBOARD,
  }),
  output: ACTION_RESULT,
  check({ text, secret, method }, authority): void {
    checkSecret(secret, authority, { text, method });
    enforceLimit(method === "keystrokes" ? "keystrokes" : "textLength", text?.length ?? 0);
  },
  step: { ...KEYBOARD_STEP, shortForm: "text" },
  cursor: "text",
  run(call, args) {
    const { text = "", secret, replace, method, delay_ms: delayMs, ...target } = args;
    return actWithKeyboard(call, target, async (scene, element, aim) => {
      const { action } = scene;
      using implied = element ? undefined : await impliedField(action);
      const field = element ?? implied;
      call.recording?.noteField(field?.state);
      const key = activatingKey(text, field);
      if (key) await confirmKeys(call, { ...scene, element: field }, target, key);
      // Nothing shows whether a recognised field has the focus, so one that is named is clicked every time.
      const entered = field?.state.recognised ? !scene.element : isEntered(action.window, field, aim);
      // A Tab leaves the field, so later text must not go there.
      scene.aimAt(text.includes("\t") ? undefined : field);
      if (secret) return await enterSecret(action, field, secret);
      return await typeText(action, field, { text, method, replace, delayMs, entered });
    });
  },
});
