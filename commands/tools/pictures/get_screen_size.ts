import * as z from "zod";
import { displayById } from "../../../platform/windows/displays.ts";
import { defineTool } from "../../runtime/tool.ts";
import { RECT, SESSION } from "../../targets/fields.ts";
import { DISPLAY } from "./get_desktop_state.ts";

export const tool = defineTool({
  name: "get_screen_size",
  summary: "Give a monitor's size in physical pixels, and its scale.",
  example: { display_id: "primary" },
  risk: "read",
  touches: "nothing",
  input: z.object({ ...DISPLAY, ...SESSION }),
  output: RECT.extend({ scale_factor: z.number() }),
  run(_, { display_id }) {
    const { bounds, scale } = displayById(display_id);
    return { text: `${bounds.width}x${bounds.height} at scale ${scale}`, data: { ...bounds, scale_factor: scale } };
  },
});
