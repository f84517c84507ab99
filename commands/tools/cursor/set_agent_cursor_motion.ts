import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { CURSOR_ID } from "./cursor_id.ts";
import { changeCursor, MOTION, MOTION_RESULT } from "./cursor_settings.ts";
import { motionOf, requireOverlay } from "../../acting/agent_cursor.ts";
import { scopeState } from "../../targets/scope.ts";

export const tool = defineTool({
  name: "set_agent_cursor_motion",
  summary: "Choose how this session's agent cursor moves.",
  details: "What is left out stays, and numbers are clamped.",
  example: { timing: "fixed", glide_duration_ms: 300 },
  risk: "state",
  touches: "nothing",
  input: MOTION.extend(SESSION),
  aliases: CURSOR_ID,
  output: z.object({ session: z.string(), motion: MOTION_RESULT }),
  async run(call, { session: _label, ...given }) {
    requireOverlay(call);
    await changeCursor(call, { motion: given });
    const motion = motionOf(call);
    return {
      text: `The cursor moves as ${motion.style}, with ${motion.timing} timing.`,
      data: { session: scopeState(call.session).session, motion },
    };
  },
});
