import * as z from "zod";
import { type App, listApps } from "../../../platform/apps/inventory.ts";
import { isAumid } from "../../../platform/model/programs/apps.ts";
import { quoteArgument } from "../../../platform/model/programs/command_line.ts";
import { plural, quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

const APP_ROW = z.object({
  pid: z.int().describe("0 when not running"),
  name: z.string(),
  bundle_id: z.string().nullable().describe("The exe's path, or the package family"),
  running: z.boolean(),
  active: z.boolean(),
  kind: z.enum(["desktop", "uwp"]),
  launch_path: z.string().nullable().describe("For launch_app"),
  last_used: z.string().nullable(),
  windows: z.array(z.object({})).describe("Always empty; see list_windows"),
});

/** The package family of a packaged app, which is the first part of its application id. */
function packageFamily({ appId }: App): string | undefined {
  if (appId === undefined || !isAumid(appId)) return undefined;
  return appId.split("!")[0];
}

/** What launch_app takes to start an app. */
function launchPath({ program, appId }: App): string | null {
  if (program) return `${quoteArgument(program.path)} ${program.arguments}`.trim();
  if (appId) return `shell:appsFolder\\${appId}`;
  return null;
}

/** A time in ISO 8601, without the fraction of a second. */
function formatTime(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, "");
}

function appRow(app: App): z.input<typeof APP_ROW> {
  const { name, pid = 0, active = false } = app;
  const family = packageFamily(app);
  return {
    pid,
    name,
    bundle_id: family ?? app.program?.path ?? null,
    running: pid !== 0,
    active,
    kind: family === undefined ? "desktop" : "uwp",
    launch_path: launchPath(app),
    last_used: app.touched === undefined ? null : formatTime(app.touched),
    windows: [],
  };
}

export const tool = defineTool({
  name: "list_apps",
  summary: "List the running apps, then those in the Start menu, packaged ones included.",
  example: {},
  risk: "read",
  touches: "windows",
  inScripts: true,
  input: z.object({ ...SESSION }),
  output: z.object({
    apps: z.array(APP_ROW),
    processes: z.array(z.object({ pid: z.int(), name: z.string() })).describe("The running apps again"),
    degraded_reason: z.string().optional().describe("Why only running apps are listed"),
  }),
  async run(call) {
    const { apps: found, failure } = await listApps(call);
    const apps = found.map(appRow);
    const running = apps.filter((app) => app.running);
    const processes = running.map(({ pid, name }) => ({ pid, name }));
    const lines = [`${plural(running.length, "app")} running`];
    for (const { name, pid } of running) lines.push(`- ${quoteIfNeeded(name)} (pid ${pid})`);
    if (failure) {
      lines.push(`Installed apps are not listed: ${failure}`);
    } else {
      const names = apps.filter((app) => !app.running).map((app) => quoteIfNeeded(app.name));
      lines.push(`${names.length} more installed: ${names.join(", ")}`);
    }
    return { text: lines.join("\n"), data: { apps, processes, degraded_reason: failure } };
  },
});
