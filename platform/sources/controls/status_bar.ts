import type { Control } from "./control.ts";
import { type ControlKind, indexedItems, indexedNames, type Item } from "./control_kind.ts";

import * as c from "../../../ffi/constants/controls.ts";

async function readText(control: Control, index: number): Promise<string> {
  const lengthAndType = await control.send(c.SB_GETTEXTLENGTHW, index);
  const length = lengthAndType & 0xffff;
  const type = lengthAndType >>> 16;
  // An owner-drawn part holds a pointer of the app's in place of text.
  if (length === 0 || type & c.SBT_OWNERDRAW) return "";
  await control.send(c.SB_GETTEXTW, index, control.memory.textAddress);
  return control.memory.text();
}

/** Undefined for a part without text. */
async function readPart(control: Control, index: number): Promise<Item | undefined> {
  // In simple mode the bar shows one text, and keeps its parts for later.
  if (index > 0 && await control.send(c.SB_ISSIMPLE)) return undefined;
  const name = await readText(control, index);
  if (name === "") return undefined;
  const placement = await control.placeItem(c.SB_GETRECT, index);
  return { key: index, role: "Text", name, ...placement };
}

export const statusBar: ControlKind = {
  className: /^msctls_statusbar32$/i,
  read: () => ({ role: "StatusBar", name: "" }),
  ...indexedItems(c.SB_GETPARTS, readPart),
  itemNames: indexedNames(c.SB_GETPARTS, readText),
};
