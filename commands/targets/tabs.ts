// How arguments name a tab and an element in it. It is the same on every browser tool.
import * as z from "zod";
import { type Binding, requireExact, requireInWindow, type TabRow, tabsOf } from "../../platform/browser/binding.ts";
import { Browsing } from "../../platform/browser/browsing.ts";
import { elementAt, elementByRef, type PageElement } from "../../platform/browser/elements.ts";
import { CALL_GROUP, releaseGroup } from "../../platform/browser/frames.ts";
import { type Tab, tabNotFound } from "../../platform/browser/tab.ts";
import { TabLease } from "../../platform/browser/tab_lease.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { someStep } from "../../platform/model/selectors/locator.ts";
import { isSelector, type Selector } from "../../platform/model/selectors/selector.ts";
import { quote } from "../../platform/model/text/text.ts";
import { resolveSelector } from "../../platform/surface/find.ts";
import { elementOfNode, PageSurface } from "../../platform/surface/page_surface.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { requireLongRunning } from "../runtime/long_running.ts";
import { marked } from "../runtime/marks.ts";
import type { Call } from "../runtime/tool.ts";
import { namesWindow, WINDOW } from "../runtime/window_arguments.ts";
import { findMsOf, namedWindow, SELECTOR } from "./addressing.ts";
import { SESSION, TIMEOUT } from "./fields.ts";
import { FIND_TIME } from "./locator.ts";

export const PAGE_TIMEOUT_MS = 10_000;

export const TAB = {
  target_id: marked(
    z.string().optional().describe("The browser window, from browser_prepare or get_browser_state"),
    "tab",
    "transient",
  ),
  tab_id: marked(
    z.string().optional().describe("From get_browser_state. Default: the tab last used"),
    "tab",
    "transient",
  ),
  tab_title: marked(z.string().optional().describe("The tab's exact title, in place of tab_id"), "tab"),
  ...WINDOW,
  ...SESSION,
  ...TIMEOUT,
};

const { automation_id: _automationId, ...SELECTOR_WITHOUT_ID } = SELECTOR;
export const PAGE_SELECTOR = SELECTOR_WITHOUT_ID;
export const PAGE_ELEMENT = {
  ref: marked(
    z.string().optional().describe("The element's ref in the last get_browser_state; or use name"),
    "transient",
  ),
  ...PAGE_SELECTOR,
  ...FIND_TIME,
};
export const PAGE_POINT = {
  x: z.number().optional().describe("CSS pixels from the viewport's left; with y, in place of an element"),
  y: z.number().optional().describe("CSS pixels from the viewport's top"),
};

export const TAB_IDS = { target_id: z.string(), tab_id: z.string() };
export const DIALOG = z.object({
  dialog_id: z.string(),
  kind: z.string(),
  message: z.string(),
  default_prompt: z.string().optional(),
});
export const PAGE_STATE = { url: z.string(), title: z.string(), http_status: z.int().optional(), loaded: z.boolean() };

export type TabArguments = z.output<z.ZodObject<typeof TAB>>;
export type PageElementArguments = z.output<z.ZodObject<typeof PAGE_ELEMENT & typeof PAGE_POINT>>;

/** The tab that a call has to itself. */
export interface OnTab {
  lease: TabLease;
  surface: PageSurface;
  binding: Binding;
  ids: { target_id: string; tab_id: string };
}

/** The session's browser connections, which only a long-running process can keep. */
export function browsingOf(call: Call): Promise<Browsing> {
  requireLongRunning(call, "A browser connection");
  return Browsing.of(call.session, call.permissions);
}

/** For a tool that takes a window or a page: whether a tab is named, or the browser that the session last used is meant. */
export async function meansTab(call: Call, args: TabArguments): Promise<boolean> {
  if ((args.target_id ?? args.tab_id ?? args.tab_title) !== undefined) return true;
  if (!call.longRunning) return false;
  const { current } = await browsingOf(call);
  if (!current?.binding.window.exists) return false;
  return !namesWindow(args) || namedWindow(call, args).id === current.binding.window.id;
}

/** The browser window that `target_id` or the window arguments name, or else the one that the session last used. */
export async function namedBinding(call: Call, browsing: Browsing, args: TabArguments): Promise<Binding> {
  if (args.target_id !== undefined) {
    const binding = browsing.binding(args.target_id);
    if (!namesWindow(args) || namedWindow(call, args).id === binding.window.id) return binding;
    throw new Refusal("conflicting_element_target", {
      message: "target_id is not the window that is named",
      next: "Give one of them",
    });
  }
  if (namesWindow(args)) return await browsing.bind(namedWindow(call, args), call.deadline);
  if (browsing.current) return browsing.binding(browsing.current.binding.id);
  throw invalidArguments("No browser is named", "Call browser_prepare, or pass window");
}

