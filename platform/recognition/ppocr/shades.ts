import type { Rect } from "../../model/geometry/geometry.ts";
import { crop, type Pixels } from "../../model/geometry/pixels.ts";
import { grown, keptInside } from "./areas.ts";
import { range, runsOf } from "./spans.ts";

/** A stroke differs from its background by this share of the box's contrast, or more. */
const STROKE_CONTRAST = 0.2;
const LEAST_CONTRAST = 12;
/** An edge that runs through this share of a box's height, or this many rows out of it, is no letter's. */
const FRAME_SHARE = 0.9;
const FRAME_OVERHANG = 2;
/** The least share of a box's height that the side of a frame within it has, and how round its corners may be. */
const SIDE_SHARE = 0.6;
const CORNER = 3;

/** From 0 to 255. */
export function brightness(pixel: number): number {
  return (2 * (pixel >> 16 & 0xff) + 5 * (pixel >> 8 & 0xff) + (pixel & 0xff)) >> 3;
}

/** The brightness and the upright edges in and beside a detected box. Columns and rows count from `area`. */
export class Shades {
  readonly area: Rect;
  readonly width: number;
  readonly height: number;
  /** The least step in brightness that is the edge of a stroke. */
  readonly step: number;
  readonly #letterEdges: Uint8Array;

  constructor(private readonly pixels: Pixels, box: Rect) {
    this.area = keptInside(pixels, grown(box, box.height >> 1, 0));
    this.width = this.area.width;
    this.height = this.area.height;
    const sorted = Uint8Array.from(crop(pixels, box).data, brightness).sort();
    const background = sorted[sorted.length >> 1]!;
    const contrast = Math.max(background - sorted[0]!, sorted.at(-1)! - background);
    this.step = Math.max(LEAST_CONTRAST, contrast * STROKE_CONTRAST);
    this.#letterEdges = new Uint8Array(this.width * this.height);
    for (let x = 1; x < this.width; x++) this.#markLetterEdges(x);
  }

  at(x: number, y: number): number {
    return brightness(this.pixels.data[(this.area.y + y) * this.pixels.width + this.area.x + x]!);
  }

  hasEdgeLeftOf(x: number, y: number): boolean {
    const row = this.area.y + y;
    if (x < 1 || row < 0 || row >= this.pixels.height) return false;
    return Math.abs(this.at(x, y) - this.at(x - 1, y)) >= this.step;
  }

  /** As `hasEdgeLeftOf`, without the edges of frames and of the lines above and below. */
  hasLetterEdge(x: number, y: number): boolean {
    return this.#letterEdges[y * this.width + x] === 1;
  }

  /** Whether a long level edge leaves a column, to either side, at the top of a row or of one beside it. */
  #hasLevelEdgeFrom(x: number, row: number): boolean {
    const rows = range(row - 1, row + 2).filter((y) => this.area.y + y > 0 && this.area.y + y < this.pixels.height);
    const sides = [range(x - this.height, x - CORNER), range(x + CORNER, x + this.height)];
    const isEdge = (column: number, y: number) =>
      column >= 0 && column < this.width && Math.abs(this.at(column, y) - this.at(column, y - 1)) >= this.step;
    return rows.some((y) => sides.some((columns) => columns.every((column) => isEdge(column, y))));
  }

  /** Whether an upright edge joins two level ones, as in a button that lies wholly within the box. */
  #isSideOfFrame(x: number, top: number, bottom: number): boolean {
    if (bottom - top < SIDE_SHARE * this.height) return false;
    return this.#hasLevelEdgeFrom(x, top) && this.#hasLevelEdgeFrom(x, bottom);
  }

  #markLetterEdges(x: number): void {
    const rows = range(-FRAME_OVERHANG, this.height + FRAME_OVERHANG);
    for (const { start, end } of runsOf(rows.map((y) => this.hasEdgeLeftOf(x, y)))) {
      if (start === 0 || end === rows.length || end - start >= FRAME_SHARE * this.height) continue;
      if (this.#isSideOfFrame(x, start - FRAME_OVERHANG, end - FRAME_OVERHANG)) continue;
      for (const y of rows.slice(start, end)) {
        if (y >= 0 && y < this.height) this.#letterEdges[y * this.width + x] = 1;
      }
    }
  }
}
