import { VK_LBUTTON, VK_LWIN, VK_MENU, VK_RBUTTON, VK_RWIN } from "../../ffi/constants/input.ts";
import { WS_EX_TRANSPARENT } from "../../ffi/constants/windows.ts";
import { contains } from "../model/geometry/geometry.ts";
import { ESCAPE, TAB } from "../model/input/keys.ts";
import { cursorPosition } from "./displays.ts";
import { extendedStyleOf, rectOf } from "./handles.ts";
import { allWindows } from "./listing.ts";
import { isPersonActive, type KeyReading, lastInputIfPersons, readKey } from "./person.ts";
import type { Window } from "./window.ts";

/** How long after a click or a shortcut the window that it chose may come to the front. */
const SWITCH_DELAY_MS = 750;

const WATCHED_KEYS = [VK_LBUTTON, VK_RBUTTON, VK_MENU, TAB.code, ESCAPE.code, VK_LWIN, VK_RWIN];

/** The shell's windows from which a person picks another: the taskbar, its previews, Alt+Tab and Task View. */
const SWITCHER_CLASSES = new Set([
  "Shell_TrayWnd",
  "Shell_SecondaryTrayWnd",
  "TaskListThumbnailWnd",
  "TaskSwitcherWnd",
  "MultitaskingViewFrame",
  "XamlExplorerHostIslandWindow",
  "ForegroundStaging",
]);

/** Input that switches windows. A shortcut or a click on the taskbar does not tell to which. */
interface SwitchInput {
  target: Window | "any";
  seenAt: number;
}

function readWatchedKeys(): Map<number, KeyReading> {
  return new Map(WATCHED_KEYS.map((code) => [code, readKey(code)]));
}

/** The window that a click would reach. Unlike WindowFromPoint this sends no message, so no app can block it. */
function windowUnderCursor(): Window | undefined {
  const cursor = cursorPosition();
  if (!cursor) return undefined;
  return allWindows().find((window) => {
    const letsClicksThrough = (extendedStyleOf(window.id) & WS_EX_TRANSPARENT) !== 0;
    return !letsClicksThrough && contains(rectOf(window.id), cursor);
  });
}

/**
 * Tells the person's switch to a window from an app's activating itself. Windows does not say who changed the
 * foreground, so this looks for the input that does it: a click on that window or on the taskbar, Alt+Tab, Alt+Esc or
 * the Windows key. Other input proves nothing, because an app can take the focus while the person types or points.
 */
export class SwitchDetector {
  #keys = readWatchedKeys();
  #lastInputAt = lastInputIfPersons();
  #switchInput?: SwitchInput;

  /** Notes any new input. Call it often: a click in the person's own window is known as such while that is on top. */
  poll(): void {
    if (lastInputIfPersons() !== this.#lastInputAt) this.#readInput();
  }

  /** Whether the person has brought `front` forward in place of `previous`. One input accounts for one switch. */
  personChose(front: Window, previous: Window): boolean {
    // The stamp of the last input is too coarse to show every press, so the keys are read whatever it says.
    this.#readInput();
    const input = this.#switchInput;
    this.#switchInput = undefined;
    if (SWITCHER_CLASSES.has(previous.className) && isPersonActive()) return true;
    if (!input || performance.now() - input.seenAt > SWITCH_DELAY_MS) return false;
    if (input.target === "any") return true;
    // A click on a window that a dialog blocks activates the dialog.
    return front.id === input.target.id || front.isOwnedBy(input.target);
  }

  /** Lets no input so far account for a switch. */
  forget(): void {
    this.#readInput();
    this.#switchInput = undefined;
  }

  /** Whether the person has just asked for a window that has not yet come forward. A busy one takes a while. */
  isSwitchingFrom(previous: Window): boolean {
    this.#readInput();
    const input = this.#switchInput;
    if (!input || performance.now() - input.seenAt > SWITCH_DELAY_MS) return false;
    return input.target === "any" || input.target.id !== previous.id;
  }

  #readInput(): void {
    const before = this.#keys;
    const now = readWatchedKeys();
    this.#keys = now;
    this.#lastInputAt = lastInputIfPersons();
    // Our own clicks, keys and pen taps show in the key state too.
    if (this.#lastInputAt === undefined) return;

    const wasPressed = (code: number) => now.get(code)!.presses > before.get(code)!.presses;
    const wasHeld = (code: number) => before.get(code)!.down || wasPressed(code);
    const seenAt = performance.now();
    if (wasPressed(VK_LBUTTON) || wasPressed(VK_RBUTTON)) {
      const clicked = windowUnderCursor();
      if (!clicked) return;
      this.#switchInput = { target: SWITCHER_CLASSES.has(clicked.className) ? "any" : clicked, seenAt };
      return;
    }
    // Alt+Tab switches only when Alt is released, however much later that is.
    const isChoosing = wasPressed(TAB.code) || wasPressed(ESCAPE.code) || this.#switchInput?.target === "any";
    if ((wasHeld(VK_MENU) && isChoosing) || wasHeld(VK_LWIN) || wasHeld(VK_RWIN)) {
      this.#switchInput = { target: "any", seenAt };
    }
  }
}
