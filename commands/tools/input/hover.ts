import * as z from "zod";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithPointer, checkPointerArguments, POINTER } from "./pointing.ts";

export const tool = defineTool({
  name: "hover",
  summary: "Move the mouse over an element or a point.",
  details: "Most tooltips need the foreground, where the real cursor stays there.",
  example: { window: "Save As", name: "New folder" },
  risk: "input",
  touches: "windows",
  input: z.object(POINTER),
  output: ACTION_RESULT,
  check: checkPointerArguments,
  step: WINDOW_ACTION_STEP,
  run: (call, args) => actWithPointer(call, args, () => ({ kind: "hover" }), { leavesCursor: true }),
});
