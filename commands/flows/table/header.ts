// Finds the row that names the columns, under whatever title stands above it.
import { nearest } from "../../../platform/model/text/nearest.ts";
import { quote, titleKey } from "../../../platform/model/text/text.ts";
import { badTable, columnLetters, HEADER_SEARCH_ROWS, type SheetRow } from "./sheet.ts";

const LISTED_COLUMNS = 20;

export interface Column {
  name: string;
  key: string;
  /** Where its cell is in a row of the sheet. */
  index: number;
}

/** The form in which the names of columns are compared. */
export function columnKey(name: string): string {
  return titleKey(name).replace(/ +/g, " ");
}

/** The columns that have a name. */
export function columnsOf(header: SheetRow): Column[] {
  const all = header.cells.map((name, index) => ({ name: name.trim(), key: columnKey(name), index }));
  return all.filter(({ key }) => key !== "");
}

/** The columns that the row does not name. */
export function missingFrom(row: SheetRow, columns: readonly string[]): string[] {
  const keys = new Set(columnsOf(row).map(({ key }) => key));
  return columns.filter((column) => !keys.has(columnKey(column)));
}

/** The first row that names the most of the columns. A lone cell is a title if a wider row names as many. */
export function likeliestHeader(rows: readonly SheetRow[], columns: readonly string[]): SheetRow | undefined {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const missing = top.map((row) => missingFrom(row, columns).length);
  const fewest = Math.min(...missing);
  const best = top.filter((_, index) => missing[index] === fewest);
  return best.find((row) => columnsOf(row).length > 1) ?? best[0];
}

/** The row that names every one of the columns, and each once. */
export function findHeader(rows: readonly SheetRow[], columns: readonly string[]): SheetRow {
  const header = likeliestHeader(rows, columns);
  if (!header) throw badTable({ cause: "it is empty", next: "Put the columns' names in a row, and the data below it" });
  const [missing] = missingFrom(header, columns);
  if (missing !== undefined) {
    const names = columnsOf(header).map(({ name }) => name);
    const listed = names.slice(0, LISTED_COLUMNS).map((name) => quote(name, 60)).join(", ");
    const closest = quote(nearest(missing, names)[0] ?? "", 60);
    throw badTable({
      cause: `it has no column ${quote(missing)}. Row ${header.line} has ${listed}`,
      next: `Give the column the same name in the table and in the flow. The closest is ${closest}`,
    });
  }
  for (const column of columns) refuseRepeated(header, column);
  return header;
}

function refuseRepeated(header: SheetRow, column: string): void {
  const key = columnKey(column);
  const places = header.cells.flatMap((cell, index) => columnKey(cell) === key ? [columnLetters(index)] : []);
  if (places.length === 1) return;
  throw badTable({
    cause: `columns ${places[0]} and ${places[1]} are both named ${quote(column)}`,
    next: "Rename the one that the flow should not use",
  });
}
