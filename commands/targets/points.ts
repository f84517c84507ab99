// How arguments name a point, on a window or on the desktop. It is the same on every tool.
import * as z from "zod";
import { requireRestored } from "../../platform/capture/window_capture.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import {
  boxCentre,
  type CoordinateSpaces,
  type PictureMapping,
  type Space,
  SPACES,
  toScreen,
  unscaledMapping,
} from "../../platform/model/geometry/coordinates.ts";
import type { Point, Rect } from "../../platform/model/geometry/geometry.ts";
import { displayById } from "../../platform/windows/displays.ts";
import { clientRectOf } from "../../platform/windows/handles.ts";
import type { Window } from "../../platform/windows/window.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { marked } from "../runtime/marks.ts";
import type { Call } from "../runtime/tool.ts";
import { BOX } from "./fields.ts";

/** The id under which a session keeps its picture of the desktop. */
export const DESKTOP = 0;

export const SPACE = {
  coordinate_space: z.enum(SPACES).optional().describe(
    "Default: pixels of the last screenshot. normalized is 0-1000 over it",
  ),
  from_zoom: marked(z.boolean().optional().describe("The point is in pixels of the last zoom"), "transient"),
};

export const POINT = {
  x: z.number().optional().describe("From the left, in coordinate_space"),
  y: z.number().optional().describe("From the top; with x"),
  box_2d: marked(
    BOX.optional().describe("In place of x and y: the centre of [ymin,xmin,ymax,xmax], 0-1000"),
    "transient",
  ),
  ...SPACE,
};

export type PointArguments = z.output<z.ZodObject<typeof POINT>>;

/** A point as the caller gave it. */
export interface GivenPoint extends Point {
  space: Space;
}

/** The point that the arguments name, if any. It refuses half a point, and one that is given in two ways. */
export function givenPoint(args: PointArguments): GivenPoint | undefined {
  const { x, y, box_2d, from_zoom } = args;
  const space = args.coordinate_space ?? "screenshot";
  const hasCoordinate = x !== undefined || y !== undefined;
  if (from_zoom && (box_2d || space !== "screenshot")) {
    throw invalidArguments("from_zoom is a space of its own", "Give only x and y with it");
  }
  if (box_2d && hasCoordinate) throw invalidArguments("Both box_2d and x, y are given", "Give one of them");
  if (box_2d) return { ...boxCentre(box_2d), space: "normalized" };
  if (!hasCoordinate) return undefined;
  if (x === undefined || y === undefined) throw invalidArguments("Only one of x and y is given", "Give both");
  return { x, y, space: from_zoom ? "zoom" : space };
}

function needsShrinking(call: Call, { width, height }: Rect): boolean {
  const longestAllowed = call.config().max_image_dimension || Infinity;
  return Math.max(width, height) > longestAllowed;
}

/** A window as it is now. Without a picture, pixels count as they would in one that needed no shrinking. */
export async function windowCanvas(call: Call, window: Window): Promise<CoordinateSpaces> {
  requireRestored(window);
  const { bounds } = window;
  const remembered = await call.session.window(window.id);
  let picture = remembered?.picture;
  if (!picture && !needsShrinking(call, bounds)) picture = unscaledMapping(bounds);
  return { bounds, client: clientRectOf(window.id), picture, zoom: remembered?.zoom };
}

function desktopBounds(displayId: string | undefined, space: Space, picture: PictureMapping | undefined): Rect {
  if (displayId !== undefined) return displayById(displayId).bounds;
  if (space === "screen") return displayById("all").bounds;
  return picture?.window ?? displayById("primary").bounds;
}

/** A display, or with none named, whichever the session's last picture of the desktop showed. */
export async function desktopCanvas(
  call: Call,
  displayId: string | undefined,
  space: Space,
): Promise<CoordinateSpaces> {
  const remembered = await call.session.window(DESKTOP);
  const picture = remembered?.picture;
  const bounds = desktopBounds(displayId, space, picture);
  const showsTheseBounds = picture && JSON.stringify(picture.window) === JSON.stringify(bounds);
  return { bounds, client: bounds, picture: showsTheseBounds ? picture : unscaledMapping(bounds) };
}

export function onScreen(point: GivenPoint, canvas: CoordinateSpaces): Point {
  return toScreen(point, point.space, canvas);
}

export function noWindowForPoint(): Refusal {
  return new Refusal("desktop_coordinate_scope_required", {
    message: "A point is given, but no window for it",
    next: 'Name the window, or pass scope "desktop" for real input on the screen',
  });
}
