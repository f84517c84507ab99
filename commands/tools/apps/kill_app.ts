import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { processInfo, requireProcess, terminate } from "../../../platform/process/processes.ts";
import { admitTermination } from "../../authority/grants.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";

const UWP_FRAME_HOST = "applicationframehost.exe";
const INPUT = z.object({ ...WINDOW, ...SESSION });

/** The process to end: the given pid if that is all there is, or else the app of the named window. */
function targetPid(call: Call, args: z.output<typeof INPUT>): number {
  const { pid, window, hwnd, app, window_id } = args;
  const namesWindow = [window, hwnd, app, window_id].some((value) => value !== undefined);
  if (pid !== undefined && !namesWindow) return pid;
  // Behind a UWP frame it is the app that must end, not the host that other apps share.
  return namedWindow(call, args).app.pid;
}

export const tool = defineTool({
  name: "kill_app",
  summary: "End a process at once, losing its unsaved work.",
  details: "Prefer close_window. By default it ends only what this driver launched.",
  example: { pid: 4312 },
  risk: "discard",
  touches: "terminate",
  input: INPUT,
  output: z.object({ pid: z.int(), name: z.string(), terminated: z.literal(true) }),
  async run(call, args) {
    const pid = targetPid(call, args);
    const process = processInfo(pid);
    const { name } = process;
    requireProcess(pid);
    admitTermination(call.authority, process);
    if (name.toLowerCase() === UWP_FRAME_HOST) {
      throw new Refusal("permission_denied", {
        message: "Cannot end the host that all UWP windows share",
        next: "Restore the window, and pass its app_pid from list_windows",
      });
    }
    await terminate(pid, call.deadline);
    return { text: `Ended ${quote(name)} (pid ${pid}).`, data: { pid, name, terminated: true as const } };
  },
});
