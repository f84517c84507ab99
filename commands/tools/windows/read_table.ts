import * as z from "zod";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { batchesOf } from "../../../platform/model/tables/table.ts";
import { plural, quote } from "../../../platform/model/text/text.ts";
import { describe, quoteAll } from "../../../platform/model/tree/render.ts";
import { onlyTable, shortfallOf } from "../../../platform/surface/only_table.ts";
import type { Surface } from "../../../platform/surface/surface.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import { marked } from "../../runtime/marks.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { awaitedWindow, findMsOf, SELECTOR } from "../../targets/addressing.ts";
import { grantedFile } from "../../targets/files.ts";
import { FIND_TIME } from "../../targets/locator.ts";
import { meansTab, onTab, TAB } from "../../targets/tabs.ts";
import { checkTableFile, writeTable } from "./table_file.ts";

const DEFAULT_LIMIT = 1000;
/** Whoever has the rows written to a file needs only a glimpse of them. */
const DEFAULT_LIMIT_WITH_FILE = 10;

const { row: _row, column: _column, ...TABLE_SELECTOR } = SELECTOR;

const INPUT = z.object({
  ...TAB,
  ...TABLE_SELECTOR,
  ...FIND_TIME,
  offset: z.int().min(0).default(0).describe("The first row to give, from 0"),
  limit: z.int().min(0).optional().describe("How many rows to give. Default: 1000, or 10 with out_file"),
  out_file: marked(z.string().min(1).optional().describe("A .csv or .json file, which gets every row"), "path"),
  delimiter: z.enum([",", ";", "\t"]).optional().describe(
    "For CSV. Default: the one that Excel expects on this machine",
  ),
});

const OUTPUT = z.object({
  window_id: z.int(),
  role: z.string(),
  label: z.string().optional(),
  columns: z.array(z.string()).describe("The headers; empty for a list that has none"),
  rows: z.array(z.array(z.string())),
  total_rows: z.int(),
  offset: z.int(),
  next_offset: z.int().optional().describe("Where the next page starts; absent on the last"),
  out_file: z.string().optional(),
  incomplete: z.string().optional().describe("Why the table may have rows that total_rows does not count"),
});

type TableData = z.input<typeof OUTPUT>;

function inWords(title: string, data: TableData): string {
  const { columns, rows, total_rows, offset, next_offset, out_file } = data;
  let heading = `${title}: ${plural(total_rows, "row")}`;
  if (out_file) heading += `, written to ${quote(out_file)}`;
  if (rows.length < total_rows) heading += `. Here are ${rows.length} from offset ${offset}`;
  if (next_offset !== undefined && !out_file) heading += `; go on with offset ${next_offset}`;
  if (data.incomplete) heading += `. It may have more: ${data.incomplete}`;
  const header = columns.length > 0 ? [`columns: ${quoteAll(columns)}`] : [];
  return [heading, ...header, ...rows.map(quoteAll)].join("\n");
}

async function readTable(call: Call, surface: Surface, args: z.output<typeof INPUT>): Promise<Answer<TableData>> {
  const { offset, delimiter } = args;
  const path = args.out_file && grantedFile(call, args.out_file, "write");
  const limit = args.limit ?? (path ? DEFAULT_LIMIT_WITH_FILE : DEFAULT_LIMIT);
  const { node, tree } = await onlyTable(surface, args, call, findMsOf(call, args));
  await using table = await surface.openTable(node, tree.nodes, call);

  const end = Math.min(offset + limit, table.rowCount);
  const batches = path
    ? writeTable(table, { path, delimiter }, call.deadline)
    : batchesOf(table, { start: offset, end }, call.deadline);
  const rows: string[][] = [];
  let total = table.rowCount;
  for await (const batch of batches) {
    rows.push(...batch.rows.filter((_, index) => batch.start + index >= offset && batch.start + index < end));
    const reached = batch.start + batch.rows.length;
    const expected = Math.min(batch.start + table.batchSize, path ? table.rowCount : end);
    if (reached < expected) total = reached;
  }
  const shortfall = total < table.rowCount ? "the table lost rows while it was read" : shortfallOf(table, tree);

  const data: TableData = {
    window_id: surface.window.id,
    role: node.role,
    label: node.name || undefined,
    columns: [...table.columns],
    rows,
    total_rows: total,
    offset,
    next_offset: end < total ? end : undefined,
    out_file: path,
    incomplete: shortfall,
  };
  return { text: inWords(describe(node), data), data };
}

export const tool = defineTool({
  name: "read_table",
  summary: "Read the rows of a list, grid or table, also those out of view, or write them all to a file.",
  details: "With no selector, it is the window's only table. For a web page, give target_id or tab_id.",
  example: { window: "Services", out_file: "services.csv" },
  risk: "read",
  touches: "windows",
  looks: true,
  input: INPUT,
  output: OUTPUT,
  check({ limit = 0, out_file }): void {
    enforceLimit("tableRows", limit);
    if (out_file !== undefined) checkTableFile(out_file);
  },
  step: { judge: ({ incomplete }) => ({ status: incomplete ? "unconfirmed" : "done" }) },
  async run(call, args) {
    if (await meansTab(call, args)) {
      return await onTab(call, args, "read", ({ surface }) => readTable(call, surface, args));
    }
    return await readTable(call, new WindowSurface(await awaitedWindow(call, args)), args);
  },
});
