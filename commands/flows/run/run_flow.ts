// `flow run`, from its options to its summary.
import { waitOutLateFocusWatch } from "../../../platform/input/late_focus.ts";
import { requireDesktop } from "../../../platform/process/desktop.ts";
import { plural } from "../../../platform/model/text/text.ts";
import type { Authority } from "../../authority/authority.ts";
import { Namespace } from "../../connection/namespace.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { readConfig } from "../../runtime/config.ts";
import { startStopHotkey } from "../../runtime/stopping.ts";
import type { Flow } from "../file/flow.ts";
import { writeFlow } from "../file/write_flow.ts";
import { chooseRows } from "./choose_rows.ts";
import { claimRun, type Intent } from "./claim.ts";
import { Confirmations } from "./confirmations.ts";
import { FlowDriver } from "./flow_driver.ts";
import { batchFor, checkJob, type Job, type JobOptions, readJob } from "./job.ts";
import type { Person } from "./person.ts";
import { saveResults, summaryOf } from "./report.ts";
import { RunFiles } from "./run_files.ts";
import { runRows } from "./run_rows.ts";

/** Checking more rows than this takes long enough for a person to wonder. */
const SLOW_TO_CHECK = 5000;

export interface RunOptions extends JobOptions {
  dryRun?: boolean;
  resume?: boolean;
  startOver?: boolean;
  again?: string[];
  done?: string[];
  keepGoing?: boolean;
  skipRecovery?: boolean;
  confirm?: string[];
}

function intentOf({ resume, again, done, skipRecovery, startOver }: RunOptions): Intent {
  if (!(resume || again || done || skipRecovery)) return startOver ? "start_over" : "start";
  if (!startOver) return "resume";
  throw invalidArguments("--start-over begins a new run, so it cannot go on with an earlier one", "Leave it out");
}

function dryRun(job: Job): string {
  const [first] = job.rows;
  const verdict = `Checked ${plural(job.rows.length, "row")}. Nothing was entered.`;
  if (!first) return verdict;
  return writeFlow(batchFor(job, first, "steps") as Flow, { top: `Row ${first.line}` }) + verdict;
}

/** Returns whether every row is done. */
export async function runFlow(
  path: string,
  options: RunOptions,
  authority: Authority,
  person: Person,
): Promise<boolean> {
  const intent = intentOf(options);
  const confirmations = new Confirmations(options.confirm ?? [], person);
  const job = await readJob(path, options);
  for (const note of job.table?.notes ?? []) person.tell(note);
  if (job.rows.length > SLOW_TO_CHECK) person.tell(`Checking ${job.rows.length} rows.`);
  await checkJob(job, authority);
  if (options.dryRun) {
    person.tell(dryRun(job));
    return true;
  }

  requireDesktop("flow run");
  const files = new RunFiles(job);
  using claim = claimRun(job, files, intent);
  const { journal } = claim;
  const rows = chooseRows(job, journal, options);
  await using namespace = new Namespace(authority, { transport: "cli", clientKind: "direct" });
  const driver = new FlowDriver(namespace, confirmations, person.stopNow, job.flow.session as string | undefined);
  const run = { job, files, journal, driver, person };
  if (rows.length > 0) {
    person.watchForStop();
    startStopHotkey(readConfig().stop_hotkey, person.tell);
    saveResults(run, rows);
    person.tell(`Running ${plural(rows.length, "row")}. Ctrl+C stops after the row that is being entered.`);
  }
  const stop = await runRows(run, rows, options);
  if (stop) person.tell(stop);
  person.tell(summaryOf(run));
  person.tell(`Results: ${saveResults(run)}`);
  await waitOutLateFocusWatch();
  return journal.history.doneCount === job.rows.length;
}
