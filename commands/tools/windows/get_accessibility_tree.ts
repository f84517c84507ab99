import * as z from "zod";
import { plural } from "../../../platform/model/text/text.ts";
import { listProcesses, processInfo } from "../../../platform/process/processes.ts";
import { listWindows } from "../../../platform/windows/listing.ts";
import { defineTool } from "../../runtime/tool.ts";
import { RECT, SESSION } from "../../targets/fields.ts";
import { windowLine, windowRows } from "./list_windows.ts";

export const tool = defineTool({
  name: "get_accessibility_tree",
  summary: "List all processes and windows.",
  details: "Despite its name it gives no elements; get_window_state does.",
  example: {},
  risk: "read",
  touches: "windows",
  input: z.object({ ...SESSION }),
  output: z.object({
    processes: z.array(z.object({ pid: z.int(), name: z.string() })),
    windows: z.array(RECT.extend({ window_id: z.int(), pid: z.int(), title: z.string() })),
  }),
  run(call) {
    let visible = listProcesses();
    // Only a manifest hides processes, so without one none has to be looked up.
    if (call.authority.manifest) visible = visible.filter(({ pid }) => call.permissions.process(processInfo(pid)));
    const processes = visible.map(({ pid, name }) => ({ pid, name }));
    const rows = windowRows(listWindows(call.permissions));
    const windows = rows.map(({ window_id, pid, title, bounds }) => ({ window_id, pid, title, ...bounds }));
    const heading = `${processes.length} processes, ${plural(rows.length, "window")}`;
    return { text: [heading, ...rows.map(windowLine)].join("\n"), data: { processes, windows } };
  },
});
