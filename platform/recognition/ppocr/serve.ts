// The recognition process. It answers one request after another, and ends when its stdin closes.
import { unpackPixels } from "../../helper/packed_pixels.ts";
import { messageOf, Refusal } from "../../model/errors/refusal.ts";
import { readLines } from "../../model/text/lines.ts";
import { Deadline } from "../../model/time/deadline.ts";
import { Networks } from "./networks.ts";
import type { ReadReply, ReadRequest } from "./protocol.ts";
import { Reader } from "./reader.ts";

function send(reply: ReadReply): void {
  let bytes = new TextEncoder().encode(`${JSON.stringify(reply)}\n`);
  while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}

function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal("internal_error", {
    message: `Cannot recognise text: ${messageOf(error)}`,
    next: "Try again, then run `cua-driver extension status ocr --self-test`",
  });
}

/** The process's main function. `folder` holds the extension's files. */
export async function serveRecognition(folder: string): Promise<void> {
  let reader: Reader | undefined;
  for await (const line of readLines(Deno.stdin.readable)) {
    try {
      const { picture, until }: ReadRequest = JSON.parse(String(line));
      reader ??= new Reader(await Networks.load(folder));
      send({ lines: await reader.read(unpackPixels(picture), new Deadline(until - Date.now())) });
    } catch (error) {
      const { code, message, next } = toRefusal(error);
      send({ refusal: { code, message, next } });
    }
  }
}
