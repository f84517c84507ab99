// Makes a picture of a window into one that Windows' engine, which was made for scanned pages, reads well.
import { clamp, type Rect, type Size } from "../../model/geometry/geometry.ts";
import { type Pixels, resize } from "../../model/geometry/pixels.ts";

/** Screen text is some 9 pixels high, and the engine misses much of what is that small. */
const ENLARGEMENT = 2;
/** Nothing is enlarged past this many pixels, which are 64 MB. */
const MOST_PIXELS = 16_000_000;
/** The engine misses text that touches the edge, and finds nothing in a very small picture. */
const MARGIN = 32;
const OPAQUE = 0xff000000;

export interface PreparedPicture {
  pixels: Pixels;
  /** Where the original lies in it. */
  content: Rect;
}

/** The colour that lies `weight` 256ths of the way from one to the other. Red and blue are mixed in one step. */
function mix(from: number, to: number, weight: number): number {
  const redAndBlue = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >>> 8;
  const green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >>> 8;
  return redAndBlue & 0xff00ff | green & 0xff00;
}

/** For each position along an enlarged side, the two source positions around it and its place between them. */
function neighbours(sourceLength: number, length: number): { before: number; after: number; weight: number }[] {
  return Array.from({ length }, (_, position) => {
    const exact = clamp((position + 0.5) * sourceLength / length - 0.5, 0, sourceLength - 1);
    const before = Math.floor(exact);
    return { before, after: Math.ceil(exact), weight: Math.round((exact - before) * 256) };
  });
}

/** Bilinear, since `resize` would turn every curve into steps. */
function enlarge(source: Pixels, { width, height }: Size): Pixels {
  const data = new Uint32Array(width * height);
  const columns = neighbours(source.width, width);
  let next = 0;
  for (const row of neighbours(source.height, height)) {
    const above = source.data.subarray(row.before * source.width);
    const below = source.data.subarray(row.after * source.width);
    for (const { before, after, weight } of columns) {
      const upper = mix(above[before]!, above[after]!, weight);
      const lower = mix(below[before]!, below[after]!, weight);
      data[next++] = mix(upper, lower, row.weight);
    }
  }
  return { width, height, data };
}

/** The picture, opaque and inside a margin of its corner's colour. GDI leaves alpha at 0, which means transparent. */
function withMargin(source: Pixels): Pixels {
  const width = source.width + 2 * MARGIN;
  const height = source.height + 2 * MARGIN;
  const data = new Uint32Array(width * height).fill(source.data[0]! | OPAQUE);
  for (let y = 0; y < source.height; y++) {
    const rowStart = (y + MARGIN) * width + MARGIN;
    for (let x = 0; x < source.width; x++) data[rowStart + x] = source.data[y * source.width + x]! | OPAQUE;
  }
  return { width, height, data };
}

/** No side of the result is longer than `longestSide`, which is the engine's limit. */
export function preparePicture(source: Pixels, longestSide: number): PreparedPicture {
  const affordable = clamp(Math.sqrt(MOST_PIXELS / (source.width * source.height)), 1, ENLARGEMENT);
  const scale = Math.min(affordable, (longestSide - 2 * MARGIN) / Math.max(source.width, source.height));
  const size = {
    width: Math.max(1, Math.round(source.width * scale)),
    height: Math.max(1, Math.round(source.height * scale)),
  };
  const resized = scale > 1 ? enlarge(source, size) : resize(source, size);
  return { pixels: withMargin(resized), content: { x: MARGIN, y: MARGIN, ...size } };
}
