import * as z from "zod";
import { selectPhrase } from "../../../platform/actions/selection.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { findAgain } from "../../../platform/sources/find_again.ts";
import { onlyDocument } from "../../../platform/sources/only_document.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { act, ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";

export const tool = defineTool({
  name: "select_text",
  summary: "Select a phrase in a document or field, or put the caret before or after it.",
  details:
    "Keys and text then go to that selection. With no element named, it is the window's only document or text field.",
  example: { window: "Notepad", text: "Dear Sir", caret: "after" },
  risk: "input",
  touches: "windows",
  input: z.object({
    text: marked(z.string().min(1).describe("The phrase, in its exact case"), "typed_text"),
    caret: z.enum(["before", "after"]).optional().describe("Put the caret there, and select nothing"),
    ...ACTION,
    nth: z.int().min(0).optional().describe("Which occurrence of the phrase, from 0"),
  }),
  output: ACTION_RESULT,
  check({ text }) {
    enforceLimit("textLength", text.length);
    if (!text.isWellFormed()) throw invalidArguments("text holds half a surrogate pair", "Give whole characters");
  },
  step: { ...WINDOW_ACTION_STEP, shortForm: "text" },
  cursor: "text",
  run(call, args) {
    const { text, caret, nth, ...target } = args;
    return act(call, target, async ({ action, element, aimAt }) => {
      const { window, deadline } = action;
      using implied = element ? undefined : await findAgain(window, await onlyDocument(window, action), deadline);
      const field = element ?? implied!;
      call.recording?.noteField(field.state);
      const outcome = await selectPhrase(action, field, { text, caret, nth });
      aimAt(field, { keyed: true });
      return outcome;
    });
  },
});
