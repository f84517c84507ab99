import * as c from "../../../ffi/constants/controls.ts";
import * as v6 from "../../../ffi/constants/pickers.ts";

import { VK_DOWN } from "../../../ffi/constants/input.ts";
import { WM_KEYDOWN, WM_KEYUP } from "../../../ffi/constants/messages.ts";
import { WS_GROUP } from "../../../ffi/constants/windows.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import type { Plan } from "../../elements/operator.ts";
import { WINFORMS_CLASS } from "../../model/input/quirks.ts";
import { withoutMnemonic } from "../../model/text/text.ts";
import { childrenOf, classOf, styleOf, titleOf } from "../../windows/handles.ts";
import { send } from "../../windows/messages.ts";
import { isBuiltOn } from "../../windows/standard_class.ts";
import type { Control } from "./control.ts";
import type { ControlKind } from "./control_kind.ts";
import { RemoteMemory } from "./remote_memory.ts";

const CHECK_BOX_TYPES = [c.BS_CHECKBOX, c.BS_AUTOCHECKBOX, c.BS_3STATE, c.BS_AUTO3STATE];
const RADIO_BUTTON_TYPES = [c.BS_RADIOBUTTON, c.BS_AUTORADIOBUTTON];
const SPLIT_BUTTON_TYPES = [v6.BS_SPLITBUTTON, v6.BS_DEFSPLITBUTTON];
const COMMAND_LINK_TYPES = [v6.BS_COMMANDLINK, v6.BS_DEFCOMMANDLINK];

function buttonType(style: number): number {
  return style & c.BS_TYPEMASK;
}

function roleOf(control: Control): string {
  const type = buttonType(control.style);
  if (type === c.BS_GROUPBOX) return "Group";
  if (CHECK_BOX_TYPES.includes(type)) return "CheckBox";
  if (RADIO_BUTTON_TYPES.includes(type)) return "RadioButton";
  if (SPLIT_BUTTON_TYPES.includes(type)) return "SplitButton";
  return "Button";
}

function startsGroup(handle: number): boolean {
  return (styleOf(handle) & WS_GROUP) !== 0;
}

/** The controls of the same group, which runs from one control with WS_GROUP up to the next. */
function groupOf(control: Control): number[] {
  const siblings = childrenOf(control.parent);
  const position = siblings.indexOf(control.handle);
  const start = siblings.findLastIndex((handle, index) => index <= position && startsGroup(handle));
  const end = siblings.findIndex((handle, index) => index > position && startsGroup(handle));
  return siblings.slice(Math.max(0, start), end < 0 ? siblings.length : end);
}

function isAutoRadioButton(handle: number): boolean {
  return isBuiltOn(handle, /button/i) && buttonType(styleOf(handle)) === c.BS_AUTORADIOBUTTON;
}

/** Does what the button does when it is released. BM_CLICK would do the same, and activate the window. */
async function press(control: Control): Promise<void> {
  const type = buttonType(control.style);
  if (type === c.BS_AUTOCHECKBOX || type === c.BS_AUTO3STATE) {
    const stateCount = type === c.BS_AUTO3STATE ? 3 : 2;
    const current = await control.send(c.BM_GETCHECK);
    await control.send(c.BM_SETCHECK, (current + 1) % stateCount);
  }
  if (type === c.BS_AUTORADIOBUTTON) {
    const others = groupOf(control).filter((handle) => handle !== control.handle && isAutoRadioButton(handle));
    for (const other of others) await send(other, [c.BM_SETCHECK, c.BST_UNCHECKED], control.deadline);
    await control.send(c.BM_SETCHECK, c.BST_CHECKED);
  }
  await control.notify(c.BN_CLICKED);
}

/** Whether it is a button, check box or radio button that WinForms draws and runs itself. They all look alike. */
export function isWinFormsButton(handle: number): boolean {
  const builtOn = WINFORMS_CLASS.exec(classOf(handle))?.[1];
  return builtOn?.toLowerCase() === "button" && buttonType(styleOf(handle)) === c.BS_OWNERDRAW;
}

/** A press, provided that the button has the role that the verb is for. */
function planPress(control: Control, role: string): Plan | undefined {
  const hasRole = roleOf(control) === role;
  // A WinForms check box or radio button keeps its state to itself, and ignores BN_CLICKED. WinForms handles BM_CLICK in
  // its own code, so the system's handling, which activates the window, never runs. A hidden push button ignores that.
  const takesClick = isWinFormsButton(control.handle) && (!hasRole || user32.IsWindowVisible(control.handle));
  if (takesClick) return { blind: true, send: () => control.post(c.BM_CLICK) };
  return hasRole ? { send: () => press(control) } : undefined;
}

/** The Down key has a split button ask its app for the menu. A click on its arrow would take the focus. */
function planDropDown(control: Control): Plan | undefined {
  if (roleOf(control) !== "SplitButton") return undefined;
  return {
    commands: true,
    leavesNoState: true,
    async send(): Promise<void> {
      await control.post(WM_KEYDOWN, VK_DOWN, 1);
      await control.post(WM_KEYUP, VK_DOWN, 0xc0000001);
    },
  };
}

/** The smaller text under a command link's caption. */
async function readNote(control: Control): Promise<string | undefined> {
  const isCommandLink = COMMAND_LINK_TYPES.includes(buttonType(control.style));
  if (!isCommandLink || await control.send(v6.BCM_GETNOTELENGTH) <= 0) return undefined;
  const { memory } = control;
  const size = new Uint8Array(Uint32Array.of(RemoteMemory.TEXT_LENGTH).buffer);
  await control.send(v6.BCM_GETNOTE, memory.put({ bytes: size }), memory.textAddress);
  return memory.text();
}

export const button: ControlKind = {
  className: /^button$/i,
  async read(control) {
    const role = roleOf(control);
    const name = withoutMnemonic(titleOf(control.handle));
    if (role === "Group") return { role, name };
    if (role === "Button") return { role, name, help: await readNote(control), actions: ["invoke"] };
    if (role === "SplitButton") return { role, name, actions: ["invoke", "expand"] };
    const check = await control.send(c.BM_GETCHECK);
    if (role === "RadioButton") return { role, name, actions: ["select"], selected: check === c.BST_CHECKED };
    const checked = check === c.BST_INDETERMINATE ? "mixed" : check === c.BST_CHECKED;
    return { role, name, actions: ["toggle"], checked };
  },
  verbs: {
    invoke: (control) => planPress(control, "Button") ?? planPress(control, "SplitButton"),
    expand: planDropDown,
    toggle: (control) => planPress(control, "CheckBox"),
    select: (control) => planPress(control, "RadioButton"),
  },
};
