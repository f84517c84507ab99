// Why a locator means no element, though some elements have the names and roles that it asks for.
import { Locating } from "../model/selectors/locate.ts";
import { isTableStep, type LocatorStep, merged, someStep } from "../model/selectors/locator.ts";
import type { SurfaceTree } from "./surface.ts";

/** The first `nth` that lies beyond the matches that it counts, in words. */
export function nthBeyondMatches({ nodes }: SurfaceTree, locator: readonly LocatorStep[] = []): string | undefined {
  const locating = new Locating(nodes);
  const steps = merged(locator);
  // After a table step the tree no longer has all that the steps before it matched.
  const firstCounted = steps.findLastIndex(isTableStep);
  for (const [index, { nth, ...step }] of steps.entries()) {
    if (nth === undefined || index < firstCounted) continue;
    const matches = locating.follow([...steps.slice(0, index), step]);
    if (matches.length === 0 || matches.at(nth)) continue;
    return `only ${matches.length} ${matches.length === 1 ? "matches" : "match"}, so there is none at nth ${nth}`;
  }
}

/** Why the match that the tree has may be the wrong one. */
export function whyUncertain({ nodes, doubt }: SurfaceTree, locator: readonly LocatorStep[] = []): string | undefined {
  if (!doubt || new Locating(nodes).follow(locator).length === 0) return undefined;
  const countsBack = someStep(locator, ({ nth = 0 }) => nth < 0);
  const unknown = countsBack ? "the last match" : "what lacks the text";
  return `${unknown} cannot be known, since the search was incomplete (${doubt})`;
}
