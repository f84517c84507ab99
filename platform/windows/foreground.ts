import { AsyncLocalStorage } from "node:async_hooks";
import { INPUT_KEYBOARD, KEYEVENTF_KEYUP, VK_NONAME } from "../../ffi/constants/input.ts";
import { HWND_TOP, SWP_ASYNCWINDOWPOS, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE } from "../../ffi/constants/windows.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { INPUT } from "../../ffi/structs/input.ts";
import { Deadline } from "../model/time/deadline.ts";
import { SharedNumber } from "../process/shared_number.ts";
import { type DrivenApp, DrivenApps, notePersonsWindow, personsWindowBehind } from "./driven_apps.ts";
import { tryLockInput } from "./input_turn.ts";
import { stayDetached } from "./key_state.ts";
import { asOwnInput } from "./person.ts";
import { answers } from "./responsiveness.ts";
import { SwitchDetector } from "./switch_detector.ts";
import { announceTakeover, takeoverCount } from "./takeover_count.ts";
import { Window } from "./window.ts";

/** In `dwExtraInfo` of all input that we inject, for whoever has to tell it from the person's in a hook or a trace. */
export const INJECTED_MARK = 0x43554144;

/** How long no window may be in front during an ordinary switch. */
const SWITCH_MS = 60;
const SHORTCUT_PATIENCE_MS = 1500;
/** How long a request for the foreground gets to take effect: the first, each retry, and the last. */
const FIRST_WAIT_MS = 50;
const RETRY_WAIT_MS = 25;
const LAST_WAIT_MS = 500;
const RETRIES = 3;

/** The window that any driver process last activated on purpose. */
const lastActivated = new SharedNumber("activated-window");

export function isInFront(window: Window): boolean {
  return user32.GetForegroundWindow() === window.id;
}

/** The window in front, once a switch that may be under way has ended. No window is in front during one. */
export async function foregroundAfterSwitch(): Promise<Window | undefined> {
  return Window.foreground ?? await new Deadline(SWITCH_MS).poll(() => Window.foreground);
}

/** Presses a key that means nothing to any app, because the source of the last input may choose the foreground. */
function becomeLastInput(): void {
  for (const dwFlags of [0, KEYEVENTF_KEYUP]) {
    const input = INPUT.create({ type: INPUT_KEYBOARD, ki: { wVk: VK_NONAME, dwFlags, dwExtraInfo: INJECTED_MARK } });
    asOwnInput(() => user32.SendInput(1, input, INPUT.byteLength));
  }
}

/** Asks for the foreground while sharing the input state of the thread that has it, which lifts the foreground lock. */
async function askAsForegroundThread(window: Window): Promise<void> {
  const front = Window.foreground;
  // Once attached, activation waits for that thread, and this one must never wait for a frozen app.
  const canAttach = front !== undefined && await answers(front, new Deadline(0));
  const self = kernel32.GetCurrentThreadId();
  const attached = canAttach && user32.AttachThreadInput(self, front.thread, true);
  user32.SetForegroundWindow(window.id);
  if (attached) user32.AttachThreadInput(self, front.thread, false);
}

async function comesToFrontWithin(window: Window, ms: number): Promise<boolean> {
  const inFront = await new Deadline(ms).poll(() => isInFront(window));
  return inFront === true;
}

/** Tries the ways past the foreground lock, the mildest first. */
async function takeForeground(window: Window): Promise<boolean> {
  if (isInFront(window)) return true;
  const accepted = user32.SetForegroundWindow(window.id);
  if (accepted && await comesToFrontWithin(window, FIRST_WAIT_MS)) return true;
  await askAsForegroundThread(window);
  for (let retry = 0; retry < RETRIES; retry++) {
    if (await comesToFrontWithin(window, RETRY_WAIT_MS)) return true;
    becomeLastInput();
    user32.SetForegroundWindow(window.id);
  }
  return comesToFrontWithin(window, LAST_WAIT_MS);
}

/** As `stayDetached`, but undefined if a shortcut keeps our input attached to an app for too long. */
async function tryStayDetached(): Promise<Disposable | undefined> {
  try {
    return await stayDetached(new Deadline(SHORTCUT_PATIENCE_MS));
  } catch {
    return undefined;
  }
}

/** Makes a window the foreground window and raises it, and says whether that happened. No driver will undo it. */
export function activate(window: Window): Promise<boolean> {
  noteActivated(window);
  announceTakeover();
  return restoreForeground(window);
}

/** Tells all drivers that this window is in front on purpose. */
export function noteActivated(window: Window): void {
  lastActivated.value = window.id;
}

/** Whether the window is of the app that a driver last brought forward on purpose. */
export function wasLastActivated(window: Window): boolean {
  const activated = Window.at(lastActivated.value);
  return activated !== undefined && window.isRelatedTo(activated);
}

