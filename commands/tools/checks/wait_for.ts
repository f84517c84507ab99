import * as z from "zod";
import { isAboutElements } from "../../../platform/surface/condition.ts";
import type { Surface } from "../../../platform/surface/surface.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import { describeWindow } from "../../../platform/windows/resolve.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { matchingWindows, namesWindow, WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow, SELECTOR } from "../../targets/addressing.ts";
import { SESSION, WINDOW_MENTION } from "../../targets/fields.ts";
import { awaitCondition, checkCondition, CONDITION, WAIT_RESULT, WAIT_STEP, WAIT_TIME } from "./waiting.ts";

const INPUT = z.object({ ...WINDOW, ...SELECTOR, ...CONDITION, ...WAIT_TIME, ...SESSION });

/** The window that the wait is about, if it is open. A claim about elements needs a single one. */
function currentSurface(call: Call, wait: z.output<typeof INPUT>): Surface | undefined {
  const [front, ...others] = matchingWindows(call, wait);
  if (!front) return undefined;
  const meansAppFront = wait.app !== undefined && (wait.window ?? wait.hwnd) === undefined;
  const isAmbiguous = others.length > 0 && isAboutElements(wait) && !meansAppFront;
  return new WindowSurface(isAmbiguous ? namedWindow(call, wait) : front);
}

/** The titles of the windows that the wait's app has open. */
function openTitles(call: Call, { pid, app }: z.output<typeof INPUT>): string[] {
  if ((pid ?? app) === undefined) return [];
  return matchingWindows(call, { pid, app }).map(({ title }) => title);
}

export const tool = defineTool({
  name: "wait_for",
  summary: "Wait for a window, an element, a text or a value to appear, or to go.",
  example: { window: "Save As", gone: true, timeout_ms: 10000 },
  risk: "read",
  touches: "windows",
  input: INPUT,
  output: WAIT_RESULT.extend({ window: WINDOW_MENTION.optional() }),
  check: checkCondition,
  step: { ...WAIT_STEP, windowMayBeAbsent: true },
  async run(call, wait) {
    if (!namesWindow(wait)) throw invalidArguments("No window is named", "Pass window or app");
    const { text, data, surface } = await awaitCondition(
      call,
      wait,
      () => currentSurface(call, wait),
      () => openTitles(call, wait),
    );
    return { text, data: { ...data, window: surface && describeWindow(surface.window) } };
  },
});
