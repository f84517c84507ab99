import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { sweep } from "../../../platform/store/expiry.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION_ROW, sessionLine, sessionRow } from "./session_rows.ts";

const MAX_PAGE_SIZE = 100;

/** The offset in a page cursor, which is written `o:<offset>`. */
function parseCursor(cursor: string): number {
  const digits = /^o:(\d+)$/.exec(cursor)?.[1];
  if (digits !== undefined) return Number(digits);
  throw new Refusal("invalid_cursor", { message: "Cannot read the cursor", next: "Pass next_cursor unchanged" });
}

export const tool = defineTool({
  name: "list_sessions",
  summary: "List this caller's active sessions, oldest first.",
  example: { limit: 10 },
  risk: "read",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({
    limit: z.int().default(50).describe("Sessions on a page, 1 to 100"),
    cursor: z.string().default("o:0").describe("next_cursor of the last page"),
  }),
  output: z.object({ sessions: z.array(SESSION_ROW), next_cursor: z.string().nullable() }),
  async run(call, { limit, cursor }) {
    if (limit < 1 || limit > MAX_PAGE_SIZE) {
      throw new Refusal("invalid_limit", {
        message: `Cannot list ${limit} sessions`,
        next: `Give a limit from 1 to ${MAX_PAGE_SIZE}`,
      });
    }
    const start = parseCursor(cursor);
    const end = start + limit;
    const { store } = call.session;
    const records = await store.locked(() => sweep(store));
    records.sort((a, b) => a.startedAt - b.startedAt);
    const sessions = records.slice(start, end).map(sessionRow);
    const lines = [plural(records.length, "session"), ...sessions.map(sessionLine)];
    return { text: lines.join("\n"), data: { sessions, next_cursor: end < records.length ? `o:${end}` : null } };
  },
});
