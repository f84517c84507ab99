import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { CURSOR_ID } from "./cursor_id.ts";
import { changeCursor } from "./cursor_settings.ts";
import { requireOverlay } from "../../acting/agent_cursor.ts";
import { scopeState } from "../../targets/scope.ts";

export const tool = defineTool({
  name: "set_agent_cursor_enabled",
  summary: "Show or hide this session's agent cursor.",
  example: { enabled: true },
  risk: "state",
  touches: "nothing",
  input: z.object({ enabled: z.boolean().describe("true shows it, and false hides it"), ...SESSION }),
  aliases: CURSOR_ID,
  output: z.object({ session: z.string(), enabled: z.boolean() }),
  async run(call, { enabled }) {
    if (enabled) requireOverlay(call);
    await changeCursor(call, { enabled });
    return {
      text: enabled ? "The cursor will follow each action." : "The cursor is hidden.",
      data: { session: scopeState(call.session).session, enabled },
    };
  },
});
