// An app as a script holds it, and its methods. Each method is a call of one tool on the app's window.
import * as z from "zod";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { formatToken } from "../../../platform/model/tree/token.ts";
import type { SurfaceFinder } from "../../batch/surface_finder.ts";
import { invalidArguments, isRecord, readAs } from "../../runtime/arguments.ts";
import { mayHaveSent } from "../../runtime/result.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { namesWindow } from "../../runtime/window_arguments.ts";

const MOST_QUERY_ROWS = 50;
const MOST_ATTEMPTS = 3;
const FIND_TIME = z.object({ timeout_ms: z.int().min(0).max(10_000).optional() });

/** What one method call can use. */
export interface MethodContext {
  finder: SurfaceFinder;
  /** Calls a tool, and returns its fields and `text`. */
  run(tool: string, args: Arguments, findMs?: number): Promise<Arguments>;
  sleep(ms: number): Promise<void>;
  /** A process's open windows, front first. */
  windowsOf(pid: number): { id: number; title: string }[];
  /** Tells the script's caller something that the method's value has no place for. */
  notice(text: string): void;
}

/** A row of list_windows, as far as scripts need it. */
export interface WindowRow {
  window_id: number;
  pid: number;
  app_pid?: number;
  app_name: string;
  title: string;
}

export class App {
  /** Of the last `getState`, whose rows a number means. */
  snapshotId?: string;

  /** Unless it `isPinned` to the window, it follows whichever of the process's windows is in front. */
  constructor(readonly first: WindowRow, readonly isPinned: boolean) {}

  get pid(): number {
    return this.first.app_pid ?? this.first.pid;
  }

  /** What the script sees of it. */
  get fields(): Arguments {
    const { window_id: windowId, app_name: name, title } = this.first;
    return { pid: this.pid, windowId, name, title };
  }

  /** The window that a method means now. With none open, it is the first one, of which the tool says that it is gone. */
  windowId(finder: SurfaceFinder): number {
    const front = this.isPinned ? undefined : finder.front({ pid: this.pid });
    if (!front) return this.first.window_id;
    return (finder.dialogOver(front) ?? front).window.id;
  }
}

/** An optional object of a tool's arguments. JSON has turned an argument that was left out into null. */
export function objectOf(given: unknown): Arguments {
  if (given === undefined || given === null) return {};
  if (isRecord(given)) return given;
  throw invalidArguments("A tool's arguments must be an object", 'Write them as in {name: "Save"}');
}

/** A list of numbers, as the arguments of these names. */
function numbersAs(names: string[], given: unknown): Arguments {
  if (!Array.isArray(given) || given.length !== names.length) {
    throw invalidArguments(`${names.length} numbers are needed`, `Write them as [${names.join(", ")}]`);
  }
  return Object.fromEntries(names.map((name, i) => [name, given[i]]));
}

/** A method's target as a tool's arguments, and how long a selector waits for its element. */
function readTarget(app: App, target: unknown): { args: Arguments; findMs?: number } {
  if (typeof target === "string") {
    return { args: /^s\w+:\d+$/.test(target) ? { element_token: target } : { name: target } };
  }
  if (Array.isArray(target)) return { args: numbersAs(["x", "y"], target) };
  if (typeof target === "number") {
    if (!app.snapshotId) throw invalidArguments("A row number needs a read", "Call app.getState() first");
    return { args: { element_token: formatToken({ snapshotId: app.snapshotId, index: target }) } };
  }
  const { timeout_ms, ...selector } = objectOf(target);
  // It may be a whole row of `query` or `getState`.
  if (selector.element_token !== undefined) return { args: { element_token: selector.element_token } };
  return { args: selector, findMs: readAs(FIND_TIME, { timeout_ms }, "Wait longer with app.waitFor").timeout_ms };
}

/** Calls a tool on the app's window. It tries again if an element was not found because another window came in front. */
async function onWindow(
  { finder, run }: MethodContext,
  app: App,
  tool: string,
  { args, findMs }: { args: Arguments; findMs?: number },
): Promise<Arguments> {
  if (args.element_token !== undefined || namesWindow(args)) return await run(tool, args, findMs);
  for (let attempt = 1;; attempt++) {
    const windowId = app.windowId(finder);
    try {
      return await run(tool, { window_id: windowId, ...args }, findMs);
    } catch (error) {
      const isMissing = refusedAs(error, "element_not_found") && !mayHaveSent(error);
      if (!isMissing || attempt === MOST_ATTEMPTS || app.windowId(finder) === windowId) throw error;
    }
  }
}

/** Calls a tool on a target. `own` are the method's own arguments, and `more` the script's further ones. */
function act(
  context: MethodContext,
  app: App,
  tool: string,
  { target, own, more }: { target?: unknown; own?: Arguments; more?: unknown },
): Promise<Arguments> {
  const { args, findMs } = readTarget(app, target);
  return onWindow(context, app, tool, { args: { ...args, ...own, ...objectOf(more) }, findMs });
}

