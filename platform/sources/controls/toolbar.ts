import { WM_COMMAND } from "../../../ffi/constants/messages.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { packWords } from "../../../ffi/memory.ts";
import { TBBUTTON } from "../../../ffi/structs/controls.ts";
import type { Plan } from "../../elements/operator.ts";
import { centre } from "../../model/geometry/geometry.ts";
import { withoutMnemonic } from "../../model/text/text.ts";
import type { NodeAction } from "../../model/tree/node.ts";
import type { Control } from "./control.ts";
import { type ControlKind, indexedItems, indexedNames, type Item, type ItemSubject } from "./control_kind.ts";
import { itemRect, planClick } from "./posted_click.ts";
import { tooltipText } from "./tooltip.ts";

import * as c from "../../../ffi/constants/controls.ts";

const DROPS_MENU = c.BTNS_DROPDOWN | c.BTNS_WHOLEDROPDOWN;
/** How far inside a button's right edge its arrow is sure to be. */
const ARROW_INSET = 4;

type ToolbarButton = ReturnType<typeof TBBUTTON[64]["at"]>;

async function fetchButton(control: Control, index: number): Promise<ToolbarButton | undefined> {
  const { memory } = control;
  const found = await control.send(c.TB_GETBUTTON, index, memory.structAddress);
  return found ? TBBUTTON[memory.bits].at(memory.struct()) : undefined;
}

/** A button's own text, or else its tooltip. */
async function readName(control: Control, commandId: number): Promise<string> {
  const textLength = await control.send(c.TB_GETBUTTONTEXTW, commandId, control.memory.textAddress);
  if (textLength > 0) return withoutMnemonic(control.memory.text());
  const tooltip = await control.send(c.TB_GETTOOLTIPS) >>> 0;
  return user32.IsWindow(tooltip) ? withoutMnemonic(await tooltipText(control, tooltip, commandId)) : "";
}

async function readNameAt(control: Control, index: number): Promise<string> {
  const button = await fetchButton(control, index);
  return !button || button.fsStyle & c.BTNS_SEP ? "" : await readName(control, button.idCommand);
}

/** Whether a button does nothing but drop a menu, and so has no command. One with a separate arrow has one. */
async function onlyDropsMenu(control: Control, buttonStyle: number): Promise<boolean> {
  if (buttonStyle & c.BTNS_WHOLEDROPDOWN) return true;
  if (!(buttonStyle & c.BTNS_DROPDOWN)) return false;
  const toolbarStyle = await control.send(c.TB_GETEXTENDEDSTYLE);
  return !(toolbarStyle & c.TBSTYLE_EX_DRAWDDARROWS);
}

/** Many apps hold a plain button down themselves. While it is up, nothing shows that it has a state. */
function checkOf({ fsState, fsStyle }: ToolbarButton): Item["checked"] {
  if (fsState & c.TBSTATE_INDETERMINATE) return "mixed";
  if (fsState & c.TBSTATE_CHECKED) return true;
  if (fsState & c.TBSTATE_PRESSED && !(fsStyle & DROPS_MENU)) return true;
  return fsStyle & c.BTNS_CHECK ? false : undefined;
}

/** Undefined for a separator and for a hidden button. */
async function readButton(control: Control, index: number): Promise<Item | undefined> {
  const button = await fetchButton(control, index);
  if (!button) return undefined;
  const { idCommand, fsState, fsStyle } = button;
  if (fsStyle & c.BTNS_SEP || fsState & c.TBSTATE_HIDDEN) return undefined;
  const actions: NodeAction[] = fsStyle & c.BTNS_CHECK ? ["toggle"] : ["invoke"];
  const item: Item = {
    key: index,
    role: fsStyle & DROPS_MENU ? "SplitButton" : "Button",
    name: await readName(control, idCommand),
    automationId: String(idCommand),
    enabled: (fsState & c.TBSTATE_ENABLED) !== 0,
    actions,
    ...await control.placeItem(c.TB_GETITEMRECT, index),
  };
  const checked = checkOf(button);
  if (checked !== undefined) item.checked = checked;
  if (fsStyle & DROPS_MENU) actions.push("expand");
  return item;
}

/** Clicks a button's arrow, on which the toolbar asks the app for the menu. */
async function planDrop({ control, item }: ItemSubject): Promise<Plan | undefined> {
  if (item.role !== "SplitButton") return undefined;
  const rect = await itemRect(control, c.TB_GETITEMRECT, item.key);
  const arrow = { x: rect.x + rect.width - ARROW_INSET, y: centre(rect).y };
  return { ...planClick(control, arrow), leavesNoState: true };
}

async function planPress(subject: ItemSubject): Promise<Plan | undefined> {
  const { control, item } = subject;
  const button = await fetchButton(control, item.key);
  if (!button) return undefined;
  const { idCommand, fsState, fsStyle } = button;
  if (await onlyDropsMenu(control, fsStyle)) return await planDrop(subject);
  return {
    async send(): Promise<void> {
      if (fsStyle & c.BTNS_CHECK) {
        // A button of a group stays down when it is pressed again.
        const willBeChecked = !(fsState & c.TBSTATE_CHECKED) || (fsStyle & c.BTNS_GROUP) !== 0;
        await control.send(c.TB_CHECKBUTTON, idCommand, willBeChecked ? 1 : 0);
      }
      await control.postToParent(WM_COMMAND, packWords(idCommand, c.BN_CLICKED));
    },
  };
}

export const toolbar: ControlKind = {
  className: /^ToolbarWindow32$/i,
  read: () => ({ role: "ToolBar", name: "" }),
  ...indexedItems(c.TB_BUTTONCOUNT, readButton),
  itemNames: indexedNames(c.TB_BUTTONCOUNT, readNameAt),
  itemVerbs: {
    invoke: planPress,
    expand: planDrop,
    toggle: (subject) => subject.item.checked === undefined ? undefined : planPress(subject),
  },
};
