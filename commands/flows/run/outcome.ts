// What became of a row.

/** Each state of a row, with its words in the results. */
export const STATUS_WORDS = {
  done: "done",
  unverified: "done, not verified",
  marked: "marked as done",
  unsent: "failed, nothing entered",
  partial: "failed, partly entered",
  unknown: "unknown",
} as const;
export type Status = keyof typeof STATUS_WORDS;

export interface Outcome {
  status: Status;
  reason?: string;
  kept?: Record<string, string>;
  picture?: string;
}

export function isDone(outcome: Outcome | undefined): boolean {
  return outcome?.status === "done" || outcome?.status === "unverified" || outcome?.status === "marked";
}

/** Whether the row can run with no risk of entering anything twice. */
export function isUntouched(outcome: Outcome | undefined): boolean {
  return outcome === undefined || outcome.status === "unsent";
}

/** Whether only the person can tell if the row is in the app. */
export function isInDoubt(outcome: Outcome | undefined): boolean {
  return !isDone(outcome) && !isUntouched(outcome);
}
