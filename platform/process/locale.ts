import {
  LOCALE_IDEFAULTANSICODEPAGE,
  LOCALE_SDATE,
  LOCALE_SDECIMAL,
  LOCALE_SLIST,
  LOCALE_SLONGDATE,
  LOCALE_SNAME,
  LOCALE_SSHORTDATE,
  LOCALE_STHOUSAND,
  LOCALE_STIMEFORMAT,
} from "../../ffi/constants/locale.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { fromWide } from "../../ffi/memory.ts";

/** The system's locale, not the person's, decides the code page of programs that do not use Unicode. */
const SYSTEM_LOCALE = "!x-sys-default-locale";

/** How the person has Windows write numbers and dates. The patterns are Windows' own, such as `dd.MM.yyyy`. */
export interface Region {
  name: string;
  decimalSeparator: string;
  groupSeparator: string;
  dateSeparator: string;
  shortDate: string;
  longDate: string;
  longTime: string;
  ansiCodePage: number;
}

function setting(type: number, locale: string | null = null): string {
  const value = new Uint16Array(128);
  kernel32.GetLocaleInfoEx(locale, type, value, value.length);
  return fromWide(value);
}

/** What separates the items of a list in the person's region. Excel splits a CSV file at it. */
export function listSeparator(): string {
  return setting(LOCALE_SLIST) || ",";
}

/** The person's regional settings, which Excel follows too. */
export function currentRegion(): Region {
  return {
    name: setting(LOCALE_SNAME),
    decimalSeparator: setting(LOCALE_SDECIMAL),
    groupSeparator: setting(LOCALE_STHOUSAND),
    dateSeparator: setting(LOCALE_SDATE),
    shortDate: setting(LOCALE_SSHORTDATE),
    longDate: setting(LOCALE_SLONGDATE),
    longTime: setting(LOCALE_STIMEFORMAT),
    ansiCodePage: Number(setting(LOCALE_IDEFAULTANSICODEPAGE, SYSTEM_LOCALE)),
  };
}
