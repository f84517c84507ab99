// What the driver and its recognition process say to each other: a line of JSON each way.
import type { PackedPixels } from "../../helper/packed_pixels.ts";
import type { RefusalCode, RefusalFacts } from "../../model/errors/refusal.ts";
import type { TextLine } from "../../model/text/text_line.ts";

export interface ReadRequest {
  picture: PackedPixels;
  /** When to give up, in milliseconds since 1970. */
  until: number;
}

export type ReadReply = { lines: TextLine[] } | { refusal: RefusalFacts & { code: RefusalCode } };
