import { Refusal } from "./refusal.ts";

/** Past a limit the answer is a quick `limit_exceeded`. The manual's table of limits is made from this one. */
export const LIMITS = {
  requestBytes: { max: 8 * 1024 * 1024, of: "bytes in a request" },
  requestDepth: { max: 64, of: "levels of nesting in a request" },
  textLength: { max: 1_000_000, of: "characters set as a value or pasted" },
  keystrokes: { max: 20_000, of: "characters typed as keystrokes" },
  treeElements: { max: 50_000, of: "elements in a tree" },
  tableRows: { max: 50_000, of: "rows of a table in one answer" },
  tableFileRows: { max: 1_000_000, of: "rows of a table in a file" },
  flowRows: { max: 100_000, of: "rows in a flow's table" },
  flowTableBytes: { max: 100 * 1024 * 1024, of: "bytes in a flow's table" },
  flowUnpackedBytes: { max: 400 * 1024 * 1024, of: "bytes in a flow's workbook, once unpacked" },
  batchSteps: { max: 200, of: "steps in a batch" },
  sessions: { max: 1024, of: "live sessions" },
  sdkClients: { max: 1024, of: "SDK clients of one daemon" },
  labelLength: { max: 256, of: "characters in a session label" },
  secretLength: { max: 256, of: "characters in a secret" },
  timeoutMs: { max: 120_000, of: "milliseconds as `timeout_ms`" },
} as const;

export type Limit = keyof typeof LIMITS;

const REMEDIES: Partial<Record<Limit, string>> = {
  flowRows: "Split the table into several files",
  flowTableBytes: "Delete the sheets and columns that the flow does not use, or split the table into several files",
  flowUnpackedBytes: "Save the sheet as CSV UTF-8, or copy the columns that the flow uses to a new workbook",
  secretLength: "Choose a shorter password",
  sessions: "End a session with end_session",
  sdkClients: "Use one client for many calls, and destroy it at the end. An idle one goes after 5 minutes",
};

/** The refusal for a request that is past a limit. */
export function limitExceeded(limit: Limit): Refusal {
  const { max, of } = LIMITS[limit];
  return new Refusal("limit_exceeded", {
    message: `Cannot take the request: the limit is ${max} ${of}`,
    next: REMEDIES[limit] ?? "Ask for less, or split the work over several calls",
    details: { limit: of, max },
  });
}

/** Refuses an amount that is past the limit. */
export function enforceLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit].max) throw limitExceeded(limit);
}
