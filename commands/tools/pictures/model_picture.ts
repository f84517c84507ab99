// Fits a picture to what model APIs and their hosts pass on unchanged.
import { encodeImage, type ImageFormat } from "../../../platform/capture/encode.ts";
import { type Pixels, resize } from "../../../platform/model/geometry/pixels.ts";

/** Past either, Anthropic's API may shrink a picture itself, and the model's coordinates are then not ours. */
const MAX_SIDE = 1568;
const MAX_AREA = 1_150_000;
/** As base64 this is 800 kB. Claude Desktop refuses a result of 1 MB. */
const MAX_BYTES = 600_000;
const SHRINK_STEP = 0.8;

/** Tries the wanted format, then JPEG, then smaller sizes. Gives the first pixels and format that fit. */
export async function fitForModel(
  original: Pixels,
  wanted: ImageFormat,
): Promise<{ pixels: Pixels; format: ImageFormat }> {
  const { width, height } = original;
  const resized = (scale: number) =>
    resize(original, {
      width: Math.max(1, Math.floor(width * scale)),
      height: Math.max(1, Math.floor(height * scale)),
    });
  let scale = Math.min(1, MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_AREA / (width * height)));
  let pixels = resized(scale);
  let format = wanted;
  while ((await encodeImage(pixels, format)).bytes.length > MAX_BYTES) {
    if (format === "png") {
      format = "jpeg";
    } else {
      scale *= SHRINK_STEP;
      pixels = resized(scale);
    }
  }
  return { pixels, format };
}
