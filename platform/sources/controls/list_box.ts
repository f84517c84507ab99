import { RECT } from "../../../ffi/structs/windows.ts";
import type { Plan } from "../../elements/operator.ts";
import { fromEdges } from "../../model/geometry/geometry.ts";
import type { Control } from "./control.ts";
import { type ControlKind, indexedItems, type Item, type ItemSubject } from "./control_kind.ts";

import * as c from "../../../ffi/constants/controls.ts";

const CLASS_NAME = /^listbox$/i;
/** In LB_SETSEL, the index that means every row. */
const ALL_ROWS = -1;
/** The styles with which more than one row can be selected. */
const SEVERAL_ROWS = c.LBS_MULTIPLESEL | c.LBS_EXTENDEDSEL;
const OWNER_DRAWN = c.LBS_OWNERDRAWFIXED | c.LBS_OWNERDRAWVARIABLE;

function keepsText(control: Control): boolean {
  return control.has(c.LBS_HASSTRINGS) || !control.has(OWNER_DRAWN);
}

function readName(control: Control, index: number): Promise<string> {
  return keepsText(control) ? control.itemText(index, c.LB_GETTEXTLEN, c.LB_GETTEXT) : Promise.resolve("");
}

async function readCells(control: Control, start: number, count: number): Promise<string[][]> {
  const end = Math.min(start + count, await control.send(c.LB_GETCOUNT));
  const rows: string[][] = [];
  for (let index = start; index < end; index++) rows.push([await readName(control, index)]);
  return rows;
}

async function findRow(control: Control, name: string, start: number): Promise<number> {
  if (!keepsText(control)) return -1;
  return await control.findItem(c.LB_FINDSTRINGEXACT, name, start);
}

async function readRow(control: Control, index: number): Promise<Item> {
  const rect = RECT.create();
  await control.send(c.LB_GETITEMRECT, index, rect);
  const name = await readName(control, index);
  const selected = await control.send(c.LB_GETSEL, index) > 0;
  return {
    key: index,
    role: "ListItem",
    name,
    selected,
    actions: control.has(c.LBS_NOSEL) ? [] : ["select"],
    ...control.place(fromEdges(rect)),
  };
}

async function selectRow(control: Control, row: Item, { alone }: { alone: boolean }): Promise<void> {
  if (control.has(SEVERAL_ROWS)) {
    if (alone) await control.send(c.LB_SETSEL, 0, ALL_ROWS);
    await control.send(c.LB_SETSEL, 1, row.key);
    await control.send(c.LB_SETCARETINDEX, row.key);
  } else {
    await control.send(c.LB_SETCURSEL, row.key);
  }
  if (control.has(c.LBS_NOTIFY)) await control.notify(c.LBN_SELCHANGE);
}

function planSelect({ control, item }: ItemSubject): Plan | undefined {
  if (control.has(c.LBS_NOSEL)) return undefined;
  // In a plain multiple-selection list the row joins the others that are selected.
  return { send: () => selectRow(control, item, { alone: control.has(c.LBS_EXTENDEDSEL) }) };
}

async function isCurrentRow(control: Control, row: Item): Promise<boolean> {
  if (!row.selected) return false;
  if (!control.has(SEVERAL_ROWS)) return true;
  return await control.send(c.LB_GETSELCOUNT) === 1 && await control.send(c.LB_GETCARETINDEX) === row.key;
}

async function makeCurrent(control: Control, row: Item): Promise<void> {
  if (!await isCurrentRow(control, row)) await selectRow(control, row, { alone: true });
}

/** What a double click does. A toolkit that has given the control a class of its own watches the mouse instead. */
function planOpen({ control, item }: ItemSubject): Plan | undefined {
  const isPlain = CLASS_NAME.test(control.className);
  if (!isPlain || !control.has(c.LBS_NOTIFY) || control.has(c.LBS_NOSEL)) return undefined;
  return {
    async send(): Promise<void> {
      await makeCurrent(control, item);
      await control.notify(c.LBN_DBLCLK);
    },
  };
}

export const listBox: ControlKind = {
  className: CLASS_NAME,
  ownerDrawn: OWNER_DRAWN,
  read: () => ({ role: "List" }),
  rows: { countMessage: c.LB_GETCOUNT, topIndexMessage: c.LB_GETTOPINDEX, readCells, findRow, keepsText },
  ...indexedItems(c.LB_GETCOUNT, readRow),
  itemVerbs: {
    select: planSelect,
    invoke: planOpen,
    take_keys: ({ control, item }) => control.has(c.LBS_NOSEL) ? undefined : { send: () => makeCurrent(control, item) },
    scroll_into_view: ({ control, item }) => ({ send: () => control.send(c.LB_SETTOPINDEX, item.key) }),
  },
};
