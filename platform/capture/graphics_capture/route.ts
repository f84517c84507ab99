import { unpackPixels } from "../../helper/packed_pixels.ts";
import { WinRtHelper } from "../../helper/winrt_helper.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import type { Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { drawingScale } from "../../windows/displays.ts";
import { rectOf } from "../../windows/handles.ts";
import type { Window } from "../../windows/window.ts";
import { fitFrame } from "./fit_frame.ts";
import { hasGraphicsCapture } from "./support.ts";

const DOING = "taking the picture";
const TIMEOUT_MS = 5000;
/** A failure in less time than this may only mean that the caller was in a hurry. */
const FAIR_TRY_MS = 1500;
const RETRY_AFTER_MS = 30_000;

const helper = new WinRtHelper();
/** The windows on which the route has just failed. A wait takes many pictures, and must not pay for it each time. */
const failedWindows = new Set<number>();

function noteFailure(handle: number): void {
  failedWindows.add(handle);
  Deno.unrefTimer(setTimeout(() => failedWindows.delete(handle), RETRY_AFTER_MS));
}

/** A picture of the window's visible frame, by Windows.Graphics.Capture. Refuses if the helper process fails. */
export async function captureByCompositor(window: Window, area: Rect, deadline: Deadline): Promise<Pixels | undefined> {
  const outer = rectOf(window.id);
  const frame = await helper.ask("captureFrame", [window.id, outer], { deadline, doing: DOING });
  if (!frame) throw new Refusal("capture_failed", { message: "Windows sent no frame", next: "Work from the tree" });
  return fitFrame(unpackPixels(frame), { area, outer, drawingScale: drawingScale(window.id) });
}

/** The same, or undefined on any failure. Half of the time is left for the other routes. */
export async function tryGraphicsCapture(window: Window, area: Rect, deadline: Deadline): Promise<Pixels | undefined> {
  if (failedWindows.has(window.id) || window.protectedFromCapture) return undefined;
  const allowedMs = Math.min(TIMEOUT_MS, deadline.remaining / 2);
  const routeDeadline = deadline.within(allowedMs);
  try {
    if (!await routeDeadline.race(DOING, hasGraphicsCapture())) return undefined;
    return await captureByCompositor(window, area, routeDeadline);
  } catch (error) {
    if (deadline.signal?.aborted) throw error;
    if (allowedMs >= FAIR_TRY_MS) noteFailure(window.id);
    return undefined;
  }
}
