import { collectHandles } from "../../ffi/callback.ts";
import { WS_EX_LAYERED, WS_EX_TRANSPARENT, WS_VISIBLE } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { contains, type Point } from "../model/geometry/geometry.ts";
import type { Permissions } from "../permissions/permissions.ts";
import { extendedStyleOf, rectOf, styleOf } from "./handles.ts";
import { Window } from "./window.ts";

/** Classes of windows that are on the screen but are nobody's to operate: the desktop, shadows, tips and ghosts. */
const DECORATION_CLASSES = new Set(["Progman", "WorkerW", "SysShadow", "tooltips_class32", "Ghost"]);
const OWN_CLASS = /^CuaDriver\w*$/;

function isDecoration({ className }: Window): boolean {
  return DECORATION_CLASSES.has(className) || OWN_CLASS.test(className);
}

/** Every top-level window, hidden ones too, front first. */
export function topLevelHandles(): number[] {
  const handles = collectHandles((callback) => user32.EnumWindows(callback, 0));
  return handles.map((handle) => handle >>> 0);
}

export function shownHandles(): number[] {
  return topLevelHandles().filter((handle) => (styleOf(handle) & WS_VISIBLE) !== 0);
}

/**
 * The windows that a person could see or restore, front first. Untitled ones count, as many real windows are.
 * This is for the driver's own decisions: what a caller is told comes from `listWindows`.
 */
export function allWindows(): Window[] {
  const windows: Window[] = [];
  for (const handle of shownHandles()) {
    const window = Window.at(handle);
    if (!window || isDecoration(window) || window.cloaked) continue;
    const { width, height } = rectOf(handle);
    if (width > 1 && height > 1) windows.push(window);
  }
  return windows;
}

/** Without the first, the second says only in what order windows are painted. */
const CLICK_THROUGH = WS_EX_LAYERED | WS_EX_TRANSPARENT;

/** The window that is seen at a point of the screen. Unlike WindowFromPoint this sends no message, so no app can block it. */
export function windowAt(point: Point): Window | undefined {
  return allWindows().find((window) => {
    const letsClicksThrough = (extendedStyleOf(window.id) & CLICK_THROUGH) === CLICK_THROUGH;
    return !window.minimized && !letsClicksThrough && contains(window.bounds, point);
  });
}

/** The windows that a caller may know of, front first. */
export function listWindows(permissions: Permissions): Window[] {
  return allWindows().filter((window) => permissions.window(window));
}

/** The dialog that has disabled a window: the frontmost of its app that can take input. */
export function blockingDialog(permissions: Permissions, window: Window): Window | undefined {
  const open = listWindows(permissions).filter((other) => other.id !== window.id && other.enabled);
  return open.find((other) => other.isOwnedBy(window)) ?? open.find((other) => other.thread === window.thread);
}
