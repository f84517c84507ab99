// What recent reads of a small window have told of its elements. A search that meets the same ones again need not ask
// the app about each. It still asks for every name in the window, so it cannot miss a new element.
import { ExpiringCache } from "../../model/time/expiring_cache.ts";
import { labelKey } from "../../model/text/text.ts";
import type { Window } from "../../windows/window.ts";
import type { UiaElement } from "./client.ts";
import type { UiaNode } from "./locator.ts";
import { cachedOutline } from "./state.ts";

/** In a larger window, fetching what identifies every element costs more than asking about a few. */
const MOST_ELEMENTS = 300;
const KEPT_FOR_MS = 30_000;

/** By window, and then by runtime id. */
const windows = new ExpiringCache<string, Map<string, UiaNode>>(KEPT_FOR_MS);

function knownIn({ id, pid }: Window): Map<string, UiaNode> {
  return windows.get(`${pid}/${id}`, () => new Map());
}

/** Notes nodes that were just read, without what they hold. `elementCount` is the size of the window's whole tree. */
export function noteNodes(window: Window, nodes: readonly UiaNode[], elementCount: number): void {
  const known = knownIn(window);
  if (elementCount > MOST_ELEMENTS) return known.clear();
  if (known.size > 2 * MOST_ELEMENTS) known.clear();
  for (const { role, name, automationId, enabled, actions, frame, offscreen, depth, locator } of nodes) {
    if (locator.runtimeId.length === 0 || locator.row) continue;
    const node = { role, name, automationId, enabled, actions, frame, offscreen, depth, locator };
    known.set(locator.runtimeId.join(), node);
  }
}

/** Whether a recent read had an element with the label `key`. */
export function knowsLabel(window: Window, key: string): boolean {
  return knownIn(window).values().some(({ name }) => labelKey(name) === key);
}

/** The node of an element in an outline, if it was noted with the same id, role, name, enabled state and host window. */
export function recallNode(window: Window, element: UiaElement, host: number): UiaNode | undefined {
  const { runtimeId, role, name, enabled } = cachedOutline(element);
  const node = knownIn(window).get(runtimeId.join());
  if (!node || node.role !== role || node.name !== name || node.enabled !== enabled) return undefined;
  return node.locator.isHost || node.locator.host === host ? node : undefined;
}
