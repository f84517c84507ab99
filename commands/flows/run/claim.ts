// Decides whether a run may begin or go on, by the journals that its table has, and locks it.
import { basename, join } from "node:path";
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { renameWithRetry, timestampedName, unlessMissing } from "../../../platform/store/files.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type History, readHistory } from "./history.ts";
import { digestOf, type Job } from "./job.ts";
import { Journal } from "./journal.ts";
import type { RunFiles } from "./run_files.ts";
import type { Shard } from "./shard.ts";

export type Intent = "start" | "resume" | "start_over";

/** While it is held, no other process can run any of its rows. */
export interface Claim extends Disposable {
  journal: Journal;
}

/** The lock has a file of its own, because Windows lets no other process read a locked one. It ends with the process. */
function lockShard(files: RunFiles, shard: Shard): Disposable {
  const lock = Deno.openSync(`${files.journal(shard)}.lock`, { create: true, write: true });
  if (lock.tryLockSync(true)) return lock;
  lock.close();
  const part = shard.count > 1 ? `, as --shard ${shard.number}/${shard.count}` : "";
  throw invalidArguments(`Another cua-driver is running these rows now${part}`, "Wait for it to end, or stop it");
}

function hasSameRows(job: Job, { header }: History): boolean {
  return digestOf(job, header.columns) === header.digest;
}

function isFinished(history: History): boolean {
  return history.doneCount === history.header.rows;
}

function rowsChanged(files: RunFiles, shard: Shard): Refusal {
  return invalidArguments(
    "The table's rows have changed since its run began, so rows could be lost or entered twice",
    `Undo the change. Or copy the rows that are not done to a table with another name, and run that. ` +
      `${files.results(shard)} shows which are done`,
  );
}

/** Refuses to put aside an earlier run, unless that can enter nothing twice or the person has asked for it. */
function requireReplaceable(job: Job, files: RunFiles, shard: Shard, history: History, intent: Intent): void {
  if (history.isUntouched) return;
  if (isFinished(history)) {
    if (intent === "start_over" || !job.table) return;
    const state = hasSameRows(job, history) ? "These rows have" : "A table of this name, with other rows, has";
    throw invalidArguments(
      `${state} been entered already, by ${history.header.flow}`,
      "To enter every row that the table has now, whether or not it is in the app, run it with --start-over",
    );
  }
  if (!hasSameRows(job, history)) throw rowsChanged(files, shard);
  const shardFlag = shard.count > 1 ? ` --shard ${shard.number}/${shard.count}` : "";
  const noShard = shard.count === 1 && job.shard.count > 1 ? ", without --shard" : "";
  throw invalidArguments(
    `An earlier run is unfinished, with ${history.doneCount} of ${plural(history.header.rows, "row")} done`,
    `Go on with --resume${shardFlag}${noShard}. To give it up and forget what was entered, delete ${files.folder}`,
  );
}

/** Makes room for a new run. What an earlier one has entered stays on record. */
function replace(job: Job, files: RunFiles, shards: Shard[], intent: Intent): void {
  const earlier = shards.map((shard) => ({ shard, history: readHistory(files.journal(shard))?.history }));
  for (const { shard, history } of earlier) {
    if (history) requireReplaceable(job, files, shard, history, intent);
  }
  const archive = join(files.folder, `earlier-${timestampedName()}`);
  for (const { shard, history } of earlier) {
    const journal = files.journal(shard);
    const results = files.results(shard);
    if (!job.table || !history || history.isUntouched) {
      unlessMissing(() => Deno.removeSync(journal));
      continue;
    }
    Deno.mkdirSync(archive, { recursive: true });
    unlessMissing(() => Deno.copyFileSync(results, join(archive, basename(results))));
    renameWithRetry(journal, join(archive, basename(journal)));
  }
}

/** The other shards that could hold one of this shard's rows: those of another split, or of other rows. */
function overlapping(job: Job, files: RunFiles): Shard[] {
  return files.shards().filter((shard) => {
    if (shard.count !== job.shard.count) return true;
    if (shard.number === job.shard.number) return false;
    const history = readHistory(files.journal(shard))?.history;
    return history !== undefined && !hasSameRows(job, history);
  });
}

function begin(job: Job, files: RunFiles): Journal {
  const { flowPath, columns, rows } = job;
  const header = { flow: basename(flowPath), columns, digest: digestOf(job, columns), rows: rows.length };
  return Journal.begin(files.journal(job.shard), header);
}

function resume(job: Job, files: RunFiles): Journal {
  const path = files.journal(job.shard);
  const { history, length = 0 } = readHistory(path) ?? {};
  if (!history) {
    throw invalidArguments(
      `There is no run to resume: ${path} is missing`,
      `If the table was moved or renamed, do the same with its .run folder. To begin a run, leave out --resume`,
    );
  }
  if (history.isUntouched) return begin(job, files);
  if (!hasSameRows(job, history)) throw rowsChanged(files, job.shard);
  const { flow } = history.header;
  if (flow.toLowerCase() !== basename(job.flowPath).toLowerCase()) {
    throw invalidArguments(`This run was begun with another flow, ${flow}`, "Resume with that. You may mend it first");
  }
  return new Journal(path, history, length);
}

function claimOrThrow(job: Job, files: RunFiles, intent: Intent): Claim {
  Deno.mkdirSync(files.folder, { recursive: true });
  // Runs that begin at the same moment take turns here, so the second sees the journal of the first.
  using turn = Deno.openSync(join(files.folder, "start.lock"), { create: true, write: true });
  turn.lockSync(true);
  using held = new DisposableStack();
  held.use(lockShard(files, job.shard));
  const others = overlapping(job, files);
  using othersHeld = new DisposableStack();
  for (const shard of others) othersHeld.use(lockShard(files, shard));

  replace(job, files, intent === "resume" ? others : [job.shard, ...others], intent);
  const journal = held.use(intent === "resume" ? resume(job, files) : begin(job, files));
  const owned = held.move();
  return { journal, [Symbol.dispose]: () => owned.dispose() };
}

export function claimRun(job: Job, files: RunFiles, intent: Intent): Claim {
  try {
    return claimOrThrow(job, files, intent);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("file_error", {
      message: `Cannot keep a journal in ${files.folder}: ${messageOf(error)}`,
      next: `Move the ${job.table ? "table" : "flow"} to a folder that you may write to`,
    });
  }
}
