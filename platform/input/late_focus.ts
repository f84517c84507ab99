// Keeps the person's focus after an action has ended, in a process that lives on. An app may activate itself from a
// timer, or get to its handler only after we have answered.
import { messageOf } from "../model/errors/refusal.ts";
import { Deadline, settlesWithin } from "../model/time/deadline.ts";
import { DrivenApps, notePersonsWindow, personsWindowBehind } from "../windows/driven_apps.ts";
import {
  type ForegroundKeeper,
  restoreForeground,
  wasLastActivated,
  withKeeperListener,
} from "../windows/foreground.ts";
import { tryLockInput } from "../windows/input_turn.ts";
import { isAttached } from "../windows/key_state.ts";
import { hasPersonActedWithin } from "../windows/person.ts";
import { SwitchDetector } from "../windows/switch_detector.ts";
import { takeoverCount } from "../windows/takeover_count.ts";
import { Window } from "../windows/window.ts";
import { keepForegroundHooked, waitForForegroundChange } from "./foreground_events.ts";
import { desktopState } from "./lock_screen.ts";

/** How long after an action its app is held to account for taking the foreground. */
const WATCH_MS = 3000;
/** How often the person's input is read, for which there is no event. It also covers the time that the hook takes to start. */
const INPUT_POLL_MS = 50;
/** An app that takes the foreground more often than this after one action keeps it. A fight is worse for the person. */
const MAX_RESTORES = 4;
/** How long after the person's input in an app a window that it brings forward is taken for their wish. */
const OWN_COMMAND_MS = 2000;
/** How long no window may be in front before that is taken for a grab that left it with nobody. */
const VACANCY_MS = 200;

/** A window took the foreground after an action had ended. */
export interface LateGrab {
  /** Unknown if it had lost the foreground again, to no window. */
  window?: Window;
  /** Whether the person's window has it again. */
  verdict: "restored" | "lost";
}

/** The watch over one action's app. */
interface Watch {
  keeper: ForegroundKeeper;
  report(grab: LateGrab): void;
  restores: number;
}

function isRunning({ keeper }: Watch): boolean {
  return keeper.endedAt === undefined;
}

function isOver({ keeper }: Watch): boolean {
  if (keeper.endedAt === undefined) return false;
  return !keeper.mayBeFollowed || performance.now() - keeper.endedAt > WATCH_MS;
}

function isOnScreen(window: Window): boolean {
  return window.exists && window.shown && !window.minimized;
}

/** All watches that overlap in time. They share one idea of where the person is, so one app's grab cannot mislead another's watch. */
class LateWatcher {
  static current?: LateWatcher;
  /** The run of the latest watcher. */
  static ended: Promise<void> = Promise.resolve();

  /** The oldest first. */
  #watches: Watch[] = [];
  /** The last window in front that was no grab of a watched app. It may be one that another driver is at work on. */
  #accepted?: Window;
  #personsWindow?: Window;
  readonly #driven = new DrivenApps();
  /** The count at which no takeover was under way. It is unknown at first, since one may be. */
  #settledTakeovers?: number;
  readonly #switches = new SwitchDetector();

  constructor() {
    this.#accept(Window.foreground);
  }

