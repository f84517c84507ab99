// Reads a table that was saved as text.
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { decodeText } from "../../../platform/model/text/decode.ts";
import { plural, quote, withPlainLineBreaks } from "../../../platform/model/text/text.ts";
import type { Region } from "../../../platform/process/locale.ts";
import { columnKey, findHeader, likeliestHeader, missingFrom } from "./header.ts";
import { addRow, badTable, SAVE_AGAIN, type Sheet, type SheetRow } from "./sheet.ts";

/** Splits nothing, so that `1,5` stays whole in a table of one column. */
const NO_SEPARATOR = "\x1f";
/** Of those that fit equally well, the first is taken. */
const SEPARATORS = [NO_SEPARATOR, "\t", ";", ",", "|"];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SAMPLE_LENGTH = 64 * 1024;
/** The ANSI code pages that TextDecoder does not know as windows-N. */
const ENCODINGS: Record<number, string> = { 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5" };

/** Excel's plain "CSV" is in the system's code page, and nothing in the file says so. */
function decode(bytes: Uint8Array, region: () => Region): { text: string; notes: string[] } {
  try {
    return { text: decodeText(bytes), notes: [] };
  } catch {
    return decodeAnsi(bytes, region().ansiCodePage);
  }
}

function decodeAnsi(bytes: Uint8Array, codePage: number): { text: string; notes: string[] } {
  const encoding = ENCODINGS[codePage] ?? `windows-${codePage}`;
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    const sample = quote(text.match(/[\w]{0,20}\P{ASCII}[\p{L}]{0,20}/u)?.[0] ?? "");
    return { text, notes: [`The table is read as ${encoding}. If ${sample} looks wrong, save it as CSV UTF-8`] };
  } catch {
    throw badTable({ cause: "its text is neither Unicode nor in this computer's code page", next: SAVE_AGAIN });
  }
}

/** Exports write `="007"` so that Excel shows 007. */
function shownText(cell: string): string {
  return cell.match(/^="([^"]*)"$/)?.[1] ?? cell;
}

function headerOfSample(text: string, delimiter: string, columns: readonly string[]): SheetRow | undefined {
  const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE_LENGTH), { delimiter, skipEmptyLines: "greedy" });
  return likeliestHeader(data.map((cells) => ({ line: 0, cells: cells.map(shownText) })), columns);
}

/** Whether the table was typed as `Name, Code`. Only then is a space after a separator no part of the cell. */
function hasSpacedHeader(text: string, separator: string, columns: readonly string[]): boolean {
  const [first = "", ...others] = headerOfSample(text, separator, columns)?.cells ?? [];
  return !first.startsWith(" ") && others.length > 0 && others.every((name) => name.startsWith(" "));
}

function withoutSpacesAfter(separator: string, text: string): string {
  const startOfCell = new RegExp(`(?:(${RegExp.escape(separator)}) *|^)((?:"[^"]*")*)`, "gm");
  return text.replace(startOfCell, "$1$2");
}

/** The separator that yields a header with the most of the columns, and then the widest one. */
function findSeparator(text: string, columns: readonly string[]): string {
  const fits = SEPARATORS.map((delimiter) => {
    const header = headerOfSample(text, delimiter, columns);
    return { delimiter, missing: header ? missingFrom(header, columns).length : 0, width: header?.cells.length ?? 0 };
  });
  fits.sort((a, b) => a.missing - b.missing || b.width - a.width);
  return fits[0]!.delimiter;
}

function parse(text: string, delimiter: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text before it yields a row.
    fastMode: false,
    step({ data, errors }): void {
      line++;
      if (errors.length === 0) return addRow(rows, { line, cells: data.map(shownText) });
      throw badTable({
        cause: `row ${line} has a quotation mark that does not pair up`,
        next: 'Put the whole cell in quotation marks, and write each one inside it twice: "a ""b"" c"',
      });
    },
  });
  return rows;
}

/** With a separator too many or too few, the cells after it are in the wrong columns. */
function refuseRagged(rows: readonly SheetRow[], columns: readonly string[]): void {
  const header = findHeader(rows, columns);
  const width = header.cells.length;
  const keys = header.cells.map(columnKey);
  const neededWidth = Math.max(0, ...columns.map((column) => keys.indexOf(columnKey(column)) + 1));
  const body = rows.filter((row) => row.line > header.line);
  const allEndInSeparator = body.every(({ cells }) => cells.length === width + 1 && cells[width] === "");
  const ragged = body.find(({ cells }) => cells.length > width || cells.length < neededWidth);
  if (!ragged || allEndInSeparator) return;
  throw badTable({
    cause: `row ${ragged.line} has ${plural(ragged.cells.length, "cell")}, and the header has ${width}`,
    next: ragged.cells.length > width
      ? "Put quotation marks around the cell that has a separator in it, or remove the cells that are too many"
      : "Add the missing cells, even if they are empty, or delete the row",
  });
}

/** The rows of a file whose cells are separated by commas, semicolons, tabs or bars. */
export function readCsv(bytes: Uint8Array, columns: readonly string[], region: () => Region): Sheet {
  const { text: decoded, notes } = decode(bytes, region);
  if (decoded.includes("\0") || /^\s*(<[!?a-z]|%PDF)/i.test(decoded)) {
    throw badTable({ cause: "it is neither CSV nor an .xlsx workbook", next: SAVE_AGAIN });
  }
  const whole = withPlainLineBreaks(decoded);
  const text = whole.replace(SEPARATOR_LINE, "");
  const separator = whole.match(SEPARATOR_LINE)?.[1] ?? findSeparator(text, columns);
  const isSpaced = hasSpacedHeader(text, separator, columns);
  const rows = parse(isSpaced ? withoutSpacesAfter(separator, text) : text, separator);
  refuseRagged(rows, columns);
  return { rows, notes };
}
