// Finds the pixels that a `capture_id` names.
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import { captureRefusal } from "../../../platform/store/captures.ts";
import type { CaptureRecord } from "../../../platform/store/records.ts";
import type { Session } from "../../../platform/store/session.ts";
import type { Call } from "../../runtime/tool.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { DESKTOP } from "../../targets/points.ts";
import { requireScope } from "../../targets/scope.ts";
import { lastPicture, type Picture } from "./picture.ts";
import type { CaptureSource } from "./visual_regions.ts";

async function capturesOf(session: Session): Promise<CaptureRecord[]> {
  const record = await session.peek();
  return record?.captures ?? [];
}

/** The capture with this id, or else the session's last. */
export async function namedCapture(session: Session, id: string | undefined): Promise<CaptureRecord> {
  const wanted = id ?? (await capturesOf(session)).at(-1)?.id;
  if (wanted !== undefined) return await session.capture(wanted);
  throw new Refusal("capture_not_found", {
    message: "This session has taken no picture",
    next: "Call get_window_state or get_desktop_state first",
  });
}

/** What the capture shows. A process with more rights may have taken it, so this call's own are checked. */
export function grantedSource(call: Call, { window, display }: CaptureRecord): CaptureSource {
  if (window) {
    const { pid, process } = namedWindow(call, { window_id: window.id });
    const isSame = pid === window.pid && process.started === window.started;
    if (!isSame) throw captureRefusal("capture_stale", "its window has closed");
    return { kind: "window", pid, window_id: window.id };
  }
  requireScope(call.session, "desktop");
  requireGranted(call.permissions.display, "see the whole screen");
  if (display === "primary") return { kind: "primary_desktop", display_id: display };
  throw new Refusal("unsupported_target", {
    message: `Cannot parse a picture of the display "${display}": only the primary one is supported`,
    next: "Take a picture of the window, or of the primary display",
  });
}

/** The capture's own picture. A session keeps one for each window, so that of an earlier capture is gone. */
export async function capturedPicture(session: Session, capture: CaptureRecord): Promise<Picture> {
  const latest = (await capturesOf(session)).findLast(({ window }) => window?.id === capture.window?.id);
  if (latest?.id !== capture.id) throw captureRefusal("capture_stale", "a later picture has replaced it");
  const picture = await lastPicture(session, capture.window?.id ?? DESKTOP, capture.checksum);
  // Without a stamp, the pixels could be those of another picture.
  if (picture && capture.checksum !== undefined) return picture;
  throw captureRefusal("capture_stale", "its pixels are no longer kept");
}
