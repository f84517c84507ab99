import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { runCleanups } from "../../runtime/cleanups.ts";
import { dropSessionConfig } from "../../runtime/session_config.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { scopeState } from "../../targets/scope.ts";

export const tool = defineTool({
  name: "end_session",
  summary: "End a session: drop its tokens and undo what it holds.",
  details: "Apps stay open.",
  example: { session: "invoices" },
  risk: "discard",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  unrecorded: true,
  input: z.object({ ...SESSION }),
  output: z.object({ session: z.string(), active: z.literal(false) }),
  async run({ session }) {
    const data = { session: scopeState(session).session, active: false as const };
    const cleanups = await session.end();
    const failed = await runCleanups(cleanups);
    await dropSessionConfig(session);
    if (failed.length === 0) return { text: `Session ${quote(data.session, 80)} has ended.`, data };
    const reasons = failed.map(({ hook, error }) => `${hook}: ${error}`).join("; ");
    throw new Refusal("session_cleanup_partial", {
      message: `The session has ended, but not all was undone: ${reasons}`,
      next: "Tell the person what is left",
      details: { ...data, cleanup_complete: false, cleanup_in_progress: false, failed_hooks: failed },
    });
  },
});
