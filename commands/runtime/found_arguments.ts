// A policy's constraints on a window or a file are about what the arguments lead to, not about their words.
import { resolve } from "node:path";
import { stemOf } from "../../platform/model/programs/apps.ts";
import { fieldsOfMatch, type LocatorStep } from "../../platform/model/selectors/locator.ts";
import { realPath } from "../../platform/store/paths.ts";
import type { Window } from "../../platform/windows/window.ts";
import { argumentsMarked } from "./marks.ts";
import type { Arguments, Call, Tool } from "./tool.ts";
import { matchingWindows, namesWindow, WINDOW, windowMeantBy } from "./window_arguments.ts";

function withRealPaths(tool: Tool, call: Call, args: Arguments): Arguments {
  const real = (path: unknown) => realPath(resolve(call.cwd, String(path)));
  const found = { ...args };
  for (const [name, given] of Object.entries(argumentsMarked(tool, args, "path"))) {
    found[name] = Array.isArray(given) ? given.map(real) : real(given);
  }
  return found;
}

/** A rule about an element's name, role or id holds for a locator that ends in them. */
function withElementFields(args: Arguments): Arguments {
  return args.locator ? { ...args, ...fieldsOfMatch(args.locator as LocatorStep[]) } : args;
}

/**
 * The ways to read a call, of which one must meet a rule: a window goes by its title and by its process's name.
 * A window that is found by its words is pinned in `args`, so that the call cannot find another.
 */
export async function foundArguments(
  tool: Tool,
  call: Call,
  args: Arguments,
  constrained: string[],
): Promise<Arguments[]> {
  const found = withElementFields(withRealPaths(tool, call, args));
  if (!constrained.some((name) => Object.hasOwn(WINDOW, name))) return [found];
  const named = await windowMeantBy(call, args);
  const [window, ...others] = namesWindow(named) ? matchingWindows(call, named) : [];
  // With no single window, only a pid says exactly what is meant.
  if (!window || others.length > 0) return [{ ...found, window: undefined, app: undefined, hwnd: undefined }];
  if ((args.window ?? args.app ?? args.hwnd) !== undefined) args.window_id ??= window.id;
  return windowReadings(found, window);
}

/** The ways to read arguments that mean this window. */
export function windowReadings(found: Arguments, window: Window): Arguments[] {
  const exact = { ...found, pid: window.pid, window_id: window.id, hwnd: String(window.id) };
  const appNames = [window.app.name, stemOf(window.app.name)];
  return appNames.flatMap((app) => [{ ...exact, app, window: app }, { ...exact, app, window: window.title }]);
}
