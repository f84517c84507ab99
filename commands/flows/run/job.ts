// A flow and its rows, read and checked before anything is entered.
import { createHash } from "node:crypto";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { withPlainLineBreaks } from "../../../platform/model/text/text.ts";
import type { Authority } from "../../authority/authority.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { checkSteps } from "../file/check_steps.ts";
import type { Flow } from "../file/flow.ts";
import { fillFlow, placeholdersOf } from "../file/placeholders.ts";
import { readFlow } from "../file/read_flow.ts";
import { readRows, type Row, type Table } from "../table/read_rows.ts";
import { SecretCheck } from "./secret_check.ts";
import { isInShard, parseShard, type Shard } from "./shard.ts";

export type StepList = "steps" | "recovery";

export interface JobRow extends Row {
  /** Its place among all rows of the table, from 0. */
  index: number;
}

export interface Job {
  flowPath: string;
  flow: Flow;
  /** Without one the flow runs once, as row 1. */
  table?: Table;
  /** The columns that the flow uses. */
  columns: string[];
  shard: Shard;
  /** The rows of the shard. */
  rows: JobRow[];
}

export interface JobOptions {
  /** The table's path. */
  rows?: string;
  sheet?: string;
  shard?: string;
}

export async function readJob(flowPath: string, options: JobOptions): Promise<Job> {
  const shard = parseShard(options.shard);
  const flow = await readFlow(flowPath);
  const columns = placeholdersOf(flow).map(({ column }) => column);
  if (options.rows === undefined) {
    const [need] = [...columns.map((column) => `{{${column}}}`), options.sheet && "--sheet", options.shard && "--shard"]
      .filter(Boolean);
    if (need) throw invalidArguments(`${need} needs a table`, "Name one, as in --rows orders.xlsx");
    return { flowPath, flow, columns, shard, rows: [{ index: 0, line: 1, cells: [] }] };
  }
  const table = await readRows(options.rows, { columns, sheet: options.sheet });
  const rows = table.rows.map((row, index) => ({ ...row, index })).filter(({ index }) => isInShard(shard, index));
  return { flowPath, flow, table, columns, shard, rows };
}

export function hasRecovery({ flow }: Job): boolean {
  return Boolean(flow.recovery?.length);
}

/** The arguments of run_steps for a row. */
export function batchFor({ flow, table }: Job, row: Row, list: StepList): Arguments {
  return fillFlow(flow, (column) => table!.cellOf(row, column), list);
}

/** Refuses the job if a step of any row would be refused as it is written, or needs a secret that is not stored. */
export async function checkJob(job: Job, authority: Authority): Promise<void> {
  const lists: StepList[] = hasRecovery(job) ? ["steps", "recovery"] : ["steps"];
  const secrets = new SecretCheck();
  for (const row of job.rows) {
    for (const list of lists) {
      try {
        secrets.check(await checkSteps(batchFor(job, row, list), authority));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const place = `${job.table ? `Row ${row.line}` : job.flowPath}${list === "recovery" ? ", recovery" : ""}`;
        throw new Refusal(error.code, { message: `${place}: ${error.message}`, next: error.next });
      }
    }
  }
}

/** A hash of the cells in these columns, whatever the file's format. It is empty if the table lacks one of them. */
export function digestOf({ table }: Job, columns: readonly string[]): string {
  const hash = createHash("sha256");
  try {
    for (const row of table?.rows ?? []) {
      hash.update(JSON.stringify(columns.map((column) => withPlainLineBreaks(table!.cellOf(row, column)))));
    }
  } catch (error) {
    if (refusedAs(error, "table_invalid")) return "";
    throw error;
  }
  return hash.digest("hex");
}
