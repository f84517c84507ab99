import * as c from "../../../ffi/constants/controls.ts";
import { HDITEMW } from "../../../ffi/structs/controls.ts";
import type { Plan } from "../../elements/operator.ts";
import { centre, isEmpty } from "../../model/geometry/geometry.ts";
import { rootOf } from "../../windows/handles.ts";
import type { Control } from "./control.ts";
import { type ControlKind, indexedItems, indexedNames, type Item, type ItemSubject } from "./control_kind.ts";
import { itemRect, planClick } from "./posted_click.ts";

async function readName(control: Control, index: number): Promise<string> {
  const { memory } = control;
  const layout = HDITEMW[memory.bits];
  const request = layout.create({ mask: c.HDI_TEXT, ...memory.textBuffer });
  await control.send(c.HDM_GETITEMW, index, memory.put(request));
  return memory.text(layout.at(memory.struct()).pszText);
}

/** Undefined for a column that is not shown, which apps bring about by giving it no width. */
async function readHeading(control: Control, index: number): Promise<Item | undefined> {
  if (control.has(c.HDS_HIDDEN)) return undefined;
  const rect = await itemRect(control, c.HDM_GETITEMRECT, index);
  if (isEmpty(rect)) return undefined;
  const name = await readName(control, index);
  const actions: Item["actions"] = control.has(c.HDS_BUTTONS) ? ["invoke"] : [];
  return { key: index, role: "HeaderItem", name, actions, ...control.place(rect) };
}

async function planPress({ control, item }: ItemSubject): Promise<Plan | undefined> {
  if (!control.has(c.HDS_BUTTONS)) return undefined;
  const rect = await itemRect(control, c.HDM_GETITEMRECT, item.key);
  // A list view takes the focus when its header is clicked.
  const list = control.parent === rootOf(control.handle) ? undefined : control.parent;
  return { ...planClick(control, centre(rect)), unfocusable: list };
}

/** The headings of a list view's columns, or of an app's own. */
export const header: ControlKind = {
  className: /^SysHeader32$/i,
  read: () => ({ role: "Header", name: "" }),
  ...indexedItems(c.HDM_GETITEMCOUNT, readHeading),
  itemNames: indexedNames(c.HDM_GETITEMCOUNT, readName),
  itemVerbs: { invoke: planPress },
};
