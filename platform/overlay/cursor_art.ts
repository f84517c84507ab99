// What the agent cursor looks like. Lengths are for 96 DPI.
import { clamp, distanceBetween, type Point, type Rect } from "../model/geometry/geometry.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import { iconLines } from "./action_icons.ts";
import type { Ring } from "./cursor_effects.ts";
import type { CursorAction, Pose } from "./cursor_timeline.ts";
import {
  boundsAround,
  type Distance,
  distanceToLine,
  distanceToPolygon,
  fillShape,
  imageLayer,
  type Layer,
  mixColours,
  moveDown,
  textLayer,
} from "./paint.ts";

const WHITE = 0xffffff;
const BLACK = 0x0b1020;
/** The colours of sessions. Each is dark enough for white text. */
const PALETTE = [0x4f46e5, 0x0f766e, 0xc2410c, 0xbe185d, 0x0369a1, 0x7e22ce, 0x15803d, 0xb91c1c];
const ARROW_CORNERS: Point[] = [{ x: 1.5, y: 1.5 }, { x: 20, y: 8.6 }, { x: 11.6, y: 11.6 }, { x: 8.6, y: 20 }];
/** The longer side of a pointer that is a picture. */
const IMAGE_SIDE = 32;
const TAG_HEIGHT = 22;
const TAG_OFFSET = 19;
const LONGEST_TRAIL = 130;
/** The room around a ring: enough for the widest, so that the window keeps its size while one grows. */
const RING_ROOM = 31;

/** A pointer that is a picture. `hotspot` is the pixel of it that points. */
interface ImageShape {
  image: Pixels;
  hotspot: Point;
}

export interface Theme {
  about: string;
  shape: "arrow" | "dot" | ImageShape;
  size: number;
  /** In place of the session's colour. */
  fill?: number;
  edge?: number;
}

export const DEFAULT_THEME = "cua.default";
export const THEMES: Record<string, Theme> = {
  [DEFAULT_THEME]: { about: "An arrow in the session's colour", shape: "arrow", size: 1 },
  "cua.contrast": {
    about: "A large black arrow with a yellow edge",
    shape: "arrow",
    size: 1.45,
    fill: BLACK,
    edge: 0xffe500,
  },
  "cua.dot": { about: "A small dot, which hides least", shape: "dot", size: 0.7 },
};

/** A session's colour, which is the same for a label in every process and release. */
export function colourOf(label: string): number {
  let hash = 0;
  for (const character of label) hash = (hash * 31 + character.codePointAt(0)!) % 65_521;
  return PALETTE[hash % PALETTE.length]!;
}

/** All that is needed to draw a cursor, besides its pose. */
export interface Appearance {
  theme: Theme;
  colour: number;
  /** Pixels for each unit of length. */
  scale: number;
  /** The tag's text, white on black, at this scale. */
  tagText: Pixels;
  /** The tag stays inside this. */
  screen: Rect;
}

/** A faint disc, and a coloured ring on a white one. */
function ringLayers(centre: Point, { radius, opacity }: Ring, { colour, scale }: Appearance): Layer[] {
  const bounds = boundsAround([centre], RING_ROOM * scale);
  const dot = distanceToLine([centre]);
  const ring: Distance = (x, y) => Math.abs(dot(x, y) - radius * scale);
  return [
    { bounds, colour, opacity: fillShape(dot, radius * scale, { opacity: 0.2 * opacity }) },
    { bounds, colour: WHITE, opacity: fillShape(ring, 1.9 * scale, { opacity: 0.6 * opacity }) },
    { bounds, colour, opacity: fillShape(ring, scale, { opacity }) },
  ];
}

/** A line behind the pointer, which thins and fades towards its end. */
function trailLayers({ at, trail }: Pose, { colour, scale }: Appearance): Layer[] {
  const nearby = trail.filter((point) => distanceBetween(at, point) < LONGEST_TRAIL * scale);
  const points = [at, ...nearby];
  const layers: Layer[] = [];
  for (let i = 0; i < nearby.length; i++) {
    const ends = points.slice(i, i + 2);
    const strength = 1 - i / nearby.length;
    const opacity = fillShape(distanceToLine(ends), 3.5 * strength * scale, {
      blur: 3 * scale,
      opacity: 0.55 * strength,
    });
    layers.push({ bounds: boundsAround(ends, 6 * scale), colour, opacity });
  }
  return layers;
}

function imagePointerLayer({ image, hotspot }: ImageShape, at: Point, pointerScale: number): Layer {
  const factor = IMAGE_SIDE * pointerScale / Math.max(image.width, image.height);
  return imageLayer(image, {
    x: at.x - hotspot.x * factor,
    y: at.y - hotspot.y * factor,
    width: image.width * factor,
    height: image.height * factor,
  });
}

/** A built-in pointer: a core through some corners, which is filled out by `radius` and so gets rounded. */
interface PointerGeometry {
  corners: Point[];
  core: Distance;
  radius: number;
}

