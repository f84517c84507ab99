// Rectangles within a picture.
import { fromEdges, intersection, type Rect, type Size } from "../../model/geometry/geometry.ts";

export function enclosing(rects: Rect[]): Rect {
  return fromEdges({
    left: Math.min(...rects.map(({ x }) => x)),
    top: Math.min(...rects.map(({ y }) => y)),
    right: Math.max(...rects.map(({ x, width }) => x + width)),
    bottom: Math.max(...rects.map(({ y, height }) => y + height)),
  });
}

export function grown({ x, y, width, height }: Rect, sideways: number, upAndDown: number = sideways): Rect {
  return { x: x - sideways, y: y - upAndDown, width: width + 2 * sideways, height: height + 2 * upAndDown };
}

export function whole({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function keptInside(picture: Size, rect: Rect): Rect {
  return intersection(whole(picture), rect);
}

/** Replaces rectangles that belong together by the one that encloses them, until no two do. */
export function joinRects(rects: Rect[], belongTogether: (a: Rect, b: Rect) => boolean): Rect[] {
  const joined: Rect[] = [];
  for (let rect of rects) {
    while (true) {
      const index = joined.findIndex((other) => belongTogether(other, rect));
      if (index < 0) break;
      rect = enclosing([rect, ...joined.splice(index, 1)]);
    }
    joined.push(rect);
  }
  return joined;
}

export interface Blob {
  bounds: Rect;
  /** The mean of its values. */
  mean: number;
}

/** The connected groups of a grid's values that are above a threshold. */
export function findBlobs(values: Float32Array, width: number, threshold: number): Blob[] {
  const seen = new Uint8Array(values.length);
  const blobs: Blob[] = [];
  const pending: number[] = [];
  function visit(at: number): void {
    if (at < 0 || at >= values.length || seen[at] || values[at]! <= threshold) return;
    seen[at] = 1;
    pending.push(at);
  }
  for (let start = 0; start < values.length; start++) {
    visit(start);
    if (pending.length === 0) continue;
    const edges = { left: width, top: Math.floor(start / width), right: 0, bottom: 0 };
    let sum = 0;
    let count = 0;
    while (pending.length > 0) {
      const at = pending.pop()!;
      const x = at % width;
      edges.left = Math.min(edges.left, x);
      edges.right = Math.max(edges.right, x + 1);
      edges.bottom = Math.max(edges.bottom, (at - x) / width + 1);
      sum += values[at]!;
      count++;
      if (x > 0) visit(at - 1);
      if (x < width - 1) visit(at + 1);
      visit(at - width);
      visit(at + width);
    }
    blobs.push({ bounds: fromEdges(edges), mean: sum / count });
  }
  return blobs;
}
