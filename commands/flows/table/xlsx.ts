// Reads a table from an Excel workbook.
import { quote } from "../../../platform/model/text/text.ts";
import type { Region } from "../../../platform/process/locale.ts";
import { columnKey, likeliestHeader, missingFrom } from "./header.ts";
import { badTable, HEADER_SEARCH_ROWS, type Sheet } from "./sheet.ts";
import { cellShower, type ShowCell } from "./xlsx_cells.ts";
import { readSheetRows } from "./xlsx_sheet.ts";
import { openWorkbook, type SheetPart, type Workbook } from "./xlsx_workbook.ts";

function namesOf(sheets: readonly SheetPart[]): string {
  return sheets.map(({ name }) => quote(name)).join(", ");
}

function sheetNamed({ sheets }: Workbook, name: string): SheetPart {
  const sheet = sheets.find((one) => columnKey(one.name) === columnKey(name));
  if (sheet) return sheet;
  throw badTable({ cause: `it has no sheet ${quote(name)}`, next: `Give --sheet one of ${namesOf(sheets)}` });
}

/** The one visible sheet that has the columns. If none has them all, the closest, whose header is then refused. */
function sheetWith(workbook: Workbook, columns: readonly string[], show: ShowCell): SheetPart {
  const visible = workbook.sheets.filter(({ isHidden }) => !isHidden);
  if (visible.length === 1) return visible[0]!;
  const fits = visible.flatMap((sheet) => {
    const header = likeliestHeader(readSheetRows(workbook, sheet, show, HEADER_SEARCH_ROWS), columns);
    return header ? [{ sheet, missing: missingFrom(header, columns).length }] : [];
  });
  const whole = fits.filter(({ missing }) => missing === 0).map(({ sheet }) => sheet);
  if (whole.length > 1) {
    throw badTable({ cause: `the sheets ${namesOf(whole)} all fit the flow`, next: "Name one with --sheet" });
  }
  const [closest] = fits.toSorted((a, b) => a.missing - b.missing);
  if (closest) return closest.sheet;
  throw badTable({ cause: "its sheets are empty", next: "Add the rows, and save it" });
}

/** The rows of the named sheet, or else of the one that has the columns. */
export function readXlsx(bytes: Uint8Array, columns: readonly string[], region: Region, name?: string): Sheet {
  const workbook = openWorkbook(bytes);
  const show = cellShower(workbook, region);
  const sheet = name === undefined ? sheetWith(workbook, columns, show) : sheetNamed(workbook, name);
  const notes = workbook.sheets.length > 1 ? [`The rows are those of the sheet ${quote(sheet.name)}`] : [];
  return { rows: readSheetRows(workbook, sheet, show), notes };
}
