import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Size } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";

/** A picture in a form that survives JSON. A window's pixels deflate to a hundredth, which takes less time than the pipe would. */
export interface PackedPixels extends Size {
  base64: string;
}

export function packPixels({ width, height, data }: Pixels): PackedPixels {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { width, height, base64: deflateRawSync(bytes, { level: 1 }).toString("base64") };
}

export function unpackPixels({ width, height, base64 }: PackedPixels): Pixels {
  const bytes = new Uint8Array(inflateRawSync(Uint8Array.fromBase64(base64), { chunkSize: 1 << 20 }));
  return { width, height, data: new Uint32Array(bytes.buffer) };
}
