import { failedAs } from "../../ffi/errors.ts";
import type { Guard } from "../model/input/quirks.ts";
import { type Deadline, settlesWithin, sleep } from "../model/time/deadline.ts";
import { type CallContext, type Permissions, requireForeground } from "../permissions/permissions.ts";
import { ForegroundKeeper } from "../windows/foreground.ts";
import { markUiaHeld } from "../windows/held_apps.ts";
import { isAttached } from "../windows/key_state.ts";
import { listWindows, shownHandles } from "../windows/listing.ts";
import { waitUntilHandled, waitUntilIdle } from "../windows/message_wait.ts";
import { countPosts } from "../windows/messages.ts";
import type { Window } from "../windows/window.ts";
import { guardFocus } from "./focus_guard.ts";
import { hasForeground } from "./takeover.ts";

/** How long an app's handler may run before the action is reported as delivered and still pending. */
const HANDLER_PATIENCE_MS = 750;
const DIALOG_PATIENCE_MS = 2000;
/** How long the foreground is watched when a window is about to activate itself. */
const ACTIVATION_WATCH_MS = 150;
const WATCH_INTERVAL_MS = 20;
/** On a busy machine an app can answer every probe before it gets to the message that was posted first. */
const COMMAND_WATCH_MS = 20;
/** More messages than this are a text or a drag, and not worth a probe each. */
const MAX_COUNTED_MESSAGES = 16;

/** "desktop" is real input for whatever is in front or under the point, with no window named. */
export type Mode = "background" | "foreground" | "desktop";

/** Something to send to an app, and how to wait for it. */
export interface Delivery {
  send(): Promise<unknown>;
  guards?: readonly Guard[];
  /** A control that would take the focus as it handles this, and that handles it just as well when it cannot. */
  unfocusable?: number;
  /** The sending is itself the work, as with a long text, so it is waited for. It must keep the deadline itself. */
  slow?: boolean;
  /** The sending is a run of input, which is waited for even when a dialog opens over the window. */
  unstoppable?: boolean;
  /** The toolkit is done with it once it has been sent. */
  atOnce?: boolean;
  /** It runs a command of the app's, so the foreground is watched for a moment whatever the toolkit. */
  commands?: boolean;
  /** Until the sending returns, the app may answer no other call of UI Automation. */
  holdsUia?: boolean;
}

/** Sends a delivery. An element that closes its own window is often gone before the call that pressed it returns. */
async function sendIgnoringGone(delivery: Delivery): Promise<void> {
  try {
    await delivery.send();
  } catch (error) {
    if (!failedAs(error, "gone")) throw error;
  }
}

/** One action on one window: what has gone out, and what followed. */
export class Action implements Disposable {
  /** Something has gone out. From here on no other route may be tried, and a failure leaves the outcome unknown. */
  sent = false;
  /** The app was still busy with it when we stopped waiting. */
  pending = false;
  /** Keeps the person's window in front. Only a background action has one. */
  readonly keeper?: ForegroundKeeper;
  readonly deadline: Deadline;
  readonly permissions: Permissions;

  readonly #owner?: Window;
  /** A hidden window of any process may yet be shown as this one's dialog, so only the shown ones count. */
  readonly #shownAtStart = new Set(shownHandles());

  constructor(readonly window: Window, context: CallContext, readonly mode: Mode) {
    requireForeground(mode === "background" || context.permissions.foreground, "real input");
    this.deadline = context.deadline;
    this.permissions = context.permissions;
    this.#owner = this.window.owner;
    if (mode === "background") this.keeper = ForegroundKeeper.against(window);
  }

  /** Whether real input would still reach the window. */
  get inFront(): boolean {
    return this.mode === "desktop" || hasForeground(this.window);
  }

