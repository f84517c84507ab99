import { centre, contains } from "../geometry/geometry.ts";
import { labelKey, quote } from "../text/text.ts";
import { ROW_ROLES } from "../tree/node.ts";
import { content, descendants, prunedNodes, type TreeNode } from "../tree/tree.ts";
import { meansRole, roleKey, roleTest } from "./roles.ts";

export interface Selector {
  name?: string;
  role?: string;
  automation_id?: string;
  /** The name or automation id of a group, row or other container. */
  within?: string;
  /** The text of any cell of a table's row. With it, the fields above name the table. */
  row?: string;
  /** The header of a column of that table. */
  column?: string;
}

/** Roles of a window's elements that often repeat the name of a control. */
const LABEL_ROLES = new Set(["Text", "Group", "Pane", "Image", "Window"]);

/** A classic group box is a sibling of what it frames, so a group without children holds what lies on it. */
export function contentsOf<T extends TreeNode>(nodes: readonly T[], position: number): T[] {
  const container = nodes[position]!;
  const below = descendants(nodes, position);
  const { frame } = container;
  if (below.length > 0 || container.role !== "Group" || !frame) return below;
  return nodes.filter((node) =>
    node !== container && node.depth >= container.depth && node.frame && contains(frame, centre(node.frame))
  );
}

function nodesWithin(nodes: readonly TreeNode[], within: string): TreeNode[] {
  const key = labelKey(within);
  const isContainer = (node: TreeNode) => labelKey(node.name) === key || node.automationId === within;
  const held = new Set(nodes.flatMap((node, position) => isContainer(node) ? contentsOf(nodes, position) : []));
  return nodes.filter((node) => held.has(node));
}

/** The matches that pass `test`, or all of them if none does. */
function preferring(matches: TreeNode[], test: (node: TreeNode) => boolean): TreeNode[] {
  const preferred = matches.filter(test);
  return preferred.length > 0 ? preferred : matches;
}

function isControl({ actions, role, onPage }: TreeNode): boolean {
  return actions.length > 0 || !(onPage || LABEL_ROLES.has(role));
}

function ampersands(text: string): number {
  return text.split("&").length - 1;
}

/**
 * The elements that a selector means, in tree order. Some matches give way without counting as a second one: a label to
 * the control of the same name, the title bar to the window's content, recognised text to a real element, and "ATT" to
 * "AT&T" where that is asked for.
 */
export function selectNodes(tree: readonly TreeNode[], selector: Selector & { nth?: number }): TreeNode[] {
  const { name, role, automation_id, within, nth } = selector;
  if (selector.row !== undefined) return tree.filter(({ isSoughtCell }) => isSoughtCell);
  const pruned = prunedNodes(tree);
  let matches = within === undefined ? pruned : nodesWithin(pruned, within);
  if (automation_id !== undefined) matches = matches.filter((node) => node.automationId === automation_id);
  if (name !== undefined) {
    const key = labelKey(name);
    matches = matches.filter((node) => labelKey(node.name) === key);
  }
  if (role !== undefined) matches = matches.filter(roleTest(role));
  if (role !== undefined && roleKey(role) === "tab") {
    // The word is UI Automation's name for the strip, and everyone else's for one of its tabs.
    const meansStrip = role === "Tab" && name === undefined && nth === undefined;
    matches = preferring(matches, (node) => (node.role === "Tab") === meansStrip);
  }
  if (name === undefined && automation_id === undefined) return matches;
  const ownContent = new Set(content(tree).map(({ locator }) => locator));
  const hasRealMatch = matches.some(({ locator, recognised }) => !recognised && ownContent.has(locator));
  if (hasRealMatch) matches = matches.filter(({ recognised }) => !recognised);
  matches = preferring(matches, isControl);
  matches = preferring(matches, ({ locator }) => ownContent.has(locator));
  return name === undefined ? matches : preferring(matches, (node) => ampersands(node.name) === ampersands(name));
}

export function isSelector({ name, role, automation_id, within, row, column }: Selector): boolean {
  return (name ?? role ?? automation_id ?? within ?? row ?? column) !== undefined;
}

/** Whether a row that is missing from a tree could match. */
export function mayMeanRow({ role, automation_id }: Selector): boolean {
  if (automation_id !== undefined) return false;
  return role === undefined || [...ROW_ROLES].some((rowRole) => meansRole(role, rowRole));
}

function cellInWords({ row = "", column, ...table }: Selector): string {
  const inRow = `the row ${quote(row, 80)}`;
  const cell = column === undefined ? inRow : `the cell ${quote(column, 80)} of ${inRow}`;
  return isSelector(table) ? `${cell} (table ${selectorInWords(table)})` : cell;
}

export function selectorInWords(selector: Selector): string {
  if (selector.row !== undefined) return cellInWords(selector);
  const { name, role, automation_id, within } = selector;
  const words = [];
  if (role) words.push(quote(role, 40).slice(1, -1));
  if (name !== undefined) words.push(quote(name, 80));
  if (words.length === 0) words.push(automation_id ? "the element" : "any element");
  if (automation_id) words.push(`with id ${quote(automation_id, 80)}`);
  if (within) words.push(`within ${quote(within, 80)}`);
  return words.join(" ");
}
