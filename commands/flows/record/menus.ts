// The menus that are open in a reading, and which of their items an input chooses.
import { contains, type Point } from "../../../platform/model/geometry/geometry.ts";
import { ancestorsOf } from "../../../platform/model/tree/tree.ts";
import type { SeenNode, SeenWindow, Spot } from "./seen.ts";

export interface MenuItem extends Spot {
  /** The labels that lead to it from the menu bar. Undefined in a context menu. */
  path?: string[];
  opensMenu: boolean;
}

function isItem({ role }: SeenNode): boolean {
  return role === "MenuItem";
}

function areInOneMenu({ frame: one }: SeenNode, { frame: other }: SeenNode): boolean {
  return one!.x === other!.x && one!.width === other!.width;
}

/**
 * The labels that lead to an item which the tree has below no other, as when each menu is a window of its own. They
 * follow from where the open ones lie: the bar's is in no column, and each further menu is further from it.
 */
function labelsBefore(node: SeenNode, outermost: readonly SeenNode[]): string[] | undefined {
  const isInColumn = (item: SeenNode) => outermost.some((other) => other !== item && areInOneMenu(item, other));
  const opened = outermost.filter(({ expanded }) => expanded).toSorted((a, b) => a.frame!.y - b.frame!.y);
  const first = opened.find((item) => !isInColumn(item));
  if (!first) return isInColumn(node) ? undefined : [];
  if (node.frame!.y === first.frame!.y) return [];
  const distance = ({ frame }: SeenNode) => Math.abs(frame!.x - first.frame!.x);
  const further = opened.filter((item) => item !== first).toSorted((a, b) => distance(a) - distance(b));
  const own = further.findIndex((item) => areInOneMenu(item, node));
  return [first, ...own < 0 ? further : further.slice(0, own)].map(({ name }) => name);
}

/** The items that can be seen, those of a menu after the item that opened it. `windows` are front first. */
export function shownItems(windows: readonly SeenWindow[]): MenuItem[] {
  const found = new Map<string, Spot & { chain: SeenNode[] }>();
  for (const window of windows.toReversed()) {
    const nodes = window.menu ?? window.nodes;
    for (const node of nodes.filter(isItem)) {
      const ancestors = ancestorsOf(nodes, node);
      const chain = [...ancestors.filter(isItem).toReversed(), node];
      const isShown = chain.every((item) =>
        item.frame && !item.offscreen && (item === node || item.expanded !== false)
      );
      const isSystemMenu = ancestors.some(({ role }) => role === "TitleBar");
      if (isShown && !isSystemMenu && !found.has(node.key)) found.set(node.key, { window, node, chain });
    }
  }
  const outermost = [...found.values()].filter(({ chain }) => chain.length === 1).map(({ node }) => node);
  const items = [...found.values()].map(({ window, node, chain }) => {
    const start = labelsBefore(chain[0]!, outermost);
    const path = start && [...start, ...chain.map(({ name }) => name)];
    return { window, node, path, opensMenu: node.expanded !== undefined || node.opensMenu === true };
  });
  return items.toSorted((a, b) => (a.path?.length ?? 0) - (b.path?.length ?? 0));
}

/** The innermost menu that is open. */
export function openMenu(items: readonly MenuItem[]): MenuItem | undefined {
  return items.findLast(({ node }) => node.expanded);
}

/** A menu lies over those that led to it. */
export function itemAt(items: readonly MenuItem[], point: Point): MenuItem | undefined {
  return items.findLast(({ node }) => contains(node.frame!, point));
}

export function itemForKey(items: readonly MenuItem[], keys: string): MenuItem | undefined {
  if (keys === "enter") return items.findLast(({ node }) => node.focused);
  const depth = (openMenu(items)?.path?.length ?? 0) + 1;
  const matches = items.filter(({ node, path }) => node.letter === keys && path?.length === depth);
  return matches.length === 1 ? matches[0] : undefined;
}
