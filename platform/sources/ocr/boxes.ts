// Finds the filled rectangles of a picture, such as fields and buttons.
import { fromEdges, type Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";

const LEAST_SIDE = 11;
const GREATEST_HEIGHT = 120;
/** Text takes up some of a box. A border, which is a ring, has far less than this. */
const LEAST_FILLED_SHARE = 0.35;
/** Round corners and a selection take up some of its outline. */
const LEAST_OUTLINE_SHARE = 0.7;

export interface Box extends Rect {
  colour: number;
}

export function colourAt({ data, width }: Pixels, x: number, y: number): number {
  return data[y * width + x]! & 0xffffff;
}

/** Marks the patch of one colour that holds the pixel `start`, and returns its extent and its number of pixels. */
function flood({ data, width, height }: Pixels, start: number, seen: Uint8Array): { box: Box; filled: number } {
  const colour = data[start]! & 0xffffff;
  const edges = { left: width, top: height, right: 0, bottom: 0 };
  const pending: number[] = [];
  function visit(at: number): void {
    if (seen[at] || (data[at]! & 0xffffff) !== colour) return;
    seen[at] = 1;
    pending.push(at);
  }
  let filled = 0;
  visit(start);
  while (pending.length > 0) {
    const at = pending.pop()!;
    const x = at % width;
    const y = (at - x) / width;
    filled++;
    edges.left = Math.min(edges.left, x);
    edges.top = Math.min(edges.top, y);
    edges.right = Math.max(edges.right, x + 1);
    edges.bottom = Math.max(edges.bottom, y + 1);
    if (x > 0) visit(at - 1);
    if (x < width - 1) visit(at + 1);
    if (y > 0) visit(at - width);
    if (y < height - 1) visit(at + width);
  }
  return { box: { ...fromEdges(edges), colour }, filled };
}

/** The share of a box's top and bottom rows that has its colour. */
function outlineShare(pixels: Pixels, { x, y, width, height, colour }: Box): number {
  let matching = 0;
  for (let column = x; column < x + width; column++) {
    if (colourAt(pixels, column, y) === colour) matching++;
    if (colourAt(pixels, column, y + height - 1) === colour) matching++;
  }
  return matching / (2 * width);
}

/** The rectangles of one colour that are about as high as a line of text, from the top down. */
export function findBoxes(pixels: Pixels): Box[] {
  const seen = new Uint8Array(pixels.data.length);
  const boxes: Box[] = [];
  for (let at = 0; at < seen.length; at++) {
    if (seen[at]) continue;
    const { box, filled } = flood(pixels, at, seen);
    if (Math.min(box.width, box.height) < LEAST_SIDE || box.height > GREATEST_HEIGHT) continue;
    if (filled < LEAST_FILLED_SHARE * box.width * box.height) continue;
    if (outlineShare(pixels, box) >= LEAST_OUTLINE_SHARE) boxes.push(box);
  }
  return boxes;
}

/** How far a box is blank from its left and from its right edge. Undefined if nothing is drawn in it. */
export function marginsOf(pixels: Pixels, box: Box): { left: number; right: number } | undefined {
  // Round corners are not something that is drawn in it.
  const inset = Math.ceil(box.height / 4);
  const drawn: number[] = [];
  for (let column = 1; column < box.width - 1; column++) {
    for (let row = inset; row < box.height - inset; row++) {
      if (colourAt(pixels, box.x + column, box.y + row) === box.colour) continue;
      drawn.push(column);
      break;
    }
  }
  if (drawn.length === 0) return undefined;
  return { left: drawn[0]!, right: box.width - 1 - drawn.at(-1)! };
}
