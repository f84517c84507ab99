import type { UiNode } from "./node.ts";

/** A node of a window's tree or of a page's. */
export interface TreeNode extends UiNode {
  /** It is part of a web page, so its role is the page's own word, and the browser has left out what is idle. */
  onPage?: true;
  /** Which kind of the page's frames holds it. */
  frameKind?: string;
  /** Its text in one piece, where the nodes below it hold that in several. */
  sentence?: string;
  /** It is what a selector's `row` and `column` were found to mean, in a tree that was made for that selector. */
  isSoughtCell?: true;
}

/** A node of a snapshot. Only one that can be acted on has a number. */
export interface Row extends TreeNode {
  index?: number;
  /** The number that it will have again once it can be acted on. */
  reserved?: number;
  /** How many items a combo box has, if it is shown without them. */
  itemCount?: number;
  /** Its actions are those that its role implies, and are not written out. */
  hidesActions?: boolean;
}

export function isActionable(node: UiNode): boolean {
  return node.enabled && node.actions.length > 0;
}

/** Whether a node gets a row. If not, its children move up to its place, or go with it. */
function prune(node: TreeNode, parent: UiNode | undefined): "keep" | "hoist_children" | "drop" {
  if (!parent || node.onPage || node.isSoughtCell) return "keep";
  // Arrows and thumb: the scroll tool does their work.
  if (parent.role === "ScrollBar") return "drop";
  if (node.actions.length > 0 || node.unreadClass || node.columns || node.missingRows) return "keep";
  const repeatsParent = node.role === "Text" && node.name.replace("_", "") === parent.name;
  return (node.name && !repeatsParent) || node.value ? "keep" : "hoist_children";
}

/** The nodes that have something to show. */
export function prunedNodes(nodes: readonly TreeNode[]): TreeNode[] {
  const kept: TreeNode[] = [];
  const parents = parentPositions(nodes);
  /** For each node, the kept one that its children hang from; null below a dropped one. */
  const holders: (TreeNode | null | undefined)[] = [];
  nodes.forEach((node, position) => {
    const holder = holders[parents[position]!];
    const verdict = holder === null ? "drop" : prune(node, holder);
    if (verdict !== "keep") {
      holders.push(verdict === "drop" ? null : holder);
      return;
    }
    const copy = { ...node, depth: holder ? holder.depth + 1 : 0 };
    kept.push(copy);
    holders.push(copy);
  });
  return kept;
}

/** The pruned nodes, with the actionable ones numbered from 0. */
export function numberRows(nodes: readonly TreeNode[]): Row[] {
  const rows: Row[] = prunedNodes(nodes);
  rows.filter(isActionable).forEach((row, index) => {
    row.index = index;
  });
  return rows;
}

export function countNumbered(rows: readonly Row[]): number {
  return rows.filter(({ index }) => index !== undefined).length;
}

/** Nearest first. `node` may be a copy of the one in the list. */
export function ancestorsOf<T extends UiNode>(nodes: readonly T[], node: UiNode): T[] {
  const position = nodes.findIndex(({ locator }) => locator === node.locator);
  const found: T[] = [];
  for (let at = position - 1; at >= 0; at--) {
    if (nodes[at]!.depth < (found.at(-1) ?? nodes[position]!).depth) found.push(nodes[at]!);
  }
  return found;
}

/** For each node the position of its nearest ancestor in the list, or -1. */
export function parentPositions(nodes: readonly UiNode[]): number[] {
  const open: number[] = [];
  return nodes.map(({ depth }, position) => {
    while (open.length > 0 && nodes[open.at(-1)!]!.depth >= depth) open.pop();
    const parent = open.at(-1) ?? -1;
    open.push(position);
    return parent;
  });
}

/** The nodes that pass `matches`, with their ancestors. */
export function withAncestors<T extends UiNode>(nodes: readonly T[], matches: (node: T) => boolean): T[] {
  const parents = parentPositions(nodes);
  const kept = new Set<number>();
  nodes.forEach((node, position) => {
    if (!matches(node)) return;
    for (let at = position; at >= 0 && !kept.has(at); at = parents[at]!) kept.add(at);
  });
  return nodes.filter((_, position) => kept.has(position));
}

/** The descendants of the node at `position`. */
export function descendants<T extends UiNode>(nodes: readonly T[], position: number): T[] {
  let end = position + 1;
  while (end < nodes.length && nodes[end]!.depth > nodes[position]!.depth) end++;
  return nodes.slice(position + 1, end);
}

/** A node of the list, followed by its descendants. */
export function subtreeOf<T extends UiNode>(nodes: readonly T[], node: T): T[] {
  return [node, ...descendants(nodes, nodes.findIndex(({ locator }) => locator === node.locator))];
}

/** The title bar of a UWP frame is a window of its own. */
function isTitleBar({ role, automationId }: UiNode): boolean {
  return role === "TitleBar" || (role === "Window" && automationId === "TitleBar");
}

/** The nodes that the app itself put in the window: all but the root, the title bar and its buttons. */
export function content<T extends UiNode>(nodes: readonly T[]): T[] {
  let frameDepth = Infinity;
  return nodes.filter((node) => {
    const { depth } = node;
    if (depth <= frameDepth) frameDepth = isTitleBar(node) ? depth : Infinity;
    return depth > 0 && frameDepth === Infinity;
  });
}
