import { SW_RESTORE, WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { Refusal } from "../model/errors/refusal.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { MENU_CLASS } from "../model/input/quirks.ts";
import { Deadline } from "../model/time/deadline.ts";
import { type CallContext, requireForeground } from "../permissions/permissions.ts";
import type { Cleanups, WindowIdentity } from "../store/records.ts";
import { cursorPosition } from "../windows/displays.ts";
import { lastSeenPersonsWindow, personsWindowBehind } from "../windows/driven_apps.ts";
import { activate, foregroundAfterSwitch, noteActivated } from "../windows/foreground.ts";
import { extendedStyleOf } from "../windows/handles.ts";
import { lockInput } from "../windows/input_turn.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { asOwnInput } from "../windows/person.ts";
import { Window } from "../windows/window.ts";

const RESTORE_MS = 1000;
const ACTIVATION_MS = 80;
const RELEASE_PATIENCE_MS = 5000;

/** A window that is in front on our account, and what the person had before. */
export type Hold = NonNullable<Cleanups["foreground"]>;

/** Whether the window is in front. A pop-up never is, so it counts as in front while its app is. */
export function hasForeground(window: Window): boolean {
  const front = Window.foreground;
  if (!front) return false;
  if (front.id === window.id) return true;
  return isPopUp(window) && front.isRelatedTo(window);
}

/** Whether it is a menu or drop-down, which is never active itself and closes if its owner loses the foreground. */
export function isPopUp(window: Window): boolean {
  if (window.className === MENU_CLASS) return true;
  const style = extendedStyleOf(window.id);
  if ((style & WS_EX_NOACTIVATE) !== 0) return true;
  return (style & WS_EX_TOOLWINDOW) !== 0 && window.title === "";
}

/** Restores and activates a window; whether it is then in front. */
export async function bringForward(window: Window, { deadline, permissions }: CallContext): Promise<boolean> {
  requireForeground(permissions.bringToFront, "activating a window");
  if (window.minimized) {
    user32.ShowWindowAsync(window.id, SW_RESTORE);
    await deadline.within(RESTORE_MS).poll(() => !window.minimized);
  }
  noteActivated(window);
  if (hasForeground(window)) return true;
  if (!await activate(window)) return false;
  // A window that gains the focus reads the keyboard afresh, and would take keys that we hold for stuck ones.
  await waitUntilIdle(window.id, deadline.within(RESTORE_MS));
  await deadline.pause(ACTIVATION_MS);
  return true;
}

export function foregroundUnavailable(window: Window, details?: object): Refusal {
  return new Refusal("foreground_unavailable", {
    message: `Windows would not bring ${window.label} to the front, so no input was sent`,
    next: "Work in the background, or ask the person to click the window",
    details: {
      pid: window.pid,
      window_id: window.id,
      actual_foreground_window_id: Window.foreground?.id ?? 0,
      ...details,
    },
  });
}

/** The window with this identity, if it is still open. */
function findOpenWindow(identity: WindowIdentity | undefined): Window | undefined {
  if (!identity) return undefined;
  const window = Window.at(identity.id);
  if (!window) return undefined;
  const isSameProcess = window.pid === identity.pid && window.process.started === identity.started;
  return isSameProcess ? window : undefined;
}

/** Whether the foreground is still with the held app, or with no window. If not, the person has gone somewhere else. */
function isStillHeld({ held }: Hold): boolean {
  const front = Window.foreground;
  return !front || front.pid === held.pid || front.owner?.pid === held.pid;
}

/** Notes what the person has. While an earlier hold stands, that is still what they had before it. */
export async function holdFor(window: Window, earlier?: Hold): Promise<Hold> {
  if (earlier && isStillHeld(earlier)) return { ...earlier, held: window.identity };
  // A grab that went wrong leaves no window in front.
  const home = personsWindowBehind(await foregroundAfterSwitch()) ?? lastSeenPersonsWindow();
  return { held: window.identity, home: home?.identity, cursor: cursorPosition() };
}

function restoreCursor(cursor: Point): void {
  const now = cursorPosition();
  if (now?.x === cursor.x && now.y === cursor.y) return;
  asOwnInput(() => user32.SetCursorPos(cursor.x, cursor.y));
}

/** Gives back the focus and the cursor, unless the person has gone somewhere else. False if Windows would not. */
export async function giveForegroundBack(hold: Hold, justClosed = false): Promise<boolean> {
  // When the window has just closed, Windows has chosen what is in front, not the person.
  if (!justClosed && !isStillHeld(hold)) return true;
  if (hold.cursor) restoreCursor(hold.cursor);
  const personsWindow = findOpenWindow(hold.home);
  // If the action opened a dialog over the person's own window, that dialog is where they are.
  if (!personsWindow?.enabled) return true;
  return await activate(personsWindow);
}

/** Ends a hold that has outlasted its action. */
export async function releaseHold(hold: Hold): Promise<void> {
  using _inputLock = await lockInput(new Deadline(RELEASE_PATIENCE_MS), RELEASE_PATIENCE_MS);
  if (await giveForegroundBack(hold)) return;
  throw new Refusal("foreground_unavailable", {
    message: "Windows would not give the foreground back to the person's window",
    next: "Tell the person",
  });
}
