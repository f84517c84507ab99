// What a journal says: a header, and then one sealed line for each event.
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { unlessMissing } from "../../../platform/store/files.ts";
import { newerFileRefusal } from "../../../platform/store/newer_version.ts";
import { newerVersion, unseal } from "../../../platform/store/sealed.ts";
import { isDone, isUntouched, type Outcome } from "./outcome.ts";

export interface Header {
  /** The name of the flow's file. */
  flow: string;
  /** The columns that the flow used, and a hash of their cells in the whole table. */
  columns: string[];
  digest: string;
  /** How many rows fall to this journal. */
  rows: number;
}

/** A row is named by its place among the table's rows, from 0, which an added empty line does not change. */
export type JournalEvent = { started: number } | { ended: number; outcome: Outcome } | { recovered: true };

const NEWLINE = 0x0a;
const CUT_OFF: Outcome = { status: "unknown", reason: "The driver ended while this row was being entered" };

export class History {
  readonly outcomes: Map<number, Outcome> = new Map();
  /** The rows that were begun again after they had reached the app, which only --again does. */
  readonly repeated: Set<number> = new Set();
  /** The row of which something may still be in the app's form. */
  leftInForm?: number;
  #leftBefore?: number;

  constructor(readonly header: Header) {}

  /** Whether nothing has reached the app. */
  get isUntouched(): boolean {
    return this.outcomes.values().every(isUntouched);
  }

  get doneCount(): number {
    return [...this.outcomes.values()].filter(isDone).length;
  }

  apply(event: JournalEvent): void {
    if ("recovered" in event) {
      this.leftInForm = undefined;
      return;
    }
    if ("started" in event) {
      if (!isUntouched(this.outcomes.get(event.started))) this.repeated.add(event.started);
      this.outcomes.set(event.started, CUT_OFF);
      this.#leftBefore = this.leftInForm;
      this.leftInForm = event.started;
      return;
    }
    const { status } = event.outcome;
    this.outcomes.set(event.ended, event.outcome);
    if (status === "unsent") this.leftInForm = this.#leftBefore;
    if (status === "done" || status === "unverified") this.leftInForm = undefined;
  }
}

function readLine(path: string, line: string, index: number): unknown {
  const version = newerVersion(line);
  if (version) throw newerFileRefusal(path, version);
  const data = unseal(line.trimEnd());
  if (data !== undefined) return data;
  throw new Refusal("file_error", {
    message: `Line ${index + 1} of ${path} is damaged, so it is not known which rows have been entered`,
    next: "Look in the app, copy the rows that it lacks to a table with another name, and run that",
  });
}

/**
 * Reads a journal; undefined if there is none. `length` is that of its whole lines, in bytes. What follows them was
 * being written at a crash, so nothing that had to wait for it has happened.
 */
export function readHistory(path: string): { history: History; length: number } | undefined {
  const bytes = unlessMissing(() => Deno.readFileSync(path)) ?? new Uint8Array();
  const length = bytes.lastIndexOf(NEWLINE) + 1;
  if (length === 0) return undefined;
  const lines = new TextDecoder().decode(bytes.subarray(0, length - 1)).split("\n");
  const [header, ...events] = lines.map((line, index) => readLine(path, line, index));
  const history = new History(header as Header);
  for (const event of events) history.apply(event as JournalEvent);
  return { history, length };
}
