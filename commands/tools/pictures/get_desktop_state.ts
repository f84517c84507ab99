import * as z from "zod";
import { borrowScreen } from "../../../platform/capture/screen.ts";
import { desktopState } from "../../../platform/input/lock_screen.ts";
import { fitWithin } from "../../../platform/model/geometry/geometry.ts";
import { type Pixels, resize, soleColour } from "../../../platform/model/geometry/pixels.ts";
import { displayById, listDisplays } from "../../../platform/windows/displays.ts";
import { defineTool } from "../../runtime/tool.ts";
import { RECT, SESSION } from "../../targets/fields.ts";
import { DESKTOP } from "../../targets/points.ts";
import { requireScope } from "../../targets/scope.ts";
import {
  CAPTURE_RESULT,
  fitPicture,
  PICTURE,
  PICTURE_RESULT,
  pictureOf,
  presentPicture,
  storePicture,
} from "./picture.ts";

export const DISPLAY = {
  display_id: z.string().default("primary").describe('"primary", "2", "3" and so on, or "all"'),
};

/** Why a picture of the screen may not show what is on the desktop. */
function pictureWarning(pixels: Pixels): string | undefined {
  const state = desktopState();
  if (state !== "open") return `locked: the desktop is ${state}`;
  if (soleColour(pixels) !== undefined) return "blank: the picture is all one colour";
  return undefined;
}

export const tool = defineTool({
  name: "get_desktop_state",
  summary: "Take a picture of a monitor, or of all, as the person sees it.",
  example: { display_id: "all", max_image_dimension: 1280 },
  risk: "read",
  touches: "display",
  looks: true,
  input: z.object({ ...DISPLAY, ...PICTURE, ...SESSION }),
  output: z.object({
    platform: z.literal("windows"),
    display: z.string(),
    screen_width: z.int(),
    screen_height: z.int(),
    scale_factor: z.number(),
    displays: z.array(z.object({ display_id: z.string(), bounds: RECT })),
    ...PICTURE_RESULT,
    ...CAPTURE_RESULT,
  }),
  async run(call, args) {
    requireScope(call.session, "desktop");
    const { id, bounds, scale } = displayById(args.display_id);
    using fullSize = await borrowScreen(call.permissions, bounds);
    const size = fitWithin(bounds, args.max_image_dimension ?? 0);
    const picture = await fitPicture(call, pictureOf(resize(fullSize, size), bounds), args);
    const { data, image } = await presentPicture(call, picture, args);
    const checksum = await storePicture(call.session, DESKTOP, picture);
    const capture = call.session.newCapture({ display: id, mapping: picture.mapping, checksum });
    await call.session.remember(DESKTOP, { picture: picture.mapping, capture });
    const warning = pictureWarning(picture.pixels);
    const displays = listDisplays().map((display) => ({ display_id: display.id, bounds: display.bounds }));
    const pictureSize = `${data.screenshot_width}x${data.screenshot_height}`;
    const lines = [`Display ${id}, ${bounds.width}x${bounds.height}, in a picture of ${pictureSize}.`];
    if (warning) lines.push(`warning: ${warning}`);
    return {
      text: lines.join("\n"),
      image,
      data: {
        platform: "windows" as const,
        display: id,
        screen_width: bounds.width,
        screen_height: bounds.height,
        scale_factor: scale,
        displays,
        ...data,
        screenshot_warning: warning,
        capture_id: capture.id,
      },
    };
  },
});
