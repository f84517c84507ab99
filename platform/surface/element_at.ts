// What a person means by pointing at a place in a window, and how a step names it.
import type { Point } from "../model/geometry/geometry.ts";
import { nodesAt, pressableAmong } from "../model/tree/hit_test.ts";
import { prunedNodes, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { Window } from "../windows/window.ts";
import { shortestSelector, type StableSelector } from "./stable_selector.ts";
import { WINDOW_IDENTITY, WindowSurface } from "./window_surface.ts";

export interface PointedElement {
  node: TreeNode;
  /** It has `nth` only if nothing else tells the element from others. */
  selector: StableSelector;
}

/** The control at a point of the screen, not its label, icon or arrow. Undefined on the window's bare background. */
export function controlAt(nodes: readonly TreeNode[], point: Point): TreeNode | undefined {
  const chain = nodesAt(prunedNodes(nodes), point).filter(({ depth }) => depth > 0);
  const control = pressableAmong(chain) ?? chain[0];
  if (control?.role === "ListItem") return control;
  return chain.find(({ role }) => role === "ComboBox") ?? control;
}

/** The element at a point of the screen, in a window's tree that has been read. */
export function elementIn(nodes: readonly TreeNode[], point: Point): PointedElement | undefined {
  const node = controlAt(nodes, point);
  return node && { node, selector: shortestSelector(WINDOW_IDENTITY, nodes, node) };
}

/** Reads a window for the element at a point of the screen. `windowAt` tells which window is there. */
export async function elementAt(
  window: Window,
  point: Point,
  context: CallContext,
): Promise<PointedElement | undefined> {
  const { nodes } = await new WindowSurface(window).readTree(context, { recognition: { around: point } });
  return elementIn(nodes, point);
}
