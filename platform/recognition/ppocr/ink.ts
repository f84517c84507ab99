// Where exactly the text is within a detected box. A screen's text is level and sharp, so its own edges tell.
import { fromEdges, type Rect, shift } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import { Shades } from "./shades.ts";
import { range, runsOf, type Span } from "./spans.ts";

/** A stretch of text with no wide gap in it. */
export interface Ink {
  bounds: Rect;
  /** The first row below the letters' body. */
  baseline: number;
  /** The runs of columns that its strokes cover, from left to right. */
  strokes: Span[];
}

/** A row of the letters' body has this share of the edges of the fullest row, or more. */
const BODY_SHARE = 0.3;
/** How far letters reach above and below their body, as shares of its height. */
const ASCENT = 0.65;
const DESCENT = 0.5;
/** A level edge that is this many times as long as the body is high is no letter's. */
const FRAME_LENGTH = 3;
/** An upright edge that is this many times as high as both the body and the box is no letter's. */
const TALL = { bodies: 1.9, boxes: 0.7 };
/** Text on both sides of a gap that is this many times its height is two captions, whatever the font. */
const CERTAIN_GAP = 1.6;

/** The rows that most letters fill: those with many upright edges, nearest to the middle of the box. */
function bodyRows(shades: Shades, columns: number[]): Span | undefined {
  const rows = range(0, shades.height);
  const counts = rows.map((y) => columns.filter((x) => shades.hasLetterEdge(x, y)).length);
  const most = Math.max(1, ...counts.slice(shades.height >> 2, shades.height - (shades.height >> 2)));
  const runs = runsOf(counts.map((count) => count >= BODY_SHARE * most));
  const middleHalf = { start: shades.height / 4, end: shades.height * 3 / 4 };
  const inMiddle = ({ start, end }: Span) => Math.min(end, middleHalf.end) - Math.max(start, middleHalf.start);
  return runs.sort((a, b) => inMiddle(b) - inMiddle(a))[0];
}

/** The rows as far as letters may reach from their body. */
function reachOf(body: Span): Span {
  const height = body.end - body.start;
  return { start: body.start - Math.ceil(ASCENT * height), end: body.end + Math.ceil(DESCENT * height) };
}

/** The columns with an edge that runs unbroken along these rows, as that of a frame or a separator does. */
function ruleColumns(shades: Shades, { start, end }: Span): Set<number> {
  const rows = range(start, end);
  return new Set(range(0, shades.width).filter((x) => rows.every((y) => shades.hasEdgeLeftOf(x, y))));
}

/** The columns with an edge that passes the body at both ends, and is taller than a letter. */
function tallColumns(shades: Shades, body: Span): Set<number> {
  const least = Math.max(TALL.bodies * (body.end - body.start), TALL.boxes * shades.height);
  const rows = range(0, shades.height);
  const isTall = ({ start, end }: Span) => start < body.start - 1 && end > body.end + 1 && end - start >= least;
  const columns = range(0, shades.width);
  return new Set(columns.filter((x) => runsOf(rows.map((y) => shades.hasEdgeLeftOf(x, y))).some(isTall)));
}

/** Whether a level edge of this length runs between two rows, within these columns. */
function hasLevelEdge(shades: Shades, [a, b]: [number, number], columns: number[], length: number): boolean {
  const changes = columns.map((x) => Math.abs(shades.at(x, a) - shades.at(x, b)) >= shades.step);
  return runsOf(changes).some(({ start, end }) => end - start >= length);
}

/** The body's rows, and those of the ascenders, accents and descenders that these columns have. */
function textRows(shades: Shades, body: Span, columns: number[]): Span {
  const height = body.end - body.start;
  const reach = reachOf(body);
  const widestGap = 1 + Math.ceil(height / 8);
  function lastWithLetters(from: number, direction: number): number {
    let last = from;
    for (
      let y = from + direction;
      y >= Math.max(0, reach.start) && y < Math.min(shades.height, reach.end);
      y += direction
    ) {
      // Descenders go on below the line under a link.
      const mayBeUnderline = direction > 0 && last === y - 1 && y - from <= widestGap;
      const meetsFrame = !mayBeUnderline && hasLevelEdge(shades, [y, y - direction], columns, FRAME_LENGTH * height);
      if (meetsFrame || Math.abs(y - last) > widestGap) break;
      if (columns.some((x) => shades.hasLetterEdge(x, y))) last = y;
    }
    return last;
  }
  return { start: lastWithLetters(body.start, -1), end: lastWithLetters(body.end - 1, 1) + 1 };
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

/** The runs of columns with strokes, without a level line that comes in from the side, as a group's frame does. */
function strokesOf(shades: Shades, rows: Span, rules: Set<number>): Span[] {
  const compared = withBackgroundRows(shades, rows);
  const columns = range(0, shades.width);
  const hasEdge = (x: number) => range(rows.start, rows.end).some((y) => shades.hasLetterEdge(x, y));
  const covered = columns.map((x) => !(rules.has(x) && rules.has(x + 1)) && hasStroke(shades, x, compared));
  return runsOf(covered).filter(({ start, end }) => {
    const comesIn = start === 0 || end === shades.width;
    return comesIn ? range(start + 1, end).some(hasEdge) : range(start, end + 1).some(hasEdge);
  });
}

/** Groups strokes that neither a wide gap nor a rule parts. */
function groupStrokes(strokes: Span[], wideGap: number, rules: Set<number>): Span[][] {
  const groups: Span[][] = [];
  let end = -Infinity;
  for (const stroke of strokes) {
    const isApart = stroke.start - end > wideGap || range(end + 1, stroke.start).some((x) => rules.has(x));
    if (isApart) groups.push([]);
    groups.at(-1)!.push(stroke);
    end = stroke.end;
  }
  return groups;
}

/** The text in a box, cut at its wide gaps. A stroke that only reaches into the box is left out. */
export function findInk(pixels: Pixels, box: Rect): Ink[] {
  const shades = new Shades(pixels, box);
  const { area } = shades;
  const own = { start: box.x - area.x, end: box.x - area.x + box.width };
  const body = bodyRows(shades, range(own.start, own.end));
  if (!body) return [];
  const tallRules = ruleColumns(shades, reachOf(body)).union(tallColumns(shades, body));
  const between = (start: number, end: number) =>
    range(start, Math.min(end, shades.width)).filter((x) => !tallRules.has(x));
  const rows = textRows(shades, body, between(own.start, own.end));
  const rules = tallRules.union(ruleColumns(shades, { start: rows.start - 2, end: rows.end + 2 }));
  const strokes = strokesOf(shades, rows, rules).filter(({ start, end }) => {
    const inside = Math.min(end, own.end) - Math.max(start, own.start);
    return 2 * inside > Math.min(end - start, box.height);
  });
  return groupStrokes(strokes, CERTAIN_GAP * (rows.end - rows.start), rules).map((group) => {
    const left = group[0]!.start;
    const right = group.at(-1)!.end;
    const { start: top, end: bottom } = textRows(shades, body, between(left, right + 1));
    return {
      bounds: shift(fromEdges({ left, top, right, bottom }), area),
      baseline: area.y + body.end,
      strokes: group.map(({ start, end }) => ({ start: area.x + start, end: area.x + end })),
    };
  });
}
