// What a Java helper process can be asked.
import { LIMITS } from "../../../model/errors/limits.ts";
import { LONGEST_READ_BACK, type TreeLimits } from "../../../model/tree/node.ts";
import type { JavaLocator } from "../locator.ts";
import type { Inspection, JavaMethods, JavaNode, Target } from "../protocol.ts";
import { References } from "./java_object.ts";
import { digestOf, labelsAmong, noteLookAlikes } from "./look_alikes.ts";
import { operate, selectCell } from "./operations.ts";
import { ancestorsOf, childPlace, followPath, itemHolder, type Place, rootPlace, textHolder } from "./place.ts";
import { shownText } from "./roles.ts";
import { stateOf } from "./state.ts";
import { readRow, tableRowNode } from "./tables.ts";
import { addSubtree, nodeOf, type Walk } from "./walk.ts";

/** Labels are in no list, so one row of each will do. */
const LABEL_LIMITS: TreeLimits = { maxElements: LIMITS.treeElements.max, maxDepth: 100, mostRows: 1 };
/** Only an editor that has styles offers this action. */
const STYLE_ACTION = "font-bold";

function walkFrom(place: Place, limits: TreeLimits, budgetMs: number): Walk {
  const walk: Walk = { nodes: [], limits, endsAt: performance.now() + budgetMs };
  addSubtree(walk, place, 0);
  return walk;
}

/** Runs `work` on the object at the end of a target's path. Null if there is none. */
function atTarget<T>({ window, locator }: Target, work: (place: Place) => T | undefined): T | null {
  using references = new References();
  const root = rootPlace(references, window);
  const place = root && followPath(root, locator.path);
  return (place && work(place)) ?? null;
}

function rowNodeAt(place: Place, row: number, column?: number): JavaNode | undefined {
  if (place.role === "DataGrid") {
    const table = place.object.table();
    return table && tableRowNode(place, table, row, column);
  }
  const item = childPlace(itemHolder(place), row);
  return item && nodeOf(item, 0);
}

function hasSameLabels(place: Place, { among }: JavaLocator): boolean {
  if (!among) return true;
  const holder = ancestorsOf(place).find(({ path }) => path.length === among.depth)!;
  return digestOf(labelsAmong(walkFrom(holder, LABEL_LIMITS, Infinity).nodes.slice(1))) === among.digest;
}

/** The row or cell that a locator means, if that row still holds what it did. */
function sameRow(place: Place, { row }: JavaLocator): JavaNode | undefined {
  const node = rowNodeAt(place, row!.index, row!.column);
  return node?.locator.row?.digest === row!.digest ? node : undefined;
}

/** Java still describes, and would press, what is on a hidden card or tab. */
function isHidden(place: Place): boolean {
  const lineage = [place, ...ancestorsOf(place)];
  if (lineage.some(({ role }) => role === "ComboBox" && role !== place.role)) return false;
  return lineage.some(({ role, info }) => role !== "TreeItem" && !info.states.has("visible"));
}

function inspectRow(place: Place, locator: JavaLocator): Inspection | undefined {
  const node = sameRow(place, locator);
  if (!node) return undefined;
  const { depth: _depth, locator: _locator, ...state } = node;
  return { state, childCount: 0, isMultiLine: false };
}

function rowTexts(place: Place, start: number, count: number): string[][] {
  const table = place.role === "DataGrid" ? place.object.table() : undefined;
  const holder = itemHolder(place);
  const end = Math.min(start + count, table?.rowCount ?? holder.info.childCount);
  const rows = Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);
  if (table) return rows.map((row) => readRow(table, row).map(({ text }) => text));
  return rows.map((row) => [shownText(childPlace(holder, row)?.info.name ?? "")]);
}

export const METHODS: JavaMethods = {
  readTree(window, limits, budgetMs) {
    using references = new References();
    const root = rootPlace(references, window);
    if (!root) return null;
    const { nodes, truncated } = walkFrom(root, limits, budgetMs);
    noteLookAlikes(nodes);
    return { reader: "java", nodes, truncated };
  },

  inspect: (target, when) =>
    atTarget(target, (place) => {
      const { locator } = target;
      if (when === "before_action" && (isHidden(place) || !hasSameLabels(place, locator))) return undefined;
      if (locator.row) return inspectRow(place, locator);
      return {
        state: stateOf(place, LONGEST_READ_BACK),
        childCount: itemHolder(place).info.childCount,
        isMultiLine: place.info.states.has("multiple line"),
      };
    }),

  textDetails: (target) =>
    atTarget(target, (place) => {
      const field = textHolder(place)?.object;
      return field && { selection: field.textSelection(), isStyled: field.actionNames().includes(STYLE_ACTION) };
    }),

  readRows: (target, start, count) => atTarget(target, (place) => rowTexts(place, start, count)),
  rowNode: (target, row, column) => atTarget(target, (place) => rowNodeAt(place, row, column ?? undefined)),

  operate: (target, operation) =>
    atTarget(target, (place) => {
      const { locator } = target;
      if (!hasSameLabels(place, locator)) return undefined;
      if (!locator.row || operation.kind === "focus") return operate(place, operation);
      return sameRow(place, locator) && selectCell(place, locator.row.index, locator.row.column ?? 0);
    }),
};
