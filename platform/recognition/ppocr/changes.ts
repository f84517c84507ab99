// What must be read again when a picture has changed.
import { overlaps, type Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import { findBlobs, grown, joinRects, keptInside } from "./areas.ts";

const TILE = { width: 16, height: 4 };

/** Rectangles that cover every pixel in which two pictures of one size differ. */
function changedRects(before: Pixels, after: Pixels): Rect[] {
  const columns = Math.ceil(after.width / TILE.width);
  const tiles = new Float32Array(columns * Math.ceil(after.height / TILE.height));
  for (let at = 0; at < after.data.length; at++) {
    if (((before.data[at]! ^ after.data[at]!) & 0xffffff) === 0) continue;
    const row = Math.floor(at / after.width / TILE.height);
    tiles[row * columns + Math.floor(at % after.width / TILE.width)] = 1;
  }
  return findBlobs(tiles, columns, 0).map(({ bounds: { x, y, width, height } }) => ({
    x: x * TILE.width,
    y: y * TILE.height,
    width: width * TILE.width,
    height: height * TILE.height,
  }));
}

/**
 * The areas that hold every change, and the whole of each known line that a change touches or could continue.
 * No line lies partly in one.
 */
export function areasToRead(before: Pixels, after: Pixels, lines: Rect[]): Rect[] {
  const reaches = lines.map((line) => grown(line, line.height, 0));
  let areas = joinRects(changedRects(before, after).map((rect) => grown(rect, TILE.width, 1)), overlaps);
  let outside = reaches;
  while (true) {
    const touched = new Set(outside.filter((reach) => areas.some((area) => overlaps(area, reach))));
    if (touched.size === 0) return areas.map((area) => keptInside(after, area));
    outside = outside.filter((reach) => !touched.has(reach));
    areas = joinRects([...areas, ...touched], overlaps);
  }
}
