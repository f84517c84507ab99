// Aims a click in the pixels of the picture that `capture_id` names.
import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { contains, type Size } from "../../../platform/model/geometry/geometry.ts";
import { requireRestored } from "../../../platform/capture/window_capture.ts";
import { captureRefusal } from "../../../platform/store/captures.ts";
import type { CaptureRecord } from "../../../platform/store/records.ts";
import { displayById } from "../../../platform/windows/displays.ts";
import { type ActionArguments, withTarget } from "../../acting/window_action.ts";
import { marked } from "../../runtime/marks.ts";
import type { Call } from "../../runtime/tool.ts";
import { namesWindow } from "../../runtime/window_arguments.ts";
import { namedWindow, namesElement } from "../../targets/addressing.ts";
import { givenPoint } from "../../targets/points.ts";

export const CAPTURE_ID = {
  capture_id: marked(
    z.string().optional().describe("x and y are pixels of the picture with this id, which is then used up"),
    "transient",
  ),
};

/** Refuses a capture_id beside any other way to aim. */
export function checkCaptureAim(args: ActionArguments & { capture_id?: string }): void {
  if (args.capture_id === undefined) return;
  if (givenPoint(args)?.space === "screenshot" && !namesElement(args)) return;
  throw new Refusal("capture_action_refused", {
    message: "capture_id goes with x and y in its picture's pixels, and with no other way to aim",
    next: "Give only x and y with it, or leave it out",
  });
}

function requireSameSize({ mapping }: CaptureRecord, now: Size): void {
  const { width, height } = mapping.window;
  if (width === now.width && height === now.height) return;
  const change = `its target was ${width}x${height}, and is now ${now.width}x${now.height}`;
  throw captureRefusal("capture_frame_mismatch", change);
}

/** A click on the desktop is real input, so the caller must ask for that itself. */
function onDisplay(args: ActionArguments, capture: CaptureRecord, displayId: string): ActionArguments {
  const { desktop } = withTarget(args);
  if (!desktop) throw captureRefusal("capture_target_mismatch", "it shows the desktop, and the call does not");
  const display = displayById(desktop.displayId ?? displayId);
  if (display.id !== displayId) throw captureRefusal("capture_target_mismatch", "it shows another display");
  requireSameSize(capture, display.bounds);
  return { ...args, scope: undefined, target: { kind: "desktop", display_id: displayId } };
}

function onWindow(call: Call, args: ActionArguments, capture: CaptureRecord): ActionArguments {
  const { id, pid, started } = capture.window!;
  const named = withTarget(args);
  if (named.desktop) throw captureRefusal("capture_target_mismatch", "it shows a window, not the desktop");
  const window = namedWindow(call, namesWindow(named) ? named : { window_id: id });
  const isSame = window.id === id && window.pid === pid && window.process.started === started;
  if (!isSame) throw captureRefusal("capture_target_mismatch", "it shows another window");
  requireRestored(window);
  requireSameSize(capture, window.bounds);
  return { ...named, target: undefined, window_id: id };
}

/** The arguments, aimed at the capture's target and by its pixels. The id is used up, unless nothing is sent. */
export async function aimByCapture<Args extends ActionArguments>(call: Call, args: Args, id: string): Promise<Args> {
  const { session } = call;
  const capture = await session.useCapture(id);
  call.ifNothingSent.push(() => session.restoreCapture(id));
  const aimed = capture.display ? onDisplay(args, capture, capture.display) : onWindow(call, args, capture);
  const { width, height } = capture.mapping.image;
  const point = givenPoint(args)!;
  if (!contains({ x: 0, y: 0, width, height }, point)) {
    throw new Refusal("capture_coordinate_invalid", {
      message: `The point ${point.x},${point.y} is outside the capture, which is ${width}x${height}`,
      next: "Give x and y in the picture's pixels",
    });
  }
  return { ...args, ...aimed, picture: capture.mapping };
}
