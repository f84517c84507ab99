import * as c from "../../ffi/constants/menus.ts";
import { WM_COMMAND } from "../../ffi/constants/messages.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { MENUINFO } from "../../ffi/structs/windows.ts";
import type { Action } from "../input/action.ts";
import { chooseMenuItem, notACommand } from "../model/selectors/menu_path.ts";
import { type ClassicItem, itemsOf } from "../windows/menu_items.ts";
import { type Message, post, send, trySend } from "../windows/messages.ts";

const CLOSING_PATIENCE_MS = 250;

function notifiesByPosition(bar: number): boolean {
  const info = MENUINFO.create({ cbSize: MENUINFO.byteLength, fMask: c.MIM_STYLE });
  return user32.GetMenuInfo(bar, info) && (info.dwStyle & c.MNS_NOTIFYBYPOS) !== 0;
}

/** The message that tells an app that an item of `menu` was chosen. */
function commandFor(bar: number, menu: number, item: ClassicItem): Message {
  if (notifiesByPosition(bar)) return [c.WM_MENUCOMMAND, item.position, menu];
  return [WM_COMMAND, item.id & 0xffff];
}

/**
 * Follows a path from the menu bar to its command. The app gets the messages that opening and closing each menu would
 * send, because that is when it fills them and decides what is enabled.
 */
async function findCommand(action: Action, bar: number, path: readonly string[]): Promise<Message> {
  const { window, deadline } = action;
  await using openMenus = new AsyncDisposableStack();

  async function openSubmenu({ submenu, position }: ClassicItem): Promise<ClassicItem[]> {
    if (!submenu) return [];
    await send(window.id, [c.WM_INITMENUPOPUP, submenu, position], deadline);
    openMenus.defer(async () => {
      await trySend(window.id, [c.WM_UNINITMENUPOPUP, submenu], CLOSING_PATIENCE_MS);
    });
    return itemsOf(submenu);
  }

  await send(window.id, [c.WM_INITMENU, bar], deadline);
  let menu = bar;
  let items = itemsOf(bar);
  let command: Message | undefined;
  for (let depth = 1; depth <= path.length; depth++) {
    const item = chooseMenuItem(items, path.slice(0, depth));
    command = commandFor(bar, menu, item);
    menu = item.submenu;
    items = await openSubmenu(item);
  }
  if (menu || !command) throw notACommand(path, items);
  return command;
}

/** Chooses from a window's menu bar without showing a menu. */
export async function chooseClassic(action: Action, bar: number, path: readonly string[]): Promise<void> {
  const command = await findCommand(action, bar, path);
  await action.deliver({ send: () => post(action.window.id, command, action.deadline), commands: true });
}
