// Posted clicks on a control that raises Click only if the system finds it under the point, which it does not while
// another window covers it. The press and the release reach it all the same.
import { user32 } from "../../ffi/dlls/user32.ts";
import type { Action } from "../input/action.ts";
import { backgroundUnavailable } from "../input/background_unavailable.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { type Gesture, isPlainClick } from "../model/input/gesture.ts";
import { type Outcome, unverifiable } from "../model/input/outcome.ts";
import { quirkOfControl } from "../model/input/quirks.ts";
import { isWinFormsButton } from "../sources/controls/button.ts";
import { findControlByHandle } from "../sources/controls/finder.ts";
import { kindOf } from "../sources/controls/kinds.ts";
import { staticLabel } from "../sources/controls/label.ts";
import { classOf } from "../windows/handles.ts";
import { perform } from "./operate.ts";

/** Whether the gesture, posted to `receiver`, would raise no Click. */
export async function losesClick(action: Action, receiver: number, gesture: Gesture, at: Point): Promise<boolean> {
  if (gesture.kind !== "click" || !quirkOfControl(classOf(receiver)).clicksOnlyUncovered) return false;
  // Lists, fields and the like leave the mouse to the system's control, which selects with or without Click.
  const kind = kindOf(receiver);
  if (kind && kind !== staticLabel && !isWinFormsButton(receiver)) return false;
  const onTop = await action.deadline.race("looking at what is under the point", user32.WindowFromPoint(at));
  return onTop !== receiver;
}

/** Presses a covered button by message, or refuses a left click that no message stands for. Undefined for all else. */
export async function pressCoveredButton(
  action: Action,
  receiver: number,
  gesture: Gesture,
): Promise<Outcome | undefined> {
  if (!isWinFormsButton(receiver) || gesture.kind !== "click" || gesture.button !== "left") return undefined;
  const { window, deadline } = action;
  using button = isPlainClick(gesture) ? await findControlByHandle(window, receiver, deadline) : undefined;
  if (button) return await perform(action, button, "invoke");
  const advice = 'Use a single click with no modifier, or if the person allows it, delivery_mode "foreground"';
  throw backgroundUnavailable(window, "mouse_click", "a covered WinForms button ignores the mouse", advice);
}

/** The outcome on any other control. Only its app knows whether it acts on the press, as a grid does, or on Click. */
export function postedWithoutClick(summary: string): Outcome {
  const caveat = "It is covered, so it got MouseDown and MouseUp but no Click: if nothing happened, use the foreground";
  return {
    ...unverifiable("posted_input", `${summary}. ${caveat}`),
    escalation: { target: "foreground", reason: "effect_unconfirmed" },
  };
}
