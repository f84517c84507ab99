import { type Element, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { feignFocus } from "../input/feigned_focus.ts";
import type { Outcome } from "../model/input/outcome.ts";
import { chooseMenuItem, notACommand } from "../model/selectors/menu_path.ts";
import { DEFAULT_TREE_LIMITS, type UiNode } from "../model/tree/node.ts";
import { content, descendants, parentPositions } from "../model/tree/tree.ts";
import { findAgain, windowHolding } from "../sources/find_again.ts";
import { elementKey } from "../sources/identity.ts";
import { readTree } from "../sources/read_tree.ts";
import { listWindows } from "../windows/listing.ts";
import type { Window } from "../windows/window.ts";
import { clickVerbs, performFirst, tryPerform, unsupported } from "./operate.ts";

/** How long a menu may take to show its items. */
const OPENING_MS = 1000;

interface MenuItem extends UiNode {
  /** The top-level window that holds it, which may be a pop-up. */
  window: Window;
  /** It is in the menu bar, rather than in a menu that was opened. */
  isTopLevel: boolean;
}

async function readContent(action: Action, window: Window): Promise<UiNode[]> {
  const tree = await readTree(window, DEFAULT_TREE_LIMITS, action);
  return content(tree.nodes);
}

/** The menu items among the nodes of `window` that are not inside another one. */
function outermostItems(action: Action, nodes: readonly UiNode[], window: Window, isTopLevel = false): MenuItem[] {
  const items = nodes.filter((node) => node.role === "MenuItem");
  const parents = parentPositions(items);
  const outermost = items.filter((_, position) => parents[position] === -1);
  return outermost.map((node) => ({ ...node, window: windowHolding(action.permissions, node, window), isTopLevel }));
}

/** The items of a menu that was opened. They hang below its item, or in a pop-up that is not among `earlierWindows`. */
async function readOpenedItems(action: Action, menu: MenuItem, earlierWindows: Set<number>): Promise<MenuItem[]> {
  const nodes = await readContent(action, menu.window);
  const key = elementKey(menu.locator);
  const position = nodes.findIndex((node) => elementKey(node.locator) === key);
  if (position >= 0) {
    const below = outermostItems(action, descendants(nodes, position), menu.window);
    if (below.length > 0) return below;
  }
  const windows = listWindows(action.permissions);
  const popUp = windows.find((other) => !earlierWindows.has(other.id) && other.isRelatedTo(action.window));
  if (!popUp) return [];
  return outermostItems(action, await readContent(action, popUp), popUp);
}

/** The verb that opens an item's menu; undefined if it is not known to have one. */
function openingVerb(item: MenuItem, element: Element): "expand" | "invoke" | undefined {
  if (element.state.expanded !== undefined) return "expand";
  // Pressing an item that turns out to be a command would run it, so only a known menu is opened that way.
  const isMenu = element.state.opensMenu || (element.mayHideSubmenu && item.isTopLevel);
  return isMenu ? "invoke" : undefined;
}

async function closeIfOpen(action: Action, menu: Element): Promise<void> {
  // The app is still busy with the command, or shows a modal dialog for it.
  if (action.pending || !action.window.enabled) return;
  try {
    const state = await sourceOperator(menu).read();
    if (state?.expanded) await tryPerform(action, { ...menu, state }, "collapse");
  } catch {
    // A menu that stays open does not change what became of the command.
  }
}

/** Opens an item's menu and returns its items; none if it has no menu. `cleanup` closes it again. */
async function openMenu(action: Action, item: MenuItem, cleanup: AsyncDisposableStack): Promise<MenuItem[]> {
  const earlierWindows = new Set(listWindows(action.permissions).map((window) => window.id));
  const element = cleanup.use(await findAgain(item.window, item, action.deadline));
  if (element.listsItemsWhileClosed) return await readOpenedItems(action, item, earlierWindows);
  const verb = openingVerb(item, element);
  if (!verb) return [];
  const outcome = await tryPerform(action, element, verb);
  if (!outcome) return [];
  cleanup.defer(() => closeIfOpen(action, element));

  let items: MenuItem[] = [];
  await action.deadline.within(OPENING_MS).poll(async () => {
    items = await readOpenedItems(action, item, earlierWindows);
    return items.length > 0;
  });
  return items;
}

/**
 * Chooses from a menu that a toolkit draws itself. Each menu is opened, and the tree read afresh, since its items may
 * exist only then.
 */
export async function chooseFromAccessibleMenu(action: Action, path: readonly string[]): Promise<Outcome> {
  const { window } = action;
  await using cleanup = new AsyncDisposableStack();
  cleanup.use(await feignFocus(window, action.deadline));
  let items = outermostItems(action, await readContent(action, window), window, true);
  for (let depth = 1; depth < path.length; depth++) {
    const menu = chooseMenuItem(items, path.slice(0, depth));
    items = await openMenu(action, menu, cleanup);
  }

  const command = chooseMenuItem(items, path);
  if (command.expanded !== undefined) throw notACommand(path, await openMenu(action, command, cleanup));
  // It could not be closed again, so it is not opened to list its items.
  if (command.opensMenu) throw notACommand(path, []);
  using element = await findAgain(command.window, command, action.deadline);
  const outcome = await performFirst(action, element, clickVerbs(element.state));
  if (!outcome) throw unsupported(element, "choose");
  return outcome;
}
