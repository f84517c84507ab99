// The XML parts of a workbook, which is a zip file.
import { unzipSync } from "fflate/browser";
import { SaxesParser } from "saxes";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { badTable, SAVE_AGAIN } from "./sheet.ts";

const CHUNK_BYTES = 64 * 1024;

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is all the text of an element that has no children. */
  close?(name: string, text: string): void;
  /** Ends the reading early. */
  hasEnough?(): boolean;
}

export function damagedWorkbook(): Error {
  return badTable({ cause: "the workbook is damaged or incomplete", next: SAVE_AGAIN });
}

/** XML spells a true attribute in two ways. */
export function isOn(attribute: string | undefined): boolean {
  return attribute === "1" || attribute === "true";
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function partKey(path: string): string {
  return path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}

export class Archive {
  readonly #bytes: Uint8Array;
  readonly #parts = new Set<string>();

  /** Unpacks nothing yet. No part is ever unpacked past the size that it declares. */
  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    let unpackedBytes = 0;
    this.#unzip((key, size) => {
      this.#parts.add(key);
      unpackedBytes += size;
      return false;
    });
    enforceLimit("flowUnpackedBytes", unpackedBytes);
  }

  has(path: string): boolean {
    return this.#parts.has(partKey(path));
  }

  /** Streams the part through the visitor, since a tree of a large sheet would not fit in memory. */
  visit(path: string, visitor: XmlVisitor): void {
    const [part] = this.#unzip((key) => key === partKey(path));
    if (!part) throw damagedWorkbook();
    const parser = parserFor(visitor);
    const decoder = new TextDecoder();
    for (let start = 0; start < part.length; start += CHUNK_BYTES) {
      parser.write(decoder.decode(part.subarray(start, start + CHUNK_BYTES), { stream: true }));
      if (visitor.hasEnough?.()) return;
    }
    parser.close();
  }

  #unzip(isWanted: (key: string, size: number) => boolean): Uint8Array[] {
    try {
      const parts = unzipSync(this.#bytes, { filter: (part) => isWanted(partKey(part.name), part.originalSize) });
      return Object.values(parts);
    } catch {
      throw damagedWorkbook();
    }
  }
}

function parserFor(visitor: XmlVisitor): SaxesParser {
  const parser = new SaxesParser();
  let text = "";
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    visitor.open?.(withoutPrefix(name), attributes as Attributes);
  });
  parser.on("text", (piece) => text += piece);
  parser.on("cdata", (piece) => text += piece);
  parser.on("closetag", ({ name }) => visitor.close?.(withoutPrefix(name), text));
  parser.on("error", () => {
    throw damagedWorkbook();
  });
  return parser;
}
