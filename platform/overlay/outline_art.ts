// What an outline and its caption look like. Lengths are for 96 DPI.
import { clamp, fromEdges, type Point, type Rect, type Size } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import { type Layer, textLayer } from "./paint.ts";

const WHITE = 0xffffff;
const LINE_WIDTH = 3;
const PADDING = { x: 8, y: 4 };

export interface OutlineLook {
  colour: number;
  /** Pixels for each unit of length. */
  scale: number;
  /** The caption's lines, white on black, at this scale. */
  lines: Pixels[];
  /** The caption stays inside this. */
  screen: Rect;
}

function solid(bounds: Rect, colour: number): Layer {
  return { bounds, colour, opacity: () => 1 };
}

/** The four sides of a frame that reaches `outside` pixels out of a rectangle, and `inside` pixels into it. */
function sides({ x, y, width, height }: Rect, outside: number, inside: number): Rect[] {
  const outer = { left: x - outside, top: y - outside, right: x + width + outside, bottom: y + height + outside };
  return [
    fromEdges({ ...outer, bottom: y + inside }),
    fromEdges({ ...outer, top: y + height - inside }),
    fromEdges({ ...outer, right: x + inside }),
    fromEdges({ ...outer, left: x + width - inside }),
  ];
}

/** Above the outline, or else below it, or else inside its top edge. */
export function captionCorner(outlined: Rect, caption: Size, screen: Rect, gap: number): Point {
  const x = clamp(outlined.x - gap, screen.x, Math.max(screen.x, screen.x + screen.width - caption.width));
  const above = outlined.y - gap - caption.height;
  if (above >= screen.y) return { x, y: above };
  const below = outlined.y + outlined.height + gap;
  if (below + caption.height <= screen.y + screen.height) return { x, y: below };
  return { x, y: Math.max(outlined.y, screen.y) };
}

function captionLayers(outlined: Rect, gap: number, { colour, scale, lines, screen }: OutlineLook): Layer[] {
  const padding = { x: Math.round(PADDING.x * scale), y: Math.round(PADDING.y * scale) };
  const lineHeight = Math.max(...lines.map(({ height }) => height));
  const size = {
    width: Math.max(...lines.map(({ width }) => width)) + 2 * padding.x,
    height: lines.length * lineHeight + 2 * padding.y,
  };
  const corner = captionCorner(outlined, size, screen, gap);
  const texts = lines.map((line, row) => {
    return textLayer(line, { x: corner.x + padding.x, y: corner.y + padding.y + row * lineHeight });
  });
  return [solid({ ...corner, ...size }, colour), ...texts];
}

/** A coloured frame with a white edge, which shows on any background, and the caption. Lowest layer first. */
export function outlineLayers(outlined: Rect, look: OutlineLook): Layer[] {
  // Some of the line lies inside, so that it shows around a window that fills the screen.
  const inside = Math.round(look.scale);
  const outside = Math.round(LINE_WIDTH * look.scale) - inside;
  return [
    ...sides(outlined, outside + 1, inside).map((side) => solid(side, WHITE)),
    ...sides(outlined, outside, inside).map((side) => solid(side, look.colour)),
    ...captionLayers(outlined, outside, look),
  ];
}
