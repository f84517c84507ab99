// Smooth shapes with transparency, drawn from each pixel's distance to them.
import { clamp, fromEdges, type Point, type Rect } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";

/** A shape, given as the distance from any point to its edge. It is negative inside. */
export type Distance = (x: number, y: number) => number;

/** One coat of paint. Its functions take the middle of a pixel. */
export interface Layer {
  /** It is clear outside of this. */
  bounds: Rect;
  colour: number | ((x: number, y: number) => number);
  opacity(x: number, y: number): number;
}

/** The rectangle of whole pixels that holds the points, with a margin. */
export function boundsAround(points: readonly Point[], margin: number): Rect {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return fromEdges({
    left: Math.floor(Math.min(...xs) - margin),
    top: Math.floor(Math.min(...ys) - margin),
    right: Math.ceil(Math.max(...xs) + margin),
    bottom: Math.ceil(Math.max(...ys) + margin),
  });
}

/** The top left and the bottom right corner. */
export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [{ x, y }, { x: x + width, y: y + height }];
}

/** The colour that lies `share` of the way from `a` to `b`. */
export function mixColours(a: number, b: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    const channel = (a >> shift & 0xff) * (1 - share) + (b >> shift & 0xff) * share;
    mixed |= Math.round(channel) << shift;
  }
  return mixed;
}

function squaredDistanceToSegment(x: number, y: number, from: Point, to: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const squaredLength = dx * dx + dy * dy || 1;
  // How far along the segment its nearest point is, from 0 to 1.
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / squaredLength, 0, 1);
  return (x - from.x - along * dx) ** 2 + (y - from.y - along * dy) ** 2;
}

/** A line through the points. One point alone is a dot. */
export function distanceToLine(points: readonly Point[]): Distance {
  const segments = Math.max(1, points.length - 1);
  return (x, y) => {
    let least = Infinity;
    for (let i = 0; i < segments; i++) {
      const from = points[i]!;
      const to = points[i + 1] ?? from;
      least = Math.min(least, squaredDistanceToSegment(x, y, from, to));
    }
    return Math.sqrt(least);
  };
}

/** A point is inside if a ray from it to the right crosses an odd number of edges. */
function isInsidePolygon(x: number, y: number, corners: readonly Point[]): boolean {
  let crossings = 0;
  let previous = corners.at(-1)!;
  for (const corner of corners) {
    const spansRay = (corner.y > y) !== (previous.y > y);
    if (spansRay) {
      const crossingX = corner.x + (y - corner.y) * (previous.x - corner.x) / (previous.y - corner.y);
      if (x < crossingX) crossings++;
    }
    previous = corner;
  }
  return crossings % 2 === 1;
}

export function distanceToPolygon(corners: readonly Point[]): Distance {
  const toEdge = distanceToLine([...corners, corners[0]!]);
  return (x, y) => isInsidePolygon(x, y, corners) ? -toEdge(x, y) : toEdge(x, y);
}

/** The same shape, lower by `pixels`, as for a shadow. */
export function moveDown(shape: Distance, pixels: number): Distance {
  return (x, y) => shape(x, y - pixels);
}

function smoothstep(t: number): number {
  return t * t * (3 - 2 * t);
}

/** The opacity that fills a shape and `margin` pixels around it. Its edge fades over `blur` pixels. */
export function fillShape(shape: Distance, margin: number, { blur = 1, opacity = 1 } = {}): Layer["opacity"] {
  return (x, y) => {
    const coverage = clamp(0.5 + (margin - shape(x, y)) / blur, 0, 1);
    return opacity * (blur > 1 ? smoothstep(coverage) : coverage);
  };
}

/** White text, from a picture of it on black: the brighter a pixel is there, the more opaque it is here. */
export function textLayer(text: Pixels, corner: Point): Layer {
  return {
    bounds: { ...corner, width: text.width, height: text.height },
    colour: 0xffffff,
    opacity(x, y): number {
      const pixel = text.data[Math.floor(y - corner.y) * text.width + Math.floor(x - corner.x)]!;
      const green = pixel >> 8 & 0xff;
      return green / 255;
    },
  };
}

/** Paints a layer over the four-byte pixels of `area`. */
function blendLayer(bytes: Uint8ClampedArray, area: Rect, { bounds, colour, opacity }: Layer): void {
  for (let y = bounds.y; y < bounds.y + bounds.height; y++) {
    for (let x = bounds.x; x < bounds.x + bounds.width; x++) {
      const share = opacity(x + 0.5, y + 0.5);
      if (share <= 0) continue;
      const rgb = typeof colour === "number" ? colour : colour(x + 0.5, y + 0.5);
      const argb = 0xff000000 | rgb;
      const offset = 4 * ((y - area.y) * area.width + x - area.x);
      for (let channel = 0; channel < 4; channel++) {
        const above = argb >> 8 * channel & 0xff;
        const below = bytes[offset + channel]!;
        bytes[offset + channel] = above * share + below * (1 - share);
      }
    }
  }
}

/** Paints the layers, lowest first, as premultiplied 0xAARRGGBB. `area` is where that picture lies. */
export function paint(layers: readonly Layer[]): { pixels: Pixels; area: Rect } {
  const corners = layers.flatMap((layer) => cornersOf(layer.bounds));
  const area = boundsAround(corners, 0);
  const bytes = new Uint8ClampedArray(4 * area.width * area.height);
  for (const layer of layers) blendLayer(bytes, area, layer);
  return { area, pixels: { width: area.width, height: area.height, data: new Uint32Array(bytes.buffer) } };
}

/** Sums over several samples of an image. Each colour is weighted by its sample's alpha. */
interface SampleSums {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

/** The pixel at a column and row. Outside the image it is transparent. */
function pixelAt({ width, data }: Pixels, column: number, row: number): number {
  if (column < 0 || column >= width) return 0;
  return data[row * width + column] ?? 0;
}

/** A picture whose top byte is its opacity, not premultiplied, smoothly stretched over a rectangle. */
export function imageLayer(image: Pixels, place: Rect): Layer {
  const samplesPerSide = Math.ceil(image.width / place.width) + 1;

  /** Samples the image on a grid over the one screen pixel whose middle is at x, y. */
  function sumSamples(x: number, y: number): SampleSums {
    const sums = { red: 0, green: 0, blue: 0, alpha: 0 };
    for (let down = 0; down < samplesPerSide; down++) {
      const sampleY = y - 0.5 + (down + 0.5) / samplesPerSide;
      const row = Math.floor((sampleY - place.y) * image.height / place.height);
      for (let across = 0; across < samplesPerSide; across++) {
        const sampleX = x - 0.5 + (across + 0.5) / samplesPerSide;
        const column = Math.floor((sampleX - place.x) * image.width / place.width);
        const pixel = pixelAt(image, column, row);
        const alpha = pixel >>> 24;
        sums.red += (pixel >> 16 & 0xff) * alpha;
        sums.green += (pixel >> 8 & 0xff) * alpha;
        sums.blue += (pixel & 0xff) * alpha;
        sums.alpha += alpha;
      }
    }
    return sums;
  }

  return {
    bounds: boundsAround(cornersOf(place), 0),
    opacity: (x, y) => sumSamples(x, y).alpha / (255 * samplesPerSide ** 2),
    colour(x, y): number {
      const { red, green, blue, alpha } = sumSamples(x, y);
      return (red / alpha) << 16 | (green / alpha) << 8 | (blue / alpha);
    },
  };
}
