// The picture of a window that text is recognised in.
import { type Capture, captureWindow } from "../../capture/window_capture.ts";
import { intersection, isEmpty, type Rect, relativeTo, shift } from "../../model/geometry/geometry.ts";
import { crop, type Pixels } from "../../model/geometry/pixels.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { UiNode } from "../../model/tree/node.ts";
import { NO_PERMISSIONS } from "../../permissions/permissions.ts";
import type { TextLine } from "../../recognition/engine.ts";
import { recognizeText } from "../../recognition/recognize.ts";
import type { Window } from "../../windows/window.ts";

/** The time that recognition has apart from its call's. It covers starting the engine. */
export const RECOGNITION_MS = 20_000;

/**
 * A picture of a window that the call was granted, as every window is that reaches a source. It is never a copy of the
 * screen, in which another window may show.
 */
export function pictureOf(window: Window, deadline: Deadline): Promise<Capture> {
  const permissions = { ...NO_PERMISSIONS, window: ({ id }: { id: number }) => id === window.id };
  return captureWindow(window, { permissions, deadline });
}

function inside(pixels: Pixels, rect: Rect): Rect {
  return intersection(rect, { x: 0, y: 0, width: pixels.width, height: pixels.height });
}

/** Paints over a part of the screen, in the colour of its corner. */
function erase({ pixels, area }: Capture, frame: Rect): void {
  const { x, y, width, height } = inside(pixels, relativeTo(frame, area));
  const colour = pixels.data[y * pixels.width + x] ?? 0;
  for (let row = y; row < y + height; row++) {
    const start = row * pixels.width + x;
    pixels.data.fill(colour, start, start + width);
  }
}

/** Paints over each password field, which may be showing what it holds. */
export function erasePasswords(capture: Capture, nodes: readonly UiNode[]): void {
  for (const { password, frame } of nodes) {
    if (password && frame) erase(capture, frame);
  }
}

/** The lines in a part of a picture, placed in the whole. */
export async function readPart(pixels: Pixels, wanted: Rect, deadline: Deadline): Promise<TextLine[]> {
  const part = inside(pixels, wanted);
  if (isEmpty(part)) return [];
  const lines = await recognizeText(crop(pixels, part), { deadline });
  return lines.map((line) => ({
    ...line,
    bounds: shift(line.bounds, part),
    words: line.words.map((word) => ({ ...word, bounds: shift(word.bounds, part) })),
  }));
}
