import type { ElementSource, SearchReuse } from "../elements/source.ts";
import { LIMITS } from "../model/errors/limits.ts";
import { selectNodes, type Selector } from "../model/selectors/selector.ts";
import { isInRow } from "../model/tree/long_lists.ts";
import type { Tree, TreeLimits, UiNode } from "../model/tree/node.ts";
import { content, isActionable } from "../model/tree/tree.ts";
import { type CallContext, requireWindowGranted } from "../permissions/permissions.ts";
import { isUiaHeld } from "../windows/held_apps.ts";
import type { Window } from "../windows/window.ts";
import { servedChildren } from "./graft.ts";
import { topLevelHandleOf } from "./identity.ts";
import { readTree, requireReadable } from "./read_tree.ts";
import { SOURCES, sourcesFor } from "./sources.ts";
import { primaryDeadline } from "./tree_request.ts";

export const WHOLE_TREE: TreeLimits = { maxElements: LIMITS.treeElements.max, maxDepth: 100 };

/** An element, and a tree that holds it and its ancestors. */
export type Found = { node: UiNode; nodes: UiNode[] };

/** Reads all of the tree. A match can be called the only one only if the rest has been seen. */
export function readWholeTree(
  window: Window,
  context: CallContext,
  sources: readonly ElementSource[] = SOURCES,
): Promise<Tree> {
  return readTree(window, WHOLE_TREE, context, sources);
}

/** Whether the app itself put the element in this window: it is neither in the title bar nor in a dialog. */
function isOwnContent(window: Window, found: Found, sources: readonly ElementSource[]): boolean {
  const { locator } = found.node;
  const holder = topLevelHandleOf(locator, sources) ?? window.id;
  return holder === window.id && content(found.nodes).some((node) => node.locator === locator);
}

/**
 * Finds an element quickly in the usual case: a name that means one usable element of this very window.
 * Undefined in any other case, which is left to a search of the whole tree.
 */
export async function findByName(
  window: Window,
  selector: Selector & { nth?: number } & SearchReuse,
  context: CallContext,
  sources: readonly ElementSource[] = SOURCES,
): Promise<Found | undefined> {
  requireWindowGranted(context.permissions, window);
  const { name, within, nth, row, column } = selector;
  if (!name || (within ?? nth ?? row ?? column) !== undefined) return undefined;
  // Until a page's tree is built, the frame's own "Close" would pass for the only one.
  if (window.quirk.lazyTree) return undefined;
  const [source] = sourcesFor(window, "primary", sources);
  if (!source?.readNamed) return undefined;
  // A second match could be in a child window that this source does not see into.
  if (servedChildren(window, source.name, sources).length > 0) return undefined;

  await requireReadable(window, context);
  if (isUiaHeld(window)) return undefined;
  // An element's id is not among what is read anew.
  const mayRecall = selector.mayRecall && selector.automation_id === undefined;
  const search = { name, mayRecall, isStep: selector.isStep };
  let nodes: UiNode[];
  try {
    nodes = await source.readNamed(window, search, WHOLE_TREE, primaryDeadline(context.deadline));
  } catch {
    // The read of the whole tree has other sources to try, and reports the failure if they do no better.
    return undefined;
  }
  const [node, ...others] = selectNodes(nodes, selector);
  if (!node || others.length > 0 || !isActionable(node)) return undefined;
  // Its list may have another row of that name, out of view.
  if (isInRow(nodes, node)) return undefined;
  const found = { node, nodes };
  return isOwnContent(window, found, sources) ? found : undefined;
}
