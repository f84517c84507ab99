// Chooses an item of a Qt combo box or list by its name, paging through the view with the wheel.
import { TreeScope_Descendants } from "../../../ffi/constants/uia.ts";
import { feignFocus } from "../../input/feigned_focus.ts";
import { chooseItem, itemsNamed } from "../../model/selectors/choice.ts";
import { type ElementState, ROW_ROLES } from "../../model/tree/node.ts";
import { describe } from "../../model/tree/render.ts";
import { waitUntilIdle } from "../../windows/message_wait.ts";
import { elementsOf, uia, type UiaElement } from "./client.ts";
import type { Subject } from "./operator.ts";
import { patternOf } from "./patterns.ts";
import { cachedState, identityOf } from "./state.ts";
import { askQt, clickRow, turnWheel, viewportOf } from "./qt_rows.ts";

/** How long a combo box may take to show its list. */
const OPENING_MS = 1000;

export interface Item extends ElementState {
  element: UiaElement;
  /** The same each time that the item comes into view. */
  key: string;
}

function itemOf(element: UiaElement): Item {
  return { ...cachedState(element, 0), element, key: identityOf(element).runtimeId.join() };
}

export function itemsInView(holder: Subject, owner: DisposableStack): Promise<Item[]> {
  return askQt(holder, async () => {
    const found = await holder.element.FindAllBuildCache(TreeScope_Descendants, uia().controlView, uia().oneElement);
    const all = elementsOf(found, owner).map(itemOf);
    return all.filter(({ role }) => ROW_ROLES.has(role));
  });
}

/** The items from the view's present place to each of its ends, or as far as the first that has the name. */
async function searchItems(holder: Subject, name: string, owner: DisposableStack): Promise<Item[]> {
  const seen = new Map<string, Item>();
  const keyOf = ({ key }: Item) => key;
  let page: Item[] = [];
  await holder.deadline.within(OPENING_MS).poll(async () => {
    page = await itemsInView(holder, owner);
    return page.length > 0;
  });
  if (!page[0]) return [];
  const { element: first } = page[0];
  const viewport = await askQt(holder, () => viewportOf(first));

  for (const direction of ["down", "up"] as const) {
    let before: string | undefined;
    while (page.map(keyOf).join() !== before) {
      for (const item of page) seen.set(keyOf(item), item);
      if (itemsNamed(page, name).length > 0) return [...seen.values()];
      before = page.map(keyOf).join();
      // A notch is three rows, so this passes over none.
      const rowCount = new Set(page.map(({ frame }) => frame?.y)).size;
      await turnWheel(holder, viewport, direction, Math.max(1, Math.floor((rowCount - 1) / 3)));
      page = await itemsInView(holder, owner);
    }
  }
  return [...seen.values()];
}

/** Clicks the item of that name. A combo box is opened for that, and closed again if it has no such item. */
export async function pickQtItem(holder: Subject, name: string): Promise<void> {
  using owner = new DisposableStack();
  const expander = owner.use(await askQt(holder, () => patternOf(holder.element, "ExpandCollapse")));
  await using _focus = expander && await feignFocus(holder.window, holder.deadline);
  if (expander) await askQt(holder, () => expander.Expand());
  try {
    const item = chooseItem(await searchItems(holder, name, owner), name, describe(holder.state));
    await clickRow(holder, item.element);
    await waitUntilIdle(holder.host, holder.deadline);
  } catch (error) {
    if (expander) await askQt(holder, () => expander.Collapse());
    throw error;
  }
}
