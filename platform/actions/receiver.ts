// Which element gets the keys and text of an action.
import { type Element, preferredOperator, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { backgroundUnavailable } from "../input/background_unavailable.ts";
import { feignFocus, lacksFocus } from "../input/feigned_focus.ts";
import { Refusal, refusedAs } from "../model/errors/refusal.ts";
import { confirmed, type Outcome, unverifiable } from "../model/input/outcome.ts";
import type { InputKind } from "../model/input/quirks.ts";
import { DEFAULT_TREE_LIMITS, isTextField, type UiNode } from "../model/tree/node.ts";
import { describe } from "../model/tree/render.ts";
import { findControlByHandle } from "../sources/controls/finder.ts";
import { identifyKind, keyWindowOf, kindOf } from "../sources/controls/kinds.ts";
import { findAgain } from "../sources/find_again.ts";
import { readTree } from "../sources/read_tree.ts";
import type { Aim } from "../store/records.ts";
import { focusedControl } from "../windows/focus.ts";
import { lineageOf } from "../windows/handles.ts";
import type { Window } from "../windows/window.ts";
import { requirePostable } from "./drops.ts";
import { isControlItem, selectForKeys } from "./item_keys.ts";
import { send } from "./operate.ts";

/** How long an element may take to show that it has the focus. */
const FOCUS_MS = 500;
const CANDIDATES_LISTED = 20;

/** The element that the session last aimed at, unless it has gone or the app has moved its own focus since. */
export async function aimedElement(action: Action, aim: Aim | undefined): Promise<Element | undefined> {
  if (!aim) return undefined;
  const focusedHandle = focusedControl(action.window);
  if (focusedHandle !== undefined && focusedHandle !== aim.focus) return undefined;
  try {
    const element = await findAgain(action.window, aim.node, action.deadline);
    if (!isControlItem(element)) return element;
    // The selection may have moved on, or have grown to several rows. Keys follow it, as a person's would.
    using item = element;
    return await findControlByHandle(action.window, item.handle, action.deadline);
  } catch (error) {
    if (refusedAs(error, "stale_element_token")) return undefined;
    throw error;
  }
}

function ambiguousField(window: Window, fields: readonly UiNode[]): Refusal {
  const candidates = fields.slice(0, CANDIDATES_LISTED).map(({ role, name }) => ({ role, name }));
  return new Refusal("ambiguous_element", {
    message: `Cannot tell where to type: ${window.label} has ${fields.length} text fields, and none has the focus`,
    next: "Name the field",
    details: { candidates },
  });
}

/** The field that typing goes to when the caller names none: the focused one, or the only one. Never a guess. */
export async function impliedField(action: Action): Promise<Element | undefined> {
  const { window, deadline } = action;
  if (action.mode === "desktop") return undefined;
  const focusedHandle = focusedControl(window);
  if (focusedHandle !== undefined && await identifyKind(focusedHandle, deadline)) {
    return await findControlByHandle(window, focusedHandle, deadline);
  }

  const { nodes } = await readTree(window, DEFAULT_TREE_LIMITS, action);
  const fields = nodes.filter((node) => node.enabled && isTextField(node));
  const focusedField = fields.findLast((node) => node.focused);
  if (focusedField) return await findAgain(window, focusedField, deadline);
  // Something that is no field has the focus, or there is no field: the keys go to the window.
  if (focusedHandle !== undefined || fields.length === 0) return undefined;
  if (fields.length > 1) throw ambiguousField(window, fields);
  return await findAgain(window, fields[0]!, deadline);
}

/** The window that posted keys for an element, or for the whole window, must go to. */
export function keyReceiver(action: Action, element: Element | undefined, kind: InputKind): number {
  const { window } = action;
  const receiver = element?.handle ?? focusedControl(window) ?? window.id;
  requirePostable(window, receiver, kind);
  if (element?.needsFocusForKeys && !element.state.focused) {
    const reason = `${describe(element.state)} does not have the focus, and focusing it would activate the window`;
    throw backgroundUnavailable(window, kind, reason);
  }
  return keyWindowOf(receiver);
}

async function hasFocus(window: Window, element: Element): Promise<boolean> {
  if (kindOf(element.handle)) {
    const focusedHandle = focusedControl(window);
    return focusedHandle !== undefined && lineageOf(focusedHandle).includes(element.handle);
  }
  const state = await sourceOperator(element).read();
  return state?.focused === true;
}

/**
 * Has a toolkit that keeps a focus of its own hand posted keys to a field, and returns the field as it then is. Such a
 * toolkit tells where that focus is only while it believes that its window has the real one.
 */
export async function withInnerFocus(action: Action, field: Element): Promise<Element> {
  const { window, deadline } = action;
  if (!field.needsFocusForKeys || field.state.focused || !isTextField(field.state) || !lacksFocus(window)) return field;
  await using _focus = await feignFocus(window, deadline);
  const isFocused = () => hasFocus(window, field);
  if (!await isFocused()) {
    const hadSent = action.sent;
    const sent = await send(action, field.operators, ["take_inner_focus", { foreground: false }]);
    // The outcome is known: no key has gone out.
    action.sent = hadSent;
    if (!sent || !await deadline.within(FOCUS_MS).poll(isFocused)) return field;
  }
  return { ...field, state: { ...field.state, focused: true } };
}

/** Gives an element of the foreground window the focus. Activation resets the focus, so this comes after it. */
export async function focusElement(action: Action, element: Element): Promise<void> {
  const isFocused = () => hasFocus(action.window, element);
  if (await isFocused()) return;
  const sent = await send(action, element.operators, ["take_focus", { foreground: true }]);
  if (sent && await action.deadline.within(FOCUS_MS).poll(isFocused)) return;
  throw new Refusal("foreground_unavailable", {
    message: `${describe(element.state)} did not take the focus, so no keys were sent`,
    next: "Click it in the foreground with hold, then send the keys without naming it",
  });
}

/** Focuses an element. In the background only the session's aim moves, since the real focus would activate the window. */
export async function focus(action: Action, element: Element): Promise<Outcome> {
  const { via } = preferredOperator(element);
  const described = describe(element.state);
  if (isControlItem(element)) await selectForKeys(action, element, "keystroke");
  if (action.mode === "background") {
    const sent = action.sent ? "it was selected" : "the app was sent nothing";
    return unverifiable(via, `Keys and text from this session now go to ${described}; ${sent}`);
  }
  await focusElement(action, element);
  return confirmed(via, `Focused ${described}`);
}
