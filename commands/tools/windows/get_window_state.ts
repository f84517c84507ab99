import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { LOOK, OBSERVATION, observe } from "./observation.ts";

export const tool = defineTool({
  name: "get_window_state",
  summary: "Read a window as a tree of numbered elements and a picture, even when it is covered.",
  details:
    "Act on an element by its name, or on row N by element_token snapshot_id:N. Each read makes the window's earlier tokens stale.",
  example: { window: "Notepad", tree_format: "markdown", include_screenshot: false },
  risk: "read",
  touches: "windows",
  looks: true,
  input: z.object({ ...WINDOW, ...LOOK.shape, ...SESSION, ...TIMEOUT }),
  output: OBSERVATION,
  step: {},
  cursor: "observe",
  run: (call, args) => observe(call, namedWindow(call, args), args),
});
