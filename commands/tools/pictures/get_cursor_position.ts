import * as z from "zod";
import { cursorPosition } from "../../../platform/windows/displays.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

export const tool = defineTool({
  name: "get_cursor_position",
  summary: "Give the position of the real cursor, in screen pixels.",
  example: {},
  risk: "read",
  touches: "nothing",
  input: z.object({ ...SESSION }),
  output: z.object({
    available: z.boolean().describe("False on a locked desktop"),
    x: z.number().optional(),
    y: z.number().optional(),
  }),
  run() {
    const position = cursorPosition();
    if (!position) return { text: "Windows does not say where the cursor is.", data: { available: false } };
    return { text: `${position.x},${position.y}`, data: { available: true, ...position } };
  },
});
