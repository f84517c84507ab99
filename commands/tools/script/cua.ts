// The methods of a script's `cua` object.
import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { invalidArguments, readAs } from "../../runtime/arguments.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { namesWindow, type WindowArguments } from "../../runtime/window_arguments.ts";
import { App, type MethodContext, objectOf, type WindowRow } from "./app.ts";

const LAUNCH_WINDOW_MS = 5000;
const GET_APP_HINT = "Pass a name, or {pid, windowId, app, title}";

const APP_NAME = z.object({
  pid: z.int().optional(),
  windowId: z.int().optional(),
  app: z.string().optional(),
  title: z.string().optional(),
});

const PAUSE = z.object({ ms: z.number().min(0) });

async function listWindows({ run }: MethodContext, [args]: unknown[]): Promise<WindowRow[]> {
  const { windows } = await run("list_windows", objectOf(args));
  return windows as WindowRow[];
}

/** The app of the one window that fits. A process or an app alone means its front window. */
async function appOf(context: MethodContext, window: WindowArguments, waitMs = 0): Promise<App> {
  const isPinned = (window.window_id ?? window.window) !== undefined;
  const { finder } = context;
  const front = isPinned ? undefined : finder.front(window);
  const { window: found } = front ?? await finder.only(window, waitMs);
  const row = (await listWindows(context, [])).find(({ window_id }) => window_id === found.id);
  if (row) return new App(row, isPinned);
  throw new Refusal("window_target_not_found", {
    message: `The window ${quote(found.title, 60)} is not open`,
    next: "See cua.listWindows()",
  });
}

function getApp(context: MethodContext, [given]: unknown[]): Promise<App> {
  const { pid, windowId, app, title } = readAs(
    APP_NAME,
    typeof given === "string" ? { app: given } : given,
    GET_APP_HINT,
  );
  const window = { pid, window_id: windowId, app, window: title };
  if (!namesWindow(window)) throw invalidArguments("No app is named", GET_APP_HINT);
  return appOf(context, window);
}

async function launch(context: MethodContext, [given]: unknown[]): Promise<App> {
  const launched = await context.run("launch_app", typeof given === "string" ? { name: given } : objectOf(given));
  const [first] = launched.windows as WindowRow[];
  if (first) return new App(first, false);
  return await appOf(context, { pid: launched.pid as number }, LAUNCH_WINDOW_MS);
}

type CuaMethod = (context: MethodContext, args: unknown[]) => Promise<unknown>;

export const CUA_METHODS: Record<string, CuaMethod> = {
  getApp,
  launch,
  listWindows,
  async listApps({ run }): Promise<unknown> {
    const { apps } = await run("list_apps", {});
    return apps;
  },
  sleep: ({ sleep }, [ms]) => sleep(readAs(PAUSE, { ms }, "Pass milliseconds").ms),
  call: ({ run }, [tool, args]): Promise<Arguments> => run(String(tool), objectOf(args)),
};
