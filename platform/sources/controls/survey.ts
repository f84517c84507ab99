// Whether a label still means what it did, in a window that is made of standard controls. Windows itself keeps their
// order and their captions, so this is many times quicker than asking UI Automation for every name.
import { GW_CHILD, WS_DISABLED, WS_VISIBLE } from "../../../ffi/constants/windows.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { NativeError } from "../../../ffi/errors.ts";
import { MENU_CLASS, PLAIN_WIN32 } from "../../model/input/quirks.ts";
import { labelKey } from "../../model/text/text.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { classOf, descendantsOf, styleOf, titleOf } from "../../windows/handles.ts";
import { shownHandles } from "../../windows/listing.ts";
import { itemsOf } from "../../windows/menu_items.ts";
import { send } from "../../windows/messages.ts";
import { Window } from "../../windows/window.ts";
import { Control } from "./control.ts";
import type { ControlKind } from "./control_kind.ts";
import { edit } from "./edit.ts";
import { identifyKind, kindOf } from "./kinds.ts";
import { mayHoldSecret } from "./state.ts";

/** All that names the elements of a window, apart from the text of items. */
export interface Survey {
  /** Each control in its order, with whether it is shown and enabled, and its number of rows. */
  layout: string;
  /** The key of each caption, by the handle of its control. A field is named by the caption before it. */
  captions: Map<number, string>;
  /** The controls that have items. */
  holders: Map<number, ControlKind>;
}

export function isStandardControl(handle: number): boolean {
  return kindOf(handle)?.className !== undefined;
}

/** UI Automation counts a window's dialogs and open menus as part of it. */
function hasPopUp(window: Window): boolean {
  return shownHandles().some((handle) => classOf(handle) === MENU_CLASS || Window.at(handle)?.isOwnedBy(window));
}

/** Undefined for a window that may have elements which no standard control accounts for. */
export async function surveyControls(window: Window, deadline: Deadline): Promise<Survey | undefined> {
  if (window.quirk !== PLAIN_WIN32 || window.descendants.length === 0 || hasPopUp(window)) return undefined;
  const menuNames = itemsOf(user32.GetMenu(window.id)).map(({ name }) => name);
  const layout = [styleOf(window.id), ...menuNames];
  const captions = new Map([[window.id, labelKey(window.title)]]);
  const holders = new Map<number, ControlKind>();
  for (const handle of descendantsOf(window.id)) {
    const state = styleOf(handle) & (WS_VISIBLE | WS_DISABLED);
    layout.push(handle, state);
    const kind = state & WS_VISIBLE ? await identifyKind(handle, deadline) : kindOf(handle);
    // A hidden label names the field after it too.
    const hasCaption = kind ? kind !== edit : !mayHoldSecret(classOf(handle));
    if (hasCaption) captions.set(handle, labelKey(titleOf(handle)));
    const drawsItself = !kind?.className && !user32.GetWindow(handle, GW_CHILD);
    if (drawsItself && user32.IsWindowVisible(handle)) return undefined;
    if (!kind?.items || !user32.IsWindowVisible(handle)) continue;
    holders.set(handle, kind);
    const search = kind.rows ?? kind.rowSearch;
    if (search) layout.push(await send(handle, [search.countMessage], deadline));
  }
  return { layout: layout.join("\n"), captions, holders };
}

async function* namesOfItems(control: Control, kind: ControlKind): AsyncIterable<string> {
  for await (const { name } of kind.items!(control)) yield name;
}

/** A list's own search knows only a row's exact name, in any case. A row that was added has changed the layout. */
async function mayHoldItem(handle: number, kind: ControlKind, name: string, deadline: Deadline): Promise<boolean> {
  using control = new Control(handle, deadline);
  const search = kind.rows ?? kind.rowSearch;
  try {
    const row = await search?.findRow(control, name, 0);
    if (row !== undefined) return row >= 0;
    const key = labelKey(name);
    for await (const itemName of kind.itemNames?.(control) ?? namesOfItems(control, kind)) {
      if (labelKey(itemName) === key) return true;
    }
    return false;
  } catch (error) {
    // The app keeps us out of its memory.
    if (error instanceof NativeError) return true;
    throw error;
  }
}

/** Whether the controls that have a label are those that had it at an earlier survey, and no item has it. */
export async function meansSameControls(name: string, then: Survey, now: Survey, deadline: Deadline): Promise<boolean> {
  if (now.layout !== then.layout) return false;
  const key = labelKey(name);
  for (const [handle, caption] of now.captions) {
    if ((caption === key) !== (then.captions.get(handle) === key)) return false;
  }
  for (const [handle, kind] of now.holders) {
    if (await mayHoldItem(handle, kind, name, deadline)) return false;
  }
  return true;
}
