/** What JSON leaves alone but a terminal or a reader would act on: C1 controls, line separators, bidi overrides. */
const UNSAFE = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** One UTF-16 code unit as `\uXXXX`. */
export function unicodeEscape(character: string): string {
  const hex = character.charCodeAt(0).toString(16).padStart(4, "0");
  return `\\u${hex}`;
}

/** Text from an app or a caller, quoted so that it cannot forge a row or a terminal escape. */
export function quote(text: string, longest = Infinity): string {
  const shown = text.length > longest ? `${text.slice(0, longest).toWellFormed()}…` : text;
  return safeJson(shown);
}

/** A value as one line of JSON, with the same escapes as `quote`. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, unicodeEscape);
}

/** As `quote`, but plain words go without quotation marks. */
export function quoteIfNeeded(text: string): string {
  return /^[\p{L}\p{N}_.-]+$/u.test(text) ? text : quote(text);
}

/** A classic control's text as drawn: "&Save && close" is "Save & close". */
export function withoutMnemonic(text: string): string {
  return text.replace(/\(&\w\)/, "").replace(/&(.?)/gs, "$1");
}

/** Edge has a zero-width space in its name, and apps put direction marks around titles, dates and numbers. */
export function withoutInvisibles(text: string): string {
  return text.replace(/\p{Cf}/gu, "");
}

/** The form in which titles are compared: without case, invisible characters, special spaces or Unicode form. */
export function titleKey(title: string): string {
  return withoutInvisibles(title).normalize().replace(/\s/g, " ").trim().toLowerCase();
}

/** The form in which labels are compared: without case, mnemonics, a trailing colon or ellipsis, or Unicode form. */
export function labelKey(label: string): string {
  const withoutMnemonics = withoutInvisibles(label).normalize("NFKC").replace(/\(&\w\)|&/g, "");
  const singleSpaced = withoutMnemonics.replace(/\s+/g, " ").trim();
  return singleSpaced.replace(/ ?(:|\.\.\.)$/, "").toLowerCase();
}

/** The text with LF for every line break. Controls store CRLF, CR or LF, and not always the one that was written. */
export function withPlainLineBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** A count with its noun: "1 turn", "2 turns". */
export function plural(count: number, noun: string): string {
  return count === 1 ? `${count} ${noun}` : `${count} ${noun}s`;
}
