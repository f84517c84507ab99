// The app's windows as they were last read, as plain data.
import type { Rect } from "../../../platform/model/geometry/geometry.ts";
import type { TreeNode } from "../../../platform/model/tree/tree.ts";
import { type StableSelector, stableSelector } from "../../../platform/surface/stable_selector.ts";

export interface SeenNode extends TreeNode {
  /** Equal for two readings of one element. */
  key: string;
  /** The underlined letter of a classic menu's item. */
  letter?: string;
}

export interface SeenWindow {
  id: number;
  /** A pop-up has none. */
  title: string;
  owner?: number;
  /** When the reading began, by `Date.now()`. The app had handled all input from before that. */
  readAt: number;
  client: Rect;
  nodes: SeenNode[];
  /** The items of its classic menu bar, and of the menus that are open. */
  menu?: SeenNode[];
  /** Only for one of the system's file dialogs, whose nodes are not read. */
  fileDialog?: { path: string; cancel?: Rect };
}

/** An element in one reading of its window. */
export interface Spot {
  window: SeenWindow;
  node: SeenNode;
}

/** `isWithinId`: its `within` is an automation id, and not a label. */
export type ElementName = StableSelector & { isWithinId?: true };

export function nameOf({ window, node }: Spot): ElementName {
  const identity = { keyOf: (other: TreeNode) => (other as SeenNode).key, isKnownByName: () => false };
  const selector = stableSelector(identity, window.nodes, node);
  const { within } = selector;
  const isWithinId = within !== undefined && !window.nodes.some(({ name }) => name === within);
  return isWithinId ? { ...selector, isWithinId } : selector;
}

/** The same element in another reading of the window. */
export function spotIn(window: SeenWindow | undefined, { key }: SeenNode): Spot | undefined {
  const node = window?.nodes.find((other) => other.key === key);
  return window && node && { window, node };
}

export function focusIn(window: SeenWindow): Spot | undefined {
  const node = window.nodes.findLast(({ focused, depth }) => focused && depth > 0);
  return node && { window, node };
}
