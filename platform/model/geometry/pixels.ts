import type { Rect, Size } from "./geometry.ts";

/** Top-down rows of 32-bit pixels as GDI gives them: 0x??RRGGBB, where the top byte means nothing. */
export interface Pixels extends Size {
  data: Uint32Array<ArrayBuffer>;
}

const SAMPLES = 4096;
const BLANK_SHARE = 0.995;

/** The colour that fills nearly all of the picture, if one does. */
export function soleColour({ data }: Pixels): number | undefined {
  // An odd stride keeps the samples from lining up in a few columns.
  const stride = Math.floor(data.length / SAMPLES) | 1;
  const colour = data[data.length >> 1]! & 0xffffff;
  let matching = 0;
  let sampled = 0;
  for (let i = 0; i < data.length; i += stride) {
    sampled++;
    if ((data[i]! & 0xffffff) === colour) matching++;
  }
  return matching >= sampled * BLANK_SHARE ? colour : undefined;
}

/** A copy of a rectangle, which must lie inside the picture. It is written to `data`, if that is given. */
export function crop(
  source: Pixels,
  { x, y, width, height }: Rect,
  data: Pixels["data"] = new Uint32Array(width * height),
): Pixels {
  for (let row = 0; row < height; row++) {
    const start = (y + row) * source.width + x;
    data.set(source.data.subarray(start, start + width), row * width);
  }
  return { width, height, data };
}

/** Resamples each row to `width` by area, and transposes. Twice over, that resizes both ways. */
function resampleRows(source: Pixels, width: number): Pixels {
  const { width: sourceWidth, height, data } = source;
  const out = new Uint32Array(width * height);
  const span = sourceWidth / width;
  for (let row = 0; row < height; row++) {
    const rowStart = row * sourceWidth;
    for (let column = 0; column < width; column++) {
      const start = column * span;
      const end = Math.min(sourceWidth, start + span);
      // The sums are truncated when they are packed, so starting at a half rounds them.
      let red = 0.5;
      let green = 0.5;
      let blue = 0.5;
      for (let at = start | 0; at < end; at++) {
        const weight = (Math.min(end, at + 1) - Math.max(start, at)) / span;
        const pixel = data[rowStart + at]!;
        red += (pixel >> 16 & 0xff) * weight;
        green += (pixel >> 8 & 0xff) * weight;
        blue += (pixel & 0xff) * weight;
      }
      out[column * height + row] = red << 16 | green << 8 | blue;
    }
  }
  return { width: height, height: width, data: out };
}

/** Resizes with a box filter: every source pixel counts, so thin lines and small text survive shrinking. */
export function resize(source: Pixels, { width, height }: Size): Pixels {
  if (width === source.width && height === source.height) return source;
  const transposed = resampleRows(source, width);
  return resampleRows(transposed, height);
}
