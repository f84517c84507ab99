// How arguments name a window. It is the same on every tool, and policies are judged by it.
import * as z from "zod";
import { windowsMeantBy } from "../../platform/apps/reserved.ts";
import { parseToken } from "../../platform/model/tree/token.ts";
import { matchWindows, type WindowName } from "../../platform/windows/resolve.ts";
import type { Window } from "../../platform/windows/window.ts";
import { isRecord, readAs } from "./arguments.ts";
import { marked } from "./marks.ts";
import type { Arguments, Call } from "./tool.ts";

export const WINDOW = {
  window: z.string().optional().describe("Title, part of a title, process name or window id"),
  app: z.string().optional().describe("As window; given both, it narrows window"),
  hwnd: marked(z.string().optional().describe("Another name for window"), "legacy"),
  pid: z.int().min(0).optional().describe("Process id"),
  window_id: z.int().min(0).optional().describe("From list_windows"),
  only_dialogs: marked(z.boolean().optional().describe("Never the main window"), "for_code"),
};

const WINDOW_SCHEMA = z.object(WINDOW);
export type WindowArguments = z.output<typeof WINDOW_SCHEMA>;

export function namesWindow({ window, app, hwnd, pid, window_id }: WindowArguments): boolean {
  return (window ?? app ?? hwnd ?? pid ?? window_id) !== undefined;
}

/** The name in the arguments. Only a pid or an id can mean an app that was launched for another session alone. */
export function windowNameOf({ session }: Call, args: WindowArguments): WindowName {
  const { hwnd, window = hwnd, app, pid, window_id, only_dialogs: onlyDialogs } = args;
  if ((pid ?? window_id) !== undefined) return { pid, app, window, onlyDialogs };
  return { app, window, onlyDialogs, choose: (windows, named) => windowsMeantBy(session.key, windows, named) };
}

/** Every open window that the arguments can mean, front first. */
export function matchingWindows(call: Call, args: WindowArguments): Window[] {
  return matchWindows(call.permissions, windowNameOf(call, args)).filter(({ id }) => id === (args.window_id ?? id));
}

/** Only the arguments that name the window. */
export function windowPart(args: Arguments): WindowArguments {
  return Object.fromEntries(
    Object.entries(args).filter(([name, value]) => Object.hasOwn(WINDOW, name) && value !== undefined),
  );
}

export function withoutWindow<Value>(args: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(args).filter(([name]) => !Object.hasOwn(WINDOW, name)));
}

/** Whether only an app is named, which means that app's front window. */
export function namesAppAlone({ app, ...others }: WindowArguments): boolean {
  return app !== undefined && !namesWindow(others);
}

/** The window that loose arguments name, checked. */
export function readWindow(args: Arguments): WindowArguments {
  return readAs(WINDOW_SCHEMA, windowPart(args), "Name it by its title, its process or its id");
}

/** The window that a call is about, whether it is named or a token or a capture carries it. */
export async function windowMeantBy(call: Pick<Call, "session">, args: Arguments): Promise<WindowArguments> {
  const { element_token, snapshot_id, capture_id, target } = args;
  const snapshotId = typeof element_token === "string" ? parseToken(element_token).snapshotId : snapshot_id;
  if (typeof snapshotId === "string") {
    const snapshot = await call.session.snapshot(snapshotId);
    return { window_id: snapshot.window.id };
  }
  const named = windowPart(namesWindow(args) || !isRecord(target) ? args : target);
  if (namesWindow(named) || typeof capture_id !== "string") return named;
  const { window } = await call.session.capture(capture_id);
  return window ? { window_id: window.id } : {};
}
