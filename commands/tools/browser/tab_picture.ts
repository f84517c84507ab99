// A tab's picture, in the pixels that the browser tools take as x and y.
import type { TabLease } from "../../../platform/browser/tab_lease.ts";
import { encodeImage } from "../../../platform/capture/encode.ts";
import { decodeImage } from "../../../platform/capture/gdi_plus.ts";
import { pngSize } from "../../../platform/capture/png.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import type { Size } from "../../../platform/model/geometry/geometry.ts";
import { resize } from "../../../platform/model/geometry/pixels.ts";
import { capturePage } from "../../../platform/surface/page_surface.ts";
import type { Call, Image } from "../../runtime/tool.ts";
import { fitForModel } from "../pictures/model_picture.ts";

const MAX_PICTURE_BYTES = 16 * 1024 * 1024;

/** The viewport in CSS pixels; the browser draws it in the device's. If it is shrunk for a model, the tab notes that. */
export async function tabPicture(call: Call, lease: TabLease, viewport: Size): Promise<Size & { image: Image }> {
  const bytes = await capturePage(lease);
  if (bytes.length > MAX_PICTURE_BYTES) {
    throw new Refusal("capture_failed", {
      message: "The tab's picture is over 16 MB",
      next: "Make the window smaller",
    });
  }
  const drawn = pngSize(bytes);
  if (drawn.width === viewport.width && !call.style.forModel) {
    return { ...drawn, image: { bytes, mimeType: "image/png" } };
  }
  const whole = { pixels: resize(decodeImage(bytes), viewport), format: "png" } as const;
  const { pixels, format } = call.style.forModel ? await fitForModel(whole.pixels, whole.format) : whole;
  const { width, height } = pixels;
  lease.tab.pictureScale = width < viewport.width ? viewport.width / width : undefined;
  return { width, height, image: await encodeImage(pixels, format) };
}
