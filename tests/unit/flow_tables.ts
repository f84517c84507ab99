// Makes tables for the tests of flows, and reads them back as a person in some region would.
import assert from "node:assert/strict";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate/browser";
import { readRows } from "../../commands/flows/table/read_rows.ts";
import type { Region } from "../../platform/process/locale.ts";

export const AMERICAN: Region = {
  name: "en-US",
  decimalSeparator: ".",
  groupSeparator: ",",
  dateSeparator: "/",
  shortDate: "M/d/yyyy",
  longDate: "dddd, MMMM d, yyyy",
  longTime: "h:mm:ss tt",
  ansiCodePage: 1252,
};

export const GERMAN: Region = {
  name: "de-DE",
  decimalSeparator: ",",
  groupSeparator: ".",
  dateSeparator: ".",
  shortDate: "dd.MM.yyyy",
  longDate: "dddd, d. MMMM yyyy",
  longTime: "HH:mm:ss",
  ansiCodePage: 1252,
};

export async function inFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir();
  try {
    return await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

type Content = string | Uint8Array;
type Options = { columns?: string[]; region?: Region; sheet?: string };

/** Each row as its line and the cells of the columns. */
export function read(content: Content, { columns = ["Name", "Code"], region = AMERICAN, sheet }: Options = {}) {
  return inFolder(async (folder) => {
    const path = join(folder, "table");
    await Deno.writeFile(path, typeof content === "string" ? strToU8(content) : content);
    const table = await readRows(path, { columns, sheet, region: () => region });
    const rows = table.rows.map((row) => [row.line, ...columns.map((column) => table.cellOf(row, column))]);
    return { rows, notes: table.notes };
  });
}

export function refuses(content: Content, message: RegExp, options?: Options) {
  return assert.rejects(read(content, options), { code: "table_invalid", message });
}

interface Extras {
  /** A cell with `s="N"` has the Nth, from 1. */
  formats?: (string | number)[];
  texts?: string;
  settings?: string;
  hidden?: string;
}

/** A workbook from the XML inside each sheet, by its name. */
export function workbook(
  sheets: Record<string, string>,
  { formats = [], texts = "", settings = "", hidden }: Extras = {},
) {
  const names = Object.keys(sheets);
  const link = (id: string, kind: string) => `<Relationship Id="${id}" Type="x/${kind}" Target="${id}.xml"/>`;
  const links = names.map((_, index) => link(`s${index}`, "worksheet"));
  const listed = names.map((name, index) =>
    `<sheet name="${name}" r:id="s${index}" state="${name === hidden ? "hidden" : "visible"}"/>`
  );
  const patterns = formats.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode='${code}'/>`);
  const styles = formats.map((code, index) => `<xf numFmtId="${typeof code === "number" ? code : 164 + index}"/>`);
  const parts = {
    "_rels/workbook.xml.rels": `<all>${links.join("")}${link("t", "sharedStrings")}${link("f", "styles")}</all>`,
    "workbook.xml": `<workbook>${settings}<sheets>${listed.join("")}</sheets></workbook>`,
    "t.xml": `<sst>${texts}</sst>`,
    "f.xml": `<styleSheet><numFmts>${patterns.join("")}</numFmts><cellXfs><xf/>${
      styles.join("")
    }</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, index) => [`s${index}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [`xl/${path}`, strToU8(xml)])));
}

/** A row's XML. A cell is a text, or its own XML. */
export function row(...cells: string[]) {
  const xml = cells.map((cell) => cell.startsWith("<") ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`);
  return `<row>${xml.join("")}</row>`;
}
