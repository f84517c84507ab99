import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";
import type { Size } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import { ExpiringCache } from "../model/time/expiring_cache.ts";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const HEADER_END = 24;
const BIT_DEPTH = 8;
const TRUE_COLOUR = 2;

/** Buffers for scan lines, by length. Touching new memory costs as much as filling it, so pictures share them. */
const scratch = new ExpiringCache<number, ArrayBuffer>(2000);

/** A PNG chunk: the length of its content, its type, the content, and a CRC of type and content. */
function chunk(type: string, content: Uint8Array): Uint8Array {
  const bytes = Buffer.alloc(content.length + 12);
  bytes.writeUInt32BE(content.length, 0);
  bytes.write(type, 4, "latin1");
  bytes.set(content, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), content.length + 8);
  return bytes;
}

/** Each row is a filter byte, here "none", and then RGB. Flat interface colours compress well unfiltered. */
function scanLines({ width, height, data }: Pixels): Uint8Array {
  const length = height * (1 + 3 * width);
  const buffer = scratch.get(length, () => new ArrayBuffer(length + 1));
  const lines = new DataView(buffer);
  let offset = 0;
  for (let row = 0; row < height; row++) {
    offset++; // The filter byte.
    const rowEnd = (row + 1) * width;
    for (let pixel = row * width; pixel < rowEnd; pixel++) {
      // Each write spills a zero into the next byte, which after a row's last pixel is the next row's filter.
      lines.setUint32(offset, data[pixel]! << 8);
      offset += 3;
    }
  }
  return new Uint8Array(buffer, 0, length);
}

export function encodePng(pixels: Pixels): Uint8Array {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(pixels.width, 0);
  header.writeUInt32BE(pixels.height, 4);
  header.set([BIT_DEPTH, TRUE_COLOUR], 8);
  const image = deflateSync(scanLines(pixels), { level: 2 });
  return Buffer.concat([SIGNATURE, chunk("IHDR", header), chunk("IDAT", image), chunk("IEND", new Uint8Array())]);
}

/** Whether the bytes start as a PNG does, with a whole header. */
export function isPng(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_END && SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** The size of a PNG, from its header. */
export function pngSize(png: Uint8Array): Size {
  const header = new DataView(png.buffer, png.byteOffset);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}
