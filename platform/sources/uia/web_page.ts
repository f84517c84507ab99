// What a window's tree and its child windows say about the Chromium page in it.
import { TreeScope_Descendants, TreeScope_Element, UIA_FrameworkIdPropertyId } from "../../../ffi/constants/uia.ts";
import { WS_VISIBLE } from "../../../ffi/constants/windows.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { CHROMIUM_CLASS } from "../../model/input/quirks.ts";
import { type Gap, sourceGap } from "../../model/tree/gap.ts";
import type { UiNode } from "../../model/tree/node.ts";
import { descendants } from "../../model/tree/tree.ts";
import { classOf, descendantsOf, lineageOf, styleOf } from "../../windows/handles.ts";
import type { Window } from "../../windows/window.ts";
import { elementsOf, uia, type UiaElement } from "./client.ts";
import { CACHED_PROPERTIES, cachedLabel } from "./state.ts";

/** The child window that lies over a page. Chromium takes it away for as long as it does not draw that page. */
const PAGE_WINDOW_CLASS = "Chrome_RenderWidgetHostHWND";
/** The roles that an editor with nothing in it still has: an empty paragraph, and its line break. */
const BLANK_ROLES = ["Group", "Text"];

function isChromium(handle: number): boolean {
  return CHROMIUM_CLASS.test(classOf(handle));
}

/** Whether another toolkit's window shows a page, as with WebView2. Many keep one hidden until it is needed. */
export function embedsPage(window: Window): boolean {
  if (!window.quirk.lazyTree || isChromium(window.id)) return false;
  return descendantsOf(window.id).some((child) => isChromium(child) && user32.IsWindowVisible(child));
}

/** Whether the window's tree must have a page. Chromium's menus and bubbles, which are untitled or owned, have none. */
export function showsPage(window: Window): boolean {
  if (!isChromium(window.id)) return embedsPage(window);
  if (window.title !== "" && !window.owner) return true;
  return descendantsOf(window.id).some((child) => classOf(child) === PAGE_WINDOW_CLASS);
}

/** Whether the page's own tree is there. The toolbar comes before it, and so does an empty Document. */
export function hasPageContent(nodes: readonly UiNode[]): boolean {
  return nodes.some((node, position) => {
    if (node.role !== "Document") return false;
    const children = descendants(nodes, position).filter(({ depth }) => depth === node.depth + 1);
    return children.some(({ role }) => role !== "ScrollBar");
  });
}

/**
 * The gap of a window whose page Chromium has stopped updating, because nobody can see it. Only the page's window is
 * asked, since not every cause shows from outside: a screen that is off does not.
 */
export function hiddenPageGap(window: Window): Gap | undefined {
  if (!isChromium(window.id) || !showsPage(window)) return undefined;
  const isDrawn = descendantsOf(window.id).some((child) =>
    classOf(child) === PAGE_WINDOW_CLASS && (styleOf(child) & WS_VISIBLE) !== 0
  );
  if (isDrawn) return undefined;
  return sourceGap(
    "page_hidden",
    "Chromium is not drawing the page, as when it is wholly covered or minimised or the screen is locked, so its " +
      "tree may be old or missing. Show a part of the window, start the app with launch_app, or use get_browser_state",
  );
}

async function isOnPage(element: UiaElement, host: number): Promise<boolean> {
  if (lineageOf(host).some(isChromium)) return true;
  return await element.GetCurrentPropertyValueEx(UIA_FrameworkIdPropertyId, true) === "Chrome";
}

/**
 * Whether a field is a page's rich editor with something in it, which setting its value would turn into plain text.
 * Chromium shows no elements inside an `input` or a `textarea`, and all of them inside a `contenteditable`. That holds
 * only for the raw view: the control view leaves out all text below a cell or a row.
 */
export async function isFilledWebEditor(field: UiaElement, host: number, value: string): Promise<boolean> {
  if (!await isOnPage(field, host)) return false;
  using owner = new DisposableStack();
  const rawView = owner.use(uia().automation.CreateTrueCondition()!);
  const request = owner.use(uia().createRequest(TreeScope_Element, CACHED_PROPERTIES, rawView));
  const found = await field.FindAllBuildCache(TreeScope_Descendants, rawView, request);
  const inside = elementsOf(found, owner);
  if (value.trim() !== "") return inside.length > 0;
  return inside.some((element) => !BLANK_ROLES.includes(cachedLabel(element).role));
}
