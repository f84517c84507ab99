// The self-test's checks of Windows.Graphics.Capture and Windows.Media.Ocr. Each is called alone, with no fallback.
import { captureByCompositor } from "../../platform/capture/graphics_capture/route.ts";
import { hasGraphicsCapture } from "../../platform/capture/graphics_capture/support.ts";
import { captureWindow } from "../../platform/capture/window_capture.ts";
import { TEST_GREEN } from "../../platform/diagnostics/test_windows.ts";
import { centre, contains, type Rect, relativeTo } from "../../platform/model/geometry/geometry.ts";
import type { Pixels } from "../../platform/model/geometry/pixels.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { ALL_PERMISSIONS } from "../../platform/permissions/permissions.ts";
import { windowsOcr, windowsOcrLanguages } from "../../platform/recognition/windows_engine.ts";
import { clientRectOf, rectOf, titleOf } from "../../platform/windows/handles.ts";
import type { Window } from "../../platform/windows/window.ts";
import { type Check, expect, notAvailable } from "./checks.ts";

const WAIT_MS = 20_000;
/** The edge of a window that Windows stretches is blurred. */
const EDGE_TOLERANCE_PIXELS = 3;

/** Whether the green of the client area begins where `client` says, in a column right of the controls. */
function isGreenFrom({ width, data }: Pixels, client: Rect): boolean {
  const x = client.x + Math.floor(client.width * 0.9);
  const isGreen = (y: number) => (data[y * width + x]! & 0xffffff) === TEST_GREEN;
  return isGreen(client.y + EDGE_TOLERANCE_PIXELS) && !isGreen(client.y - EDGE_TOLERANCE_PIXELS);
}

async function checkGraphicsCapture(window: Window): Promise<void> {
  if (!await hasGraphicsCapture()) notAvailable("this system does not support it");
  const area = window.bounds;
  const pixels = await captureByCompositor(window, area, new Deadline(WAIT_MS));
  expect(pixels, "the frame does not have the window's size");
  expect(isGreenFrom(pixels, relativeTo(clientRectOf(window.id), area)), "the window is not in its place in the frame");
}

async function checkWindowsOcr(form: Window): Promise<string> {
  const deadline = new Deadline(WAIT_MS);
  const languages = await windowsOcrLanguages(deadline);
  if (languages.length === 0) notAvailable("this system lacks it, or has no language for it");
  const { pixels, area } = await captureWindow(form, { deadline, permissions: ALL_PERMISSIONS });
  const lines = await windowsOcr.read(pixels, deadline);
  const caption = lines.find(({ text }) => text === "Press");
  expect(caption, `the button's caption is not among the ${lines.length} that were read`);
  const button = rectOf(form.descendants.find((handle) => titleOf(handle) === "Press")!);
  expect(contains(relativeTo(button, area), centre(caption.bounds)), "the caption was not found on its button");
  return languages.join(", ");
}

export function winRtChecks(form: Window, dpiUnaware: Window): Record<string, Check> {
  return {
    "graphics capture": () => checkGraphicsCapture(form),
    "graphics capture, DPI-unaware": () => checkGraphicsCapture(dpiUnaware),
    "Windows OCR": () => checkWindowsOcr(form),
  };
}
