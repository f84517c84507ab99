import * as z from "zod";
import { LIMITS } from "../../../platform/model/errors/limits.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { selfCommand } from "../../../platform/process/self.ts";
import { SANDBOX_LIMITS } from "../../../platform/sandbox/protocol.ts";
import { CONFIRM } from "../../acting/confirmation.ts";
import { DesktopFinder } from "../../batch/surface_finder.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { SCRIPT_RESULT } from "./report.ts";
import { runScript } from "./script_run.ts";

export const MOST_SCRIPT_CALLS = 500;

function fitsSourceLimit(script: string): boolean {
  return new TextEncoder().encode(script).length <= SANDBOX_LIMITS.sourceBytes;
}

export const tool = defineTool({
  name: "run_script",
  summary: "Run JavaScript that drives apps, for a loop or a condition in one call.",
  details: [
    "For a fixed list of actions use run_steps. The script has only console and cua, whose methods must be awaited:",
    "getApp(name or {pid, windowId, title}) and launch(name) give an app; listApps(), listWindows(), sleep(ms);",
    "call(tool, args) runs a tool that can be a step, such as read_table, invoke_menu or choose_file.",
    "An app follows its front window, unless windowId or title pins it. It has click(t), doubleClick(t), rightClick(t),",
    "setValue(t, value), typeText(text, t), pressKey(key, t), hotkey(keys, t), scroll(t, direction, amount),",
    "drag([x,y], [x,y]), zoom([x1,y1,x2,y2]), getState(args), verify(predicates), window(),",
    "waitFor({text, name, value, gone}), and query({role, name, text}), which gives rows with label, value and selected.",
    "t is {role, name, nth}, a token, a row number of the last getState, or [x, y].",
    "A failed call throws an error with a code. An unknown outcome, or an action that needs a confirmation, ends the script.",
  ].join(" "),
  example: {
    script: 'const app = await cua.getApp("Order form"); ' +
      'for (const name of ["Name", "City"]) await app.setValue({name, role: "Edit"}, "");',
  },
  risk: "input",
  touches: "windows",
  unrecorded: true,
  isSwitchedOff: (authority, config) => !authority.scripts || config().disable_run_script,
  input: z.object({
    script: z.string().regex(/\S/, "it is empty")
      .refine(fitsSourceLimit, `it has more than ${SANDBOX_LIMITS.sourceBytes} bytes`)
      .describe("The body of an async function. What it returns is the result's value"),
    timeout_ms: z.int().min(100).max(LIMITS.timeoutMs.max).default(30_000).describe("The script is cut off after this"),
    max_calls: z.int().min(1).max(MOST_SCRIPT_CALLS).default(100).describe("How many tool calls it may make"),
    ...CONFIRM,
    ...SESSION,
  }),
  refuseArguments: ({ message, next, details }) =>
    new Refusal("invalid_script", { message, next, details: { ok: false, ...details } }),
  output: SCRIPT_RESULT,
  run(call, { script, timeout_ms, max_calls, confirm, accord }) {
    const surroundings = {
      sandboxCommand: selfCommand("sandbox"),
      finderFor: (inner: Call) => new DesktopFinder(inner),
    };
    return runScript(call, surroundings, {
      source: script,
      timeoutMs: timeout_ms,
      maxCalls: max_calls,
      confirm,
      accord,
    });
  },
});
