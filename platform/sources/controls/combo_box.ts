import * as c from "../../../ffi/constants/controls.ts";

import { WS_VISIBLE } from "../../../ffi/constants/windows.ts";
import { COMBOBOXEXITEMW } from "../../../ffi/structs/controls.ts";
import { NativeError } from "../../../ffi/errors.ts";
import type { Plan } from "../../elements/operator.ts";
import { chooseItem, itemsNamed } from "../../model/selectors/choice.ts";
import { boundedValue } from "../../model/tree/node.ts";
import { childrenOf, classOf, styleOf } from "../../windows/handles.ts";
import { waitUntilIdle } from "../../windows/message_wait.ts";
import { isBuiltOn } from "../../windows/standard_class.ts";
import { Control } from "./control.ts";
import { type ControlFacts, type ControlKind, indexedItems, type Item } from "./control_kind.ts";
import { planInsert, planReplaceAll } from "./edit.ts";

/** Whether the box is the inner part of a ComboBoxEx, which draws its items and keeps their text. */
function isInComboBoxEx(control: Control): boolean {
  return isBuiltOn(control.parent, /^ComboBoxEx32$/i);
}

/** Whether the control knows its items' text. An app that draws them itself may keep that to itself. */
function hasStrings(control: Control): boolean {
  if (control.has(c.CBS_HASSTRINGS) || isInComboBoxEx(control)) return true;
  return !control.has(c.CBS_OWNERDRAWFIXED | c.CBS_OWNERDRAWVARIABLE);
}

export function isVisibleEdit(handle: number): boolean {
  return classOf(handle).toLowerCase() === "edit" && (styleOf(handle) & WS_VISIBLE) !== 0;
}

/** The text field of an editable combo box. */
function fieldOf(control: Control): Control | undefined {
  const handle = childrenOf(control.handle).find(isVisibleEdit);
  return handle === undefined ? undefined : new Control(handle, control.deadline);
}

async function readComboBoxExText(inner: Control, index: number): Promise<string> {
  using outer = new Control(inner.parent, inner.deadline);
  const { memory } = outer;
  const layout = COMBOBOXEXITEMW[memory.bits];
  const request = layout.create({
    mask: c.CBEIF_TEXT,
    iItem: index,
    ...memory.textBuffer,
  });
  const found = await outer.send(c.CBEM_GETITEMW, 0, memory.put(request));
  return found ? memory.text(layout.at(memory.struct()).pszText) : "";
}

async function readRowText(control: Control, index: number): Promise<string> {
  if (isInComboBoxEx(control)) return await readComboBoxExText(control, index);
  return hasStrings(control) ? await control.itemText(index, c.CB_GETLBTEXTLEN, c.CB_GETLBTEXT) : "";
}

/** What the closed box shows. Undefined where only the app knows. */
async function readShownText(control: Control, longest: number): Promise<string | undefined> {
  const field = fieldOf(control);
  if (field) return await field.text(longest);
  if (!isInComboBoxEx(control)) return await control.text(longest);
  const selected = await control.send(c.CB_GETCURSEL);
  try {
    return selected < 0 ? "" : await readComboBoxExText(control, selected);
  } catch (error) {
    // An app whose memory is closed to us still has the rest of its tree.
    if (error instanceof NativeError) return undefined;
    throw error;
  }
}

async function readRow(control: Control, index: number): Promise<Item> {
  const name = await readRowText(control, index);
  const selected = await control.send(c.CB_GETCURSEL) === index;
  return { key: index, role: "ListItem", name, selected, actions: ["select"] };
}

async function findRow(control: Control, name: string, start: number): Promise<number | undefined> {
  if (!hasStrings(control) || isInComboBoxEx(control)) return undefined;
  return await control.findItem(c.CB_FINDSTRINGEXACT, name, start);
}

const rows = indexedItems(c.CB_GETCOUNT, readRow);

/** Notifies the app of the list's opening or closing. A simple combo box shows its list all the time, and never does. */
async function notifyOfList(control: Control, code: number): Promise<void> {
  if (control.has(c.CBS_DROPDOWN)) await control.notify(code);
}

/** Says that the list opens, without opening it: that would take the focus and capture the mouse. */
async function announceOpening(control: Control): Promise<void> {
  await notifyOfList(control, c.CBN_DROPDOWN);
  await waitUntilIdle(control.handle, control.deadline);
}

async function selectAndClose(control: Control, item: Item): Promise<void> {
  await control.send(c.CB_SETCURSEL, item.key);
  await control.notify(c.CBN_SELENDOK);
  await notifyOfList(control, c.CBN_CLOSEUP);
  await control.notify(c.CBN_SELCHANGE);
}

async function pickByName(control: Control, name: string): Promise<void> {
  await announceOpening(control);
  const items = await Array.fromAsync(rows.items(control));
  // The choice is about to be refused, and the app must not go on believing that the list is open.
  if (itemsNamed(items, name).length !== 1) {
    await notifyOfList(control, c.CBN_SELENDCANCEL);
    await notifyOfList(control, c.CBN_CLOSEUP);
  }
  await selectAndClose(control, chooseItem(items, name, "the combo box"));
}

/** A ComboBoxEx takes the focus when it hears that its list opens or closes, unless its window is disabled. */
function guardsFor(control: Control): Plan["guards"] {
  return isInComboBoxEx(control) ? ["disable"] : [];
}

async function planPick(control: Control, name: string): Promise<Plan | undefined> {
  if (fieldOf(control)) {
    const items = await Array.fromAsync(rows.items(control));
    // Text that is no item of an editable box is typed instead.
    if (itemsNamed(items, name).length === 0) return undefined;
  }
  if (!hasStrings(control)) return undefined;
  return { send: () => pickByName(control, name), slow: true, guards: guardsFor(control) };
}

export const comboBox: ControlKind = {
  className: /^combobox$/i,
  opaque: true,
  async read(control, longestValue) {
    const field = fieldOf(control);
    // Items without text are chosen by their rows alone.
    if (!field && !hasStrings(control)) return { role: "ComboBox" };
    const facts: ControlFacts = { role: "ComboBox", actions: field ? ["set_value", "text"] : ["set_value"] };
    const text = await readShownText(control, longestValue);
    return text === undefined ? facts : { ...facts, ...boundedValue(text, longestValue) };
  },
  verbs: {
    pick: (control, { name }) => planPick(control, name),
    set_text(control, args) {
      const field = fieldOf(control);
      return field && planReplaceAll(field, args);
    },
    insert_text(control, args) {
      const field = fieldOf(control);
      return field && planInsert(field, args);
    },
  },
  ...rows,
  rowSearch: { countMessage: c.CB_GETCOUNT, findRow },
  itemVerbs: {
    select: ({ control, item }) => ({
      guards: guardsFor(control),
      async send(): Promise<void> {
        await announceOpening(control);
        await selectAndClose(control, item);
      },
    }),
  },
};
