// Where exactly the text is within a detected box. A screen's text is level and sharp, so its own edges tell.
import { fromEdges, type Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";

/** Columns from `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A stretch of text with no wide gap in it. */
export interface Ink {
  bounds: Rect;
  /** The runs of columns that its strokes cover, from left to right. */
  strokes: Span[];
}

/** A stroke differs from its background by this share of the box's contrast, or more. */
const STROKE_CONTRAST = 0.25;
const LEAST_CONTRAST = 12;
/** An edge that runs through this share of a box's height belongs to a frame or a separator. */
const RULE_SHARE = 0.9;
/** Text on both sides of a gap that is this many times its height is two captions, whatever the font. */
const CERTAIN_GAP = 1.6;

/** The brightness of the pixels of a box. */
class Shades {
  readonly #values: Uint8Array;
  readonly width: number;
  readonly height: number;
  /** The least step in brightness that is the edge of a stroke. */
  readonly step: number;

  constructor(pixels: Pixels, box: Rect) {
    this.width = box.width;
    this.height = box.height;
    this.#values = new Uint8Array(box.width * box.height);
    let darkest = 255;
    let lightest = 0;
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const pixel = pixels.data[(box.y + y) * pixels.width + box.x + x]!;
        const shade = (2 * (pixel >> 16 & 0xff) + 5 * (pixel >> 8 & 0xff) + (pixel & 0xff)) >> 3;
        this.#values[y * box.width + x] = shade;
        darkest = Math.min(darkest, shade);
        lightest = Math.max(lightest, shade);
      }
    }
    this.step = Math.max(LEAST_CONTRAST, (lightest - darkest) * STROKE_CONTRAST);
  }

  at(x: number, y: number): number {
    return this.#values[y * this.width + x]!;
  }

  hasEdgeLeftOf(x: number, y: number): boolean {
    return x > 0 && Math.abs(this.at(x, y) - this.at(x - 1, y)) >= this.step;
  }
}

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, i) => start + i);
}

/** The runs of true values. Runs that are at most `bridged` apart are one. */
function runsOf(flags: boolean[], bridged: number): Span[] {
  const runs: Span[] = [];
  flags.forEach((flag, i) => {
    if (!flag) return;
    const last = runs.at(-1);
    if (last && i - last.end <= bridged) last.end = i + 1;
    else runs.push({ start: i, end: i + 1 });
  });
  return runs;
}

/** The rows of the text in some columns: the longest run with upright edges, and the dots and accents just above. */
function textRows(shades: Shades, columns: Span): Span | undefined {
  const rows = range(0, shades.height);
  const isRule = (x: number) => rows.filter((y) => shades.hasEdgeLeftOf(x, y)).length >= RULE_SHARE * rows.length;
  const candidates = range(columns.start, Math.min(columns.end + 1, shades.width)).filter((x) => !isRule(x));
  const hasText = rows.map((y) => candidates.some((x) => shades.hasEdgeLeftOf(x, y)));
  const runs = runsOf(hasText, Math.ceil(shades.height / 16));
  return runs.sort((a, b) => (b.end - b.start) - (a.end - a.start))[0];
}

/** Whether the brightness of a column changes along the rows. That of a frame or of any background does not. */
function hasStroke(shades: Shades, x: number, rows: number[]): boolean {
  const column = rows.map((y) => shades.at(x, y));
  return Math.max(...column) - Math.min(...column) >= shades.step;
}

/** The text's rows, with the row above and the row below unless a frame runs there. A plain stem shows only so. */
function withBackgroundRows(shades: Shades, rows: Span): number[] {
  const inside = range(rows.start, rows.end);
  const columns = range(0, shades.width);
  function continues(y: number, neighbour: number): boolean {
    if (y < 0 || y >= shades.height) return false;
    const changed = columns.filter((x) => Math.abs(shades.at(x, y) - shades.at(x, neighbour)) >= shades.step);
    return changed.length < 0.7 * columns.length;
  }
  if (continues(rows.start - 1, rows.start)) inside.push(rows.start - 1);
  if (continues(rows.end, rows.end - 1)) inside.push(rows.end);
  return inside;
}

/** The text in a box, cut at its wide gaps. */
export function findInk(pixels: Pixels, box: Rect): Ink[] {
  const shades = new Shades(pixels, box);
  const rows = textRows(shades, { start: 0, end: box.width });
  if (!rows) return [];
  const compared = withBackgroundRows(shades, rows);
  const covered = range(0, box.width).map((x) => hasStroke(shades, x, compared));
  const strokes = runsOf(covered, 0);
  return runsOf(covered, CERTAIN_GAP * (rows.end - rows.start)).map((columns) => {
    const { start: top, end: bottom } = textRows(shades, columns) ?? rows;
    return {
      bounds: fromEdges({
        left: box.x + columns.start,
        top: box.y + top,
        right: box.x + columns.end,
        bottom: box.y + bottom,
      }),
      strokes: strokes.filter(({ start, end }) => start >= columns.start && end <= columns.end)
        .map(({ start, end }) => ({ start: box.x + start, end: box.x + end })),
    };
  });
}