function tabWithId(binding: Binding, id: string): Tab {
  const tab = binding.browser.tabById(id);
  if (!tab) throw tabNotFound(`The window has no tab ${quote(id, 50)}`);
  return tab;
}

/** The only one of `matches`. A refusal lists `tabs` to choose from. */
function onlyTab(binding: Binding, matches: TabRow[], tabs: TabRow[]): Tab {
  if (matches.length === 1) return tabWithId(binding, matches[0]!.tab_id);
  throw new Refusal("browser_tab_required", {
    message: "Cannot tell which tab is meant",
    next: "Pass tab_id",
    details: { tabs },
  });
}

/** Waits a little for a tab to have the title, as a page sets that while it loads. */
async function tabWithTitle(call: Call, binding: Binding, title: string): Promise<Tab> {
  const matches = await call.deadline.within(findMsOf(call)).poll(async () => {
    const tabs = await tabsOf(binding, call.deadline);
    const titled = tabs.filter((tab) => tab.title === title);
    return titled.length > 0 ? titled : undefined;
  });
  if (!matches) throw tabNotFound(`No tab is titled ${quote(title, 80)}`);
  return onlyTab(binding, matches, matches);
}

/** The tab that is named, or else the one that the session last used in this window, or else the one in front. */
async function namedTab(call: Call, { current }: Browsing, binding: Binding, args: TabArguments): Promise<Tab> {
  if (args.tab_id !== undefined) return tabWithId(binding, args.tab_id);
  if (args.tab_title !== undefined) return await tabWithTitle(call, binding, args.tab_title);
  // A tab that has closed is never replaced by another in silence.
  if (current?.binding === binding && current.tab) return current.tab;
  const tabs = await tabsOf(binding, call.deadline);
  const inFront = tabs.filter(({ active }) => active);
  return onlyTab(binding, inFront, tabs);
}

/** Runs `body` as the only call on the tab, once the tab is proven to be in its window. */
export async function onTab<T>(
  call: Call,
  args: TabArguments & Pick<Selector, "locator">,
  intent: "read" | "change",
  body: (on: OnTab) => Promise<T>,
): Promise<T> {
  if (someStep(args.locator ?? [], ({ automation_id }) => automation_id !== undefined)) {
    throw invalidArguments("The elements of a page have no automation_id", "Find it by role, label or text");
  }
  const browsing = await browsingOf(call);
  const binding = await namedBinding(call, browsing, args);
  if (intent !== "read") requireExact(binding);
  const tab = await namedTab(call, browsing, binding, args);
  await requireInWindow(binding, tab, call.deadline);
  browsing.current = { binding, tab };
  using lease = await TabLease.begin(tab, call.deadline);
  const surface = new PageSurface(binding.window, lease);
  try {
    return await body({ lease, surface, binding, ids: { target_id: binding.id, tab_id: tab.id } });
  } finally {
    surface.dropLease();
    releaseGroup(lease, CALL_GROUP);
  }
}

/** Refuses anything but one way of naming. `optional` lets none be given. */
export function checkNaming(args: PageElementArguments, optional = false): void {
  const hasX = args.x !== undefined;
  const hasY = args.y !== undefined;
  if (hasX !== hasY) throw invalidArguments("A point needs x and y", "Give both");
  let ways = 0;
  if (args.ref !== undefined) ways++;
  if (isSelector(args)) ways++;
  if (hasX) ways++;
  if (ways === 0 && !optional) {
    throw invalidArguments("No element is named", "Pass name, or a ref from get_browser_state");
  }
  if (ways > 1) {
    throw new Refusal("conflicting_element_target", {
      message: "The element is named in more than one way",
      next: "Give one of ref, name, and x with y",
    });
  }
}

/** The element that a ref, a point or a selector names. */
export async function namedElement(call: Call, on: OnTab, args: PageElementArguments): Promise<PageElement> {
  if (args.ref !== undefined) return await elementByRef(on.lease, args.ref);
  if (args.x !== undefined) return await elementAt(on.lease, { x: args.x, y: args.y! });
  const { node } = await resolveSelector(on.surface, args, call, findMsOf(call, args));
  return await elementOfNode(on.lease, node);
}
