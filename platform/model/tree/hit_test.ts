// Finds the element of a tree that is at a point of the screen.
import { contains, type Point } from "../geometry/geometry.ts";
import type { UiNode } from "./node.ts";
import { ancestorsOf, parentPositions, subtreeOf } from "./tree.ts";

/** Invoking ignores where the click was, so only for these roles is that the same as clicking. On a canvas it is not. */
const PRESSED_ANYWHERE = new Set([
  "Button",
  "MenuItem",
  "Hyperlink",
  "TabItem",
  "ListItem",
  "CheckBox",
  "RadioButton",
  "SplitButton",
  "TreeItem",
]);

/** The node at a position, then its ancestors, the nearest first. */
function chainFrom<T extends UiNode>(nodes: readonly T[], parents: number[], position: number): T[] {
  const chain: T[] = [];
  for (let current = position; current >= 0; current = parents[current]!) chain.push(nodes[current]!);
  return chain;
}

/** Whether the node scrolls, and the point lies outside of what it shows. */
function clips({ actions, frame }: UiNode, point: Point): boolean {
  return actions.includes("scroll") && frame !== undefined && !contains(frame, point);
}

/** The smallest element at a point of the screen, then its ancestors. Rows scrolled out of their list do not count. */
export function nodesAt<T extends UiNode>(nodes: readonly T[], point: Point): T[] {
  const parents = parentPositions(nodes);
  let best: T[] = [];
  let smallestArea = Infinity;
  for (const [position, { frame, offscreen }] of nodes.entries()) {
    if (offscreen || !frame || !contains(frame, point)) continue;
    const area = frame.width * frame.height;
    if (area > smallestArea) continue;
    const chain = chainFrom(nodes, parents, position);
    if (chain.some((node) => clips(node, point))) continue;
    best = chain;
    smallestArea = area;
  }
  return best;
}

/** The element whose own action is what a click at that point means, looking through its label or icon. */
export function pressableAmong<T extends UiNode>(chain: readonly T[]): T | undefined {
  const node = chain.find(({ role }) => role !== "Text" && role !== "Image");
  if (!node || node.actions.length === 0) return undefined;
  return PRESSED_ANYWHERE.has(node.role) ? node : undefined;
}

function takesClicks({ actions }: UiNode): boolean {
  return actions.some((action) => action !== "scroll" && action !== "text");
}

/**
 * Whether the point is on a node, and on nothing else that could take a click: a banner over it, or a button inside it.
 * A tree does not tell which of two elements is on top. Another's text counts too, since the frame of a link that is
 * broken over two lines takes in the words around it.
 */
export function isAloneAt(nodes: readonly UiNode[], node: UiNode, point: Point): boolean {
  const isAtPoint = ({ frame, offscreen }: UiNode) => !offscreen && frame !== undefined && contains(frame, point);
  const labels = subtreeOf(nodes, node).filter(({ role }) => role === "Text" || role === "Image" || role === "Group");
  const own = new Set([node, ...labels, ...ancestorsOf(nodes, node)]);
  const others = nodes.filter((other) => !own.has(other) && isAtPoint(other));
  return isAtPoint(node) && !others.some((other) => other.role === "Text" || takesClicks(other));
}
