import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { defineTool } from "../../runtime/tool.ts";
import { requireScope, SCOPE_STATE, scopeState } from "../../targets/scope.ts";
import { requireStartedRecord } from "./session_rows.ts";

const MAX_DETAIL_LENGTH = 200;

export const tool = defineTool({
  name: "escalate_session",
  summary: "Deprecated: move a session with capture_scope auto to the desktop scope, for good.",
  example: { session: "invoices", reason: "no_window_target" },
  risk: "state",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({
    session: z.string().describe("The session's label"),
    reason: z.enum([
      "ax_tree_pixel_mismatch",
      "background_delivery_failed",
      "foreground_ineffective",
      "no_window_target",
      "other",
    ]).describe("Why a window is not enough; it is only recorded"),
    detail: z.string().optional().describe("A note that is kept with the reason"),
  }),
  output: SCOPE_STATE,
  async run({ session }, { reason, detail }) {
    if (detail && detail.length > MAX_DETAIL_LENGTH) {
      throw new Refusal("invalid_escalation_detail", {
        message: `The detail is over ${MAX_DETAIL_LENGTH} characters`,
        next: "Shorten it",
      });
    }
    const record = await requireStartedRecord(session);
    session.settings = record.settings;
    // A session that is held to the window scope cannot escalate, and gets that scope's own refusal.
    if (session.settings.captureScope === "window") requireScope(session, "desktop");
    if (scopeState(session).desktop_unlocked) {
      throw new Refusal("desktop_already_active", {
        message: "The session has the desktop scope already",
        next: "Go on",
        details: scopeState(session),
      });
    }
    await session.set({ escalation: { reason, detail } });
    return { text: "The effective scope is desktop.", data: scopeState(session) };
  },
});
