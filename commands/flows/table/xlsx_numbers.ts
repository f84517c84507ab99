// A stored number as the text that Excel shows to this person.
import { addLocale, format, getFormatDateInfo, getFormatFromId, getFormatInfo, getLocale, tokenize } from "numfmt";
import { quote } from "../../../platform/model/text/text.ts";
import type { Region } from "../../../platform/process/locale.ts";
import { type Flaw, LOST_DIGITS } from "./sheet.ts";
import type { NumberFormat } from "./xlsx_workbook.ts";

/** The name under which numfmt knows the person's own settings. */
const PERSON = "zz";
const SHORT_DATE = 14;
const SHORT_DATE_AND_TIME = 22;
const SHORT_TIME = 20;
/** Excel keeps 15 digits, and turns any further one to zero. */
const KEPT_DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;
const DAYS_TO_YEAR_10000 = 2_958_466;
const OTHER_FORMAT = "Give the column another format in Excel, such as Number, Short Date or Text";

export type ShowNumber = (value: number) => string | Flaw;

/** Windows quotes words with apostrophes, and writes `tt` for AM or PM. */
function fromWindowsPattern(pattern: string): string {
  return pattern.replace(/'([^']*)'|t+|[MH]/g, (found, words?: string) => {
    if (words !== undefined) return `"${words}"`;
    return found.startsWith("t") ? "AM/PM" : found.toLowerCase();
  });
}

/** The built-in formats in these ranges are those of East Asian and Thai Excel, or are not defined. */
function isForeign(id: number): boolean {
  return (id > 22 && id < 37) || id > 49;
}

function builtInPattern(id: number, region: Region): string {
  if (id === SHORT_DATE) return fromWindowsPattern(region.shortDate);
  if (id !== SHORT_DATE_AND_TIME) return getFormatFromId(id, PERSON);
  return `${fromWindowsPattern(region.shortDate)} ${getFormatFromId(SHORT_TIME, PERSON)}`;
}

/** In Excel a date's slash stands for the person's separator, and a currency's locale changes no separator. */
function forRegion(pattern: string, region: Region): string {
  const { isDate } = getFormatInfo(pattern);
  return tokenize(pattern).map(({ type, raw }) => {
    if (isDate) return type === "SLASH" ? `"${region.dateSeparator}"` : raw;
    return type === "LOCALE" ? `"${raw.slice(2, -1).replace(/-.*/, "")}"` : raw;
  }).join("");
}

/** All the digits, as in the formula bar: how many of them the cell shows depends on its width. */
function showGeneral(value: number): string {
  const rounded = Number(value.toPrecision(KEPT_DIGITS));
  return format(Number.isInteger(rounded) ? "0" : `0.${"#".repeat(30)}`, rounded, { locale: PERSON });
}

function hasNames(pattern: string): boolean {
  return /mmm|ddd|\[\$-(F800|x-sysdate)/i.test(pattern);
}

function showByPattern(pattern: string, region: Region, datesStartIn1904: boolean): ShowNumber {
  if (/^(General|@)$/i.test(pattern)) return showGeneral;
  // The padding lines numbers up in a column, and is no part of them.
  const show = (value: number): string => format(pattern, value, { locale: PERSON }).trim();
  if (!getFormatInfo(pattern).isDate) return show;
  if (hasNames(pattern) && !getLocale(region.name)) {
    return () => ({ cause: `needs the names of months or days in ${region.name}`, next: OTHER_FORMAT });
  }
  const { year, month, day } = getFormatDateInfo(pattern);
  const shift = datesStartIn1904 && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
  return (value) => {
    if (value >= 0 && value + shift < DAYS_TO_YEAR_10000) return show(value + shift);
    return { cause: `is formatted as a date or time, and ${value} is none`, next: OTHER_FORMAT };
  };
}

/** Makes the region the one in which numbers are shown from now on. */
export function useRegion(region: Region): void {
  addLocale({
    ...getLocale(region.name),
    decimal: region.decimalSeparator,
    group: region.groupSeparator,
    sysdate: fromWindowsPattern(region.longDate),
    systime: fromWindowsPattern(region.longTime),
  }, PERSON);
}

/** How the numbers of one format are shown. */
export function numberShower(stored: NumberFormat, region: Region, datesStartIn1904: boolean): ShowNumber {
  const unknown = { cause: `has a format that cannot be shown here, ${quote(`${stored}`, 60)}`, next: OTHER_FORMAT };
  if (typeof stored === "number" && isForeign(stored)) return () => unknown;
  try {
    const pattern = typeof stored === "number" ? builtInPattern(stored, region) : forRegion(stored, region);
    // Throws if the pattern is malformed.
    format(pattern, 1);
    const show = showByPattern(pattern, region, datesStartIn1904);
    return (value) => {
      if (Math.abs(value) < 10 ** KEPT_DIGITS) return show(value);
      return { cause: `is a number of more than ${KEPT_DIGITS} digits, which Excel does not keep`, next: LOST_DIGITS };
    };
  } catch {
    return () => unknown;
  }
}

/** A truth value in the person's language. */
export function showTruth(value: boolean): string {
  return format("General", value, { locale: PERSON });
}
