import * as z from "zod";
import { perform, SIMPLE_VERBS } from "../../../platform/actions/operate.ts";
import { focus } from "../../../platform/actions/receiver.ts";
import { isPlainClick } from "../../../platform/model/input/gesture.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { act, required, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { confirmPress } from "../../acting/window_commands.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { aimByCapture, CAPTURE_ID, checkCaptureAim } from "./capture_aim.ts";
import { actWithPointer, BUTTON, checkPointerArguments, CLICKING, clickOf } from "./pointing.ts";

export const tool = defineTool({
  name: "click",
  summary: "Click an element or a point, in the background.",
  details: "A button is pressed, a check box toggled, a row or tab selected.",
  example: { window: "Save As", name: "Save", role: "Button" },
  risk: "input",
  touches: "windows",
  input: z.object({
    ...CLICKING,
    ...CAPTURE_ID,
    button: BUTTON,
    count: z.int().min(1).max(3).default(1).describe("2 is a double click"),
    action: z.enum(["press", "focus", ...SIMPLE_VERBS]).optional().describe(
      "Do exactly this to the element; press is a plain click",
    ),
  }),
  output: ACTION_RESULT,
  check(args): void {
    checkPointerArguments(args);
    checkCaptureAim(args);
  },
  step: WINDOW_ACTION_STEP,
  cursor: "click",
  async run(call, args) {
    const { action: verb, capture_id, ...given } = args;
    const target = capture_id === undefined ? given : await aimByCapture(call, given, capture_id);
    const click = clickOf(args, args.button, args.count);
    if (!verb || verb === "press") return actWithPointer(call, target, () => click);
    if (!isPlainClick(click)) {
      throw invalidArguments("action cannot have a button, count or modifier", "Leave one of them out");
    }
    return act(call, target, async (scene) => {
      const element = required(scene.element);
      if (verb === "focus") {
        scene.aimAt(element);
        return focus(scene.action, element);
      }
      if (verb === "invoke" || verb === "default_action") await confirmPress(call, scene, target);
      return perform(scene.action, element, verb);
    });
  },
});
