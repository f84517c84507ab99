import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { SCOPE_STATE, scopeState } from "../../targets/scope.ts";
import { requireStartedRecord } from "./session_rows.ts";

export const tool = defineTool({
  name: "get_session_state",
  summary: "Show a session's deprecated capture scope.",
  example: { session: "invoices" },
  risk: "read",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({ ...SESSION }),
  output: SCOPE_STATE,
  async run({ session }) {
    const record = await requireStartedRecord(session);
    const data = scopeState(record);
    return { text: `The effective scope is ${data.effective_scope}.`, data };
  },
});
