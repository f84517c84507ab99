import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { requireTheme } from "../../../platform/overlay/themes.ts";
import type { Settings } from "../../../platform/store/records.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { CAPTURE_SCOPE, SCOPE_STATE, scopeState } from "../../targets/scope.ts";
import { changeCursor, MOTION, THEME } from "../cursor/cursor_settings.ts";

/** The settings with the wanted capture scope. A session's scope can be chosen only once. */
function withCaptureScope(settings: Settings, wanted: Settings["captureScope"]): Settings {
  const current = settings.captureScope;
  if (current !== undefined && wanted !== undefined && current !== wanted) {
    throw new Refusal("session_policy_conflict", {
      message: `The session already has capture_scope ${current}`,
      next: "End it first, or use another label",
    });
  }
  return { ...settings, captureScope: current ?? wanted };
}

export const tool = defineTool({
  name: "start_session",
  summary: "Start a labelled session, or revive one that was ended.",
  details: "Optional: any call starts the session that it names.",
  example: { session: "invoices" },
  risk: "state",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({
    ...SESSION,
    capture_scope: marked(CAPTURE_SCOPE.optional().describe("Deprecated: keep the session to one scope"), "legacy"),
    cursor_motion: MOTION.optional().describe("As set_agent_cursor_motion takes it"),
    cursor_theme: THEME.optional().describe("As set_agent_cursor_theme takes it"),
  }),
  output: SCOPE_STATE.extend({ active: z.boolean(), revived: z.boolean() }),
  check({ cursor_theme }) {
    if (cursor_theme) requireTheme(cursor_theme.theme_id);
  },
  async run(call, { capture_scope, cursor_motion: motion, cursor_theme: theme }) {
    const { session } = call;
    const revived = await session.revive();
    await session.change(({ settings }) => ({ settings: withCaptureScope(settings, capture_scope) }));
    if (motion || theme) await changeCursor(call, { motion, theme });
    const state = scopeState(session);
    return { text: `Session ${quote(state.session, 80)} is active.`, data: { ...state, active: true, revived } };
  },
});
