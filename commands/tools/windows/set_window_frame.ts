import * as z from "zod";
import { setFrame } from "../../../platform/actions/placement.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { act, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";

const POSITION = z.number().min(-32_768).max(32_767);
const LENGTH = z.number().min(1).max(32_767);

export const tool = defineTool({
  name: "set_window_frame",
  summary: "Move and resize a window, in screen pixels, without activating it.",
  example: { window: "Notepad", x: 100, y: 100, width: 800, height: 600 },
  risk: "state",
  touches: "windows",
  input: z.object({
    x: POSITION.describe("The left edge, in screen pixels"),
    y: POSITION.describe("The top edge, in screen pixels"),
    width: LENGTH.describe("In pixels, with the frame"),
    height: LENGTH.describe("In pixels, with the title bar"),
    ...WINDOW_ACTION,
  }),
  output: ACTION_RESULT,
  step: WINDOW_ACTION_STEP,
  cursor: "app",
  run(call, { x, y, width, height, ...args }) {
    const frame = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
    return act(call, args, ({ action }) => setFrame(action, frame), { evenIfBlocked: true });
  },
});
