import * as z from "zod";
import type { Point } from "../../../platform/model/geometry/geometry.ts";
import type { AgentCursor } from "../../../platform/overlay/cursor.ts";
import { CURSOR_ACTIONS } from "../../../platform/overlay/cursor_timeline.ts";
import { existingCursor, isCursorEnabled, motionOf } from "../../acting/agent_cursor.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { scopeState } from "../../targets/scope.ts";
import { CURSOR_ID } from "./cursor_id.ts";
import { MOTION_RESULT, THEME_RESULT, themeResult } from "./cursor_settings.ts";

const FRAMES_PER_MS = 60 / 1000;

/** The state of the cursor's animation, in upstream's terms. */
const VISUAL_STATE = z.object({
  requested_action: z.enum(CURSOR_ACTIONS),
  resolved_action: z.enum(CURSOR_ACTIONS),
  modifiers: z.array(z.string()),
  phase: z.string(),
  frame: z.int(),
  preempted_count: z.int(),
});

function framesSince(startMs: number): number {
  return Math.max(0, Math.floor((Date.now() - startMs) * FRAMES_PER_MS));
}

function visualState(cursor: AgentCursor | undefined): z.input<typeof VISUAL_STATE> {
  const pose = cursor?.pose;
  const isMoving = pose !== undefined && pose.steadyMs === 0;
  return {
    requested_action: cursor?.goal?.action ?? "idle",
    resolved_action: pose?.leg.action ?? "idle",
    modifiers: cursor?.modifiers ?? [],
    phase: isMoving ? "one_shot" : "sustain",
    frame: isMoving ? framesSince(pose.leg.start) : 0,
    preempted_count: cursor?.preempted ?? 0,
  };
}

function describeCursor(enabled: boolean, visible: boolean, position: Point | null): string {
  if (!enabled) return "The cursor is off.";
  if (visible && position) return `The cursor is at ${position.x},${position.y}.`;
  return "The cursor is hidden until the next action.";
}

export const tool = defineTool({
  name: "get_agent_cursor_state",
  summary: "Say where this session's agent cursor is, and how it is set.",
  example: {},
  risk: "read",
  touches: "nothing",
  input: z.object({ ...SESSION }),
  aliases: CURSOR_ID,
  output: z.object({
    session: z.string(),
    enabled: z.boolean(),
    visible: z.boolean(),
    position: z.object({ x: z.number(), y: z.number() }).nullable(),
    theme: THEME_RESULT,
    visual_state: VISUAL_STATE,
    motion: MOTION_RESULT,
  }),
  async run(call) {
    const cursor = await existingCursor(call);
    const enabled = isCursorEnabled(call);
    const visible = cursor?.visible ?? false;
    const position = cursor?.goal?.to ?? null;
    return {
      text: describeCursor(enabled, visible, position),
      data: {
        session: scopeState(call.session).session,
        enabled,
        visible,
        position,
        theme: themeResult(call),
        visual_state: visualState(cursor),
        motion: motionOf(call),
      },
    };
  },
});
