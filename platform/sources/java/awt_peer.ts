// An AWT component is a classic control underneath. The bridge reads it, but cannot set its text or tick it.
import { type Operator, preferredOperator } from "../../elements/operator.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { ElementState } from "../../model/tree/node.ts";
import { rectOf, titleOf } from "../../windows/handles.ts";
import type { Window } from "../../windows/window.ts";
import { findControlByHandle } from "../controls/finder.ts";

/** A button is not among them: it ignores a press by message, and takes one through the bridge. */
const PEER_ROLES = ["Edit", "CheckBox", "RadioButton"];
/** Scaling rounds a frame. */
const TOLERANCE = 2;

export interface AwtPeer extends Disposable {
  operator: Operator;
}

function handleAt(window: Window, { frame }: ElementState): number | undefined {
  if (!frame) return undefined;
  const handles = window.descendants.filter((handle) => {
    const rect = rectOf(handle);
    return (["x", "y", "width"] as const).every((key) => Math.abs(rect[key] - frame[key]) <= TOLERANCE);
  });
  return handles.length === 1 ? handles[0] : undefined;
}

/** Java leaves AWT's check boxes unnamed. Their controls have the label. */
export function withPeerName<T extends ElementState>(window: Window, state: T): T {
  const lacksLabel = state.name === "" && (state.role === "CheckBox" || state.role === "RadioButton");
  const handle = lacksLabel ? handleAt(window, state) : undefined;
  return handle === undefined ? state : { ...state, name: titleOf(handle) };
}

/** The route by messages to the control that lies exactly where an element does. A Swing component has none. */
export async function findAwtPeer(
  window: Window,
  state: ElementState,
  java: Operator,
  deadline: Deadline,
): Promise<AwtPeer | undefined> {
  const handle = PEER_ROLES.includes(state.role) ? handleAt(window, state) : undefined;
  const control = handle === undefined ? undefined : await findControlByHandle(window, handle, deadline);
  if (!control) return undefined;
  const messages = preferredOperator(control);
  const operator: Operator = {
    via: messages.via,
    read: () => java.read(),
    // Java draws its check boxes itself, so to Windows they are plain buttons.
    plan: (verb, args) =>
      verb === "toggle" || verb === "select" ? messages.plan("invoke", {}) : messages.plan(verb, args),
  };
  return { operator, [Symbol.dispose]: () => control[Symbol.dispose]() };
}
