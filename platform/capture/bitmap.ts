import { BI_RGB, DIB_RGB_COLORS, SRCCOPY } from "../../ffi/constants/graphics.ts";
import { gdi32 } from "../../ffi/dlls/graphics.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { checked } from "../../ffi/errors.ts";
import { bytesAt, OutPointer } from "../../ffi/memory.ts";
import { own, Resource } from "../../ffi/resource.ts";
import { BITMAPINFOHEADER } from "../../ffi/structs/windows.ts";
import type { Point, Rect, Size } from "../model/geometry/geometry.ts";
import { crop, type Pixels } from "../model/geometry/pixels.ts";

/** A memory DC with a bitmap in it. As a resource it is the DC, and a call that has borrowed it keeps both alive. */
export class Bitmap extends Resource {
  private constructor(dc: number, free: () => void, readonly size: Size, private readonly bits: number) {
    super(dc, free);
  }

  static create({ width, height }: Size): Bitmap {
    using parts = new DisposableStack();
    // A negative height gives rows from the top down.
    const header = BITMAPINFOHEADER.create({
      biSize: BITMAPINFOHEADER.byteLength,
      biWidth: width,
      biHeight: -height,
      biPlanes: 1,
      biBitCount: 32,
      biCompression: BI_RGB,
    });
    const bits = new OutPointer();
    const section = gdi32.CreateDIBSection(null, header, DIB_RGB_COLORS, bits, null, 0);
    const bitmap = checked("CreateDIBSection", own(section, gdi32.DeleteObject));
    parts.use(bitmap);
    const dc = checked("CreateCompatibleDC", own(gdi32.CreateCompatibleDC(null), gdi32.DeleteDC));
    parts.use(dc);
    gdi32.SelectObject(dc, bitmap);
    const kept = parts.move();
    return new Bitmap(dc.address, () => kept.dispose(), { width, height }, bits.value);
  }

  /** Fills the bitmap from a window's DC, or from the screen's for window 0. A DC must be released on its own thread. */
  copyFrom(window: number, from: Point): boolean {
    const dc = window ? user32.GetWindowDC(window) : user32.GetDC(0);
    using source = own(dc, (handle) => user32.ReleaseDC(window, handle));
    if (!source) return false;
    return gdi32.BitBlt(this, 0, 0, this.size.width, this.size.height, source, from.x, from.y, SRCCOPY);
  }

  write({ data }: Pixels): void {
    new Uint32Array(bytesAt(this.bits, data.byteLength).buffer).set(data);
  }

  /** A copy of the pixels, which outlives the bitmap. It is written to `into`, if that is given. */
  read(part: Rect = { x: 0, y: 0, ...this.size }, into?: Pixels["data"]): Pixels {
    gdi32.GdiFlush();
    const { width, height } = this.size;
    const data = new Uint32Array(bytesAt(this.bits, width * height * 4).buffer);
    return crop({ width, height, data }, part, into);
  }
}
