import type { Pixels } from "../model/geometry/pixels.ts";
import type { TextLine, TextWord } from "../model/text/text_line.ts";
import type { Deadline } from "../model/time/deadline.ts";

export type { TextLine, TextWord };

/** One way to read the text in a picture. */
export interface TextEngine {
  readonly name: string;
  /** Whether it can read on this machine. Asking downloads nothing. */
  isAvailable(deadline: Deadline): Promise<boolean>;
  read(pixels: Pixels, deadline: Deadline): Promise<TextLine[]>;
}
