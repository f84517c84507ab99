// Which lists and grids of a tree a selector means.
import { isTable, isTableWord, roleTest } from "../selectors/roles.ts";
import type { Selector } from "../selectors/selector.ts";
import { labelKey } from "../text/text.ts";
import { ancestorsOf, type TreeNode } from "../tree/tree.ts";

/** A page has many of these in its menus and text, so one counts as a table only when it is asked for. */
const PAGE_LIST_ROLES = new Set(["listbox", "list"]);

function hasLabel(node: TreeNode, label: string): boolean {
  return labelKey(node.name) === labelKey(label) || node.automationId === label;
}

/** The tables that a selector's `name`, `role`, `automation_id` and `within` mean. `within` may be the table itself. */
export function tablesNamed(nodes: readonly TreeNode[], selector: Selector): TreeNode[] {
  const { name, role, automation_id, within } = selector;
  const isAskedFor = (node: TreeNode) => PAGE_LIST_ROLES.has(node.role) && (name ?? role) !== undefined;
  let tables = nodes.filter((node) => isTable(node) || isAskedFor(node));
  if (name !== undefined) tables = tables.filter((table) => labelKey(table.name) === labelKey(name));
  if (automation_id !== undefined) tables = tables.filter((table) => table.automationId === automation_id);
  if (role !== undefined) tables = tables.filter(isTableWord(role) ? isTable : roleTest(role));
  return tables.filter((table) => {
    const ancestors = ancestorsOf(nodes, table);
    if (ancestors.some((ancestor) => ancestor.role === "ComboBox")) return false;
    return within === undefined || [table, ...ancestors].some((holder) => hasLabel(holder, within));
  });
}
