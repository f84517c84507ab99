// What the sheets of a workbook share: their names, the texts, and the number formats.
import { posix } from "node:path";
import { withPlainLineBreaks } from "../../../platform/model/text/text.ts";
import { badTable, SAVE_AGAIN } from "./sheet.ts";
import { Archive, type Attributes, isOn } from "./xlsx_archive.ts";

const WORKBOOK = "xl/workbook.xml";
const RELATIONSHIPS = "xl/_rels/workbook.xml.rels";

export interface SheetPart {
  name: string;
  path: string;
  isHidden: boolean;
}

/** A format's pattern, or the number of one that is built into Excel. */
export type NumberFormat = string | number;

export interface Workbook {
  archive: Archive;
  sheets: SheetPart[];
  texts: string[];
  /** By the index of a cell's style. */
  formats: NumberFormat[];
  datesStartIn1904: boolean;
  /** A program that cannot calculate stores a 0 for each formula, and asks Excel to calculate on opening. */
  awaitsCalculation: boolean;
}

/** Joins the pieces of a text with mixed fonts, without the reading aids that Japanese Excel adds. */
export class RichText {
  #text = "";
  #isInReadingAid = false;

  open(name: string): void {
    if (name === "rPh") this.#isInReadingAid = true;
  }

  close(name: string, text: string): void {
    if (name === "rPh") this.#isInReadingAid = false;
    if (name === "t" && !this.#isInReadingAid) this.#text += text;
  }

  take(): string {
    const text = unescapeText(this.#text);
    this.#text = "";
    return text;
  }
}

/** A workbook stores a control character as `_x000D_`. */
export function unescapeText(text: string): string {
  return withPlainLineBreaks(text.replace(/_x([\da-fA-F]{4})_/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))));
}

function readTexts(archive: Archive, path: string): string[] {
  const texts: string[] = [];
  const rich = new RichText();
  archive.visit(path, {
    open: (name) => rich.open(name),
    close: (name, text) => name === "si" ? texts.push(rich.take()) : rich.close(name, text),
  });
  return texts;
}

function readFormats(archive: Archive, path: string): NumberFormat[] {
  const patterns = new Map<number, string | undefined>();
  const ids: number[] = [];
  let section = "";
  archive.visit(path, {
    open(name, { numFmtId = "0", formatCode }): void {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(name)) section = name;
      if (name === "numFmt" && section === "numFmts") patterns.set(Number(numFmtId), formatCode);
      if (name === "xf" && section === "cellXfs") ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => patterns.get(id) ?? id);
}

function elementsOf(archive: Archive, path: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  archive.visit(path, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

function otherKindOf(archive: Archive): string {
  if (archive.has("xl/workbook.bin")) return "a binary workbook (.xlsb)";
  return archive.has("content.xml") ? "an OpenDocument file (.ods)" : "a zip file that is no workbook";
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const archive = new Archive(bytes);
  if (!archive.has(WORKBOOK)) throw badTable({ cause: `it is ${otherKindOf(archive)}`, next: SAVE_AGAIN });
  const parts = elementsOf(archive, RELATIONSHIPS, "Relationship").map(({ Id, Type = "", Target = "" }) => {
    return { id: Id, kind: posix.basename(Type), path: posix.resolve("/xl", Target) };
  });
  const sheets = elementsOf(archive, WORKBOOK, "sheet").flatMap(({ name = "", state = "visible", ...others }) => {
    const [, id] = Object.entries(others).find(([attribute]) => attribute.endsWith(":id")) ?? [];
    const part = parts.find((one) => one.id === id && one.kind === "worksheet");
    return part ? [{ name, path: part.path, isHidden: state !== "visible" }] : [];
  });
  const texts = parts.find(({ kind }) => kind === "sharedStrings");
  const styles = parts.find(({ kind }) => kind === "styles");
  return {
    archive,
    sheets,
    texts: texts ? readTexts(archive, texts.path) : [],
    formats: styles ? readFormats(archive, styles.path) : [],
    datesStartIn1904: elementsOf(archive, WORKBOOK, "workbookPr").some(({ date1904 }) => isOn(date1904)),
    awaitsCalculation: elementsOf(archive, WORKBOOK, "calcPr").some(({ fullCalcOnLoad }) => isOn(fullCalcOnLoad)),
  };
}
