import * as m from "../../ffi/constants/messages.ts";
import { CS_DBLCLKS, GCL_STYLE } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { packWords } from "../../ffi/memory.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { type Button, type Gesture, modifiersOf, mouseSteps } from "../model/input/gesture.ts";
import { type InputKind, quirkOfControl } from "../model/input/quirks.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { classOf, creatorOf } from "../windows/handles.ts";
import { holdModifiers, setButtonState } from "../windows/key_state.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { post } from "../windows/messages.ts";
import { partAt, toClient } from "../windows/points.ts";
import type { Action, Delivery } from "./action.ts";
import { backgroundUnavailable } from "./background_unavailable.ts";

/** How long an app may take over the moves that come before a press or a release. */
const MOVES_PATIENCE_MS = 750;

const BUTTONS: Record<Button, { flag: number; down: number; up: number; double: number }> = {
  left: { flag: m.MK_LBUTTON, down: m.WM_LBUTTONDOWN, up: m.WM_LBUTTONUP, double: m.WM_LBUTTONDBLCLK },
  right: { flag: m.MK_RBUTTON, down: m.WM_RBUTTONDOWN, up: m.WM_RBUTTONUP, double: m.WM_RBUTTONDBLCLK },
  middle: { flag: m.MK_MBUTTON, down: m.WM_MBUTTONDOWN, up: m.WM_MBUTTONUP, double: m.WM_MBUTTONDBLCLK },
};

export function inputKind({ kind }: Gesture): InputKind {
  if (kind === "click") return "mouse_click";
  if (kind === "scroll") return "mouse_scroll";
  return "mouse_move";
}

/** What to do instead of using the mouse on a part of the frame, given as WM_NCHITTEST names it. */
function adviceForFrame(part: number): string {
  if (part === m.HTVSCROLL || part === m.HTHSCROLL) return "Use the scroll tool";
  if (part === m.HTMENU) return "Use invoke_menu";
  return "Use set_window_frame to move or resize it, and set_window_state or close_window for its buttons";
}

/** Refuses the title bar, the borders and the scroll bars, which the system runs in loops that follow the real mouse. */
async function requireClientArea(action: Action, receiver: number, gesture: Gesture, at: Point): Promise<void> {
  const part = await partAt(receiver, at, action.deadline);
  if (part <= m.HTCLIENT || gesture.kind === "scroll") return;
  const reason = "the point is on the frame, which only the real mouse can work";
  throw backgroundUnavailable(action.window, inputKind(gesture), reason, adviceForFrame(part));
}

/** Whether the receiver would take the gesture's moves for a hover, unless its key state has the button down. */
function needsHeldButton(receiver: number, gesture: Gesture): boolean {
  return gesture.kind === "drag" && quirkOfControl(classOf(receiver)).readsButtonState === true;
}

/** Makes the receiver see the gesture's modifiers as held, or refuses. */
async function holdGestureModifiers(action: Action, receiver: number, gesture: Gesture): Promise<Disposable> {
  const { window, deadline } = action;
  const modifiers = modifiersOf(gesture);
  const forButton = needsHeldButton(receiver, gesture);
  const isDropped = modifiers.length > 0 && window.quirk.drops.includes("key_combo");
  if (!isDropped && !modifiers.includes("win")) {
    const keyState = await holdModifiers(creatorOf(receiver).thread, modifiers, deadline, { forButton });
    if (keyState) return keyState;
  }
  const held = modifiers.join("+") || "the button";
  throw backgroundUnavailable(window, inputKind(gesture), `the app would not see ${held} as held`);
}

/** Posts each step of a gesture. Out of time or cancelled, it releases a drag where it began, and sends nothing else. */
export async function postSteps(
  receiver: number,
  gesture: Gesture,
  start: Point,
  deadline: Deadline,
  beforeButton?: (button: Button, isDown: boolean) => Promise<void>,
): Promise<void> {
  const takesDoubleClicks = (user32.GetClassLongW(receiver, GCL_STYLE) & CS_DBLCLKS) !== 0;
  const modifiers = modifiersOf(gesture);
  let heldFlags = 0;
  if (modifiers.includes("ctrl")) heldFlags |= m.MK_CONTROL;
  if (modifiers.includes("shift")) heldFlags |= m.MK_SHIFT;
  let isButtonDown = false;

  for (const step of mouseSteps(gesture, start)) {
    if (step.type === "down" || step.type === "up") await beforeButton?.(step.button, step.type === "down");
    if (!user32.IsWindow(receiver)) break;
    if (deadline.remaining === 0) {
      if (!isButtonDown) break;
      if (step.type !== "up") continue;
    }
    if (step.type === "pause") {
      await deadline.pause(step.ms);
      continue;
    }
    if (step.type === "wheel") {
      const message = step.horizontal ? m.WM_MOUSEHWHEEL : m.WM_MOUSEWHEEL;
      // Unlike the other mouse messages these take screen coordinates.
      await post(receiver, [message, packWords(heldFlags, step.delta), packWords(start.x, start.y)], deadline);
      continue;
    }
    const { x, y } = toClient(receiver, deadline.remaining === 0 ? start : step.at);
    let message = m.WM_MOUSEMOVE;
    if (step.type !== "move") {
      const button = BUTTONS[step.button];
      message = step.second && takesDoubleClicks ? button.double : button[step.type];
      heldFlags ^= button.flag;
      isButtonDown = step.type === "down";
    }
    await post(receiver, [message, heldFlags, packWords(x, y)], deadline);
  }
  deadline.check("moving the mouse");
}

/** Plays a gesture as messages to one child window, which gets all of it, as if it had captured the mouse. */
export async function postGesture(
  action: Action,
  receiver: number,
  gesture: Gesture,
  at: Point,
  { unfocusable }: Pick<Delivery, "unfocusable"> = {},
): Promise<void> {
  await requireClientArea(action, receiver, gesture, at);
  using _keyState = await holdGestureModifiers(action, receiver, gesture);
  const pressesButton = gesture.kind === "click" || gesture.kind === "drag";

  async function changeState(button: Button, isDown: boolean): Promise<void> {
    // The app reads the state as it handles a move, so the moves so far must not see the change.
    await waitUntilIdle(receiver, action.deadline.within(MOVES_PATIENCE_MS));
    setButtonState(button, isDown);
  }

  const beforeButton = needsHeldButton(receiver, gesture) ? changeState : undefined;
  await action.deliver({
    unstoppable: true,
    commands: gesture.kind === "click",
    // Most windows take the focus in their click handler. Where the guard does not stop that, the keeper undoes it.
    guards: pressesButton ? ["no_activate"] : [],
    unfocusable,
    send: () => postSteps(receiver, gesture, at, action.deadline, beforeButton),
  });
}
