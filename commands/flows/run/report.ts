// What the person is told of a run: the results file, and a summary. Both are made from the journal.
import { join } from "node:path";
import { refusedAs } from "../../../platform/model/errors/refusal.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { timestampedName } from "../../../platform/store/files.ts";
import { type RowResult, writeResults } from "../table/write_results.ts";
import type { JobRow } from "./job.ts";
import { isInDoubt, isUntouched, type Outcome, type Status, STATUS_WORDS } from "./outcome.ts";
import { rowNumbers } from "./row_numbers.ts";
import type { Run } from "./run_rows.ts";

type Reported = Pick<Run, "job" | "files" | "journal">;

const NOT_RUN = "not run";
/** A crash leaves this in the results, where "not run" could be untrue. */
const UNDER_WAY = { status: "under way", reason: "The run has not ended. If it was cut off, go on with --resume" };

function writeRows({ job, journal }: Reported, path: string, coming: ReadonlySet<JobRow>): void {
  const rows = job.rows.map((row): RowResult => {
    if (coming.has(row)) return { row, ...UNDER_WAY };
    const outcome = journal.history.outcomes.get(row.index);
    return { ...outcome, row, status: outcome ? STATUS_WORDS[outcome.status] : NOT_RUN };
  });
  writeResults(path, { table: job.table, rows });
}

/** Writes the results, and returns their path. `coming` are the rows that are about to run. */
export function saveResults(run: Reported, coming: readonly JobRow[] = []): string {
  const path = run.files.results(run.job.shard);
  try {
    writeRows(run, path, new Set(coming));
    return path;
  } catch (error) {
    if (!refusedAs(error, "file_error")) throw error;
  }
  if (coming.length > 0) return path;
  const spare = join(run.files.folder, `results-${timestampedName()}.csv`);
  writeRows(run, spare, new Set());
  return `${spare}\n${path} is out of date, since it could not be replaced. Is it open in Excel?`;
}

function counted(rows: readonly JobRow[], status: Status): string {
  const listed = status === "done" || status === "unverified" ? "" : ` (${rowNumbers(rows)})`;
  return `${STATUS_WORDS[status]}: ${plural(rows.length, "row")}${listed}`;
}

export function summaryOf({ job, journal }: Reported): string {
  const rowsThat = (test: (outcome?: Outcome) => boolean) =>
    job.rows.filter(({ index }) => test(journal.history.outcomes.get(index)));
  const lines = [];
  for (const status of Object.keys(STATUS_WORDS) as Status[]) {
    const rows = rowsThat((outcome) => outcome?.status === status);
    if (rows.length > 0) lines.push(`  ${counted(rows, status)}`);
  }
  const notRun = rowsThat((outcome) => !outcome);
  if (notRun.length > 0) lines.push(`  ${NOT_RUN}: ${plural(notRun.length, "row")}`);

  const [unverified] = rowsThat((outcome) => outcome?.status === "unverified");
  if (unverified) {
    lines.push(`${journal.history.outcomes.get(unverified.index)!.reason}, so that a row which the app refuses fails.`);
  }
  const [inDoubt] = rowsThat(isInDoubt);
  if (inDoubt) {
    lines.push(
      `Look in the app for these rows, which will not run again by themselves: ${rowNumbers(rowsThat(isInDoubt))}`,
      `For one that is missing, add --again ${inDoubt.line}. For one that is there, add --done ${inDoubt.line}.`,
    );
  }
  const withoutAgain = journal.history.repeated.size > 0 ? ", and leave out its --again" : "";
  if (rowsThat(isUntouched).length > 0) lines.push(`To go on, add --resume to the same command${withoutAgain}.`);
  return [`${journal.history.doneCount} of ${plural(job.rows.length, "row")} done.`, ...lines].join("\n");
}
