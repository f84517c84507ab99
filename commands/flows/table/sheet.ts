// What a CSV file and a workbook both yield: the rows of one sheet.
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";

/** How many rows, empty ones aside, are searched for the header. */
export const HEADER_SEARCH_ROWS = 50;

export const SAVE_AGAIN = "Open it in Excel, and save it as an Excel Workbook (.xlsx) or as CSV UTF-8";
export const LOST_DIGITS = "Format the column as Text, and enter its numbers again from their source";
export const MEND_FORMULA = "Mend the formula, or type the value";

/** Why something cannot be used, and what the person can do about it. */
export interface Flaw {
  cause: string;
  next: string;
}

export interface SheetRow {
  /** The row's number, as a spreadsheet shows it. */
  line: number;
  /** A workbook leaves holes for its empty cells. */
  cells: string[];
  /** By the index of the cell. A flaw matters only in a column that the flow uses. */
  flaws?: Map<number, Flaw>;
  isHidden?: boolean;
  /** A formula in it adds up its own column. */
  isTotal?: boolean;
}

export interface Sheet {
  /** Without the empty ones. */
  rows: SheetRow[];
  /** What the person should know about how the file was read. */
  notes: string[];
}

/** The refusal for a table that cannot be used as it is. */
export function badTable({ cause, next }: Flaw): Refusal {
  return new Refusal("table_invalid", { message: `Cannot use the table: ${cause}`, next });
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** Adds a row unless it is empty, and refuses as soon as there are too many whichever row is the header. */
export function addRow(rows: SheetRow[], row: SheetRow): void {
  if (!row.flaws && Object.values(row.cells).every(isBlank)) return;
  rows.push(row);
  enforceLimit("flowRows", rows.length - HEADER_SEARCH_ROWS);
}

/** A column's letters: 0 is A, and 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + index % 26);
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}
