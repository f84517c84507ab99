// Recognition misses some text, so not reading a text proves nothing. Having read it before, and now no more, does.
import { isNearMatch } from "../../model/text/nearest.ts";
import type { UiNode } from "../../model/tree/node.ts";

const MOST_WINDOWS = 16;
const MOST_NODES = 1000;

/** What this process has recognised in each of the windows that it read last. */
export class Sightings {
  readonly #byWindow = new Map<string, UiNode[]>();

  /** Notes a reading, and returns the nodes of earlier ones that nothing in it resembles. */
  unseen(window: string, now: readonly UiNode[]): UiNode[] {
    const names = new Set(now.map(({ name }) => name));
    const earlier = (this.#byWindow.get(window) ?? []).filter(({ name }) => !names.has(name));
    this.#byWindow.delete(window);
    this.#byWindow.set(window, [...now, ...earlier].slice(0, MOST_NODES));
    if (this.#byWindow.size > MOST_WINDOWS) this.#byWindow.delete(this.#byWindow.keys().next().value!);
    return earlier.filter((old) => !now.some(({ name }) => isNearMatch(old.name, name)));
  }
}
