// What the driver and its recognition process say to each other: a line of JSON each way.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { RefusalCode, RefusalFacts } from "../../model/errors/refusal.ts";
import type { Size } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import type { TextLine } from "../../model/text/text_line.ts";

/** A window's pixels deflate to a hundredth, which takes less time than the pipe would. */
export interface PackedPixels extends Size {
  base64: string;
}

export interface ReadRequest {
  picture: PackedPixels;
  /** When to give up, in milliseconds since 1970. */
  until: number;
}

export type ReadReply = { lines: TextLine[] } | { refusal: RefusalFacts & { code: RefusalCode } };

export function pack({ width, height, data }: Pixels): PackedPixels {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { width, height, base64: deflateRawSync(bytes, { level: 1 }).toString("base64") };
}

export function unpack({ width, height, base64 }: PackedPixels): Pixels {
  const bytes = new Uint8Array(inflateRawSync(Uint8Array.fromBase64(base64), { chunkSize: 1 << 20 }));
  return { width, height, data: new Uint32Array(bytes.buffer) };
}