  add(watch: Watch): void {
    // The new keeper would take a window whose grab is not yet undone for the person's.
    const isGrabbed = this.#findGrabber() !== undefined;
    // A grab can also leave no window in front, and the keeper would then have none to go back to.
    const isVacated = !watch.keeper.knowsPersonsWindow && this.#isPersonWaiting();
    if (isGrabbed || isVacated) watch.keeper.returnTo(this.#personsWindow);
    this.#setWatches([...this.#watches, watch]);
  }

  /** Runs until the last watch is over. */
  async run(): Promise<void> {
    try {
      do {
        await waitForForegroundChange(INPUT_POLL_MS);
        // They get a last look first, since on a busy machine the wait may have outlasted them.
        const over = new Set(this.#watches.filter(isOver));
        await this.#undoGrab();
        await this.#fillVacancy();
        this.#setWatches(this.#watches.filter((watch) => !over.has(watch)));
        if (!this.#watches.every(isRunning)) keepForegroundHooked();
      } while (this.#watches.length > 0);
    } catch (error) {
      console.error(`cua-driver: watching the focus failed: ${messageOf(error)}`);
    } finally {
      this.#setWatches([]);
      LateWatcher.current = undefined;
    }
  }

  #setWatches(watches: Watch[]): void {
    this.#watches = watches;
    this.#driven.set(watches.flatMap(({ keeper }) => keeper.apps()));
  }

  #accept(front: Window | undefined): void {
    this.#accepted = front;
    this.#personsWindow = personsWindowBehind(front);
  }

  async #undoGrab(): Promise<void> {
    const window = this.#findGrabber();
    if (!window) return;
    const watches = this.#watchesOf(window);
    const latest = watches.at(-1);
    // A running action looks after its own app, and says so in its own answer.
    if (!latest || watches.some(isRunning) || isAttached()) return;
    if (latest.keeper.verdict === "lost") return this.#yieldTo(window);

    // With the lock, no foreground action can begin and have its window taken away.
    using lock = tryLockInput();
    if (!lock || takeoverCount() !== this.#settledTakeovers) return;
    latest.restores++;
    const restored = latest.restores <= MAX_RESTORES && await restoreForeground(this.#personsWindow!);
    if (restored) this.#accept(this.#personsWindow);
    else this.#yieldTo(window);
    latest.report({ window, verdict: restored ? "restored" : "lost" });
  }

  /** Gives the person's window the foreground if no window has had it for a while. */
  async #fillVacancy(): Promise<void> {
    if (await new Deadline(VACANCY_MS).poll(() => Window.foreground)) return;
    const personsWindow = this.#personsWindow;
    if (!personsWindow || !isOnScreen(personsWindow)) return;
    if (this.#switches.isSwitchingFrom(personsWindow)) {
      this.#accept(undefined);
      return;
    }
    const latest = this.#watches.findLast(({ keeper }) => keeper.mayBeFollowed);
    if (!latest || this.#watches.some(isRunning) || isAttached()) return;

    using lock = tryLockInput();
    if (!lock || takeoverCount() !== this.#settledTakeovers) return;
    latest.restores++;
    const restored = latest.restores <= MAX_RESTORES && await restoreForeground(personsWindow);
    // A failure is not told: no window is in front while the screen is locked, either.
    if (restored) latest.report({ verdict: "restored" });
    this.#accept(restored ? personsWindow : undefined);
  }

  /** The window that has taken the foreground from the person, if one has. Any other change is followed. */
  #findGrabber(): Window | undefined {
    this.#switches.poll();
    const front = Window.foreground;
    // The count is read second, because it goes up before the foreground moves.
    if (takeoverCount() !== this.#settledTakeovers) {
      this.#followTakeover();
      return undefined;
    }
    // No window is in front during a switch, or while the screen is locked.
    if (!front || front.id === this.#accepted?.id) return undefined;
    if (!this.#hasPersonMovedTo(front)) return front;
    this.#accept(front);
    return undefined;
  }

  /** Whether the person is still at their window, though no window is in front. */
  #isPersonWaiting(): boolean {
    const window = this.#personsWindow;
    if (!window || !isOnScreen(window) || this.#switches.isSwitchingFrom(window)) return false;
    // No window can come forward while the screen is locked, and each action would wait for that in vain.
    return desktopState() === "open";
  }

  #hasPersonMovedTo(front: Window): boolean {
    const from = this.#personsWindow;
    // When their window goes away, Windows chooses the next.
    if (!from || !isOnScreen(from) || from.id === front.id) return true;
    // Asked first, so that a switch to an unwatched window uses up its input and cannot excuse a later one.
    if (this.#switches.personChose(front, from)) {
      notePersonsWindow(front);
      return true;
    }
    if (front.isOwnedBy(from) || this.#watchesOf(front).length === 0) return true;
    // They work in the same app, and may have asked it for a new window.
    return front.isRelatedTo(from) && hasPersonActedWithin(OWN_COMMAND_MS);
  }

  /** Accepts whatever a foreground action, a hold or `bring_to_front` of any driver process has put in front. */
  #followTakeover(): void {
    using lock = tryLockInput();
    if (lock) this.#settledTakeovers = takeoverCount();
    const front = Window.foreground;
    // A watched app may grab the foreground during another driver's turn. That is undone once the turn is over.
    const mayBeGrab = front && this.#watchesOf(front).length > 0 && !wasLastActivated(front);
    if (front && !mayBeGrab) this.#yieldTo(front);
  }

  /** Leaves the foreground with this window, and stops watching its app for the actions that have ended. */
  #yieldTo(window: Window): void {
    this.#setWatches(this.#watches.filter((watch) => isRunning(watch) || !watch.keeper.isWatched(window)));
    this.#accept(window);
  }

  #watchesOf(window: Window): Watch[] {
    return this.#watches.filter(({ keeper }) => keeper.mayBeFollowed && keeper.isWatched(window));
  }
}

function beginWatch(watch: Watch): void {
  const isFirst = !LateWatcher.current;
  LateWatcher.current ??= new LateWatcher();
  LateWatcher.current.add(watch);
  if (isFirst) LateWatcher.ended = LateWatcher.current.run();
}

/** For a process that is about to end. The wait has a limit, since an action that is stuck in an app keeps its watch. */
export async function waitOutLateFocusWatch(): Promise<void> {
  await settlesWithin(LateWatcher.ended, 2 * WATCH_MS);
}

/** Runs `work`. Each app from which it keeps the foreground is watched for some seconds more, which nothing waits for. */
export async function withLateFocusWatch<T>(report: (grab: LateGrab) => void, work: () => Promise<T>): Promise<T> {
  using keepers = new DisposableStack();
  return await withKeeperListener((keeper) => {
    // A handler that has outlasted its call has nobody to report to.
    if (keepers.disposed) return;
    keepers.use(keeper);
    beginWatch({ keeper, report, restores: 0 });
  }, work);
}
