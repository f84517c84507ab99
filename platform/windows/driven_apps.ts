// The apps that some driver process is at work on. When one of them is in front, that may be its grab or a foreground
// action, so no other driver takes it for the person's window and hands the focus to it later.
import { stemOf } from "../model/programs/apps.ts";
import { isFlagUp, raiseFlag } from "../process/named_flag.ts";
import { SharedNumber } from "../process/shared_number.ts";
import { Window } from "./window.ts";

/** A pid, or the exe of a launch whose pid is not yet known. */
export type DrivenApp = number | string;

const lastPersonsWindow = new SharedNumber("persons-window");

function flagOf(app: DrivenApp): string {
  return typeof app === "number" ? `driven-pid-${app}` : `driven-exe-${stemOf(app)}`;
}

/** Tells all drivers which apps its owner is at work on, until it is disposed of. */
export class DrivenApps implements Disposable {
  readonly #flags = new Map<DrivenApp, Disposable | null>();

  constructor(apps: readonly DrivenApp[] = []) {
    this.set(apps);
  }

  set(apps: readonly DrivenApp[]): void {
    for (const app of apps) {
      if (!this.#flags.has(app)) this.#flags.set(app, raiseFlag(flagOf(app)));
    }
    for (const [app, flag] of this.#flags) {
      if (apps.includes(app)) continue;
      flag?.[Symbol.dispose]();
      this.#flags.delete(app);
    }
  }

  [Symbol.dispose](): void {
    this.set([]);
  }
}

function isDriven({ app }: Window): boolean {
  return isFlagUp(flagOf(app.pid)) || isFlagUp(flagOf(app.name));
}

/** Tells all drivers that the person is in this window. */
export function notePersonsWindow(window: Window): void {
  lastPersonsWindow.value = window.id;
}

/** The window in which a driver last saw the person, if they can still work in it. */
export function lastSeenPersonsWindow(): Window | undefined {
  const last = Window.at(lastPersonsWindow.value);
  return last?.shown && last.enabled && !last.minimized ? last : undefined;
}

/** The person's window while `front` has the foreground: `front` itself, unless a driver is at work on its app. */
export function personsWindowBehind(front: Window | undefined): Window | undefined {
  if (!front) return undefined;
  if (lastPersonsWindow.value === front.id) return front;
  const last = lastSeenPersonsWindow();
  if (last && isDriven(front)) return last;
  notePersonsWindow(front);
  return front;
}
