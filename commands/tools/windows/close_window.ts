import * as z from "zod";
import { closeWindow } from "../../../platform/actions/placement.ts";
import { ACTION_RESULT, judgeAction } from "../../acting/action_result.ts";
import { act, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";

export const tool = defineTool({
  name: "close_window",
  summary: "Ask a window to close, and check that it did.",
  details: 'A "Save?" prompt is reported in new_windows, and never answered.',
  example: { window: "Notepad" },
  risk: "discard",
  touches: "windows",
  input: z.object(WINDOW_ACTION),
  output: ACTION_RESULT,
  step: {
    ...WINDOW_ACTION_STEP,
    judge: (data) => ({ ...judgeAction(data), asksFirst: Boolean(data.new_windows?.length) }),
  },
  cursor: "app",
  run: (call, args) => act(call, args, ({ action }) => closeWindow(action)),
});
