import * as z from "zod";
import { pixelChange } from "../../../platform/capture/pixel_change.ts";
import { captureWindow } from "../../../platform/capture/window_capture.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import type { Rect } from "../../../platform/model/geometry/geometry.ts";
import { resize } from "../../../platform/model/geometry/pixels.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { RECT, SESSION } from "../../targets/fields.ts";
import { lastPicture, type Picture, storePicture } from "../pictures/picture.ts";

function isResizedSince(window: Window, picture: Picture): boolean {
  if (window.minimized) return false;
  const now = window.bounds;
  const before = picture.mapping.window;
  return now.width !== before.width || now.height !== before.height;
}

function changeInWords(change: { pixels: number; region: Rect } | undefined): string {
  if (!change) return "Nothing changed.";
  const { x, y, width, height } = change.region;
  return `${change.pixels} pixels changed, within ${width}x${height} at ${x},${y}.`;
}

export const tool = defineTool({
  name: "verify_change",
  summary: "Say whether, and where, a window's pixels have changed since its last picture or the last such check.",
  details: "A blinking caret does not count.",
  example: { window: "Notepad", wait_ms: 1000 },
  risk: "read",
  touches: "windows",
  input: z.object({
    ...WINDOW,
    wait_ms: z.int().min(0).max(60_000).default(300).describe("How long to wait for a change"),
    ...SESSION,
  }),
  output: z.object({
    changed: z.boolean(),
    region: RECT.optional().describe("In the picture's pixels"),
    changed_pixels: z.int().optional(),
    resized: z.boolean().optional(),
    screenshot_warning: z.string().optional(),
  }),
  step: { judge: ({ changed }) => ({ status: changed ? "done" : "failed" }) },
  async run(call, args) {
    const window = namedWindow(call, args);
    const last = await lastPicture(call.session, window.id);
    if (!last) {
      throw new Refusal("screenshot_required", {
        message: `There is no picture of ${window.label} to compare with`,
        next: "Call get_window_state before the action",
      });
    }
    if (isResizedSince(window, last)) {
      // The old picture would make every later check say the same.
      await call.session.keepPicture(window.id, new Uint8Array());
      return {
        text: "The window has been resized. The next check needs a new picture.",
        data: { changed: true, resized: true },
      };
    }
    call.deadline.extend(args.wait_ms);
    let warning: string | undefined;
    const change = await call.deadline.within(args.wait_ms).poll(async () => {
      const capture = await captureWindow(window, call);
      warning = capture.warning;
      const pixels = resize(capture.pixels, last.pixels);
      const found = pixelChange(last.pixels, pixels);
      if (found) await storePicture(call.session, window.id, { ...last, pixels });
      return found;
    });
    const lines = [changeInWords(change)];
    if (warning) lines.push(`warning: ${warning}`);
    return {
      text: lines.join("\n"),
      data: {
        changed: change !== undefined,
        region: change?.region,
        changed_pixels: change?.pixels,
        screenshot_warning: warning,
      },
    };
  },
});
