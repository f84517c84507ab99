// The rows and cells of a table. Java describes a cell only through the component that draws it, which has no place.
import { digestOf } from "./look_alikes.ts";
import type { JavaNode } from "../protocol.ts";
import type { JavaTable } from "./java_object.ts";
import type { Place } from "./place.ts";
import { shownText } from "./roles.ts";

interface Cell {
  text: string;
  isSelected: boolean;
}

function readCell(table: JavaTable, row: number, column: number): Cell {
  const { renderer, isSelected } = table.cell(row, column);
  const info = renderer?.info();
  if (!renderer || !info || info.role === "password text") return { text: "", isSelected };
  if (info.role === "check box") return { text: String(info.states.has("checked")), isSelected };
  if (info.role === "text") return { text: renderer.text(Infinity) ?? "", isSelected };
  return { text: shownText(info.name), isSelected };
}

export function readRow(table: JavaTable, row: number): Cell[] {
  return Array.from({ length: table.columnCount }, (_, column) => readCell(table, row, column));
}

export function headersOf({ object }: Place): string[] {
  const headers = object.columnHeaders();
  return headers ? readRow(headers, 0).map(({ text }) => text) : [];
}

/** A row, or one cell of it, at depth 0. */
export function tableRowNode(place: Place, table: JavaTable, index: number, column?: number): JavaNode | undefined {
  if (index >= table.rowCount || (column ?? 0) >= table.columnCount) return undefined;
  const cells = readRow(table, index);
  const texts = cells.map(({ text }) => text);
  const { text, isSelected } = cells[column ?? 0]!;
  return {
    role: "DataItem",
    name: text,
    ...column === undefined ? { cells: texts } : { value: text },
    selected: isSelected,
    enabled: place.info.states.has("enabled"),
    actions: ["select"],
    depth: 0,
    locator: { reader: "java", path: place.path, row: { index, column, digest: digestOf(texts) } },
  };
}
