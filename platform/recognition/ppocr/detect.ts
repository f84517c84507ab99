// Finds the boxes that hold text. The detector's time grows with its picture, so blank stretches are left out first.
import { fromEdges, intersection, isEmpty, overlaps, type Rect, scaled } from "../../model/geometry/geometry.ts";
import { type Pixels, resize } from "../../model/geometry/pixels.ts";
import { findBlobs, grown, joinRects, keptInside } from "./areas.ts";
import { DETECTOR_STEP, type Networks } from "./networks.ts";

/** The thresholds and the growth with which PP-OCR's detector is usually run. */
const CORE_THRESHOLD = 0.3;
const BOX_THRESHOLD = 0.5;
const GROWTH = 1.6;

/** How many of a run of equal rows or columns stay. They keep apart what was apart. */
const KEPT_ROWS = 16;
const KEPT_COLUMNS = 24;
/** A smaller step in a colour is a gradient, not an edge. */
const FAINT_STEP = 6;
/** A larger picture is shrunk, which bounds the detector's time and memory. */
const MOST_PIXELS = 2_200_000;
/** The detector misses text that touches the picture's edge. */
const BORDER = 4;

/** The boxes in the detector's output. It marks only the core of a line, so each is grown. */
export function boxesOf(probabilities: Float32Array, width: number): Rect[] {
  const cores = findBlobs(probabilities, width, CORE_THRESHOLD).filter(({ mean }) => mean >= BOX_THRESHOLD);
  return cores.map(({ bounds }) => {
    const growth = GROWTH * bounds.width * bounds.height / (2 * (bounds.width + bounds.height));
    return grown(bounds, Math.ceil(growth));
  });
}

function differ(a: number, b: number): boolean {
  return a !== b && [16, 8, 0].some((shift) => Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)) > FAINT_STEP);
}

/** The indices that stay when each run without a change is cut short in its middle. */
function shortenRuns(changes: Uint8Array, kept: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i < changes.length; i++) {
    const nearby = changes.subarray(Math.max(0, i - kept / 2 + 1), i + kept / 2 + 1);
    if (nearby.includes(1)) indices.push(i);
  }
  return indices;
}

/** The rows and columns near which the picture has a corner. Text has many, and a straight line has none. */
function busyLines({ width, height, data }: Pixels): { rows: number[]; columns: number[] } {
  const rowChanges = new Uint8Array(height);
  const columnChanges = new Uint8Array(width);
  for (let y = 1; y < height; y++) {
    for (let x = 1; x < width; x++) {
      const at = y * width + x;
      if (!differ(data[at]!, data[at - 1]!) || !differ(data[at]!, data[at - width]!)) continue;
      rowChanges[y] = 1;
      columnChanges[x] = 1;
    }
  }
  return { rows: shortenRuns(rowChanges, KEPT_ROWS), columns: shortenRuns(columnChanges, KEPT_COLUMNS) };
}

/** Repeats the first and the last index, for a border and up to a length that the detector takes. */
function padded(indices: number[]): number[] {
  const length = Math.ceil((indices.length + 2 * BORDER) / DETECTOR_STEP) * DETECTOR_STEP;
  return Array.from({ length }, (_, i) => indices[Math.max(0, i - BORDER)] ?? indices.at(-1)!);
}

function gather(source: Pixels, rows: number[], columns: number[]): Pixels {
  const data = new Uint32Array(rows.length * columns.length);
  let at = 0;
  for (const row of rows) {
    for (const column of columns) data[at++] = source.data[row * source.width + column]!;
  }
  return { width: columns.length, height: rows.length, data };
}

/** Whether two boxes overlap side by side, as when the detector has cut a line in two. */
function continuesLine(a: Rect, b: Rect): boolean {
  return overlaps(a, b) && intersection(a, b).height >= 0.7 * Math.max(a.height, b.height);
}

/** The boxes in which a picture has text, each with some room around it. */
export async function detectText(networks: Networks, pixels: Pixels): Promise<Rect[]> {
  const busy = busyLines(pixels);
  if (busy.rows.length === 0) return [];
  const excess = Math.sqrt(busy.rows.length * busy.columns.length / MOST_PIXELS);
  if (excess > 1) {
    const factor = excess * 1.1;
    const boxes = await detectText(networks, resize(pixels, scaled({ x: 0, y: 0, ...pixels }, 1 / factor)));
    return boxes.map((box) => keptInside(pixels, scaled(box, factor)));
  }
  const rows = padded(busy.rows);
  const columns = padded(busy.columns);
  const compact = gather(pixels, rows, columns);
  const boxes = boxesOf(await networks.detect(compact), compact.width).map((box) => keptInside(compact, box));
  const inPicture = boxes.filter((box) => !isEmpty(box)).map(({ x, y, width, height }) =>
    fromEdges({
      left: columns[x]!,
      top: rows[y]!,
      right: columns[x + width - 1]! + 1,
      bottom: rows[y + height - 1]! + 1,
    })
  );
  return joinRects(inPicture, continuesLine);
}
