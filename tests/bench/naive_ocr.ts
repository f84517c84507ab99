// PP-OCR's networks, run with the sizes that RapidOCR has by default, and with nothing left out or remembered.
import { isEmpty } from "../../platform/model/geometry/geometry.ts";
import { crop, type Pixels, resize } from "../../platform/model/geometry/pixels.ts";
import { keptInside } from "../../platform/recognition/ppocr/areas.ts";
import { boxesOf } from "../../platform/recognition/ppocr/detect.ts";
import { DETECTOR_STEP, type Networks } from "../../platform/recognition/ppocr/networks.ts";
import { toStrip } from "../../platform/recognition/ppocr/strip.ts";

const SHORT_SIDE = 736;
const LEAST_STRIP_WIDTH = 320;

function widened(strip: Pixels): Pixels {
  const width = Math.max(LEAST_STRIP_WIDTH, strip.width);
  const data = new Uint32Array(width * strip.height).fill(0x808080);
  for (let y = 0; y < strip.height; y++) {
    data.set(strip.data.subarray(y * strip.width, (y + 1) * strip.width), y * width);
  }
  return { width, height: strip.height, data };
}

/** Detects in the whole picture, enlarged to 736 pixels, and reads each box in a strip of at least 320. */
export async function readNaively(networks: Networks, pixels: Pixels): Promise<{ text: string }[]> {
  const scale = SHORT_SIDE / Math.min(pixels.width, pixels.height);
  const side = (length: number) => Math.round(length * scale / DETECTOR_STEP) * DETECTOR_STEP;
  const enlarged = resize(pixels, { width: side(pixels.width), height: side(pixels.height) });
  const boxes = boxesOf(await networks.detect(enlarged), enlarged.width).map((box) => keptInside(enlarged, box));
  const lines = [];
  for (const box of boxes.filter((one) => !isEmpty(one))) {
    const glyphs = await networks.recognize(widened(toStrip(crop(enlarged, box))));
    lines.push({ text: glyphs.map(({ text }) => text).join("") });
  }
  return lines;
}