function pointerGeometry(shape: "arrow" | "dot", at: Point, pointerScale: number): PointerGeometry {
  if (shape === "dot") return { corners: [at], core: distanceToLine([at]), radius: 7 * pointerScale };
  const corners = ARROW_CORNERS.map(({ x, y }) => ({ x: at.x + x * pointerScale, y: at.y + y * pointerScale }));
  return { corners, core: distanceToPolygon(corners), radius: 1.3 * pointerScale };
}

function pointerLayers(pose: Pose, { theme, colour, scale }: Appearance): Layer[] {
  const { at } = pose;
  const pointerScale = scale * pose.size * theme.size;
  if (typeof theme.shape === "object") return [imagePointerLayer(theme.shape, at, pointerScale)];

  const { corners, core, radius } = pointerGeometry(theme.shape, at, pointerScale);
  const edgeRadius = radius + 1.7 * scale;
  const bounds = boundsAround(corners, radius + 8 * scale);
  const fill = theme.fill ?? colour;
  const highlight = mixColours(fill, WHITE, 0.34);
  function gradient(x: number, y: number): number {
    const fromTip = clamp((x - at.x + y - at.y) / (24 * pointerScale), 0, 1);
    return mixColours(highlight, fill, fromTip);
  }

  const glow = {
    bounds: boundsAround(corners, radius + 16 * scale),
    colour,
    opacity: fillShape(core, radius + 2 * scale, { blur: 26 * scale, opacity: 0.6 * pose.glow }),
  };
  const shadow = {
    bounds,
    colour: BLACK,
    opacity: fillShape(moveDown(core, 1.3 * scale), edgeRadius, { blur: 5 * scale, opacity: 0.42 }),
  };
  const edge = { bounds, colour: theme.edge ?? WHITE, opacity: fillShape(core, edgeRadius) };
  const body = { bounds, colour: gradient, opacity: fillShape(core, radius) };
  return [glow, shadow, edge, body];
}

function tagWidth({ tagText, scale }: Appearance): number {
  return tagText.width + 33 * scale;
}

/** The tag: a pill with the icon of the action and the session's label. `corner` is its top left. */
function tagLayers(corner: Point, action: CursorAction, appearance: Appearance): Layer[] {
  const { theme, colour, scale, tagText } = appearance;
  const radius = TAG_HEIGHT * scale / 2;
  const left = Math.round(corner.x);
  const middleY = Math.round(corner.y) + radius;
  const ends = [{ x: left + radius, y: middleY }, { x: left + tagWidth(appearance) - radius, y: middleY }];
  const core = distanceToLine(ends);
  const bounds = boundsAround(ends, radius + 7 * scale);

  const shadow = {
    bounds,
    colour: BLACK,
    opacity: fillShape(moveDown(core, 1.5 * scale), radius, { blur: 7 * scale, opacity: 0.34 }),
  };
  const edge = { bounds, colour: theme.edge ?? WHITE, opacity: fillShape(core, radius + 1.2 * scale) };
  const body = { bounds, colour: theme.fill ?? colour, opacity: fillShape(core, radius) };
  const iconMiddle = { x: left + 13 * scale, y: middleY };
  const icon = iconLines(action, iconMiddle, scale).map((points) => ({
    bounds: boundsAround(points, 2 * scale),
    colour: WHITE,
    opacity: fillShape(distanceToLine(points), 0.72 * scale),
  }));
  const textCorner = { x: Math.round(left + 23 * scale), y: Math.round(middleY - tagText.height / 2) };
  return [shadow, edge, body, ...icon, textLayer(tagText, textCorner)];
}

/** The tag's top left: below and right of the pointer, or on the other side where the screen ends. */
function tagCorner(pointer: Point, appearance: Appearance): Point {
  const { scale, screen, theme } = appearance;
  const offset = TAG_OFFSET * scale * theme.size;
  const width = tagWidth(appearance);
  const height = TAG_HEIGHT * scale;
  const corner = { x: pointer.x + offset, y: pointer.y + offset };
  if (corner.x + width > screen.x + screen.width) corner.x = pointer.x - width - 6 * scale;
  if (corner.y + height > screen.y + screen.height) corner.y = pointer.y - height - 8 * scale;
  return corner;
}

/** The whole cursor, lowest layer first. */
export function cursorLayers(pose: Pose, appearance: Appearance): Layer[] {
  return [
    ...trailLayers(pose, appearance),
    ...pose.rings.flatMap((ring) => ringLayers(pose.leg.to, ring, appearance)),
    ...pointerLayers(pose, appearance),
    ...tagLayers(tagCorner(pose.at, appearance), pose.leg.action, appearance),
  ];
}

/** The cursor with its target out of sight: only its tag, in a corner of the screen. `row` counts upwards. */
export function dockedLayers(action: CursorAction, row: number, appearance: Appearance): Layer[] {
  const { screen, scale } = appearance;
  const corner = {
    x: screen.x + screen.width - tagWidth(appearance) - 16 * scale,
    y: screen.y + screen.height - (TAG_HEIGHT + 8) * (row + 1.3) * scale,
  };
  return tagLayers(corner, action, appearance);
}
