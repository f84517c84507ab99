// A stored cell as the text that Excel shows.
import { dateToSerial } from "numfmt";
import type { Region } from "../../../platform/process/locale.ts";
import { type Flaw, MEND_FORMULA } from "./sheet.ts";
import { damagedWorkbook } from "./xlsx_archive.ts";
import { numberShower, type ShowNumber, showTruth, useRegion } from "./xlsx_numbers.ts";
import { unescapeText, type Workbook } from "./xlsx_workbook.ts";

export interface StoredCell {
  column: number;
  type: string;
  style: number;
  value?: string;
  formula?: string;
}

export type ShowCell = (cell: StoredCell) => string | Flaw;

const NOT_CALCULATED = {
  cause: "has a formula whose result is not in the file",
  next: "Open the workbook in Excel, let it calculate, and save it",
};

/** A strict workbook stores a date as ISO text. */
function serialOf(date: string): number {
  const fields = date.replace(/^(?=\d\d:)/, "1899-12-31T").match(/[\d.]+/g) ?? [];
  return dateToSerial(fields.map(Number)) ?? NaN;
}

export function cellShower(
  { texts, formats, datesStartIn1904, awaitsCalculation }: Workbook,
  region: Region,
): ShowCell {
  useRegion(region);
  const showers: ShowNumber[] = [];
  function showNumber(value: number, style: number): string | Flaw {
    if (Number.isNaN(value)) throw damagedWorkbook();
    showers[style] ??= numberShower(formats[style] ?? 0, region, datesStartIn1904);
    return showers[style](value);
  }
  return ({ type, style, value, formula }) => {
    if (formula !== undefined && awaitsCalculation) return NOT_CALCULATED;
    if (value !== undefined && type === "inlineStr") return value;
    if (value !== undefined && type === "str") return unescapeText(value);
    if (!value) return formula === undefined ? "" : NOT_CALCULATED;
    if (type === "e") return { cause: `shows the error ${value}`, next: MEND_FORMULA };
    if (type === "b") return showTruth(value === "1");
    if (type === "d") return numberShower(formats[style] ?? 0, region, false)(serialOf(value));
    if (type !== "s") return showNumber(Number(value), style);
    const text = texts[Number(value)];
    if (text === undefined) throw damagedWorkbook();
    return text;
  };
}
