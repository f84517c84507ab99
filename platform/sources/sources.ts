import type { ElementSource, SourceRank } from "../elements/source.ts";
import type { Locator } from "../model/tree/node.ts";
import type { Window } from "../windows/window.ts";
import { controlsSource } from "./controls/source.ts";
import { javaSource } from "./java/source.ts";
import { msaaSource } from "./msaa/source.ts";
import { ocrSource } from "./ocr/source.ts";
import { uiaSource } from "./uia/source.ts";

/** Every source of elements. One that applies to few windows stands before one of its rank that applies to all. */
export const SOURCES: readonly ElementSource[] = [
  javaSource,
  msaaSource,
  uiaSource,
  controlsSource,
  ocrSource,
];

/** The source that made a locator. Undefined for one that another version of the driver stored. */
export function sourceOf(locator: Locator, sources: readonly ElementSource[]): ElementSource | undefined {
  return sources.find((source) => source.name === locator.reader);
}

/** The sources of one rank that apply to a window, best first. */
export function sourcesFor(window: Window, rank: SourceRank, sources: readonly ElementSource[]): ElementSource[] {
  return sources.filter((source) => source.rank === rank && source.appliesTo(window));
}
