// Searches a table for the rows that have a text.
import { Refusal } from "../model/errors/refusal.ts";
import { batchesToSearch, MOST_ROWS_FOUND, type Table } from "../model/tables/table.ts";
import { labelKey, quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { type Gap, sourceGap } from "../model/tree/gap.ts";
import { quoteAll } from "../model/tree/render.ts";
import type { TreeNode } from "../model/tree/tree.ts";

export function columnIndex(table: Table, header: string): number | undefined {
  const key = labelKey(header);
  const indices = [...table.columns.keys()].filter((index) => labelKey(table.columns[index]!) === key);
  if (indices.length <= 1) return indices[0];
  throw new Refusal("ambiguous_element", {
    message: `Cannot tell which column is ${quote(header, 80)}: ${indices.length} have that header`,
    next: "Name the row alone, or read the window and use the cell's token",
  });
}

function holdsText(cells: readonly string[], text: string): boolean {
  return cells.some((cell) => labelKey(cell) === labelKey(text));
}

/** What a search of one table has found. */
interface Findings<T> {
  found: T[];
  /** The table changed meanwhile, so a row may have been missed. */
  hasChanged: boolean;
}

/**
 * The rows that have a cell with this text. Cells are data, so those spelled exactly so win over look-alikes. The search
 * ends once there are `enough` of those.
 */
async function rowsHolding(table: Table, text: string, enough: number, deadline: Deadline): Promise<Findings<number>> {
  const exact: number[] = [];
  const alike: number[] = [];
  let searched = 0;
  for await (const { start, rows } of batchesToSearch(table, deadline)) {
    for (const [offset, cells] of rows.entries()) {
      if (cells.includes(text)) exact.push(start + offset);
      else if (holdsText(cells, text)) alike.push(start + offset);
    }
    if (exact.length >= enough) return { found: exact, hasChanged: false };
    searched += rows.length;
  }
  return { found: exact.length > 0 ? exact : alike, hasChanged: searched < table.rowCount };
}

/** The cells that a selector asks for in one table. */
interface CellRequest {
  text: string;
  /** Undefined for the row itself. */
  column?: number;
  /** Which of the table's matches is wanted, if the selector says. */
  nth?: number;
}

/** A row, or one cell of it, at depth 0 and followed by what it holds. */
export interface TablePart {
  row: number;
  nodes: TreeNode[];
}

export async function findParts(table: Table, request: CellRequest, deadline: Deadline): Promise<Findings<TablePart>> {
  const { text, column, nth } = request;
  const enough = nth === undefined ? MOST_ROWS_FOUND : nth + 1;
  const search = await rowsHolding(table, text, enough, deadline);
  const parts: TablePart[] = [];
  // A virtual list keeps only the elements that it made last, and the last of these rows is the one that can be used.
  for (const row of search.found.slice(0, enough)) {
    const nodes = await table.nodesAt(row, column);
    // A list that sorts itself may have put another row there since the search.
    const [cells = []] = await table.readRows(row, 1);
    if (nodes.length === 0 || !holdsText(cells, text)) return { found: [], hasChanged: true };
    parts.push({ row, nodes });
  }
  return { found: parts, hasChanged: search.hasChanged };
}

/** Why a search of a table may have missed a row, if it may have. */
export function gapOfSearch(table: Table, hasChanged: boolean): Gap | undefined {
  if (hasChanged) return sourceGap("table_changed", "a table changed while it was searched");
  return table.shortfall ? sourceGap("rows_missing", table.shortfall) : undefined;
}

/** Says so if tables were searched and none has the column, since a mistyped header must not prove a cell absent. */
export function missingColumn(searched: readonly TreeNode[], header: string | undefined): Gap | undefined {
  const tables = searched.filter(({ columns }) => columns);
  const headers = tables.flatMap(({ columns = [] }) => columns);
  if (header === undefined || tables.length === 0 || holdsText(headers, header)) return undefined;
  return sourceGap("no_such_column", `the columns are ${quoteAll(headers)}`);
}
