import type { Rect } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import type { Deadline } from "../model/time/deadline.ts";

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

/** One way to read the text in a picture. */
export interface TextEngine {
  readonly name: string;
  /** Whether it can read on this machine. Asking downloads nothing. */
  isAvailable(deadline: Deadline): Promise<boolean>;
  read(pixels: Pixels, deadline: Deadline): Promise<TextLine[]>;
}
