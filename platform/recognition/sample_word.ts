// A picture of one word, which needs neither a font nor a desktop.
import type { Pixels } from "../model/geometry/pixels.ts";

export const SAMPLE_WORD = "READ";

const DOTS = [
  "####  #####  ###  #### ",
  "#   # #     #   # #   #",
  "#   # #     #   # #   #",
  "####  ####  ##### #   #",
  "# #   #     #   # #   #",
  "#  #  #     #   # #   #",
  "#   # ##### #   # #### ",
];
const DOT_SIZE = 2;
const MARGIN = 24;

export function samplePicture(): Pixels {
  const width = DOTS[0]!.length * DOT_SIZE + 2 * MARGIN;
  const height = DOTS.length * DOT_SIZE + 2 * MARGIN;
  const dotOf = (pixel: number) => Math.floor((pixel - MARGIN) / DOT_SIZE);
  const data = Uint32Array.from({ length: width * height }, (_, at) => {
    const dot = DOTS[dotOf(Math.floor(at / width))]?.[dotOf(at % width)];
    return dot === "#" ? 0x000000 : 0xffffff;
  });
  return { width, height, data };
}
