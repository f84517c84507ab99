// Reads the matches of a selector, for a caller that acts on none of them.
import { selectNodes } from "../model/selectors/selector.ts";
import type { TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { awaitOnlyMatch, whyUncounted } from "./find.ts";
import { type NthSelector, readingToSeek, seek } from "./seek.ts";
import type { Surface } from "./surface.ts";

export interface Matches {
  matches: TreeNode[];
  /** The tree that holds them. */
  nodes: TreeNode[];
  /** Why there may be more. */
  incomplete?: string;
}

/** With `single` it waits up to `waitMs` for the only match. Otherwise it reads once. */
export async function readMatches(
  surface: Surface,
  selector: NthSelector & { single?: boolean; find_timeout_ms?: number },
  context: CallContext,
  waitMs: number,
): Promise<Matches> {
  const reading = { ...readingToSeek(selector), wholeValues: true, withSentences: true };
  if (selector.single) {
    const waiting = { waitMs, reading, outlastsDialog: selector.find_timeout_ms !== undefined, isReady: () => true };
    const { node, nodes } = await awaitOnlyMatch(surface, selector, context, waiting);
    return { matches: [node], nodes };
  }
  const tree = await seek(surface, await surface.readTree(context, reading), selector, context);
  const all = tree.doubt ? [] : selectNodes(tree.nodes, selector);
  const { nth } = selector;
  const matches = nth === undefined ? all : all.slice(nth, nth + 1);
  return { matches, nodes: tree.nodes, incomplete: whyUncounted(tree, selector) };
}
