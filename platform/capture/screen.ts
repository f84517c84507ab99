import { checked } from "../../ffi/errors.ts";
import type { Rect } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import { ExpiringCache } from "../model/time/expiring_cache.ts";
import { type Permissions, requireGranted } from "../permissions/permissions.ts";
import { Bitmap } from "./bitmap.ts";
import { withoutCursors } from "./hide_for_capture.ts";

/**
 * A bitmap for each area of the screen. A copy is synchronous, so all copies of one area can share it. The size alone
 * would not do as the key: what lies off the screen is not copied, and would show the last picture.
 */
const bitmapsByArea = new ExpiringCache<string, Bitmap>(2000, (bitmap) => bitmap[Symbol.dispose]());

/** The memory of borrowed pictures that were given back, by length. Touching new memory costs several times the copy. */
const spareMemory = new ExpiringCache<number, Pixels["data"][]>(2000);

/** A picture of part of the screen, without agent cursors. It is written to `into`, if that is given. */
export async function captureScreen(permissions: Permissions, area: Rect, into?: Pixels["data"]): Promise<Pixels> {
  requireGranted(permissions.display, "see the whole screen");
  return await withoutCursors(area, () => copyScreen(area, into));
}

/** As `captureScreen`, for a caller that keeps none of the pixels. Once it is disposed of, the next picture overwrites them. */
export async function borrowScreen(permissions: Permissions, area: Rect): Promise<Pixels & Disposable> {
  const spares = spareMemory.get(area.width * area.height, () => []);
  const pixels = await captureScreen(permissions, area, spares.pop());
  return { ...pixels, [Symbol.dispose]: () => spares.push(pixels.data) };
}

/** The screen exactly as the person sees it. */
export function copyScreen(area: Rect, into?: Pixels["data"]): Pixels {
  const key = `${area.x},${area.y},${area.width},${area.height}`;
  const bitmap = bitmapsByArea.get(key, () => Bitmap.create(area));
  checked("BitBlt", bitmap.copyFrom(0, area));
  return bitmap.read(undefined, into);
}
