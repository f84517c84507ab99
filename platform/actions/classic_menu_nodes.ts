// A classic menu bar as nodes, with the menus that are open. Nothing is sent to the app.
import { user32 } from "../../ffi/dlls/user32.ts";
import { RECT } from "../../ffi/structs/windows.ts";
import { fromEdges } from "../model/geometry/geometry.ts";
import type { UiNode } from "../model/tree/node.ts";
import { itemsOf } from "../windows/menu_items.ts";
import type { Window } from "../windows/window.ts";
import { hasOpenMenu } from "./open_menu.ts";

type MenuNode = UiNode & { letter?: string };

/** `holder` is the window of a menu bar. Given none, Windows finds the pop-up that shows the menu, if one does. */
function nodesOf(menu: number, holder: number, depth: number, isInUse: boolean): MenuNode[] {
  return itemsOf(menu).flatMap(({ name, enabled, position, submenu, highlighted, letter }) => {
    const rect = RECT.create();
    if (name === "" || !user32.GetMenuItemRect(holder, menu, position, rect)) return [];
    const focused = isInUse && highlighted;
    const below = focused && submenu ? nodesOf(submenu, 0, depth + 1, isInUse) : [];
    const expanded = submenu ? below.length > 0 : undefined;
    const locator = { reader: "menu", menu, position };
    const frame = fromEdges(rect);
    return [
      { role: "MenuItem", name, enabled, actions: [], frame, focused, expanded, letter, depth, locator },
      ...below,
    ];
  });
}

/** Undefined if the window has no such bar. */
export function classicMenuNodes(window: Window): MenuNode[] | undefined {
  const bar = user32.GetMenu(window.id);
  return bar ? nodesOf(bar, window.id, 0, hasOpenMenu(window)) : undefined;
}
