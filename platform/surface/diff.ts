// What changed between two readings of a surface.
import { renderRow } from "../model/tree/render.ts";
import type { Row } from "../model/tree/tree.ts";
import type { ElementIdentity } from "./surface.ts";

/** `after` is the key of the row that an added or moved one now follows; null for the first. */
export type Change =
  | { mark: "-"; key: string; row: Row }
  | { mark: "+" | "~"; key: string; row: Row; after?: string | null };

/** Rows by their element. A list row that now holds other text is another row, whatever element shows it. */
export function byKey(identity: ElementIdentity, rows: readonly Row[]): Map<string, Row> {
  const keyed = new Map<string, Row>();
  const repeats = new Map<string, number>();
  for (const row of rows) {
    const name = identity.isKnownByName(row) && row.actions.length > 0 ? row.name : "";
    const key = `${identity.keyOf(row)}|${row.role}|${name}`;
    const firstKey = `${key}|1`;
    if (!keyed.has(firstKey)) {
      keyed.set(firstKey, row);
      continue;
    }
    const repeat = (repeats.get(key) ?? 1) + 1;
    repeats.set(key, repeat);
    keyed.set(`${key}|${repeat}`, row);
  }
  return keyed;
}

export interface NumberedRows {
  rows: Row[];
  /** The lowest number that no row has ever had. */
  firstUnused: number;
}

/** Gives each element the number that it had, also while it is disabled, and each new one a number never used before. */
export function keepNumbers(identity: ElementIdentity, before: NumberedRows, fresh: readonly Row[]): NumberedRows {
  const old = byKey(identity, before.rows);
  const rows: Row[] = [];
  let { firstUnused } = before;
  for (const [key, row] of byKey(identity, fresh)) {
    const was = old.get(key);
    const earlier = was?.index ?? was?.reserved;
    if (row.index === undefined) {
      rows.push({ ...row, reserved: earlier });
      continue;
    }
    rows.push({ ...row, index: earlier ?? firstUnused });
    if (earlier === undefined) firstUnused++;
  }
  return { rows, firstUnused };
}

/** Removals, then the other changes in tree order. Positions on the screen are not compared: rows do not show them. */
export function diffRows(identity: ElementIdentity, before: readonly Row[], after: readonly Row[]): Change[] {
  const old = byKey(identity, before);
  const now = byKey(identity, after);
  const changes: Change[] = [];
  for (const [key, row] of old) {
    if (!now.has(key)) changes.push({ mark: "-", key, row });
  }
  const oldPlaces = new Map([...old.keys()].map((key, place) => [key, place]));
  let previous: string | null = null;
  let furthestPlace = -1;
  for (const [key, row] of now) {
    const was = old.get(key);
    const place = oldPlaces.get(key) ?? -1;
    if (!was) {
      changes.push({ mark: "+", key, row, after: previous });
    } else if (place < furthestPlace) {
      changes.push({ mark: "~", key, row, after: previous });
    } else {
      furthestPlace = place;
      if (was.depth !== row.depth || renderRow(was) !== renderRow(row)) changes.push({ mark: "~", key, row });
    }
    previous = key;
  }
  return changes;
}

function renderChange(change: Change): string {
  const moved = change.mark === "~" && "after" in change ? " (moved)" : "";
  return `${change.mark} ${renderRow(change.row)}${moved}\n`;
}

export function renderDiff(changes: readonly Change[]): string {
  return changes.map(renderChange).join("");
}