  /** Sends, and returns when the app has dealt with it, has opened a window over it, or has taken too long. */
  async deliver(delivery: Delivery): Promise<void> {
    const { window, deadline } = this;
    await this.#sendUnderGuards(delivery);
    if (this.pending || !window.exists || window.enabled) return;
    // A modal dialog disables its owner some time before it shows itself, and takes the focus some time after.
    await deadline.within(DIALOG_PATIENCE_MS).poll(() => window.enabled || this.#isBlockedByDialog());
    const dialog = this.newWindows()[0];
    if (dialog) await waitUntilIdle(dialog.id, deadline.within(HANDLER_PATIENCE_MS));
  }

  /**
   * Checks the foreground for the last time. That takes longer after a window has opened, which activates itself, or a
   * dialog has closed, which activates its owner: both happen some time after the app has handled the action.
   */
  async finishWatchingForeground(opened: readonly Window[]): Promise<void> {
    const { keeper, deadline } = this;
    if (!keeper) return;
    const aboutToActivate = opened[0] ?? this.#ownerIfClosed();
    if (aboutToActivate) {
      await waitUntilIdle(aboutToActivate.id, deadline.within(HANDLER_PATIENCE_MS));
      await this.#watchForActivation();
    }
    await keeper.check();
    // An activation that we have undone may not have run its course.
    if (keeper.verdict === "restored") await this.#watchForActivation();
  }

  /** The windows of the app that have appeared since the action began. */
  newWindows(): Window[] {
    if (!this.sent) return [];
    const isNew = (handle: number) => !this.#shownAtStart.has(handle);
    if (!shownHandles().some(isNew)) return [];
    const appeared = listWindows(this.permissions).filter((other) => isNew(other.id));
    return this.mode === "desktop" ? appeared : appeared.filter((other) => other.isRelatedTo(this.window));
  }

  [Symbol.dispose](): void {
    if (!this.keeper) return;
    this.keeper.mayBeFollowed = this.sent;
    this.keeper[Symbol.dispose]();
  }

  async #sendUnderGuards(delivery: Delivery): Promise<void> {
    const { window, deadline } = this;
    const guards = this.mode === "background" ? delivery.guards ?? [] : [];
    const unfocusable = this.mode === "background" ? delivery.unfocusable : undefined;
    await using _guards = await guardFocus(window, guards, deadline, unfocusable);
    deadline.check("preparing the action");
    this.sent = true;
    const postedCount = countPosts();
    const sending = sendIgnoringGone(delivery);
    const patience = deadline.within(HANDLER_PATIENCE_MS);
    while (!await settlesWithin(sending, WATCH_INTERVAL_MS)) {
      await this.#keepForeground();
      this.pending = this.#shouldStopWaiting(delivery, patience);
      if (!this.pending) continue;
      if (delivery.holdsUia) markUiaHeld(window, sending);
      return;
    }
    await sending;
    await this.#watchAfterSending(delivery);
    const handled = await this.#waitUntilHandled(delivery, postedCount());
    this.pending = !handled;
    await this.#keepForeground();
  }

  /** Whether to leave a sending that has not returned. Some providers return only once their dialog is closed. */
  #shouldStopWaiting(delivery: Delivery, patience: Deadline): boolean {
    if (delivery.unstoppable) return false;
    if (!delivery.slow && patience.remaining === 0) return true;
    // A window that our own guard has disabled only looks blocked.
    if (delivery.guards?.includes("disable")) return false;
    return this.#isBlockedByDialog();
  }

  /** Watches the foreground for as long as the app may still run the handler, or activate itself. */
  async #watchAfterSending(delivery: Delivery): Promise<void> {
    if (delivery.atOnce) return;
    const defaultMs = delivery.commands && this.keeper ? COMMAND_WATCH_MS : 0;
    const watch = this.deadline.within(this.window.quirk.lingersMs ?? defaultMs);
    while (watch.remaining > 0) {
      await sleep(Math.min(WATCH_INTERVAL_MS, watch.remaining));
      await this.#keepForeground();
    }
  }

  /** Waits for the app to handle what was sent. False if it is still busy. */
  #waitUntilHandled(delivery: Delivery, posted: number): Promise<boolean> {
    const patience = this.deadline.within(HANDLER_PATIENCE_MS);
    const isCountKnown = this.mode === "background" && (delivery.atOnce || posted > 0);
    if (isCountKnown && posted <= MAX_COUNTED_MESSAGES) {
      return waitUntilHandled(this.window.id, Math.max(1, posted), patience);
    }
    return waitUntilIdle(this.window.id, patience);
  }

  async #watchForActivation(): Promise<void> {
    await this.deadline.within(ACTIVATION_WATCH_MS).poll(() => this.#keepForeground());
  }

  /** Checks the foreground, except while our input is attached to an app's: activating would then wait for that app. */
  async #keepForeground(): Promise<void> {
    if (!isAttached()) await this.keeper?.check();
  }

  /** The owner of a dialog that the action has closed. */
  #ownerIfClosed(): Window | undefined {
    return this.sent && this.#owner && !this.window.shown ? this.#owner : undefined;
  }

  #isBlockedByDialog(): boolean {
    return !this.window.enabled && this.newWindows().length > 0;
  }
}
