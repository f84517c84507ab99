// The items of a classic menu. Windows keeps them, so nothing is sent to the app.
import * as c from "../../ffi/constants/menus.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { fromWide } from "../../ffi/memory.ts";
import { MENUITEMINFOW } from "../../ffi/structs/windows.ts";
import type { MenuEntry } from "../model/selectors/menu_path.ts";
import { withoutMnemonic } from "../model/text/text.ts";

export interface ClassicItem extends MenuEntry {
  position: number;
  id: number;
  submenu: number;
  highlighted: boolean;
  /** Its underlined letter, in lower case. */
  letter?: string;
}

/** An item's name, from its text as the menu holds it. */
function itemName(text: string): string {
  // A backspace at the start only moves the item to the right. What follows a tab or any other is the shortcut.
  const unaligned = text.startsWith("\b") ? text.slice(1) : text;
  const label = unaligned.split(/[\t\b]/)[0]!;
  return withoutMnemonic(label);
}

export function itemsOf(menu: number): ClassicItem[] {
  const count = menu ? user32.GetMenuItemCount(menu) : 0;
  const text = new Uint16Array(512);
  const items: ClassicItem[] = [];
  for (let position = 0; position < count; position++) {
    text.fill(0);
    const info = MENUITEMINFOW.create({
      cbSize: MENUITEMINFOW.byteLength,
      fMask: c.MIIM_STATE | c.MIIM_ID | c.MIIM_SUBMENU | c.MIIM_STRING,
      dwTypeData: text,
      cch: text.length,
    });
    user32.GetMenuItemInfoW(menu, position, true, info);
    const enabled = (info.fState & c.MFS_DISABLED) === 0;
    const highlighted = (info.fState & c.MFS_HILITE) !== 0;
    const label = fromWide(text);
    const letter = /&(.)/.exec(label.replaceAll("&&", ""))?.[1]?.toLowerCase();
    items.push({ name: itemName(label), enabled, position, id: info.wID, submenu: info.hSubMenu, highlighted, letter });
  }
  return items;
}