function queryRow(element: Arguments, window: string): Arguments {
  const { element_token, role, label, value, enabled, selected, frame, actions } = element;
  const isStatic = role === "Text" && (actions as string[]).length === 0;
  if (isStatic) return { role, label, value, text: value ?? label, display_only: true, window };
  return { element_token, role, label, value, enabled, selected, frame, window };
}

/** With none open it is the first window, so that a closed app is a failure and not an empty list. */
function windowsToSearch(context: MethodContext, app: App): { id: number; title: string }[] {
  const { window_id, title } = app.first;
  const open = context.windowsOf(app.pid).filter(({ id }) => !app.isPinned || id === window_id);
  return open.length > 0 ? open : [{ id: window_id, title }];
}

async function query(context: MethodContext, app: App, [search]: unknown[]): Promise<Arguments[]> {
  const { text, ...selector } = objectOf(search);
  const rows: Arguments[] = [];
  let matchCount = 0;
  for (const { id, title } of windowsToSearch(context, app)) {
    const found = await context.run("find_elements", { window_id: id, query: text, ...selector });
    rows.push(...(found.elements as Arguments[]).map((element) => queryRow(element, title)));
    matchCount += Number(found.match_count);
    if (!found.elements_complete) context.notice("A query searched an incomplete tree, so it may have missed rows.");
  }
  const isCut = selector.nth === undefined && matchCount > MOST_QUERY_ROWS;
  if (isCut) context.notice(`A query had more matches than the ${MOST_QUERY_ROWS} that it gives.`);
  const operable = rows.filter((row) => !row.display_only);
  const displayed = rows.filter((row) => row.display_only);
  return [...operable, ...displayed].slice(0, MOST_QUERY_ROWS);
}

/** A wait names the process of an app that is not pinned, so that it also sees a dialog that opens meanwhile. */
async function waitFor({ run }: MethodContext, app: App, [given]: unknown[]): Promise<Arguments> {
  const check = typeof given === "string" ? { text: given } : objectOf(given);
  const hasOwnWindow = check.window_id !== undefined || check.app !== undefined;
  const ofApp = check.window === undefined ? { app: app.first.app_name, pid: app.pid } : { pid: app.pid };
  const where = app.isPinned && !namesWindow(check) ? { window_id: app.first.window_id } : ofApp;
  const { found, elapsed_ms } = await run("wait_for", hasOwnWindow ? check : { ...where, ...check });
  return { ok: true, observed: found, waited_ms: elapsed_ms };
}

type AppMethod = (context: MethodContext, app: App, args: unknown[]) => Promise<unknown>;

export const APP_METHODS: Record<string, AppMethod> = {
  async getState(context, app, [more]): Promise<Arguments> {
    const state = await act(context, app, "get_window_state", { more });
    app.snapshotId = state.snapshot_id as string | undefined;
    return state;
  },
  async window(context, app): Promise<WindowRow> {
    const windowId = app.windowId(context.finder);
    const { windows } = await context.run("list_windows", { pid: app.pid });
    const row = (windows as WindowRow[]).find(({ window_id }) => window_id === windowId);
    if (row) return row;
    throw new Refusal("window_target_not_found", { message: "The app's window has closed", next: "Call cua.getApp" });
  },
  query,
  waitFor,
  verify: (context, app, [expect, more]) => act(context, app, "verify_state", { own: { expect }, more }),
  click: (context, app, [target, more]) => act(context, app, "click", { target, more }),
  doubleClick: (context, app, [target, more]) => act(context, app, "double_click", { target, more }),
  rightClick: (context, app, [target, more]) => act(context, app, "right_click", { target, more }),
  setValue: (context, app, [target, value, more]) => act(context, app, "set_value", { target, own: { value }, more }),
  typeText: (context, app, [text, target, more]) => act(context, app, "type_text", { target, own: { text }, more }),
  pressKey: (context, app, [key, target, more]) => act(context, app, "press_key", { target, own: { key }, more }),
  hotkey: (context, app, [keys, target, more]) => act(context, app, "hotkey", { target, own: { keys }, more }),
  scroll(context, app, [target, direction, amount, more]): Promise<Arguments> {
    return act(context, app, "scroll", { target, own: { direction: direction ?? "down", amount }, more });
  },
  drag(context, app, [from, to, more]): Promise<Arguments> {
    const own = { ...numbersAs(["from_x", "from_y"], from), ...numbersAs(["to_x", "to_y"], to) };
    return act(context, app, "drag", { own, more });
  },
  zoom(context, app, [corners, more]): Promise<Arguments> {
    return act(context, app, "zoom", { own: numbersAs(["x1", "y1", "x2", "y2"], corners), more });
  },
};
