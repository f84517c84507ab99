// The text in a picture, in upstream's format `cua.visual_regions_v1`.
import * as z from "zod";
import { centre, intersection, isEmpty, type Rect, type Size } from "../../../platform/model/geometry/geometry.ts";
import type { Pixels } from "../../../platform/model/geometry/pixels.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { inReadingOrder, type TextLine } from "../../../platform/model/text/text_line.ts";
import type { Deadline } from "../../../platform/model/time/deadline.ts";
import { availableEngine, noEngine } from "../../../platform/recognition/recognize.ts";
import { VERSION } from "../../runtime/version.ts";
import { RECT } from "../../targets/fields.ts";

export const PARSE_TIMEOUT_MS = 60_000;
const LONGEST_QUOTED_TEXT = 200;

export const REGION_OPTIONS = z.strictObject({
  kinds: z.array(z.enum(["text", "icon"])).min(1).max(2).nullish().describe("Default both. No icon is ever found"),
  min_confidence: z.number().min(0).max(1).optional().describe("Leave out regions below this, from 0 to 1"),
  max_regions: z.int().min(1).optional().describe("Keep this many, the most confident ones"),
});

export const CAPTURE_SOURCE = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("window"), pid: z.int().min(1), window_id: z.int().min(1) }),
  z.object({ kind: z.literal("primary_desktop"), display_id: z.literal("primary") }),
]);

const REGION = z.object({
  id: z.string(),
  kind: z.literal("text"),
  text: z.string(),
  bounds: RECT.describe("In the picture's pixels. The right and bottom edges are outside"),
  confidence: z.number(),
  interactive: z.boolean().describe("Always false: pixels do not tell"),
  reading_order: z.int(),
});

const WARNING = z.object({ code: z.string(), message: z.string() });

export const VISUAL_REGIONS = z.object({
  schema: z.literal("cua.visual_regions_v1"),
  capture: z.object({
    capture_id: z.string(),
    source: CAPTURE_SOURCE,
    screenshot: z.object({
      reference: z.string(),
      width: z.int(),
      height: z.int(),
      mime_type: z.literal("image/png"),
      sha256: z.string().optional(),
    }),
    action_coordinate_space: z.object({ kind: z.literal("screenshot_pixels") }),
    captured_at: z.string().optional(),
  }),
  parser: z.object({
    extension_id: z.string(),
    extension_version: z.string(),
    model_id: z.string().describe("The engine that read the text"),
    model_version: z.string(),
  }),
  regions: z.array(REGION),
  warnings: z.array(WARNING),
  timing: z.object({ duration_ms: z.int() }),
});

export type VisualRegions = z.output<typeof VISUAL_REGIONS>;
export type CaptureSource = z.output<typeof CAPTURE_SOURCE>;
type RegionOptions = z.output<typeof REGION_OPTIONS>;
type Region = z.output<typeof REGION>;
type Warning = z.output<typeof WARNING>;

/** A picture to parse, and what the answer says of its origin. */
export interface ParsedPicture {
  id: string;
  source: CaptureSource;
  pixels: Pixels;
}

/** The whole pixels of the picture that a rectangle touches. */
function wholePixels({ x, y, width, height }: Rect, size: Size): Rect {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const touched = { x: left, y: top, width: Math.ceil(x + width) - left, height: Math.ceil(y + height) - top };
  return intersection(touched, { x: 0, y: 0, width: size.width, height: size.height });
}

function allRegions(lines: readonly TextLine[], size: Size): Region[] {
  const clipped = lines.map((line) => ({ ...line, bounds: wholePixels(line.bounds, size) }));
  const visible = clipped.filter(({ text, bounds }) => text.trim() !== "" && !isEmpty(bounds));
  return inReadingOrder(visible).map(({ text, bounds, confidence = 1 }, index) => {
    return { id: `text-${index}`, kind: "text", text, bounds, confidence, interactive: false, reading_order: index };
  });
}

/** The regions that the options ask for, and what the caller must know of them. An id does not depend on the options. */
export function regionsOf(
  lines: readonly TextLine[],
  size: Size,
  { kinds, min_confidence = 0, max_regions = Infinity }: RegionOptions,
): Pick<VisualRegions, "regions" | "warnings"> {
  const warnings: Warning[] = [];
  if (!kinds || kinds.includes("icon")) {
    warnings.push({ code: "icons_not_detected", message: "Only text is found. The picture may also show icons" });
  }
  if (kinds && !kinds.includes("text")) return { regions: [], warnings };
  if (lines.some(({ confidence }) => confidence === undefined)) {
    warnings.push({ code: "confidence_unavailable", message: "This engine gives no confidence, so each region has 1" });
  }
  const confident = allRegions(lines, size).filter(({ confidence }) => confidence >= min_confidence);
  const kept = confident.toSorted((a, b) => b.confidence - a.confidence).slice(0, max_regions);
  if (kept.length < confident.length) {
    warnings.push({ code: "regions_truncated", message: `max_regions left out ${confident.length - kept.length}` });
  }
  return { regions: kept.sort((a, b) => a.reading_order - b.reading_order), warnings };
}

export async function parseRegions(
  { id, source, pixels }: ParsedPicture,
  options: RegionOptions,
  deadline: Deadline,
): Promise<VisualRegions> {
  const start = performance.now();
  const engine = await availableEngine({ deadline });
  if (!engine) throw noEngine();
  const lines = await engine.read(pixels, deadline);
  return {
    schema: "cua.visual_regions_v1",
    capture: {
      capture_id: id,
      source,
      screenshot: { reference: id, width: pixels.width, height: pixels.height, mime_type: "image/png" },
      action_coordinate_space: { kind: "screenshot_pixels" },
    },
    // An engine has no version of its own to report.
    parser: { extension_id: "cua-driver", extension_version: VERSION, model_id: engine.name, model_version: "unknown" },
    ...regionsOf(lines, pixels, options),
    timing: { duration_ms: Math.round(performance.now() - start) },
  };
}

function regionLine({ text, bounds }: Region): string {
  const { x, y } = centre(bounds);
  return `- ${quote(text, LONGEST_QUOTED_TEXT)} x=${Math.floor(x)} y=${Math.floor(y)}`;
}

/** Each region's text, with the point in its middle. */
export function regionsInWords({ capture, regions, warnings }: VisualRegions): string {
  const { width, height } = capture.screenshot;
  return [
    `Text regions in the ${width}x${height} picture: ${regions.length}.`,
    ...regions.map(regionLine),
    ...warnings.map(({ message }) => `warning: ${message}.`),
  ].join("\n");
}
