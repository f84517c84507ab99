// Tells the part of a window's title that names its app from the part that names its document.
import { stemOf } from "../programs/apps.ts";
import { titleKey } from "./text.ts";

const SEPARATOR = /\s([-\u2013\u2014])\s/;
const FILE_NAME = /\.\p{L}\w{1,4}\W*$|^\[/u;

export function withoutUnsavedMark(title: string): string {
  return title.replace(/^[*\u25cf\u2022]\s?|\s?\*(?=\s|\]|$)/g, "");
}

/** The same for a title with and without the mark of unsaved changes. */
export function documentKey(title: string): string {
  return titleKey(withoutUnsavedMark(title));
}

function namesAppFirst(first: string, last: string, appName: string): boolean {
  const namesApp = (part: string) => appName !== "" && titleKey(part).split(" ").includes(stemOf(appName));
  if (namesApp(last) || FILE_NAME.test(first)) return false;
  return namesApp(first) || FILE_NAME.test(last) || (/\s\d+\W*$/.test(last) && !/\d/.test(first));
}

/**
 * What stays of a main window's title when its document changes: "- Notepad" of "*notes.txt - Notepad", and "Shop -" of
 * "Shop - Order 17". The dash keeps it from meaning a dialog or a process. Undefined for a title of one part.
 */
export function lastingPart(title: string, appName = ""): string | undefined {
  const pieces = withoutUnsavedMark(title).split(SEPARATOR);
  if (pieces.length < 3) return undefined;
  const first = pieces[0]!.trim();
  const last = pieces.at(-1)!.trim();
  if (first === "" || last === "") return undefined;
  return namesAppFirst(first, last, appName) ? `${first} ${pieces[1]}` : `${pieces.at(-2)} ${last}`;
}

/** Whether `title` is what a window that was titled `seen` would have with another document. */
export function differsByDocument(seen: string, title: string, appName: string): boolean {
  const lasting = lastingPart(seen, appName);
  if (lasting === undefined) return false;
  const key = titleKey(lasting);
  const comesLast = documentKey(seen).endsWith(key);
  return comesLast ? documentKey(title).endsWith(` ${key}`) : documentKey(title).startsWith(`${key} `);
}

/** Whether a title has this part, but only inside a longer word or number: "Order 1" in "Order 17 - Shop". */
export function cutsWord(part: string, title: string): boolean {
  const key = titleKey(part);
  const whole = titleKey(title);
  const inWord = "(?<=[\\p{L}\\p{N}])[\\p{L}\\p{N}]";
  return whole.includes(key) && !new RegExp(`(?!${inWord})${RegExp.escape(key)}(?!${inWord})`, "u").test(whole);
}
