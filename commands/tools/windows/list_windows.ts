import * as z from "zod";
import { isReserved } from "../../../platform/apps/reserved.ts";
import { plural, quote, quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { appIdOf } from "../../../platform/process/processes.ts";
import { listWindows } from "../../../platform/windows/listing.ts";
import { Window } from "../../../platform/windows/window.ts";
import { defineTool } from "../../runtime/tool.ts";
import { RECT, SESSION } from "../../targets/fields.ts";

export const WINDOW_ROW = z.object({
  window_id: z.int(),
  pid: z.int(),
  app_name: z.string().describe("The exe's name; behind a UWP frame, the real app's"),
  app_pid: z.int().optional().describe("The real app behind a UWP frame"),
  title: z.string(),
  bounds: RECT,
  layer: z.int(),
  z_index: z.int().describe("Higher is nearer the front"),
  is_on_screen: z.boolean(),
  minimized: z.boolean(),
  foreground: z.boolean(),
  owner_window_id: z.int().optional().describe("Set on dialogs and pop-ups"),
  reserved: z.literal(true).optional().describe("Its app was launched as exclusive"),
});
type WindowRow = z.input<typeof WINDOW_ROW>;

const APP_GROUP = z.object({ app_name: z.string(), pid: z.int(), window_ids: z.array(z.int()) });

/** Describes windows that are given front first. */
export function windowRows(windows: readonly Window[]): WindowRow[] {
  const foregroundId = Window.foreground?.id;
  return windows.map((window, position) => {
    const { id, pid, app, title, bounds, minimized, owner } = window;
    return {
      window_id: id,
      pid,
      app_name: app.name,
      app_pid: app.pid === pid ? undefined : app.pid,
      title,
      bounds,
      layer: 0,
      z_index: windows.length - 1 - position,
      is_on_screen: !minimized,
      minimized,
      foreground: id === foregroundId,
      owner_window_id: owner?.id,
      reserved: isReserved(app) || undefined,
    };
  });
}

export function windowLine(row: WindowRow): string {
  let line = `- ${quoteIfNeeded(row.app_name)} (pid ${row.pid}) ${quote(row.title, 200)} [window_id: ${row.window_id}]`;
  if (row.app_pid) line += ` [app_pid: ${row.app_pid}]`;
  if (row.minimized) line += " [off-screen]";
  if (row.foreground) line += " [foreground]";
  return line;
}

/** A row in upstream's older form, with flat bounds. */
function legacyRow(row: WindowRow): Record<string, unknown> {
  const { window_id, pid, title, bounds, is_on_screen, minimized } = row;
  return { window_id, pid, title, ...bounds, is_on_screen, minimized };
}

/** Groups windows by their app. Returns the apps, and the same windows in the order of the apps. */
function groupByApp(windows: WindowRow[]): { apps: z.input<typeof APP_GROUP>[]; ordered: WindowRow[] } {
  const groups = Map.groupBy(windows, (row) => row.app_pid ?? row.pid);
  const apps = Array.from(groups, ([pid, rows]) => ({
    app_name: rows[0]!.app_name,
    pid,
    window_ids: rows.map((row) => row.window_id),
  }));
  return { apps, ordered: [...groups.values()].flat() };
}

/** Whether the text is part of the app's name, or a packaged app's whole id or family, in any case. */
function isOfApp({ app }: Window, text: string): boolean {
  const wanted = text.toLowerCase();
  if (app.name.toLowerCase().includes(wanted)) return true;
  const appId = appIdOf(app.pid)?.toLowerCase();
  return appId === wanted || Boolean(appId?.startsWith(`${wanted}!`));
}

export const tool = defineTool({
  name: "list_windows",
  summary: "List the open windows, front first.",
  example: { on_screen_only: true },
  risk: "read",
  touches: "windows",
  inScripts: true,
  input: z.object({
    pid: z.int().optional().describe("Only this process's"),
    app: z.string().optional().describe("Only apps whose name holds this"),
    on_screen_only: z.boolean().optional().describe("Leave out minimised windows"),
    by_app: z.boolean().optional().describe("Group them by app"),
    ...SESSION,
  }),
  output: z.object({
    windows: z.array(WINDOW_ROW),
    apps: z.array(APP_GROUP).optional(),
    current_space_id: z.null(),
    _legacy_windows: z.array(z.looseObject({})).describe("The same windows, with flat bounds"),
  }),
  run(call, { pid, app, on_screen_only, by_app }) {
    let found = listWindows(call.permissions);
    if (pid !== undefined) found = found.filter((window) => window.belongsTo(pid));
    if (app !== undefined) found = found.filter((window) => isOfApp(window, app));
    if (on_screen_only) found = found.filter((window) => !window.minimized);
    const windows = windowRows(found);
    const grouped = by_app ? groupByApp(windows) : undefined;
    const count = plural(windows.length, "window");
    const heading = pid === undefined ? count : `${count} of pid ${pid}`;
    const lines = (grouped?.ordered ?? windows).map(windowLine);
    return {
      text: [heading, ...lines].join("\n"),
      data: { windows, apps: grouped?.apps, current_space_id: null, _legacy_windows: windows.map(legacyRow) },
    };
  },
});
