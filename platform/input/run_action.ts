import { outcomeUnknown, Refusal, refusedAs } from "../model/errors/refusal.ts";
import type { Outcome } from "../model/input/outcome.ts";
import {
  type CallContext,
  type Permissions,
  requireForeground,
  requireGranted,
  requireWindowGranted,
} from "../permissions/permissions.ts";
import { namedLock } from "../process/named_lock.ts";
import type { Session } from "../store/session.ts";
import { DrivenApps } from "../windows/driven_apps.ts";
import { requireSameLevel } from "../windows/elevation.ts";
import { noteActivated } from "../windows/foreground.ts";
import { blockingDialog } from "../windows/listing.ts";
import { describeWindow } from "../windows/resolve.ts";
import { requireResponsive } from "../windows/responsiveness.ts";
import { SwitchDetector } from "../windows/switch_detector.ts";
import { Window } from "../windows/window.ts";
import { Action, type Mode } from "./action.ts";
import { clearLeftoverGuards } from "./focus_guard.ts";
import { takeRealInput } from "./input_lock.ts";
import { bringForward, foregroundUnavailable, giveForegroundBack, holdFor } from "./takeover.ts";

export interface ActionOptions extends CallContext {
  window: Window;
  session: Session;
  mode: Mode;
  /** Keep the window in front after the action. */
  hold?: boolean;
  /** Do not move the cursor back after the action. */
  leavesCursor?: boolean;
  /** The action only places the window, which a modal dialog does not prevent. */
  evenIfBlocked?: boolean;
}

export interface Report extends Outcome {
  mode: Mode;
  newWindows: Window[];
  hasClosed?: boolean;
  pending: boolean;
  /** Where the foreground is, if that is not simply where it was. */
  foreground?: "restored" | "lost" | "held";
}

/** Ends a foreground action: gives the foreground back, or keeps it held. */
type EndTakeover = (action: Action) => Promise<Report["foreground"]>;

export function windowBlocked(permissions: Permissions, window: Window): Refusal {
  const dialog = blockingDialog(permissions, window);
  const cause = dialog ? `the dialog ${dialog.label} blocks it` : "the app has disabled it";
  return new Refusal("window_blocked", {
    message: `Cannot operate ${window.label}: ${cause}`,
    next: dialog ? `Read and answer window ${dialog.id} first` : "Wait for the app, then try again",
    details: { pid: window.pid, window_id: window.id, dialog: dialog && describeWindow(dialog) },
  });
}

async function requireOperable(options: ActionOptions): Promise<void> {
  const { window, deadline, permissions, evenIfBlocked, mode } = options;
  requireSameLevel(window);
  if (mode === "desktop") return;
  await requireResponsive(window, deadline);
  await clearLeftoverGuards(window);
  if (!window.enabled && !evenIfBlocked) throw windowBlocked(permissions, window);
}

/** Whether the person has left the action's window for another, which may be of the same app. */
function hasPersonLeft(action: Action, switches: SwitchDetector): boolean {
  const { window } = action;
  const front = Window.foreground;
  if (!front || front.id === window.id) return false;
  // Our own click may have opened that window, or closed the one over it.
  if (!window.shown || action.newWindows().some((opened) => opened.id === front.id)) return false;
  return switches.personChose(front, window);
}

/** Brings the window forward, and returns what to call once the action is over. */
async function beginTakeover(options: ActionOptions, driven: DrivenApps): Promise<EndTakeover> {
  const { window, session, leavesCursor } = options;
  const sessionData = await session.peek();
  const earlierHold = sessionData?.cleanups.foreground;
  const hold = await holdFor(window, earlierHold);
  driven.set([window.app.pid]);
  if (!await bringForward(window, options)) {
    await giveForegroundBack(hold);
    throw foregroundUnavailable(window);
  }
  if (options.hold || earlierHold) {
    // Stored before any input, so that the session's end gives the foreground back whatever becomes of this call.
    await session.change(({ cleanups }) => ({ cleanups: { ...cleanups, foreground: hold } }));
    return () => Promise.resolve("held");
  }
  const switches = new SwitchDetector();
  return async (action) => {
    if (hasPersonLeft(action, switches)) return undefined;
    const toRestore = leavesCursor ? { ...hold, cursor: undefined } : hold;
    const restored = await giveForegroundBack(toRestore, !window.exists);
    return restored ? undefined : "lost";
  };
}

/** The error to report for an action that failed after it had sent something. */
function failureAfterSending(error: unknown): Refusal {
  if (!(error instanceof Refusal)) return outcomeUnknown(error);
  if (refusedAs(error, "timeout", "cancelled", "app_not_responding", "authorization_suspended", "session_ended")) {
    return outcomeUnknown(error);
  }
  // A first part, such as the click before a key, has landed, so the whole must not be tried again.
  (error as Refusal).details.input_sent = true;
  return error;
}

/** Runs `body` as the only action on the window, once the window is known to be able to take it. */
export async function runAction(
  options: ActionOptions,
  body: (action: Action) => Promise<Outcome>,
): Promise<Report> {
  const { window, deadline, permissions, mode } = options;
  if (mode === "desktop") requireGranted(permissions.display, "send input to the desktop");
  else requireWindowGranted(permissions, window);
  requireForeground(mode === "background" || permissions.foreground, "real input");
  using _inputLock = mode === "background" ? undefined : await takeRealInput(deadline);
  using _windowLock = await namedLock(`window-${window.id}`, deadline, "waiting for another action on the window");
  await requireOperable(options);
  using driven = new DrivenApps();
  const endTakeover = mode === "foreground" ? await beginTakeover(options, driven) : undefined;
  using action = new Action(window, options, mode);

  async function restoreForeground(opened: Window[]): Promise<Report["foreground"]> {
    if (endTakeover) return await endTakeover(action);
    // Input for the desktop may bring any window forward.
    const front = mode === "desktop" ? Window.foreground : undefined;
    if (front) noteActivated(front);
    await action.finishWatchingForeground(opened);
    return action.keeper?.verdict;
  }

  let outcome: Outcome;
  try {
    outcome = await body(action);
  } catch (error) {
    await restoreForeground([]);
    if (action.sent) throw failureAfterSending(error);
    throw error;
  }
  const newWindows = action.newWindows();
  const pending = action.pending;
  const foreground = await restoreForeground(newWindows);
  // Input for the desktop has the window 0 if no window was in front.
  const hasClosed = window.id !== 0 && !window.exists;
  return { ...outcome, mode, pending, newWindows, foreground, hasClosed };
}
