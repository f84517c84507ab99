import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { requireStartedRecord, SESSION_ROW, sessionLine, sessionRow } from "./session_rows.ts";

export const tool = defineTool({
  name: "get_session",
  summary: "Show a session and when it expires, without keeping it alive.",
  example: { session: "invoices" },
  risk: "read",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({ ...SESSION }),
  output: SESSION_ROW,
  async run({ session }) {
    const record = await requireStartedRecord(session);
    const data = sessionRow(record);
    return { text: sessionLine(data), data };
  },
});
