import * as z from "zod";
import { quote } from "../../../platform/model/text/text.ts";
import { DEFAULT_TREE_LIMITS } from "../../../platform/model/tree/node.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import { processInfo, requireProcess, windowsSessionOf } from "../../../platform/process/processes.ts";
import { outranksUs } from "../../../platform/process/tokens.ts";
import { readTree } from "../../../platform/sources/read_tree.ts";
import { controlTypeOf } from "../../../platform/sources/uia/state.ts";
import { focusedControl } from "../../../platform/windows/focus.ts";
import { classOf } from "../../../platform/windows/handles.ts";
import { matchWindows } from "../../../platform/windows/resolve.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";

/** A toolkit with one of these in its name is built on XAML. */
const XAML_FAMILIES = ["XAML", "WinUI"];

const WINDOW_INFO = z.object({
  hwnd: z.int(),
  class_name: z.string(),
  title: z.string(),
  xaml_class_match: z.boolean(),
  toolkit: z.string(),
  drops: z.array(z.string()),
});
type WindowInfo = z.input<typeof WINDOW_INFO>;

const FOCUSED_ELEMENT = z.object({
  name: z.string(),
  class_name: z.string(),
  control_type_id: z.int(),
  supported_patterns: z.array(z.string()),
  value_pattern_is_read_only: z.boolean(),
});

function windowInfo(window: Window): WindowInfo {
  const { toolkit, drops } = window.quirk;
  return {
    hwnd: window.id,
    class_name: window.className,
    title: window.title,
    xaml_class_match: XAML_FAMILIES.some((family) => toolkit.includes(family)),
    toolkit,
    drops: [...drops],
  };
}

function windowInfoLine(info: WindowInfo): string {
  const dropped = info.drops.join(", ") || "nothing";
  return `- ${info.hwnd} ${quote(info.title, 80)}: ${quote(info.class_name)}, ${info.toolkit}, drops ${dropped}`;
}

/** The element that has the focus in a window. Null if none has, or if the window cannot be read. */
async function readFocusedElement(call: Call, window: Window): Promise<z.input<typeof FOCUSED_ELEMENT> | null> {
  const tree = await readTree(window, DEFAULT_TREE_LIMITS, call).catch(() => undefined);
  const node = tree?.nodes.findLast((candidate) => candidate.focused);
  if (!node) return null;
  return {
    name: node.name,
    class_name: classOf(focusedControl(window) ?? window.id),
    control_type_id: controlTypeOf(node.role),
    supported_patterns: node.actions,
    value_pattern_is_read_only: node.readOnly ?? false,
  };
}

export const tool = defineTool({
  name: "debug_window_info",
  summary: "Show what decides how a process's windows are operated: classes, toolkit, dropped input and focus.",
  example: { window: "Notepad" },
  risk: "read",
  touches: "windows",
  input: z.object({ ...WINDOW, ...SESSION }),
  output: z.object({
    pid: z.int(),
    session_id: z.int().nullable(),
    daemon_pid: z.int(),
    daemon_session_id: z.int().nullable(),
    exe_path: z.string(),
    exe_basename: z.string(),
    exe_xaml_match: z.boolean(),
    xaml_routing_recommended: z.boolean(),
    above_driver: z.boolean().describe("Its integrity level is higher"),
    windows: z.array(WINDOW_INFO),
    focused_element: FOCUSED_ELEMENT.nullable().describe("Within the process's front window"),
  }),
  async run(call, args) {
    const pid = args.pid ?? namedWindow(call, args).pid;
    const process = processInfo(pid);
    requireGranted(call.permissions.process(process), `inspect pid ${pid}`);
    requireProcess(pid);
    const found = matchWindows(call.permissions, { pid });
    const windows = found.map(windowInfo);
    const [front] = found;
    const focused = front ? await readFocusedElement(call, front) : null;
    const usesXaml = windows.some((window) => window.xaml_class_match);
    const heading = `${quote(process.path || process.name)} (pid ${pid})`;
    return {
      text: [heading, ...windows.map(windowInfoLine)].join("\n"),
      data: {
        pid,
        session_id: windowsSessionOf(pid) ?? null,
        daemon_pid: Deno.pid,
        daemon_session_id: windowsSessionOf(Deno.pid) ?? null,
        exe_path: process.path,
        exe_basename: process.name,
        exe_xaml_match: usesXaml,
        xaml_routing_recommended: usesXaml,
        above_driver: outranksUs(process),
        windows,
        focused_element: focused,
      },
    };
  },
});
