import type { Rect } from "../geometry/geometry.ts";

export interface TextWord {
  text: string;
  /** In the picture's pixels. */
  bounds: Rect;
}

/** One caption. Captions that sit apart on one line, as menu items do, are separate lines. */
export interface TextLine {
  /** The words, with one space between them. */
  text: string;
  /** In the picture's pixels. */
  bounds: Rect;
  /** From 0 to 1, if the engine gives one. */
  confidence?: number;
  words: TextWord[];
}
