// The rows of a long list that a tree does not hold.
import { partialLists, withRowsAdded } from "../model/tree/long_lists.ts";
import type { TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { Surface } from "./surface.ts";

/** The partial lists of which a missing row would be among the nodes that `inScope` picks. */
export function listsInScope(nodes: readonly TreeNode[], inScope: (nodes: TreeNode[]) => TreeNode[]): TreeNode[] {
  const locator = { reader: "" };
  const probe: TreeNode = { role: "ListItem", name: "row", enabled: true, actions: [], depth: 0, locator };
  return partialLists(nodes).filter((list) =>
    inScope(withRowsAdded(nodes, list, [probe])).some((node) => node.locator === locator)
  );
}

/** The tree with the rows of these lists that have the name. A list that could be searched no longer counts as partial. */
export async function addNamedRows(
  surface: Surface,
  tree: TreeNode[],
  { lists, name }: { lists: readonly TreeNode[]; name: string },
  context: CallContext,
): Promise<TreeNode[]> {
  let nodes = tree;
  for (const list of lists) {
    const rows = await surface.findRows?.(list, name, context);
    if (!rows) continue;
    const known = new Set(nodes.map((node) => surface.keyOf(node)));
    const unseen = rows.filter(([row]) => !known.has(surface.keyOf(row!)));
    nodes = withRowsAdded(asSearched(nodes, [list]), list, unseen.flat());
  }
  return nodes;
}

/** The tree in which these lists lack no row that matters. */
export function asSearched(nodes: readonly TreeNode[], lists: readonly TreeNode[]): TreeNode[] {
  return nodes.map((node) => lists.includes(node) ? { ...node, missingRows: undefined } : node);
}
