// Tells the rows that hold data from the others, and refuses what would be entered wrongly.
import { quote } from "../../../platform/model/text/text.ts";
import { type Column, columnKey, columnsOf } from "./header.ts";
import {
  badTable,
  columnLetters,
  type Flaw,
  isBlank,
  LOST_DIGITS,
  MEND_FORMULA,
  type Sheet,
  type SheetRow,
} from "./sheet.ts";

const TOTAL_WORD =
  /^((grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|totaal|totale|totalt|summa|suma|合計|合计)$/;
const AMOUNT = /^[^\p{L}]*\d[^\p{L}]*$/u;
const ERROR_VALUE = /^(#(N\/A|NV|NAME\?|(DIV\/0|VALUE|WERT|REF|BEZUG|NUM|NULL|SPILL|CALC)!)|#{5,})$/;
/** What Excel saves in a CSV file for a number of 12 digits or more. */
const SHORTENED_NUMBER = /^-?\d([.,]\d+)?E\+(1[1-9]|[2-9]\d)$/;

function flawOfText(cell: string): Flaw | undefined {
  if (ERROR_VALUE.test(cell)) return { cause: `shows the error ${cell}`, next: MEND_FORMULA };
  if (SHORTENED_NUMBER.test(cell)) return { cause: `is ${cell}, a number that has lost digits`, next: LOST_DIGITS };
}

function refuseFlawed(row: SheetRow, used: readonly Column[]): void {
  if (row.isHidden) {
    throw badTable({
      cause: `row ${row.line} is hidden or filtered out, so it is unclear whether to enter it`,
      next: "Show all rows, or copy the rows that you want to a new sheet",
    });
  }
  for (const { name, index } of used) {
    const flaw = row.flaws?.get(index) ?? flawOfText(row.cells[index] ?? "");
    if (!flaw) continue;
    const cell = `cell ${columnLetters(index)}${row.line} (${quote(name)})`;
    throw badTable({ cause: `${cell} ${flaw.cause}`, next: flaw.next });
  }
}

/** Only its words say that the row is a total, and a customer could have that name. So it is not just left out. */
function refuseWrittenTotal(last: SheetRow): void {
  const [label = "", ...others] = last.cells.filter((cell) => !isBlank(cell));
  const isLabel = TOTAL_WORD.test(columnKey(label).replace(/ ?:$/, ""));
  if (!isLabel || !others.every((cell) => AMOUNT.test(cell))) return;
  throw badTable({
    cause: `the last row, ${last.line}, starts with ${quote(label)} and looks like a total`,
    next: "Delete that row. If it is to be entered, move it above another row",
  });
}

/** A row of units, or a header's second line, has only words, and only above columns of numbers. */
function refuseUnits([first, ...others]: readonly SheetRow[]): void {
  if (!first || others.length < 2) return;
  const isUnit = (cell: string, index: number): boolean =>
    !/\d/.test(cell) && others.every(({ cells }) => AMOUNT.test(cells[index] ?? ""));
  if (!first.cells.every((cell, index) => isBlank(cell) || isUnit(cell, index))) return;
  throw badTable({
    cause: `row ${first.line} has words where the others have numbers, and looks like a part of the header`,
    next: "Delete that row. If it is to be entered, move it below another row",
  });
}

/** A lone cell that an empty row sets apart from fuller rows may be a note, or a row that was only begun. */
function refuseFootnote(rows: readonly SheetRow[]): void {
  const isLone = (row: SheetRow): boolean => row.cells.filter((cell) => !isBlank(cell)).length === 1;
  const lastFull = rows.findLastIndex((row) => !isLone(row));
  const note = rows.find((row, index) => lastFull >= 0 && index > lastFull && row.line > rows[index - 1]!.line + 1);
  if (!note) return;
  throw badTable({
    cause: `row ${note.line}, ${quote(note.cells.join("").trim(), 60)}, looks like a note below the table`,
    next: "Delete that row. If it is to be entered, delete the empty rows above it",
  });
}

function kindOf(
  row: SheetRow,
  named: readonly Column[],
  used: readonly Column[],
): "data" | "total" | "repeat" | "aside" {
  if (row.isTotal) return "total";
  const hasFlaw = used.some(({ index }) => row.flaws?.has(index));
  if (!hasFlaw && named.every(({ index }) => isBlank(row.cells[index] ?? ""))) return "aside";
  const isRepeat = named.length > 1 && named.every(({ key, index }) => columnKey(row.cells[index] ?? "") === key);
  return isRepeat ? "repeat" : "data";
}

function leftOut(rows: readonly SheetRow[], what: string): string[] {
  if (rows.length === 0) return [];
  const lines = rows.slice(0, 10).map((row) => row.line).join(", ");
  return [`Left out as ${what}: ${rows.length === 1 ? "row" : "rows"} ${lines}${rows.length > 10 ? " and more" : ""}`];
}

/** The rows below the header that are to be entered. */
export function dataRows(sheet: Sheet, header: SheetRow, used: readonly Column[]): Sheet {
  const named = columnsOf(header);
  const body = sheet.rows.filter((row) => row.line > header.line);
  const { data = [], total = [], repeat = [], aside = [] } = Object.groupBy(body, (row) => kindOf(row, named, used));
  if (data.length === 0) {
    throw badTable({
      cause: `it has no rows below its header in row ${header.line}`,
      next: "Add the rows, and save it",
    });
  }
  for (const row of data) refuseFlawed(row, used);
  refuseUnits(data);
  if (data.length > 1) refuseWrittenTotal(data.at(-1)!);
  refuseFootnote(data);
  const notes = [
    ...sheet.notes,
    ...leftOut(total, "a total"),
    ...leftOut(repeat, "a repeated header"),
    ...leftOut(aside, "empty in every named column"),
  ];
  return { rows: data, notes };
}
