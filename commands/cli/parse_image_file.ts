// `perception parse`: the regions of a PNG file, with upstream's fields and error codes.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import * as z from "zod";
import { decodeImage } from "../../platform/capture/gdi_plus.ts";
import { isPng, pngSize } from "../../platform/capture/png.ts";
import { requireWindows } from "../../platform/model/errors/interactive.ts";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import type { Pixels } from "../../platform/model/geometry/pixels.ts";
import { decodeText } from "../../platform/model/text/decode.ts";
import { quote } from "../../platform/model/text/text.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { requireGranted } from "../../platform/permissions/permissions.ts";
import type { Authority } from "../authority/authority.ts";
import { parseRefusal } from "../tools/pictures/parse_errors.ts";
import {
  CAPTURE_SOURCE,
  PARSE_TIMEOUT_MS,
  parseRegions,
  regionsInWords,
  type VisualRegions,
} from "../tools/pictures/visual_regions.ts";
import { CommandError } from "./exit.ts";
import { printJson, printReadably } from "./output.ts";

const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_PIXELS = 40_000_000;
const ID_DIGITS = 24;

const METADATA = z.strictObject({
  source: CAPTURE_SOURCE,
  snapshot_id: z.string().min(1).nullish(),
  captured_at: z.iso.datetime({ offset: true }).nullish(),
});
const METADATA_EXAMPLE = '{"source":{"kind":"primary_desktop","display_id":"primary"}}';

interface ParseOptions {
  image: string;
  capture: string;
  json?: boolean;
}

/** A file that cannot be used. No tool answers with these codes. */
class InputError extends CommandError {
  constructor(
    readonly code: "input_open_failed" | "input_too_large" | "invalid_capture_metadata" | "invalid_png",
    message: string,
  ) {
    super(message);
  }
}

function readInput(file: string, { permissions }: Authority): Uint8Array {
  const path = resolve(file);
  requireGranted(permissions.file(path, "read"), `read ${quote(path)}`);
  try {
    if (Deno.statSync(path).size <= MAX_FILE_BYTES) return Deno.readFileSync(path);
  } catch (error) {
    throw new InputError("input_open_failed", `Cannot read ${quote(path)}: ${messageOf(error)}`);
  }
  throw new InputError("input_too_large", `${quote(path)} has over ${MAX_FILE_BYTES} bytes. Give a smaller file`);
}

function readMetadata(bytes: Uint8Array): z.output<typeof METADATA> {
  try {
    return METADATA.parse(JSON.parse(decodeText(bytes)));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError("invalid_capture_metadata", `--capture must hold JSON like ${METADATA_EXAMPLE}\n${problem}`);
  }
}

function readPng(bytes: Uint8Array): Pixels {
  if (!isPng(bytes)) throw new InputError("invalid_png", "--image is not a PNG. Save the picture as one");
  const { width, height } = pngSize(bytes);
  if (width * height > MAX_PIXELS) {
    throw new InputError("input_too_large", `--image has over ${MAX_PIXELS} pixels. Cut it into parts`);
  }
  try {
    return decodeImage(bytes);
  } catch {
    throw new InputError("invalid_png", "--image is a damaged PNG. Save the picture again");
  }
}

async function parse(options: ParseOptions, authority: Authority): Promise<VisualRegions & { local_input: object }> {
  requireWindows("this command");
  const { source, snapshot_id = null, captured_at } = readMetadata(readInput(options.capture, authority));
  const png = readInput(options.image, authority);
  const sha256 = createHash("sha256").update(png).digest("hex");
  const picture = { id: `local_png_${sha256.slice(0, ID_DIGITS)}`, source, pixels: readPng(png) };
  const parsed = await parseRegions(picture, {}, new Deadline(PARSE_TIMEOUT_MS));
  const screenshot = { ...parsed.capture.screenshot, reference: `local-png-sha256:${sha256}`, sha256 };
  return {
    ...parsed,
    capture: { ...parsed.capture, screenshot, captured_at: captured_at ?? undefined },
    local_input: { kind: "local_file", snapshot_id, sha256, action_eligible: false, action_authority: "none" },
  };
}

function errorFields(error: unknown): object {
  if (error instanceof InputError) return { code: error.code, message: error.message, retryable: false };
  const { code, message, next, details } = parseRefusal(error);
  return { code, message: `${message}. ${next}`, retryable: details.retryable };
}

export async function parseImageFile(options: ParseOptions, authority: Authority): Promise<void> {
  if (!options.json) return printReadably(regionsInWords(await parse(options, authority)));
  try {
    printJson(await parse(options, authority));
  } catch (error) {
    printJson({ ok: false, error: errorFields(error) });
    throw new CommandError("");
  }
}
