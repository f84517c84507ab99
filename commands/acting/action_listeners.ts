// Tells the agent cursor and the recording about an action, once its target is known and before anything is sent.
import { tabsOf } from "../../platform/browser/binding.ts";
import type { PageElement } from "../../platform/browser/elements.ts";
import { inFrame } from "../../platform/browser/frames.ts";
import { findClickPoint } from "../../platform/browser/mouse.ts";
import { screenPointOf } from "../../platform/browser/screen_points.ts";
import type { Mode } from "../../platform/input/action.ts";
import { type Point, relativeTo } from "../../platform/model/geometry/geometry.ts";
import { nodeOfElement } from "../../platform/surface/page_surface.ts";
import { DesktopSurface, WindowSurface } from "../../platform/surface/window_surface.ts";
import { virtualScreen } from "../../platform/windows/displays.ts";
import { clientRectOf } from "../../platform/windows/handles.ts";
import type { ActionTarget } from "../runtime/call_recording.ts";
import type { Arguments, Call } from "../runtime/tool.ts";
import type { Target } from "../targets/addressing.ts";
import type { OnTab } from "../targets/tabs.ts";
import { isCursorEnabled, showCursor } from "./agent_cursor.ts";

/** Roles that hand keys on to whichever of their fields has the focus. */
const CONTAINER_ROLES = new Set(["Window", "Pane", "Group", "Document", "Custom"]);

export interface WindowAim extends Pick<Target, "window" | "node" | "tokenTree"> {
  mode: Mode;
  /** On the screen: the point that was named, or else the element's middle. */
  at?: Point;
  /** Where a drag ends. */
  to?: Point;
}

/** The points of a gesture, in a space that stays the same when the window has moved. */
function replayPoints({ window, node, mode, at, to }: WindowAim): Arguments {
  if (!at || node) return {};
  const coordinate_space = mode === "desktop" ? "screen" : "client";
  const origin = mode === "desktop" ? { x: 0, y: 0 } : clientRectOf(window.id);
  const from = relativeTo(at, origin);
  if (!to) return { coordinate_space, ...from };
  const end = relativeTo(to, origin);
  return { coordinate_space, from_x: from.x, from_y: from.y, to_x: end.x, to_y: end.y };
}

function windowTarget(aim: WindowAim): ActionTarget {
  const { window, node, tokenTree, at } = aim;
  const onDesktop = aim.mode === "desktop";
  const place = onDesktop ? { scope: "desktop" } : { app: window.app.name, window: window.title || undefined };
  return {
    surface: onDesktop ? new DesktopSurface(window) : new WindowSurface(window),
    title: window.title,
    node,
    tokenTree,
    keepsText: node !== undefined && !CONTAINER_ROLES.has(node.role),
    replayArguments: { ...place, ...replayPoints(aim) },
    onScreen: at,
    inPicture: at && relativeTo(at, onDesktop ? virtualScreen() : window.bounds),
  };
}

export async function announceOnWindow(call: Call, aim: WindowAim): Promise<void> {
  const { window, node, mode, at, to } = aim;
  await call.recording?.noteTarget(() => windowTarget(aim));
  if (mode !== "desktop") showCursor(call, { window, points: [at, to], modifiers: [mode, node ? "ax" : "pixel"] });
}

export interface PageAim {
  element?: PageElement;
  /** Whether a ref named the element. */
  byRef?: boolean;
  /** The point that was named, in the viewport. */
  point?: Point;
  /** Coordinates in CSS pixels, which a replay needs in place of those that were given. */
  converted?: Record<string, number>;
}

async function pointInPicture({ lease }: OnTab, element: PageElement, named?: Point): Promise<Point | undefined> {
  const at = named ?? (await findClickPoint(lease, element, false))?.at;
  if (!at) return undefined;
  const { pixelRatio } = await inFrame(lease, element.handle.frame, "page");
  return { x: Math.round(at.x * pixelRatio), y: Math.round(at.y * pixelRatio) };
}

async function pageTarget(
  on: OnTab,
  { element, byRef, point, converted }: PageAim,
  onScreen?: Point,
): Promise<ActionTarget> {
  const { lease, surface, binding } = on;
  const tabs = await tabsOf(binding, lease.deadline);
  const title = tabs.find(({ tab_id }) => tab_id === lease.tab.id)?.title ?? "";
  // A replay launches a browser of its own, so only another app's name is of use to it.
  const isOwnBrowser = binding.browser.access === "driver_owned";
  return {
    surface,
    title,
    node: element && await nodeOfElement(lease, element),
    tokenTree: byRef ? [] : undefined,
    keepsText: element?.field !== undefined,
    replayArguments: {
      app: isOwnBrowser ? undefined : binding.window.app.name,
      tab_title: tabs.length > 1 ? title : undefined,
      ...converted,
    },
    onScreen,
    inPicture: element && await pointInPicture(on, element, point),
  };
}

export async function announceOnPage(call: Call, on: OnTab, aim: PageAim = {}): Promise<void> {
  if (!call.recording && !isCursorEnabled(call)) return;
  const { window } = on.binding;
  const at = aim.element && await screenPointOf(on.lease, window, aim.element).catch(() => undefined);
  await call.recording?.noteTarget(() => pageTarget(on, aim, at));
  showCursor(call, { window, points: [at], modifiers: ["background", "browser"] });
}
