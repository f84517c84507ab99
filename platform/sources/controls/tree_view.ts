import { VK_ADD, VK_SPACE, VK_SUBTRACT } from "../../../ffi/constants/input.ts";
import { WM_KEYDOWN } from "../../../ffi/constants/messages.ts";
import { TVITEMW } from "../../../ffi/structs/controls.ts";
import type { NodeAction } from "../../model/tree/node.ts";
import { waitUntilHandled } from "../../windows/message_wait.ts";
import type { Control, Placement } from "./control.ts";
import type { ControlKind, Item } from "./control_kind.ts";

import * as c from "../../../ffi/constants/controls.ts";

/**
 * An item's check box is its state image, whose index is in bits 12 to 15 of the state. Apps that bring their own
 * images, and so lack TVS_CHECKBOXES, keep this order. What a later image means only the app knows.
 */
const CHECK_BY_IMAGE: Record<number, Item["checked"]> = { 1: false, 2: true, 3: "mixed" };
const STATE_IMAGE_SHIFT = 12;

interface TreePosition {
  /** The item's handle. */
  key: number;
  level: number;
}

/** The handle of the item that stands in a TVGN relation to another; 0 if there is none. */
async function relatedItem(control: Control, relation: number, item: number): Promise<number> {
  const handle = await control.sendForPointer(c.TVM_GETNEXTITEM, relation, item);
  return control.memory.bits === 32 ? handle >>> 0 : handle;
}

async function hasState(control: Control, item: number, flag: number): Promise<boolean> {
  const state = await control.send(c.TVM_GETITEMSTATE, item, flag);
  return (state & flag) !== 0;
}

/** The item `first` and its later siblings, each followed by what it holds if it is expanded. */
async function* walkFrom(control: Control, first: number, level: number): AsyncIterable<TreePosition> {
  let key = first;
  while (key) {
    yield { key, level };
    if (await hasState(control, key, c.TVIS_EXPANDED)) {
      yield* walkFrom(control, await relatedItem(control, c.TVGN_CHILD, key), level + 1);
    }
    key = await relatedItem(control, c.TVGN_NEXT, key);
  }
}

/** The items that are not inside a collapsed one. */
async function* walkOpenItems(control: Control): AsyncIterable<TreePosition> {
  yield* walkFrom(control, await relatedItem(control, c.TVGN_ROOT, 0), 0);
}

async function placeLabel(control: Control, key: number): Promise<Placement> {
  // This message takes the item's handle in the rectangle that it then fills.
  const handleBytes = new Uint8Array(BigInt64Array.of(BigInt(key)).buffer);
  control.memory.put({ bytes: handleBytes });
  const textOnly = 1;
  return await control.placeItem(c.TVM_GETITEMRECT, textOnly);
}

async function fetchItem(
  control: Control,
  key: number,
): Promise<{ name: string; state: number; hasChildren: boolean }> {
  const { memory } = control;
  const layout = TVITEMW[memory.bits];
  const request = layout.create({
    mask: c.TVIF_TEXT | c.TVIF_STATE | c.TVIF_CHILDREN,
    hItem: key,
    stateMask: c.TVIS_SELECTED | c.TVIS_EXPANDED | c.TVIS_STATEIMAGEMASK,
    ...memory.textBuffer,
  });
  await control.send(c.TVM_GETITEMW, 0, memory.put(request));
  const { state, cChildren, pszText } = layout.at(memory.struct());
  return { name: memory.text(pszText), state, hasChildren: cChildren !== 0 };
}

async function readItem(control: Control, { key, level }: TreePosition): Promise<Item> {
  const { name, state, hasChildren } = await fetchItem(control, key);
  const checked = CHECK_BY_IMAGE[(state & c.TVIS_STATEIMAGEMASK) >> STATE_IMAGE_SHIFT];
  const actions: NodeAction[] = checked === undefined ? ["select"] : ["toggle", "select"];
  if (hasChildren) actions.push("expand");
  const item: Item = {
    key,
    level,
    role: "TreeItem",
    name,
    selected: (state & c.TVIS_SELECTED) !== 0,
    actions,
    ...await placeLabel(control, key),
  };
  if (hasChildren) item.expanded = (state & c.TVIS_EXPANDED) !== 0;
  if (checked !== undefined) item.checked = checked;
  return item;
}

/** Selects an item and presses a key on it, as a person would. */
async function pressKeyOn(control: Control, item: Item, virtualKey: number): Promise<void> {
  if (!item.selected) {
    await control.post(c.TVM_SELECTITEM, c.TVGN_CARET, item.key);
    await waitUntilHandled(control.handle, 1, control.deadline);
  }
  // The app may refuse the selection, and the key would then act on another item.
  const selected = await relatedItem(control, c.TVGN_CARET, 0);
  if (selected === item.key) await control.post(WM_KEYDOWN, virtualKey, 1);
}

/** TVM_EXPAND notifies the app only of an item's first expansion, so any other takes a key. */
async function expand(control: Control, item: Item): Promise<void> {
  if (await hasState(control, item.key, c.TVIS_EXPANDEDONCE)) {
    await pressKeyOn(control, item, VK_ADD);
  } else {
    await control.post(c.TVM_EXPAND, c.TVE_EXPAND, item.key);
  }
}

export const treeView: ControlKind = {
  className: /^SysTreeView32$/i,
  takesClicks: true,
  read: () => ({ role: "Tree" }),
  async *items(control) {
    for await (const position of walkOpenItems(control)) yield await readItem(control, position);
  },
  async *itemNames(control) {
    for await (const { key } of walkOpenItems(control)) yield (await fetchItem(control, key)).name;
  },
  // An item's handle is a pointer in the app, and a stale one can crash it. So only one that it still gives is used.
  async item(control, key) {
    for await (const position of walkOpenItems(control)) {
      if (position.key === key) return await readItem(control, position);
    }
    return undefined;
  },
  itemVerbs: {
    select: ({ control, item }) => ({ send: () => control.post(c.TVM_SELECTITEM, c.TVGN_CARET, item.key) }),
    toggle({ control, item }) {
      if (item.checked === undefined) return undefined;
      // Setting the image would tell the app nothing, and many keep the state themselves.
      return { send: () => pressKeyOn(control, item, VK_SPACE) };
    },
    expand({ control, item }) {
      if (item.expanded === undefined) return undefined;
      return { send: () => expand(control, item) };
    },
    collapse({ control, item }) {
      if (item.expanded === undefined) return undefined;
      return { send: () => pressKeyOn(control, item, VK_SUBTRACT) };
    },
    scroll_into_view: ({ control, item }) => ({ send: () => control.send(c.TVM_ENSUREVISIBLE, 0, item.key) }),
  },
};
