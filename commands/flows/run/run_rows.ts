// Runs rows one after another, each between two lines of the journal.
import { join } from "node:path";
import { messageOf } from "../../../platform/model/errors/refusal.ts";
import { saveFile } from "../../../platform/store/files.ts";
import type { Attempt, FlowDriver } from "./flow_driver.ts";
import { batchFor, hasRecovery, type Job, type JobRow } from "./job.ts";
import type { Journal } from "./journal.ts";
import { isDone, type Outcome, STATUS_WORDS } from "./outcome.ts";
import type { Person } from "./person.ts";
import type { RunFiles } from "./run_files.ts";

/** After so many, the fault is hardly in the rows. */
const MOST_FAILURES_IN_A_ROW = 10;

export interface Run {
  job: Job;
  files: RunFiles;
  journal: Journal;
  driver: Pick<FlowDriver, "run" | "picture" | "isStopped">;
  person: Person;
}

/** Why a run has ended early, in words for the person. */
type Stop = string | undefined;

function stopByPerson({ driver, person }: Run): Stop {
  if (driver.isStopped) return "The driver has been stopped. Lift that with: cua-driver resume";
  return person.stopSoon.aborted ? "Stopped by Ctrl+C." : undefined;
}

function stopForConfirmation({ missingFlag }: Attempt): Stop {
  return missingFlag && `A step was not confirmed. To allow it for every row, add: ${missingFlag}`;
}

async function recover(run: Run, row: JobRow): Promise<Stop> {
  const attempt = await run.driver.run(batchFor(run.job, row, "recovery"), "recovery");
  if (isDone(attempt.outcome)) {
    run.journal.add({ recovered: true });
    return undefined;
  }
  return stopByPerson(run) ?? stopForConfirmation(attempt) ??
    `The recovery steps failed. ${attempt.outcome.reason}.\n` +
      "Mend them, or bring the app back to its start yourself and add --skip-recovery.";
}

/** Clears away what an earlier run may have left of a row, which would otherwise become part of the next. */
async function clearForm(run: Run): Promise<Stop> {
  const { job, journal, person } = run;
  const row = job.rows.find(({ index }) => index === journal.history.leftInForm);
  if (!row) return undefined;
  const warning = `The app may still show part of row ${row.line}`;
  if (hasRecovery(job)) {
    person.tell(`${warning}, so the recovery steps run first.`);
    return await recover(run, row);
  }
  const isClear = await person.ask(`${warning}. Is it ready for a new row?`);
  if (isClear === undefined) person.tell(`${warning}, and the flow has no recovery steps to clear that.`);
  return isClear === false ? "Bring the app back to its start first." : undefined;
}

async function savePicture(
  { driver, files, person }: Run,
  row: JobRow,
  { window }: Attempt,
): Promise<string | undefined> {
  const bytes = window && await driver.picture(window);
  if (!bytes) return undefined;
  const path = join(files.folder, `row-${row.line}-${Date.now()}.png`);
  try {
    saveFile(path, bytes);
    return path;
  } catch (error) {
    person.tell(messageOf(error));
  }
}

async function runRow(run: Run, row: JobRow): Promise<Attempt> {
  const { job, journal, driver } = run;
  const batch = batchFor(job, row, "steps");
  journal.add({ started: row.index });
  const attempt = await driver.run(batch, "steps");
  journal.add({ ended: row.index, outcome: attempt.outcome });
  const picture = await savePicture(run, row, attempt);
  if (picture) journal.add({ ended: row.index, outcome: { ...attempt.outcome, picture } });
  return attempt;
}

function rowInWords({ line }: JobRow, outcome: Outcome): string {
  const words = `Row ${line}: ${STATUS_WORDS[outcome.status]}`;
  return isDone(outcome) ? words : `${words}. ${outcome.reason}.`;
}

/** Returns why it ended before the last row, if it did. */
export async function runRows(
  run: Run,
  rows: readonly JobRow[],
  options: { keepGoing?: boolean; skipRecovery?: boolean },
): Promise<Stop> {
  if (rows.length === 0) return undefined;
  let stop = stopByPerson(run) ?? (options.skipRecovery ? undefined : await clearForm(run));
  let failures = 0;
  for (const [i, row] of rows.entries()) {
    stop ??= stopByPerson(run);
    if (stop) return stop;
    const attempt = await runRow(run, row);
    const { outcome } = attempt;
    run.person.progress({ ran: i + 1, total: rows.length, line: rowInWords(row, outcome), isDone: isDone(outcome) });
    failures = isDone(outcome) ? 0 : failures + 1;
    if (failures === 0) continue;

    stop = stopByPerson(run) ?? stopForConfirmation(attempt);
    if (!options.keepGoing) stop ??= `Stopped at row ${row.line}.`;
    if (failures === MOST_FAILURES_IN_A_ROW) stop ??= `Stopped, since ${failures} rows have failed one after another.`;
    if (hasRecovery(run.job)) stop ??= await recover(run, row);
  }
  return stop;
}
