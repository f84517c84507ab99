// Tells which boxes of a picture are text fields, and which caption labels each.
import { centre, contains, type Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import type { TextLine } from "../../recognition/engine.ts";
import { type Box, colourAt, findBoxes, marginsOf } from "./boxes.ts";

const WHITE = 0xffffff;
/** How much wider than high a field is at least. A check box is square. */
const LEAST_ASPECT = 1.25;
/** A field's height, in heights of its label. */
const HEIGHT_RANGE = { least: 0.7, most: 3.5 };
/** The room around a box that its border may take. */
const BORDER = 6;

export interface Field {
  bounds: Rect;
  label: TextLine;
  /** What is written in it. */
  content: TextLine[];
}

function rightOf({ x, width }: Rect): number {
  return x + width;
}

function holds(outer: Rect, inner: Rect): boolean {
  return contains(outer, centre(inner)) && outer.width * outer.height > inner.width * inner.height / 2;
}

/** Whether a box is empty or has its text at the left. A button has it in the middle, and must never pass for a field. */
function looksLikeField(pixels: Pixels, box: Box): boolean {
  if (box.width < LEAST_ASPECT * box.height) return false;
  const margins = marginsOf(pixels, box);
  if (!margins) return true;
  if (box.colour === WHITE && margins.left <= box.height / 4) return true;
  return margins.left <= box.height / 2 && margins.right - margins.left >= box.height / 2;
}

/** Whether a box is a panel around others. A box at its very start is selected text. */
function isPanel(box: Box, boxes: readonly Box[]): boolean {
  return boxes.some((other) => other.width < box.width && holds(box, other) && other.x > box.x + box.height);
}

/** Whether only background lies between a caption and the box on its right. */
function isClearBetween(pixels: Pixels, caption: Rect, box: Rect): boolean {
  const { y } = centre(caption);
  const end = box.x - BORDER;
  // A colon that was not read can follow the caption.
  for (let x = rightOf(caption) + caption.height; x < end; x++) {
    if (colourAt(pixels, x, y) !== colourAt(pixels, end, y)) return false;
  }
  return true;
}

/** The caption that labels a box: the one on its left, or else one close by on its right or above. */
function labelOf(pixels: Pixels, box: Box, captions: readonly TextLine[]): TextLine | undefined {
  const level = captions.filter(({ bounds }) => contains(box, { x: box.x, y: centre(bounds).y }));
  const left = level.filter(({ bounds }) => centre(bounds).x < box.x).sort((a, b) => a.bounds.x - b.bounds.x).at(-1);
  if (left && isClearBetween(pixels, left.bounds, box)) return left;
  const right = level.find(({ bounds }) => Math.abs(bounds.x - rightOf(box)) <= bounds.height);
  const above = captions.find(({ bounds }) => {
    const gap = box.y - bounds.y - bounds.height;
    return Math.abs(bounds.x - box.x) <= bounds.height && gap >= -BORDER && gap <= bounds.height;
  });
  if (above?.text.endsWith(":")) return above;
  return right ?? above;
}

/** Whether a caption can label a box. One in a box of its own is a button, a cell or another field's text. */
function mayLabel({ bounds }: TextLine, box: Box, boxes: readonly Box[]): boolean {
  const ratio = box.height / bounds.height;
  if (ratio < HEIGHT_RANGE.least || ratio > HEIGHT_RANGE.most || contains(box, centre(bounds))) return false;
  return !boxes.some((other) => holds(other, bounds) && !holds(other, box));
}

/** The labelled fields of a picture. A caption labels one field at most, and the field further left has first choice. */
export function findFields(pixels: Pixels, lines: readonly TextLine[]): Field[] {
  const boxes = findBoxes(pixels);
  const candidates = boxes.filter((box) => looksLikeField(pixels, box) && !isPanel(box, boxes));
  const unused = new Set(lines);
  const fields: Field[] = [];
  for (const box of candidates.sort((a, b) => a.x - b.x)) {
    const near = [...unused].filter(({ bounds }) => Math.abs(bounds.y - box.y) <= box.height + 2 * bounds.height);
    const label = labelOf(pixels, box, near.filter((line) => mayLabel(line, box, boxes)));
    if (!label) continue;
    unused.delete(label);
    const { x, y, width, height } = box;
    const content = lines.filter(({ bounds }) => contains(box, centre(bounds)));
    fields.push({ bounds: { x, y, width, height }, label, content });
  }
  return fields;
}
