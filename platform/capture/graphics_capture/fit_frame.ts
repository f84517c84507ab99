import { fromEdges, intersection, type Rect, relativeTo, scaled, type Size } from "../../model/geometry/geometry.ts";
import { crop, type Pixels, resize } from "../../model/geometry/pixels.ts";

/** The edges of a window that the system stretches are rounded, so two sizes of it may differ by this much. */
const ROUNDING_PIXELS = 2;

export interface WindowShape {
  /** The visible frame, on the screen. */
  area: Rect;
  /** The window with its invisible margins, on the screen. */
  outer: Rect;
  /** Below 1 for a window that the system stretches. */
  drawingScale: number;
}

function isAsLarge(a: Size, b: Size): boolean {
  return Math.abs(a.width - b.width) <= ROUNDING_PIXELS && Math.abs(a.height - b.height) <= ROUNDING_PIXELS;
}

/** The smallest rectangle that holds every pixel that is not transparent. */
function drawnBounds({ width, height, data }: Pixels): Rect {
  const edges = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width, (y + 1) * width);
    const first = row.findIndex((pixel) => pixel >>> 24 !== 0);
    if (first < 0) continue;
    edges.left = Math.min(edges.left, first);
    edges.right = Math.max(edges.right, row.findLastIndex((pixel) => pixel >>> 24 !== 0) + 1);
    edges.top = Math.min(edges.top, y);
    edges.bottom = y + 1;
  }
  return fromEdges(edges);
}

/** Where the visible frame lies in a captured frame that was drawn at this scale. */
function findVisiblePart(frame: Pixels, { area, outer }: WindowShape, scale: number): Rect | undefined {
  const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
  const visible = scaled(relativeTo(area, outer), scale);
  if (isAsLarge(whole, visible)) return whole;
  const drawn = drawnBounds(frame);
  if (isAsLarge(drawn, visible)) return drawn;
  return isAsLarge(whole, scaled(outer, scale)) ? intersection(visible, whole) : undefined;
}

/**
 * A captured frame as a picture of `area`, pixel for pixel. A frame is usually just that, but Microsoft does not say so:
 * it may have margins, or the window's own smaller size. Undefined for any other frame, whose points would be guesses.
 */
export function fitFrame(frame: Pixels, shape: WindowShape): Pixels | undefined {
  const part = findVisiblePart(frame, shape, 1) ?? findVisiblePart(frame, shape, shape.drawingScale);
  return part && resize(crop(frame, part), shape.area);
}
