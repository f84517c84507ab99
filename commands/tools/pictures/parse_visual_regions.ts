import * as z from "zod";
import { marked } from "../../runtime/marks.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { capturedPicture, grantedSource, namedCapture } from "./captured_picture.ts";
import { parseRefusal } from "./parse_errors.ts";
import {
  PARSE_TIMEOUT_MS,
  parseRegions,
  REGION_OPTIONS,
  regionsInWords,
  VISUAL_REGIONS,
  type VisualRegions,
} from "./visual_regions.ts";

const INPUT = z.object({
  capture_id: marked(
    z.string().min(1).optional().describe("From get_window_state or get_desktop_state. Default: the last picture"),
    "transient",
  ),
  options: REGION_OPTIONS.optional().describe("Which regions to list"),
  ...SESSION,
  ...TIMEOUT,
});

const SHRUNK = {
  code: "picture_shrunk",
  message: "The picture was shrunk, so small text may be misread. Take it with max_image_dimension 0",
};

function howToClick({ capture }: VisualRegions): string {
  const scope = capture.source.kind === "primary_desktop" ? ', scope "desktop"' : "";
  return `To click one, call click with its x and y${scope} and capture_id "${capture.capture_id}".`;
}

async function parseCapture(call: Call, args: z.output<typeof INPUT>): Promise<Answer<VisualRegions>> {
  const capture = await namedCapture(call.session, args.capture_id);
  const source = grantedSource(call, capture);
  const { pixels, mapping } = await capturedPicture(call.session, capture);
  const data = await parseRegions({ id: capture.id, source, pixels }, args.options ?? {}, call.deadline);
  if (pixels.width < mapping.area.width) data.warnings.push(SHRUNK);
  const lines = [regionsInWords(data)];
  if (data.regions.length > 0) lines.push(howToClick(data));
  return { data, text: lines.join("\n") };
}

export const tool = defineTool({
  name: "parse_visual_regions",
  summary: "List the text in a picture that was just taken, with where to click it.",
  details: "It finds text only, no icons. The capture_id stays good for one click.",
  example: { options: { kinds: ["text"], min_confidence: 0.8 } },
  risk: "read",
  touches: "windows",
  timeoutMs: PARSE_TIMEOUT_MS,
  input: INPUT,
  output: VISUAL_REGIONS,
  async run(call, args) {
    try {
      return await parseCapture(call, args);
    } catch (error) {
      throw parseRefusal(error);
    }
  },
});
