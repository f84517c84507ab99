// Makes the recogniser's picture of one line.
import { clamp, type Rect } from "../../model/geometry/geometry.ts";
import { type Pixels, resize } from "../../model/geometry/pixels.ts";
import { STRIP_HEIGHT } from "./networks.ts";
import { brightness } from "./shades.ts";
import { range, runsOf } from "./spans.ts";

/** The recogniser reads a step of this many columns at a time. */
const STEP = 8;
/** A longer strip is squeezed, which bounds the time of one run. */
const LONGEST = 6400;

/** The colour that most of a picture's outline has. */
function outlineColour({ width, height, data }: Pixels): number {
  const outline = [...data.subarray(0, width), ...data.subarray((height - 1) * width)];
  for (let y = 0; y < height; y++) outline.push(data[y * width]!, data[(y + 1) * width - 1]!);
  const groups = [...Map.groupBy(outline, (pixel) => pixel & 0xffffff).values()];
  return groups.sort((a, b) => b.length - a.length)[0]![0]!;
}

/** The picture within a margin of its own background, so that no frame or neighbour is read with it. */
export function withMargin(source: Pixels, margin: number): Pixels {
  const width = source.width + 2 * margin;
  const height = source.height + 2 * margin;
  const data = new Uint32Array(width * height).fill(outlineColour(source));
  for (let y = 0; y < source.height; y++) {
    data.set(source.data.subarray(y * source.width, (y + 1) * source.width), (y + margin) * width + margin);
  }
  return { width, height, data };
}

/**
 * The line without the underlines that mark access keys, with which an F reads as an E. An underline lies below the
 * baseline, touches nothing above it, and unlike an underscore has a letter over it.
 */
export function withoutUnderlines(line: Pixels, baseline: number): Pixels {
  const data = line.data.slice();
  const background = outlineColour(line);
  const contrasts = Uint8Array.from(data, (pixel) => Math.abs(brightness(pixel) - brightness(background)));
  const faint = contrasts.toSorted().at(-1)! / 3;
  const isInk = (x: number, y: number) => x >= 0 && x < line.width && contrasts[y * line.width + x]! > faint;
  for (let y = baseline; y < line.height; y++) {
    for (const { start, end } of runsOf(range(0, line.width).map((x) => isInk(x, y)))) {
      const touchesLetter = range(start - 1, end + 1).some((x) => isInk(x, y - 1));
      const rowsOver = range(0, baseline).filter((row) => range(start, end).some((x) => isInk(x, row)));
      if (end - start < 2 || touchesLetter || rowsOver.length < baseline / 3) continue;
      data.fill(background, y * line.width + start, y * line.width + end);
      contrasts.fill(0, y * line.width + start, y * line.width + end);
    }
  }
  return { ...line, data };
}

function blend(a: number, b: number, share: number): number {
  const channel = (shift: number) => Math.round((a >> shift & 0xff) * (1 - share) + (b >> shift & 0xff) * share);
  return channel(16) << 16 | channel(8) << 8 | channel(0);
}

/** Stretches each row to `width` by linear interpolation, and transposes. Twice over, that enlarges both ways. */
function stretchRows(source: Pixels, width: number): Pixels {
  const data = new Uint32Array(width * source.height);
  for (let column = 0; column < width; column++) {
    const position = clamp((column + 0.5) * source.width / width - 0.5, 0, source.width - 1);
    const left = Math.floor(position);
    const right = Math.ceil(position);
    for (let row = 0; row < source.height; row++) {
      const start = row * source.width;
      data[column * source.height + row] = blend(
        source.data[start + left]!,
        source.data[start + right]!,
        position - left,
      );
    }
  }
  return { width: source.height, height: width, data };
}

/** A line's picture at the recogniser's height. */
export function toStrip(line: Pixels): Pixels {
  const steps = Math.ceil(line.width * STRIP_HEIGHT / line.height / STEP);
  const width = clamp(steps * STEP, 2 * STEP, LONGEST);
  if (line.height > STRIP_HEIGHT) return resize(line, { width, height: STRIP_HEIGHT });
  return stretchRows(stretchRows(line, width), STRIP_HEIGHT);
}

/** The room that the recogniser expects around text. */
export function marginFor(text: Rect): number {
  return Math.max(2, Math.round(text.height / 6));
}
