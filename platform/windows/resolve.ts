import { Refusal } from "../model/errors/refusal.ts";
import { nearest } from "../model/text/nearest.ts";
import { quote } from "../model/text/text.ts";
import { type Permissions, requireWindowGranted } from "../permissions/permissions.ts";
import { rootOf } from "./handles.ts";
import { listWindows } from "./listing.ts";
import { Window } from "./window.ts";
import { windowsNamed } from "./window_names.ts";

const LIST_WINDOWS_ADVICE = "Call list_windows and pick a window from its answer";

/** A window, as refusals and results refer to it. */
export interface WindowMention {
  window_id: number;
  pid: number;
  app_name: string;
  title: string;
  is_on_screen: boolean;
}

export function describeWindow(window: Window): WindowMention {
  const { id, pid, app, title, minimized } = window;
  return { window_id: id, pid, app_name: app.name, title, is_on_screen: !minimized };
}

export function windowById(permissions: Permissions, id: number, pid?: number): Window {
  const fitsHandle = id >>> 0 === id;
  const window = fitsHandle && rootOf(id) === id ? Window.at(id) : undefined;
  if (!window) {
    throw new Refusal("window_target_not_found", {
      message: `Cannot find window ${id}: it has closed, or is not a top-level window`,
      next: LIST_WINDOWS_ADVICE,
      details: { pid, window_id: id },
    });
  }
  requireWindowGranted(permissions, window);
  if (pid === undefined || window.belongsTo(pid)) return window;
  throw new Refusal("window_target_mismatch", {
    message: `Window ${id} does not belong to pid ${pid}: its pid is ${window.pid}`,
    next: LIST_WINDOWS_ADVICE,
    details: { pid, window_id: id, owner_pid: window.pid },
  });
}

export interface WindowName {
  pid?: number;
  /** A number, a process name, a title, or part of one. */
  window?: string;
  app?: string;
  onlyDialogs?: boolean;
  /** Chooses among the open windows, of which `named` picks those that the name fits. */
  choose?(windows: Window[], named: (among: Window[]) => Window[]): Window[];
}

/** A dialog that opens in the background may have no owner. Its process then has another window without one. */
function mayBeDialog(window: Window, windows: Window[]): boolean {
  if (window.owner) return true;
  return window.enabled && windows.some((other) => other.id !== window.id && other.pid === window.pid && !other.owner);
}

function windowsThatFit(windows: Window[], { pid, window, app, onlyDialogs }: WindowName): Window[] {
  let matches = onlyDialogs ? windows.filter((candidate) => mayBeDialog(candidate, windows)) : windows;
  if (pid !== undefined) matches = matches.filter((candidate) => candidate.belongsTo(pid));
  if (app !== undefined) matches = windowsNamed(matches, app);
  if (window !== undefined) matches = windowsNamed(matches, window);
  return matches;
}

/** The windows that meet every part of a name, front first. */
export function matchWindows(permissions: Permissions, name: WindowName): Window[] {
  const windows = listWindows(permissions);
  const named = (among: Window[]) => windowsThatFit(among, name);
  return name.choose ? name.choose(windows, named) : named(windows);
}

function describeName({ pid, window, app }: WindowName): string {
  const parts: string[] = [];
  if (app !== undefined) parts.push(quote(app, 80));
  if (window !== undefined) parts.push(quote(window, 80));
  return parts.length > 0 ? parts.join(" ") : `pid ${pid}`;
}

/** The next step after a name has matched no window: the nearest names, if any are near. */
function adviceForUnknown(permissions: Permissions, name: WindowName): string {
  const text = name.window ?? name.app;
  if (text === undefined) return LIST_WINDOWS_ADVICE;
  if (windowsThatFit(listWindows(permissions), name).length > 0) {
    return "The windows of that name are another session's, or of another copy of this one's app. If one is meant, pass its pid";
  }
  const knownNames = listWindows(permissions).flatMap(({ title, app }) => [title, app.name]);
  const nearNames = nearest(text, knownNames.filter((known) => known !== ""), 3);
  if (nearNames.length === 0) return LIST_WINDOWS_ADVICE;
  const quoted = nearNames.map((near) => quote(near, 60));
  return `The nearest names are ${quoted.join(", ")}`;
}

/** The one window that a name means. */
export function windowByName(permissions: Permissions, name: WindowName): Window {
  const windows = matchWindows(permissions, name);
  if (windows.length === 1) return windows[0]!;
  const details = { pid: name.pid, candidates: windows.map(describeWindow) };
  if (windows.length > 1) {
    throw new Refusal("ambiguous_window_target", {
      message: `${windows.length} windows match ${describeName(name)}`,
      next: "Pass the window_id of one of the candidates",
      details,
    });
  }
  throw new Refusal("window_target_not_found", {
    message: `No window matches ${describeName(name)}`,
    next: adviceForUnknown(permissions, name),
    details,
  });
}
