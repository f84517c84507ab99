// Reads the tree below a Java object.
import { clamp } from "../../../model/geometry/geometry.ts";
import { mostRowsFor } from "../../../model/tree/long_lists.ts";
import { type Tree, type TreeLimits, VALUE_PREVIEW_LENGTH } from "../../../model/tree/node.ts";
import type { JavaNode } from "../protocol.ts";
import { childPlace, childPlaces, itemHolder, type Place } from "./place.ts";
import { stateOf } from "./state.ts";
import { tableRowNode } from "./tables.ts";

/** Each item and cell takes many turns of the app's event thread. The others are fetched when they are asked for. */
const MOST_ITEMS = 50;
const MOST_CELLS = 90;

/** What these hold is either said by the element itself, or only their own buttons. */
const LEAF_ROLES = new Set(["Edit", "Text", "Spinner", "Slider", "ListItem"]);
const FIELD_ROLES = new Set(["Edit", "ComboBox", "Spinner", "Slider"]);
/** Swing wraps everything in these. They get no node, so that they use up no depth. */
const WRAPPER_ROLES = new Set(["root pane", "layered pane", "viewport", "scroll pane"]);

export interface Walk {
  nodes: JavaNode[];
  truncated?: Tree["truncated"];
  limits: TreeLimits;
  /** By `performance.now()`. */
  endsAt: number;
}

export function nodeOf(place: Place, depth: number): JavaNode {
  return { ...stateOf(place, VALUE_PREVIEW_LENGTH), depth, locator: { reader: "java", path: place.path } };
}

/** Whether to read another element. If not, it marks the walk as truncated. */
function mayContinue(walk: Walk): boolean {
  if (walk.nodes.length >= walk.limits.maxElements) walk.truncated = "max_elements";
  else if (performance.now() > walk.endsAt) walk.truncated = "deadline";
  else return true;
  return false;
}

/** The numbers of up to `most` rows, from about the first that is in view. */
function rowsAroundView({ info, parent }: Place, count: number, most: number): number[] {
  const scrolled = parent?.info.role === "viewport" ? parent.info.bounds.y - info.bounds.y : 0;
  const firstInView = Math.floor(scrolled / Math.max(1, info.bounds.height) * count);
  const start = clamp(firstInView, 0, count - most);
  return Array.from({ length: Math.min(most, count) }, (_, offset) => start + offset);
}

function addItems(walk: Walk, place: Place, list: JavaNode): void {
  const holder = itemHolder(place);
  const count = holder.role === "List" ? holder.info.childCount : 0;
  const rows = rowsAroundView(holder, count, Math.min(MOST_ITEMS, mostRowsFor(walk.limits)));
  if (rows.length < count && list.role === "List") list.missingRows = "virtual";
  for (const row of rows) {
    const item = mayContinue(walk) && childPlace(holder, row);
    if (item) walk.nodes.push(nodeOf(item, list.depth + 1));
  }
}

function addTableRows(walk: Walk, place: Place, grid: JavaNode): void {
  const table = place.object.table();
  if (!table) return;
  const most = Math.min(Math.ceil(MOST_CELLS / Math.max(1, table.columnCount)), mostRowsFor(walk.limits));
  const rows = rowsAroundView(place, table.rowCount, most);
  if (rows.length < table.rowCount) grid.missingRows = "virtual";
  for (const row of rows) {
    const node = mayContinue(walk) && tableRowNode(place, table, row);
    if (node) walk.nodes.push({ ...node, depth: grid.depth + 1 });
  }
}

function isLeftOut({ role, info }: Place): boolean {
  if (info.role === "scroll bar" || role === "Separator") return true;
  // A table's headers are such labels. They are told as its columns.
  if (role === "Text" && !info.states.has("showing")) return true;
  return !info.states.has("visible") && role !== "TreeItem";
}

function hasShownChildren({ role, info }: Place): boolean {
  if (LEAF_ROLES.has(role) || info.childCount === 0) return false;
  if (role === "TreeItem") return info.states.has("expanded");
  return role !== "TabItem" || info.states.has("selected");
}

function addChildren(walk: Walk, place: Place, depth: number): void {
  if (depth > walk.limits.maxDepth) {
    walk.truncated ??= "max_depth";
    return;
  }
  for (const child of childPlaces(place)) {
    if (!mayContinue(walk)) return;
    if (isLeftOut(child)) continue;
    const isWrapper = WRAPPER_ROLES.has(child.info.role) && child.info.name === "";
    if (isWrapper) addChildren(walk, child, depth);
    else addSubtree(walk, child, depth);
  }
}

export function addSubtree(walk: Walk, place: Place, depth: number): void {
  const node = nodeOf(place, depth);
  const before = walk.nodes.at(-1);
  // Many apps put a label before a field without tying the two together.
  if (FIELD_ROLES.has(node.role) && before?.role === "Text" && before.depth === depth) node.name ||= before.name;
  walk.nodes.push(node);
  if (place.role === "DataGrid") addTableRows(walk, place, node);
  else if (place.role === "List" || place.role === "ComboBox") addItems(walk, place, node);
  else if (hasShownChildren(place)) addChildren(walk, place, depth + 1);
}
