import * as z from "zod";
import { captureWindow } from "../../../platform/capture/window_capture.ts";
import {
  type CoordinateSpaces,
  followWindow,
  fromImageRect,
  type Space,
} from "../../../platform/model/geometry/coordinates.ts";
import { fromEdges, type Point, type Rect } from "../../../platform/model/geometry/geometry.ts";
import { defineAliases } from "../../runtime/aliases.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { onScreen, SPACE, windowCanvas } from "../../targets/points.ts";
import { fitPicture, PICTURE, PICTURE_RESULT, presentPicture, zoomInto } from "./picture.ts";

/** The share of the region's size that is added on each side, for context. */
const PADDING = 0.2;

/** The rectangle with two opposite corners, in any order. */
function rectBetween(a: Point, b: Point): Rect {
  return fromEdges({
    left: Math.min(a.x, b.x),
    top: Math.min(a.y, b.y),
    right: Math.max(a.x, b.x),
    bottom: Math.max(a.y, b.y),
  });
}

/** The part of the screen between two corners that are given in a coordinate space. */
function screenRegion(from: Point, to: Point, space: Space, canvas: CoordinateSpaces): Rect {
  if (space === "screenshot") {
    // A region of the screenshot may extend past its edge, and is then cut off there.
    return fromImageRect(rectBetween(from, to), followWindow(canvas.picture, canvas.bounds));
  }
  return rectBetween(onScreen({ ...from, space }, canvas), onScreen({ ...to, space }, canvas));
}

function addPadding({ x, y, width, height }: Rect): Rect {
  const horizontal = Math.round(width * PADDING);
  const vertical = Math.round(height * PADDING);
  return { x: x - horizontal, y: y - vertical, width: width + 2 * horizontal, height: height + 2 * vertical };
}

const LENGTH = z.number().positive().optional();

function farEdge(near: unknown, length: number | undefined): number | undefined {
  return near === undefined || length === undefined ? undefined : Number(near) + length;
}

/** The region as a corner and a size. */
const CORNER_AND_SIZE = defineAliases({
  input: z.object({
    x: z.number().optional(),
    y: z.number().optional(),
    width: LENGTH,
    height: LENGTH,
    w: LENGTH,
    h: LENGTH,
  }),
  resolve({ x, y, w, h, width = w, height = h }, listed) {
    const { x1 = x, y1 = y } = listed;
    return { x1, y1, x2: farEdge(x1, width), y2: farEdge(y1, height), ...listed };
  },
});

export const tool = defineTool({
  name: "zoom",
  summary: "Enlarge a region of a window's last screenshot, from a fresh full-size picture.",
  details: "Aim at what it shows with from_zoom.",
  example: { window: "Notepad", x1: 0, y1: 0, x2: 400, y2: 200 },
  risk: "read",
  touches: "windows",
  inScripts: true,
  looks: true,
  input: z.object({
    x1: z.number().describe("Left, in coordinate_space"),
    y1: z.number().describe("Top"),
    x2: z.number().describe("Right"),
    y2: z.number().describe("Bottom"),
    coordinate_space: SPACE.coordinate_space,
    ...WINDOW,
    image_format: PICTURE.image_format.default("jpeg").describe("png is lossless"),
    screenshot_out_file: PICTURE.screenshot_out_file,
    ...SESSION,
    ...TIMEOUT,
  }),
  aliases: CORNER_AND_SIZE,
  output: z.object({ width: z.int(), height: z.int(), format: z.string(), mime_type: z.string(), ...PICTURE_RESULT }),
  async run(call, args) {
    const window = namedWindow(call, args);
    const canvas = await windowCanvas(call, window);
    const from = { x: args.x1, y: args.y1 };
    const to = { x: args.x2, y: args.y2 };
    const region = screenRegion(from, to, args.coordinate_space ?? "screenshot", canvas);
    const capture = await captureWindow(window, call);
    const picture = await fitPicture(call, zoomInto(capture, addPadding(region)), args);
    const { pixels, mapping } = picture;
    const { data, image } = await presentPicture(call, picture, args);
    await call.session.remember(window.id, { zoom: mapping });
    const lines = [`A ${pixels.width}x${pixels.height} zoom of ${window.label}.`];
    if (capture.warning) lines.push(`warning: ${capture.warning}`);
    return {
      text: lines.join("\n"),
      image,
      data: {
        ...mapping.image,
        format: picture.format ?? args.image_format,
        mime_type: data.screenshot_mime_type!,
        ...data,
        screenshot_warning: capture.warning,
      },
    };
  },
});
