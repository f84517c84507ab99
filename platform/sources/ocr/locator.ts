import type { Rect } from "../../model/geometry/geometry.ts";

/** A recognised caption, or the field that it labels. Rectangles are measured from the corner of the window's frame. */
export interface OcrLocator {
  readonly reader: "ocr";
  readonly text: string;
  /** How many captions with this text come before it. */
  readonly repeat: number;
  readonly bounds: Rect;
  /** The fingerprint of the caption's pixels. */
  readonly fingerprint: number;
  readonly field?: Rect;
}
