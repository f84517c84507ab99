// Reaches a row of a Qt view with posted mouse input. Qt's Select marks a row without making it the current one, which
// is what apps listen for, and no pattern scrolls a view.
import { UIA_BoundingRectanglePropertyId } from "../../../ffi/constants/uia.ts";
import { accessibilityCall } from "../../elements/accessibility_calls.ts";
import { postSteps } from "../../input/posted_mouse.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import { centre, contains, intersection, isEmpty, type Point, type Rect } from "../../model/geometry/geometry.ts";
import { type Direction, LEFT_CLICK } from "../../model/input/gesture.ts";
import { waitUntilHandled } from "../../windows/message_wait.ts";
import { parentOf } from "./cells.ts";
import { elementsOf, type UiaElement } from "./client.ts";
import type { Subject } from "./operator.ts";
import { patternOf } from "./patterns.ts";
import { cachedState, identityOf } from "./state.ts";

/** A scroll bar is not in the tree. This is as thick as one is at 200%. */
export const SCROLL_BAR_PIXELS = 34;
/** Windows' default. Where it is another number, the next turn of the wheel corrects the last. */
const ROWS_PER_NOTCH = 3;
const MOST_NOTCHES = 200;
/** Bounds the climb where a faulty provider leads in a circle. */
const DEEPEST_WIDGET = 100;
const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };

export function askQt<T>({ window, deadline }: Subject, work: () => Promise<T>): Promise<T> {
  return accessibilityCall(window, deadline, "finding the row", work);
}

export async function frameOf(element: UiaElement): Promise<Rect> {
  const rect = await element.GetCurrentPropertyValueEx(UIA_BoundingRectanglePropertyId, true);
  if (!Array.isArray(rect) || rect.length !== 4) return NOWHERE;
  const [x, y, width, height] = rect.map(Math.round) as [number, number, number, number];
  return { x, y, width, height };
}

/** The part of a widget that those around it leave in view. Call it inside an accessibility call. */
export async function shownPart({ element, host }: Subject): Promise<Rect> {
  using owner = new DisposableStack();
  let part = await frameOf(element);
  let ancestor: UiaElement | null = element;
  for (let depth = 0; depth < DEEPEST_WIDGET; depth++) {
    ancestor = owner.use(await parentOf(ancestor));
    if (!ancestor) break;
    const frame = await frameOf(ancestor);
    if (!isEmpty(frame)) part = intersection(part, frame);
    if (identityOf(ancestor).handle === host) break;
  }
  return part;
}

/** The part of a row's view that is below the headers. Call it inside an accessibility call. */
export async function viewportOf(row: UiaElement): Promise<Rect> {
  using view = await parentOf(row);
  if (!view) return NOWHERE;
  const frame = cachedState(view, 0).frame ?? NOWHERE;
  using owner = new DisposableStack();
  const table = owner.use(await patternOf(view, "Table"));
  let headerHeight = 0;
  for (const header of elementsOf(await table?.GetCurrentColumnHeaders() ?? null, owner)) {
    headerHeight ||= (await frameOf(header)).height;
  }
  return { ...frame, y: frame.y + headerHeight, height: frame.height - headerHeight };
}

/** Where to click a row, if the viewport shows at least half of its height. */
export function pointOn(row: Rect, viewport: Rect): Point | undefined {
  const part = intersection(row, viewport);
  if (isEmpty(part) || 2 * part.height < Math.min(row.height, viewport.height)) return undefined;
  return centre(part);
}

/** The way to scroll to a row, and how far. Undefined if it is in view, and clear of the scroll bars. */
function wayTo(row: Rect, viewport: Rect): { direction: Direction; pixels: number } | undefined {
  const clear = {
    ...viewport,
    width: Math.max(viewport.width - SCROLL_BAR_PIXELS, viewport.width / 2),
    height: Math.max(viewport.height - SCROLL_BAR_PIXELS, viewport.height / 2),
  };
  const point = pointOn(row, viewport);
  if (point && contains(clear, point)) return undefined;
  const { x, y } = point ?? centre(row);
  if (y < clear.y) return { direction: "up", pixels: clear.y - y };
  if (y >= clear.y + clear.height) return { direction: "down", pixels: y - clear.y - clear.height };
  return { direction: x < clear.x ? "left" : "right", pixels: 0 };
}

export async function turnWheel(
  subject: Subject,
  viewport: Rect,
  direction: Direction,
  notches: number,
): Promise<void> {
  const { host, deadline } = subject;
  const amount = Math.min(notches, MOST_NOTCHES);
  await postSteps(host, { kind: "scroll", direction, by: "line", amount }, centre(viewport), deadline);
  await waitUntilHandled(host, amount, deadline);
}

/** Scrolls a row into view, and returns where to click it. */
export async function revealRow(subject: Subject, row: UiaElement): Promise<Point> {
  const viewport = await askQt(subject, () => viewportOf(row));
  let frame = await askQt(subject, () => frameOf(row));
  const visited = new Set<string>();
  // It stops where it has been before: at the view's end, or in a view that is too small for one notch.
  while (!isEmpty(frame) && !visited.has(`${frame.x},${frame.y}`)) {
    visited.add(`${frame.x},${frame.y}`);
    const way = wayTo(frame, viewport);
    if (!way) break;
    const notches = Math.max(1, Math.floor(way.pixels / (frame.height * ROWS_PER_NOTCH)));
    await turnWheel(subject, viewport, way.direction, notches);
    frame = await askQt(subject, () => frameOf(row));
  }
  const point = pointOn(frame, viewport);
  if (point) return point;
  throw new Refusal("element_not_visible", {
    message: "Cannot bring the row into view: it is hidden, or its list does not scroll",
    next: "Read the window, and name a cell that it shows",
  });
}

export async function clickRow(subject: Subject, row: UiaElement): Promise<void> {
  await postSteps(subject.host, LEFT_CLICK, await revealRow(subject, row), subject.deadline);
}
