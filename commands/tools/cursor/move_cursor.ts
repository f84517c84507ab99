import * as z from "zod";
import { desktopState } from "../../../platform/input/lock_screen.ts";
import type { Point } from "../../../platform/model/geometry/geometry.ts";
import { confirmed } from "../../../platform/model/input/outcome.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { ACTION_RESULT, actionAnswer } from "../../acting/action_result.ts";
import { cursorUnavailable, isCursorEnabled, moveCursor, requireOverlay } from "../../acting/agent_cursor.ts";
import { DESKTOP_TARGET, withTarget } from "../../acting/window_action.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { namesWindow, WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";
import { desktopCanvas, givenPoint, onScreen, type PointArguments, SPACE, windowCanvas } from "../../targets/points.ts";
import { tool as hover } from "../input/hover.ts";

function requireShowableCursor(call: Call): void {
  requireOverlay(call);
  if (!isCursorEnabled(call)) throw cursorUnavailable("it is turned off", "Call set_agent_cursor_enabled");
  if (desktopState() !== "open") throw cursorUnavailable("the desktop is locked or disconnected", "Do without it");
}

/** The given point on the screen. With no window it is in screen pixels, unless the caller names another space. */
async function screenPoint(call: Call, window: Window | undefined, args: PointArguments): Promise<Point> {
  if (window) {
    const point = givenPoint(args)!;
    return onScreen(point, await windowCanvas(call, window));
  }
  const point = givenPoint({ coordinate_space: "screen", ...args })!;
  return onScreen(point, await desktopCanvas(call, undefined, point.space));
}

export const tool = defineTool({
  name: "move_cursor",
  summary: "Point the agent cursor at something, for the person to see.",
  details:
    "Actions move it by themselves. With no window, x and y are screen pixels. A desktop target moves the real pointer instead.",
  example: { window: "Notepad", x: 200, y: 150 },
  risk: "input",
  touches: "windows",
  inScripts: true,
  timeoutMs: 10_000,
  input: z.object({
    x: z.number().describe("From the left: in coordinate_space, or screen pixels with no window"),
    y: z.number().describe("From the top"),
    ...SPACE,
    ...WINDOW,
    ...DESKTOP_TARGET,
    cursor_id: marked(z.string().optional().describe("No effect: each session has one cursor"), "legacy"),
    ...SESSION,
  }),
  output: ACTION_RESULT,
  async run(call, { cursor_id: _, ...given }) {
    const { desktop, ...args } = withTarget(given);
    if (desktop) return hover.run(call, given);
    requireShowableCursor(call);
    const window = namesWindow(args) ? namedWindow(call, args) : undefined;
    const at = await screenPoint(call, window, args);
    const cursor = await moveCursor(call, { window, points: [at], modifiers: ["background", "pixel"] });
    const isDrawn = await cursor?.isDrawn(call.deadline);
    if (!isDrawn) throw cursorUnavailable("its window did not appear", "Do without it");
    const outcome = confirmed("overlay", `Sent the agent cursor to ${at.x},${at.y} on the screen`);
    return actionAnswer({ ...outcome, mode: "background", newWindows: [], pending: false }, window?.id);
  },
});
