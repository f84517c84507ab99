import { user32 } from "../../../ffi/dlls/user32.ts";
import { NativeError } from "../../../ffi/errors.ts";
import { refusedAs } from "../../model/errors/refusal.ts";
import type { ElementState } from "../../model/tree/node.ts";
import { rectOf, titleOf } from "../../windows/handles.ts";
import type { Control } from "./control.ts";
import type { ControlFacts, Item } from "./control_kind.ts";
import { identifyKind } from "./kinds.ts";

/** The id that dialogs give to the controls that have none. */
const NO_CONTROL_ID = 0xffff;

/** The text of an unknown control can be its content, which can be a password. */
export function mayHoldSecret(className: string): boolean {
  return /edit|password/i.test(className);
}

function unknownControlFacts(control: Control): ControlFacts {
  return { role: "Pane", name: mayHoldSecret(control.className) ? "" : titleOf(control.handle) };
}

async function readFacts(control: Control, longestValue: number): Promise<ControlFacts> {
  const kind = await identifyKind(control.handle, control.deadline);
  try {
    return await kind?.read(control, longestValue) ?? unknownControlFacts(control);
  } catch (error) {
    // An app whose memory is closed to us still has the rest of its tree.
    if (error instanceof NativeError) return unknownControlFacts(control);
    throw error;
  }
}

/** A control as it is now. `label` names one that has no name of its own. */
export async function readControlState(control: Control, longestValue: number, label = ""): Promise<ElementState> {
  const facts = await readFacts(control, longestValue);
  const state: ElementState = {
    name: label,
    enabled: user32.IsWindowEnabled(control.handle),
    actions: [],
    frame: rectOf(control.handle),
    ...facts,
  };
  if (control.id > 0 && control.id < NO_CONTROL_ID) state.automationId = String(control.id);
  return state;
}

export function itemState(item: Item, isControlEnabled: boolean): ElementState {
  const { key: _key, level: _level, column: _column, rowName: _rowName, ...facts } = item;
  return { actions: [], ...facts, enabled: isControlEnabled && facts.enabled !== false };
}

/** The result of `read`, or undefined if the control closes meanwhile. */
export async function unlessControlCloses<T>(control: Control, read: () => Promise<T>): Promise<T | undefined> {
  if (!user32.IsWindow(control.handle)) return undefined;
  try {
    return await read();
  } catch (error) {
    if (refusedAs(error, "element_not_found")) return undefined;
    throw error;
  }
}