/** As `activate`, for the window that the person had before an app took the foreground. */
export async function restoreForeground(window: Window): Promise<boolean> {
  using detached = await tryStayDetached();
  if (!detached) return false;
  if (!await takeForeground(window)) return false;
  // Activation alone does not always raise. Asynchronously, so that the window's thread is not waited for.
  const flags = SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS;
  await user32.SetWindowPos(window.id, HWND_TOP, 0, 0, 0, 0, flags);
  return true;
}

type KeeperListener = (keeper: ForegroundKeeper) => void;

/** Made on first use, since a one-shot call has no listener and need not load the module. */
let keeperListener: AsyncLocalStorage<KeeperListener> | undefined;

/** Runs `work`, and tells `listener` of each keeper that it makes. */
export function withKeeperListener<T>(listener: KeeperListener, work: () => T): T {
  keeperListener ??= new AsyncLocalStorage();
  return keeperListener.run(listener, work);
}

/** Remembers which window the person is working in, to give it the foreground back if an app takes it. */
export class ForegroundKeeper implements Disposable {
  /** The last window in front that was no grab of a watched app. It may be one that another driver is at work on. */
  #accepted = Window.foreground;
  #personsWindow = personsWindowBehind(this.#accepted);
  #takeovers = takeoverCount();
  readonly #switches = new SwitchDetector();
  readonly #driven = new DrivenApps();
  /** Set once an app has taken the foreground: whether the person's window has it again. */
  verdict?: "restored" | "lost";
  /** When its owner stopped checking, by `performance.now()`. */
  endedAt?: number;
  /** Whether a grab may yet follow from the work. None can if nothing was sent. */
  mayBeFollowed = true;

  /** `isWatched` picks the windows that our work may cause to activate themselves. `apps` names them to other drivers. */
  constructor(readonly isWatched: (window: Window) => boolean, readonly apps: () => DrivenApp[] = () => []) {
    this.#driven.set(apps());
    keeperListener?.getStore()?.(this);
  }

  /** A keeper that watches one window's app. */
  static against(window: Window): ForegroundKeeper {
    const { pid } = window.app;
    return new ForegroundKeeper((other) => other.isRelatedTo(window), () => [pid]);
  }

  [Symbol.dispose](): void {
    this.endedAt ??= performance.now();
    this.#driven[Symbol.dispose]();
  }

  /** False if no window was in front when it last looked. */
  get knowsPersonsWindow(): boolean {
    return this.#personsWindow !== undefined;
  }

  /** Says where the person is, when the foreground is known to have been taken from them. */
  returnTo(window: Window | undefined): void {
    this.#accepted = window;
    this.#personsWindow = personsWindowBehind(window);
  }

  /** Looks at the foreground once: follows the person to another window, or takes it back from an app. */
  async check(): Promise<void> {
    if (this.endedAt === undefined) this.#driven.set(this.apps());
    const personsWindow = this.#personsWindow;
    if (!personsWindow?.exists) return this.#findPerson();
    const accepted = this.#accepted?.exists ? this.#accepted : personsWindow;
    this.#switches.poll();
    // If there is none, a window took the foreground and lost it.
    const front = await foregroundAfterSwitch();
    if (front?.id === accepted.id) return;
    // A busy window that the person has asked for takes longer to come forward.
    if (!front && this.#switches.isSwitchingFrom(accepted)) return;
    // Asked first, so that a switch to an unwatched window uses up its input and cannot excuse a later one.
    if (front && this.#switches.personChose(front, accepted)) {
      notePersonsWindow(front);
      this.#takeovers = takeoverCount();
      return this.returnTo(front);
    }
    if (!this.#isGrab(accepted, front)) return this.returnTo(front);

    // With the lock, no foreground action can begin and have its window taken away.
    using lock = tryLockInput();
    if (!lock && !front) return;
    const restored = await restoreForeground(personsWindow);
    this.verdict = restored ? "restored" : "lost";
    this.returnTo(restored ? personsWindow : undefined);
  }

  /** With no window to go back to, the first to come forward that is not of a watched app is the person's. */
  #findPerson(): void {
    const front = Window.foreground;
    if (!front || this.isWatched(front)) return;
    // The input that brought them there must not excuse a later grab.
    this.#switches.forget();
    this.returnTo(front);
  }

  /** Whether a watched app has changed the foreground, other than by a dialog of the window that had it. */
  #isGrab(from: Window, to: Window | undefined): boolean {
    if (!to) return !from.minimized;
    if (!this.isWatched(to) || to.isOwnedBy(from) || to.id === this.#personsWindow?.id) return false;
    return takeoverCount() === this.#takeovers || !wasLastActivated(to);
  }
}
