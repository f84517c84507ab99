import {
  VK_LBUTTON,
  VK_LCONTROL,
  VK_LMENU,
  VK_LSHIFT,
  VK_LWIN,
  VK_MBUTTON,
  VK_RBUTTON,
} from "../../ffi/constants/input.ts";
import { PM_NOREMOVE } from "../../ffi/constants/messages.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { MSG } from "../../ffi/structs/windows.ts";
import type { Button } from "../model/input/gesture.ts";
import { type Modifier, MODIFIER_KEYS } from "../model/input/keys.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { Semaphore } from "../model/time/semaphore.ts";

const LEFT_KEYS: Record<Modifier, number> = { shift: VK_LSHIFT, ctrl: VK_LCONTROL, alt: VK_LMENU, win: VK_LWIN };
const BUTTON_KEYS: Record<Button, number> = { left: VK_LBUTTON, right: VK_RBUTTON, middle: VK_MBUTTON };
const DOWN = 0x80;

/** Held while our input is attached to an app's. Two attachments at once would join the two apps' input as well. */
const attachment = new Semaphore(1);

/** A copy of a keyboard state in which these modifiers are down, and no others. */
function withOnlyModifiers(original: Uint8Array, modifiers: readonly Modifier[]): Uint8Array {
  const state = original.slice();
  for (const modifier of Object.keys(LEFT_KEYS) as Modifier[]) {
    const either = MODIFIER_KEYS[modifier].code;
    const left = LEFT_KEYS[modifier];
    const right = left + 1;
    // One that the person is holding must not join the chord.
    for (const code of [either, left, right]) state[code]! &= ~DOWN;
    if (modifiers.includes(modifier)) {
      state[either]! |= DOWN;
      state[left]! |= DOWN;
    }
  }
  return state;
}

/**
 * Makes a thread see modifiers as held, which posting their key messages does not. Undefined if Windows refuses.
 * The state is read when a message is handled, so it must be kept until the thread has taken what was posted.
 * With `forButton` the state is shared even if there are no modifiers, for `setButtonState`.
 */
export async function holdModifiers(
  thread: number,
  modifiers: readonly Modifier[],
  deadline: Deadline,
  { forButton = false } = {},
): Promise<Disposable | undefined> {
  using held = new DisposableStack();
  if (modifiers.length === 0 && !forButton) return held.move();
  held.use(await attachment.take(deadline, "waiting for another shortcut"));
  // A thread needs a message queue to be attached, and gets one by looking into it.
  user32.PeekMessageW(MSG.create(), 0, 0, 0, PM_NOREMOVE);
  const self = kernel32.GetCurrentThreadId();
  if (!user32.AttachThreadInput(self, thread, true)) return undefined;
  held.defer(() => user32.AttachThreadInput(self, thread, false));
  const original = new Uint8Array(256);
  user32.GetKeyboardState(original);
  if (!user32.SetKeyboardState(withOnlyModifiers(original, modifiers))) return undefined;
  held.defer(() => user32.SetKeyboardState(original));
  return held.move();
}

/** Presses or releases a mouse button in the state that `holdModifiers` shares. None stays down after that ends. */
export function setButtonState(button: Button, isDown: boolean): void {
  const state = new Uint8Array(256);
  user32.GetKeyboardState(state);
  if (isDown) state[BUTTON_KEYS[button]]! |= DOWN;
  else state[BUTTON_KEYS[button]]! &= ~DOWN;
  user32.SetKeyboardState(state);
}

export function isAttached(): boolean {
  return !attachment.idle;
}

/**
 * Keeps our input from being attached to any app's until the result is disposed of. Activating a window while attached
 * would wait for that app, and reset the keys that it is to see.
 */
export function stayDetached(deadline: Deadline): Promise<Disposable> {
  return attachment.take(deadline, "waiting for a shortcut");
}
