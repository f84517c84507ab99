import * as z from "zod";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithPointer, BUTTON, checkPointerArguments, CLICKING, clickOf } from "./pointing.ts";

export const tool = defineTool({
  name: "double_click",
  summary: "Double-click an element or a point.",
  example: { window: "Open", name: "notes.txt", role: "ListItem" },
  risk: "input",
  touches: "windows",
  input: z.object({ ...CLICKING, button: BUTTON }),
  output: ACTION_RESULT,
  check: checkPointerArguments,
  step: WINDOW_ACTION_STEP,
  cursor: "click",
  run: (call, args) => actWithPointer(call, args, () => clickOf(args, args.button, 2)),
});
