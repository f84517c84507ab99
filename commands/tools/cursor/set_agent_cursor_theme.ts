import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { CURSOR_ID } from "./cursor_id.ts";
import { changeCursor, THEME, THEME_RESULT, themeResult } from "./cursor_settings.ts";
import { requireOverlay } from "../../acting/agent_cursor.ts";
import { scopeState } from "../../targets/scope.ts";

export const tool = defineTool({
  name: "set_agent_cursor_theme",
  summary: "Choose how this session's agent cursor looks.",
  example: { theme_id: "cua.contrast" },
  risk: "state",
  touches: "nothing",
  input: THEME.extend(SESSION),
  aliases: CURSOR_ID,
  output: z.object({ session: z.string(), theme: THEME_RESULT }),
  async run(call, theme) {
    requireOverlay(call);
    await changeCursor(call, { theme });
    return {
      text: `The cursor's theme is ${theme.theme_id}.`,
      data: { session: scopeState(call.session).session, theme: themeResult(call) },
    };
  },
});
