// Reads the rows of one sheet of a workbook.
import { addRow, columnLetters, isBlank, type SheetRow } from "./sheet.ts";
import { type Attributes, damagedWorkbook, isOn } from "./xlsx_archive.ts";
import type { ShowCell, StoredCell } from "./xlsx_cells.ts";
import { RichText, type SheetPart, type Workbook } from "./xlsx_workbook.ts";

const SUM_OF_RANGE = /^(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?(\d+)\)$/;
/** What the Total Row of an Excel table holds. */
const SUM_OF_TABLE_COLUMN = /^SUBTOTAL\(1\d\d,[^[(]*\[[^[\]]+\]\)$/;

function placeOf(reference: string): { column: number; line: number } {
  const [, letters, digits] = reference.match(/^([A-Z]{1,3})(\d{1,7})$/) ?? [];
  if (!letters) throw damagedWorkbook();
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { column, line: Number(digits) };
}

function addsUpItsColumn({ formula, column }: StoredCell, line: number): boolean {
  if (!formula) return false;
  const [, letters, lastLine] = formula.match(SUM_OF_RANGE) ?? [];
  return (letters === columnLetters(column) && Number(lastLine) < line) || SUM_OF_TABLE_COLUMN.test(formula);
}

function putCell(row: SheetRow, cell: StoredCell, show: ShowCell): void {
  if (addsUpItsColumn(cell, row.line)) row.isTotal = true;
  const shown = show(cell);
  if (typeof shown !== "string") (row.flaws ??= new Map()).set(cell.column, shown);
  else if (shown !== "") row.cells[cell.column] = shown;
}

/** Only the first cell of a merged range holds the value. Whether the others mean it too is for the person to say. */
function markMerged(rowAt: Map<number, SheetRow>, range: string, width: number): void {
  const [from = "", to = from] = range.split(":");
  const first = placeOf(from);
  const last = placeOf(to);
  if (isBlank(rowAt.get(first.line)?.cells[first.column] ?? "")) return;
  const flaw = { cause: `is merged with ${from}`, next: "Unmerge the cells, and fill in each one that needs a value" };
  for (let line = first.line; line <= last.line; line++) {
    const row = rowAt.get(line);
    const start = line === first.line ? first.column + 1 : first.column;
    for (let column = start; row && column <= Math.min(last.column, width - 1); column++) {
      (row.flaws ??= new Map()).set(column, flaw);
    }
  }
}

/** The rows that are not empty, or the first `enough` of them and perhaps some more. */
export function readSheetRows({ archive }: Workbook, sheet: SheetPart, show: ShowCell, enough = Infinity): SheetRow[] {
  const rows: SheetRow[] = [];
  const merged: string[] = [];
  const rich = new RichText();
  let row: SheetRow = { line: 0, cells: [] };
  let cell: StoredCell = { column: -1, type: "n", style: 0 };
  function open(name: string, { r, t = "n", s = "0", hidden, ref }: Attributes): void {
    if (name === "c") cell = { column: r ? placeOf(r).column : cell.column + 1, type: t, style: Number(s) };
    else if (name === "row") {
      row = { line: r ? Number(r) : row.line + 1, cells: [], isHidden: isOn(hidden) };
      cell.column = -1;
    } else if (name === "mergeCell" && ref) merged.push(ref);
    else rich.open(name);
  }
  function close(name: string, text: string): void {
    if (name === "v") cell.value = text;
    else if (name === "c") putCell(row, cell, show);
    else if (name === "f") cell.formula = text;
    else if (name === "is") cell.value = rich.take();
    else if (name === "row") addRow(rows, row);
    else rich.close(name, text);
  }
  archive.visit(sheet.path, { open, close, hasEnough: () => rows.length >= enough });
  const rowAt = new Map(rows.map((one) => [one.line, one]));
  const width = rows.reduce((widest, one) => Math.max(widest, one.cells.length), 0);
  for (const range of merged) markMerged(rowAt, range, width);
  return rows;
}
