// What the tools that give a picture share.
import { Buffer } from "node:buffer";
import { encodeImage, IMAGE_FORMATS, type ImageFormat } from "../../../platform/capture/encode.ts";
import type { Capture } from "../../../platform/capture/window_capture.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import type { PictureMapping } from "../../../platform/model/geometry/coordinates.ts";
import { intersection, isEmpty, type Rect, relativeTo } from "../../../platform/model/geometry/geometry.ts";
import { crop, type Pixels, resize } from "../../../platform/model/geometry/pixels.ts";
import { saveFile } from "../../../platform/store/files.ts";
import type { Session } from "../../../platform/store/session.ts";
import { marked } from "../../runtime/marks.ts";
import type { Call, Image } from "../../runtime/tool.ts";
import { grantedFile } from "../../targets/files.ts";
import { fitForModel } from "./model_picture.ts";
import * as z from "zod";

const MAX_ZOOM_SIZE = { width: 500, height: 1000 };
const MAX_ZOOM_FACTOR = 4;
const BYTES_PER_PIXEL = 4;

export const PICTURE = {
  screenshot_out_file: marked(
    z.string().min(1).optional().describe("Save the picture here instead of attaching it"),
    "path",
  ),
  max_image_dimension: z.int().min(0).optional().describe("Longest side in pixels; 0 is no limit"),
  image_format: z.enum(IMAGE_FORMATS).optional().describe("Default png"),
};

export const PICTURE_RESULT = {
  screenshot_width: z.int().optional(),
  screenshot_height: z.int().optional(),
  screenshot_mime_type: z.string().optional(),
  screenshot_file_path: z.string().optional(),
  screenshot_warning: z.string().optional().describe("The picture is blank, or may show another window"),
};

export const CAPTURE_RESULT = {
  capture_id: z.string().optional().describe("Names this picture for one click, within 60 s"),
};

type PictureArguments = z.output<z.ZodObject<typeof PICTURE>>;
type PictureFields = z.input<z.ZodObject<typeof PICTURE_RESULT>>;

/** Pixels, and where on the screen they were taken. */
export interface Picture {
  pixels: Pixels;
  mapping: PictureMapping;
  /** The format in which it fits its receiver, whatever was asked for. */
  format?: ImageFormat;
}

/** The picture that shows `area` of the screen, taken while the window had the bounds `window`. */
export function pictureOf(pixels: Pixels, window: Rect, area: Rect = window): Picture {
  return { pixels, mapping: { window, area, image: { width: pixels.width, height: pixels.height } } };
}

/** A picture as it can be attached. For a model that may be smaller, and the mapping is then of the smaller one. */
export async function fitPicture(call: Call, picture: Picture, args: PictureArguments): Promise<Picture> {
  if (!call.style.forModel || args.screenshot_out_file) return picture;
  const { pixels, format } = await fitForModel(picture.pixels, args.image_format ?? "png");
  return { ...pictureOf(pixels, picture.mapping.window, picture.mapping.area), format };
}

/** A part of the screen, cut from the full-size capture and fitted to a small picture. */
export function zoomInto(capture: Capture, region: Rect): Picture {
  const { pixels, area } = capture;
  const part = intersection(region, area);
  if (isEmpty(part)) {
    throw new Refusal("point_outside_window", {
      message: "The region is empty, or outside the window",
      next: "Check its corners",
    });
  }
  const scale = Math.min(MAX_ZOOM_SIZE.width / part.width, MAX_ZOOM_SIZE.height / part.height, MAX_ZOOM_FACTOR);
  const width = Math.max(1, Math.round(part.width * scale));
  const height = Math.max(1, Math.round(part.height * scale));
  const cropped = crop(pixels, relativeTo(part, area));
  return pictureOf(resize(cropped, { width, height }), area, part);
}

function bytesOf({ data }: Pixels): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/** Stores a picture's pixels in the session, for `lastPicture`, and returns their stamp. */
export function storePicture(
  session: Session,
  windowId: number,
  picture: Picture,
  how?: { unchanged?: boolean },
): Promise<number> {
  return session.keepPicture(windowId, bytesOf(picture.pixels), how);
}

/** The picture that the session last got of a window, without anything drawn on it. With `stamp`, only that very one. */
export async function lastPicture(session: Session, windowId: number, stamp?: number): Promise<Picture | undefined> {
  const remembered = await session.window(windowId);
  const mapping = remembered?.picture;
  if (!mapping) return undefined;
  const { width, height } = mapping.image;
  const bytes = await session.picture(windowId, stamp);
  if (!bytes || bytes.length !== width * height * BYTES_PER_PIXEL) return undefined;
  return { mapping, pixels: { width, height, data: new Uint32Array(bytes.buffer) } };
}

export function isSamePicture(a: Picture, b: Picture): boolean {
  return a.pixels.width === b.pixels.width && Buffer.compare(bytesOf(a.pixels), bytesOf(b.pixels)) === 0;
}

/** Encodes a picture, and either saves it or leaves it to be attached. */
export async function presentPicture(
  call: Call,
  { pixels, format }: Picture,
  args: PictureArguments,
): Promise<{ data: PictureFields; image?: Image }> {
  const image = await encodeImage(pixels, format ?? args.image_format ?? "png");
  const file = args.screenshot_out_file ? grantedFile(call, args.screenshot_out_file, "write") : undefined;
  if (file) saveFile(file, image.bytes);
  const data = {
    screenshot_width: pixels.width,
    screenshot_height: pixels.height,
    screenshot_mime_type: image.mimeType,
    screenshot_file_path: file,
  };
  return { data, image: file ? undefined : image };
}
