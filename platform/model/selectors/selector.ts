import { Refusal } from "../errors/refusal.ts";
import { quote } from "../text/text.ts";
import { ROW_ROLES } from "../tree/node.ts";
import { prunedNodes, type TreeNode } from "../tree/tree.ts";
import { matchFields, nodesWithin } from "./fields.ts";
import { locate } from "./locate.ts";
import { locatorInWords, type LocatorStep } from "./locator.ts";
import { meansRole } from "./roles.ts";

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
  /** A chain of steps, in place of all the fields above. */
  locator?: readonly LocatorStep[];
}

/** The elements that a selector means, in tree order. */
export function selectNodes(tree: readonly TreeNode[], selector: Selector & { nth?: number }): TreeNode[] {
  const { locator, within, row } = selector;
  if (locator) return locate(tree, locator);
  if (row !== undefined) return tree.filter(({ isSoughtCell }) => isSoughtCell);
  const pruned = prunedNodes(tree);
  return matchFields(tree, within === undefined ? pruned : nodesWithin(pruned, within), selector);
}

export function isSelector({ name, role, automation_id, within, row, column, locator }: Selector): boolean {
  return (name ?? role ?? automation_id ?? within ?? row ?? column ?? locator) !== undefined;
}

/** Refuses a locator that has flat fields beside it, since those would be ignored. */
export function requireOneForm({ locator, nth, ...flat }: Selector & { nth?: number }): void {
  if (!locator || (!isSelector(flat) && nth === undefined)) return;
  throw new Refusal("conflicting_element_target", {
    message: "An element is named both by locator and by selector",
    next: "Put name, role, nth and the like into the locator's steps",
  });
}

/** Whether a row that is missing from a tree could match. For a locator, `seek` reports such rows as a gap. */
export function mayMeanRow({ role, automation_id, locator }: Selector): boolean {
  if ((automation_id ?? locator) !== undefined) return false;
  return role === undefined || [...ROW_ROLES].some((rowRole) => meansRole(role, rowRole));
}

function cellInWords({ row = "", column, ...table }: Selector): string {
  const inRow = `the row ${quote(row, 80)}`;
  const cell = column === undefined ? inRow : `the cell ${quote(column, 80)} of ${inRow}`;
  return isSelector(table) ? `${cell} (table ${selectorInWords(table)})` : cell;
}

export function selectorInWords(selector: Selector): string {
  if (selector.locator) return locatorInWords(selector.locator);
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
