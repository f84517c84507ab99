import { PW_RENDERFULLCONTENT } from "../../ffi/constants/graphics.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { Refusal, refusedAs } from "../model/errors/refusal.ts";
import { centre, intersection, isEmpty, overlaps, type Rect, relativeTo, scaled } from "../model/geometry/geometry.ts";
import { crop, type Pixels, resize, soleColour } from "../model/geometry/pixels.ts";
import { type CallContext, requireWindowGranted } from "../permissions/permissions.ts";
import { drawingScale } from "../windows/displays.ts";
import { foreignCall } from "../windows/foreign_calls.ts";
import { clientRectOf, rectOf } from "../windows/handles.ts";
import { allWindows } from "../windows/listing.ts";
import { answers } from "../windows/responsiveness.ts";
import type { Window } from "../windows/window.ts";
import { Bitmap } from "./bitmap.ts";
import { tryGraphicsCapture } from "./graphics_capture/route.ts";
import { captureScreen } from "./screen.ts";

const PRINT_TIMEOUT_MS = 1500;
const BLACK = 0;

export interface Capture {
  /** One pixel for each physical pixel of `area`. */
  pixels: Pixels;
  /** The window's visible frame, on the screen. */
  area: Rect;
  route: "print_window" | "graphics_capture" | "window_dc" | "screen_copy";
  warning?: string;
}

/** One way to take a window's picture. It gives undefined where it cannot be used. */
interface CaptureRoute {
  name: Capture["route"];
  capture(window: Window, area: Rect, context: CallContext): Promise<Pixels | undefined>;
}

/**
 * Takes the visible frame from a drawing of the whole window. A window that the system stretches may come back at
 * its own smaller size, in which case the rest of the surface stays black.
 */
async function drawAndCrop(
  window: Window,
  area: Rect,
  draw: (bitmap: Bitmap) => boolean | Promise<boolean>,
): Promise<Pixels | undefined> {
  const outer = rectOf(window.id);
  using bitmap = Bitmap.create(outer);
  if (!await draw(bitmap)) return undefined;
  const whole = relativeTo(outer, outer);
  const frame = intersection(relativeTo(area, outer), whole);
  const scale = drawingScale(window.id);
  const smallFrame = intersection(scaled(frame, scale), whole);
  const rightOfSmallFrame = intersection({ ...frame, x: smallFrame.x + smallFrame.width + 1 }, frame);
  const mayBeSmall = scale < 1 && !isEmpty(rightOfSmallFrame) && !isEmpty(smallFrame);
  const isSmall = mayBeSmall && soleColour(bitmap.read(rightOfSmallFrame)) === BLACK;
  const pixels = bitmap.read(isSmall ? smallFrame : frame);
  return resize(pixels, area);
}

/** Asks the app to draw the window. Half of the time is left for the other routes, in case it hangs. */
async function printWindow(window: Window, area: Rect, { deadline }: CallContext): Promise<Pixels | undefined> {
  const isResponding = await answers(window, deadline.within(deadline.remaining / 2));
  if (!isResponding) return undefined;
  const print = (bitmap: Bitmap) => user32.PrintWindow(window.id, bitmap, PW_RENDERFULLCONTENT);
  const printDeadline = deadline.within(Math.min(PRINT_TIMEOUT_MS, deadline.remaining / 2));
  try {
    return await foreignCall(
      { window, kind: "capture", deadline: printDeadline },
      "taking the picture",
      () => drawAndCrop(window, area, print),
    );
  } catch (error) {
    if (refusedAs(error, "timeout", "app_not_responding")) return undefined;
    throw error;
  }
}

function copyWindowDc(window: Window, area: Rect): Promise<Pixels | undefined> {
  return drawAndCrop(window, area, (bitmap) => bitmap.copyFrom(window.id, { x: 0, y: 0 }));
}

async function copyFromScreen(_window: Window, area: Rect, { permissions }: CallContext): Promise<Pixels | undefined> {
  if (!permissions.display) return undefined;
  return await captureScreen(permissions, area);
}

/** The routes in the order in which they are tried. All but the last see a covered window. A DC misses what a GPU draws. */
const ROUTES: readonly CaptureRoute[] = [
  { name: "print_window", capture: printWindow },
  { name: "graphics_capture", capture: (window, area, { deadline }) => tryGraphicsCapture(window, area, deadline) },
  { name: "window_dc", capture: copyWindowDc },
  { name: "screen_copy", capture: copyFromScreen },
];

/** The windows in front of this one that overlap it. */
export function coveringWindows(window: Window, area: Rect = window.bounds): Window[] {
  const frontToBack = allWindows();
  const position = frontToBack.findIndex((other) => other.id === window.id);
  if (position < 0) return [];
  const inFront = frontToBack.slice(0, position);
  return inFront.filter((other) => !other.minimized && overlaps(other.bounds, area));
}

/** Why the picture may not show the window as it is, if there is a reason. */
function findWarning(window: Window, capture: Capture, isOneColour: boolean): string | undefined {
  if (window.protectedFromCapture) return "protected: the app keeps this window out of pictures";
  if (capture.route === "screen_copy" && coveringWindows(window, capture.area).length > 0) {
    return "covered: this is a copy of the screen, and shows the windows in front of this one";
  }
  if (isOneColour) return "blank: the picture is all one colour, so the app may not be drawing";
  return undefined;
}

/** Whether the picture has a title bar and borders around nothing but black, as when a GPU draws the rest. */
function isOnlyFrame(window: Window, { pixels, area }: Capture): boolean {
  const client = relativeTo(intersection(clientRectOf(window.id), area), area);
  if (isEmpty(client)) return false;
  const { x, y } = centre(client);
  const isBlack = (pixel: number) => (pixel & 0xffffff) === BLACK;
  return isBlack(pixels.data[y * pixels.width + x]!) && crop(pixels, client).data.every(isBlack);
}

/** The compositor's picture of a window that printed only its frame. Failing that, the window may really be black. */
async function fillFrame(window: Window, printed: Capture, { deadline }: CallContext): Promise<Capture> {
  const pixels = await tryGraphicsCapture(window, printed.area, deadline);
  if (!pixels || soleColour(pixels) === BLACK) return printed;
  return { pixels, area: printed.area, route: "graphics_capture" };
}

/** Refuses a minimised window. */
export function requireRestored(window: Window): void {
  if (!window.minimized) return;
  throw new Refusal("window_minimized", {
    message: `${window.label} is minimised, so it has no pixels`,
    next: "Work by element, or restore the window first",
    details: { pid: window.pid, window_id: window.id },
  });
}

/** A picture of a window, also of a covered one. A route that gives black steps down to the next. */
export async function captureWindow(window: Window, context: CallContext): Promise<Capture> {
  requireWindowGranted(context.permissions, window);
  requireRestored(window);
  const area = window.bounds;
  let firstBlack: Capture | undefined;
  for (const route of ROUTES) {
    if (!window.shown || isEmpty(area)) break;
    const pixels = await route.capture(window, area, context);
    if (!pixels) continue;
    const colour = soleColour(pixels);
    const capture: Capture = { pixels, area, route: route.name };
    capture.warning = findWarning(window, capture, colour !== undefined);
    if (colour === BLACK) {
      firstBlack ??= capture;
      continue;
    }
    const lacksContent = route.name === "print_window" && isOnlyFrame(window, capture);
    return lacksContent ? await fillFrame(window, capture, context) : capture;
  }
  if (firstBlack) return firstBlack;
  throw new Refusal("capture_failed", {
    message: `Cannot take a picture of ${window.label}: it is not on the screen`,
    next: "Work from the tree",
  });
}
