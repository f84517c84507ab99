// The results of a run, as a CSV file for a spreadsheet.
import { resolve } from "node:path";
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { listSeparator } from "../../../platform/process/locale.ts";
import { replaceFile } from "../../../platform/store/files.ts";
import { csvFormat } from "../../tools/windows/table_formats.ts";
import { columnKey } from "./header.ts";
import type { Row } from "./read_rows.ts";

export interface RowResult {
  row: Row;
  status: string;
  reason?: string;
  kept?: Record<string, string>;
  /** The path of the picture of a failure. */
  picture?: string;
}

export interface Results {
  /** A run without a table has none. */
  table?: { path: string; columns: readonly string[] };
  rows: readonly RowResult[];
}

/** Numbers each name that an earlier one has, so that the results can be the table of another flow. */
function distinct(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(columnKey(name)) ?? 0) + 1;
    counts.set(columnKey(name), count);
    return count === 1 ? name : `${name} (${count})`;
  });
}

/** Replaces the file in one step. Its columns are Row, Status, Reason, the kept values, Picture, and the table's. */
export function writeResults(path: string, { table, rows }: Results, separator: string = listSeparator()): void {
  if (table && resolve(path).toLowerCase() === resolve(table.path).toLowerCase()) {
    throw new Refusal("file_error", {
      message: `Cannot write the results to ${quote(path)}: that is the table`,
      next: "Give the table another name",
    });
  }
  const keptNames = [...new Set(rows.flatMap(({ kept = {} }) => Object.keys(kept)))];
  const columns = distinct(["Row", "Status", "Reason", ...keptNames, "Picture", ...table?.columns ?? []]);
  const lines = rows.map(({ row, status, reason = "", kept = {}, picture = "" }) => {
    const keptValues = keptNames.map((name) => Object.hasOwn(kept, name) ? kept[name]! : "");
    return [String(row.line), status, reason, ...keptValues, picture, ...row.cells];
  });
  const format = csvFormat(separator);
  try {
    replaceFile(path, format.start(columns) + format.rows(lines, true));
  } catch (error) {
    throw new Refusal("file_error", {
      message: `Cannot write the results to ${quote(path)}: ${messageOf(error)}`,
      next: "If Excel has that file open, close it there. Otherwise move the table to a folder that you may write to",
    });
  }
}
