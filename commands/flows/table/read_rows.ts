// Reads the table of a flow. The file is only ever opened for reading.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { currentRegion, type Region } from "../../../platform/process/locale.ts";
import { readCsv } from "./csv.ts";
import { dataRows } from "./data_rows.ts";
import { columnKey, columnsOf, findHeader } from "./header.ts";
import { badTable, SAVE_AGAIN, type Sheet } from "./sheet.ts";

const ZIP_SIGNATURE = "504b0304";
/** An .xls file is a compound file, and so is an encrypted workbook of any kind. */
const COMPOUND_FILE_SIGNATURE = "d0cf11e0";

export interface Row {
  /** The row's number, as a spreadsheet shows it. */
  line: number;
  /** One for each column. */
  cells: string[];
}

export interface Table {
  path: string;
  columns: string[];
  rows: Row[];
  /** To be shown before the run: which rows were left out, and what was assumed. */
  notes: string[];
  /** The column's name may differ in letter case and spaces. */
  cellOf(row: Row, column: string): string;
}

export interface TableOptions {
  /** The columns that the flow uses. They tell which row is the header, and only their cells are checked. */
  columns: readonly string[];
  sheet?: string;
  /** Asked only for a workbook, or for text that is not Unicode. */
  region?: () => Region;
}

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    enforceLimit("flowTableBytes", (await Deno.stat(path)).size);
    return await Deno.readFile(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const isMissing = error instanceof Deno.errors.NotFound;
    throw new Refusal("file_error", {
      message: `Cannot read ${quote(path)}: ${isMissing ? "there is no such file" : messageOf(error)}`,
      next: isMissing ? "Check the table's name and folder" : "If Excel or another program has it open, close it there",
    });
  }
}

function refuseCompoundFile(bytes: Uint8Array): never {
  const isEncrypted = Buffer.from(bytes).includes("EncryptedPackage", 0, "utf16le");
  if (!isEncrypted) throw badTable({ cause: "it is in the old Excel format (.xls)", next: SAVE_AGAIN });
  throw badTable({
    cause: "the workbook is encrypted",
    next: "Open it in Excel, and save a copy without a password or a protecting label",
  });
}

async function readSheet(path: string, { columns, sheet, region = currentRegion }: TableOptions): Promise<Sheet> {
  const bytes = await readBytes(path);
  const signature = bytes.subarray(0, 4).toHex();
  if (signature === COMPOUND_FILE_SIGNATURE) refuseCompoundFile(bytes);
  if (signature === ZIP_SIGNATURE) {
    const { readXlsx } = await import("./xlsx.ts");
    return readXlsx(bytes, columns, region(), sheet);
  }
  if (sheet !== undefined) throw badTable({ cause: "a CSV file has no sheets", next: "Leave out --sheet" });
  return readCsv(bytes, columns, region);
}

/** Excel lets others read an open workbook, and keeps a hidden file beside it meanwhile. */
function notesIfOpen(path: string): string[] {
  const isOpen = existsSync(join(dirname(path), `~$${basename(path)}`));
  return isOpen ? ["The table seems to be open in Excel. Changes that you have not saved are not used"] : [];
}

/** Reads a CSV file or an .xlsx workbook, and checks every cell that the flow will use. */
export async function readRows(path: string, options: TableOptions): Promise<Table> {
  const sheet = await readSheet(path, options);
  const header = findHeader(sheet.rows, options.columns);
  const named = columnsOf(header);
  const places = new Map(named.map(({ key }, place) => [key, place]));
  const placeOf = (column: string): number => {
    const place = places.get(columnKey(column));
    if (place !== undefined) return place;
    throw badTable({ cause: `it has no column ${quote(column)}`, next: "Add the column, or change the flow" });
  };
  const { rows, notes } = dataRows(sheet, header, options.columns.map((column) => named[placeOf(column)]!));
  enforceLimit("flowRows", rows.length);
  return {
    path,
    columns: named.map(({ name }) => name),
    rows: rows.map(({ line, cells }) => ({ line, cells: named.map(({ index }) => cells[index] ?? "") })),
    notes: [...notesIfOpen(path), ...notes],
    cellOf: (row, column) => row.cells[placeOf(column)]!,
  };
}
