// Whether something that was recognised is still in its place.
import { centre, contains, intersection, type Rect } from "../../model/geometry/geometry.ts";
import { crop, type Pixels } from "../../model/geometry/pixels.ts";
import { labelKey } from "../../model/text/text.ts";
import type { TextLine } from "../../recognition/engine.ts";
import { findBoxes } from "./boxes.ts";

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** A rectangle with room at its sides and above and below, as far as the picture goes. */
export function surroundings(pixels: Pixels, rect: Rect, sides: number, ends: number): Rect {
  const grown = { x: rect.x - sides, y: rect.y - ends, width: rect.width + 2 * sides, height: rect.height + 2 * ends };
  return intersection(grown, { x: 0, y: 0, width: pixels.width, height: pixels.height });
}

/** A hash of a caption's pixels. It takes in the room at its sides, where "Save" would become "Save all". */
export function fingerprintOf(pixels: Pixels, caption: Rect): number {
  let hash = FNV_OFFSET;
  for (const pixel of crop(pixels, surroundings(pixels, caption, caption.height, 0)).data) {
    hash = Math.imul(hash ^ (pixel & 0xffffff), FNV_PRIME);
    // A product carries a difference only upwards.
    hash ^= hash >>> 15;
  }
  return hash;
}

/** The line that has a caption's text in the caption's place, if there is one. */
export function sameCaption(
  lines: readonly TextLine[],
  caption: Pick<TextLine, "text" | "bounds">,
): TextLine | undefined {
  return lines.find(({ text, bounds }) =>
    labelKey(text) === labelKey(caption.text) && contains(bounds, centre(caption.bounds)) &&
    contains(caption.bounds, centre(bounds))
  );
}

/** Whether a box still ends where a field did. The focus changes its border, and selected text hides its start. */
export function hasBoxAt(pixels: Pixels, field: Rect): boolean {
  const around = surroundings(pixels, field, field.height, field.height);
  const slack = field.height / 4;
  return findBoxes(crop(pixels, around)).some((box) => {
    const rightShift = around.x + box.x + box.width - field.x - field.width;
    const topShift = around.y + box.y - field.y;
    return [rightShift, topShift, box.height - field.height].every((change) => Math.abs(change) <= slack);
  });
}
