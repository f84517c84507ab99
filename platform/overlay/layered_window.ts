// A window that only shows a picture: it stays on top, lets the mouse through, and is never activated.
import { AC_SRC_ALPHA } from "../../ffi/constants/graphics.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { checked } from "../../ffi/errors.ts";
import { BLENDFUNCTION, POINT } from "../../ffi/structs/windows.ts";
import { Bitmap } from "../capture/bitmap.ts";
import { type Layer, paint } from "./paint.ts";
import * as w from "../../ffi/constants/windows.ts";

/** Layered and transparent together are what lets the mouse through. */
const STYLE = w.WS_EX_LAYERED | w.WS_EX_TRANSPARENT | w.WS_EX_NOACTIVATE | w.WS_EX_TOOLWINDOW | w.WS_EX_TOPMOST;

/** It is hidden until `showLayers`. The caller destroys it. */
export function createLayeredWindow(className: string, title: string): number {
  const handle = user32.CreateWindowExW(STYLE, className, title, w.WS_POPUP, 0, 0, 1, 1, 0, null, null, null);
  return checked("CreateWindowExW", handle);
}

/** Moves the window to where the layers lie, and shows them. False if Windows refuses, as on a locked desktop. */
export function showLayers(handle: number, layers: readonly Layer[], opacity = 1): boolean {
  const { pixels, area } = paint(layers);
  using bitmap = Bitmap.create(area);
  bitmap.write(pixels);
  const blend = BLENDFUNCTION.create({ SourceConstantAlpha: Math.round(255 * opacity), AlphaFormat: AC_SRC_ALPHA });
  const position = POINT.create({ x: area.x, y: area.y });
  const size = POINT.create({ x: area.width, y: area.height });
  const origin = POINT.create();
  if (!user32.UpdateLayeredWindow(handle, null, position, size, bitmap, origin, 0, blend, w.ULW_ALPHA)) return false;
  if (!user32.IsWindowVisible(handle)) user32.ShowWindow(handle, w.SW_SHOWNOACTIVATE);
  return true;
}
