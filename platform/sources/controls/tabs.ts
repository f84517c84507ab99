import { TCITEMW } from "../../../ffi/structs/controls.ts";
import type { Plan } from "../../elements/operator.ts";
import { centre } from "../../model/geometry/geometry.ts";
import { withoutMnemonic } from "../../model/text/text.ts";
import type { Control } from "./control.ts";
import { type ControlKind, indexedItems, indexedNames, type Item, type ItemSubject } from "./control_kind.ts";
import { itemRect, planClick } from "./posted_click.ts";

import * as c from "../../../ffi/constants/controls.ts";

async function readName(control: Control, index: number): Promise<string> {
  const { memory } = control;
  const layout = TCITEMW[memory.bits];
  const request = layout.create({ mask: c.TCIF_TEXT, ...memory.textBuffer });
  await control.send(c.TCM_GETITEMW, index, memory.put(request));
  const answer = layout.at(memory.struct());
  return withoutMnemonic(memory.text(answer.pszText));
}

async function readTab(control: Control, index: number): Promise<Item> {
  const name = await readName(control, index);
  const selected = await control.send(c.TCM_GETCURSEL) === index;
  const placement = await control.placeItem(c.TCM_GETITEMRECT, index);
  return { key: index, role: "TabItem", name, selected, actions: ["select"], ...placement };
}

async function planSelect({ control, item }: ItemSubject): Promise<Plan> {
  // Moving the focus selects the tab and notifies the app, which TCM_SETCURSEL does not. Tabs shown as buttons differ.
  if (!control.has(c.TCS_BUTTONS)) return { send: () => control.post(c.TCM_SETCURFOCUS, item.key) };
  const rect = await itemRect(control, c.TCM_GETITEMRECT, item.key);
  return { ...planClick(control, centre(rect)), unfocusable: control.handle };
}

export const tabs: ControlKind = {
  className: /^SysTabControl32$/i,
  ownerDrawn: c.TCS_OWNERDRAWFIXED,
  read: () => ({ role: "Tab", name: "" }),
  ...indexedItems(c.TCM_GETITEMCOUNT, readTab),
  itemNames: indexedNames(c.TCM_GETITEMCOUNT, readName),
  itemVerbs: {
    select: planSelect,
  },
};
