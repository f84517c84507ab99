// The real run_script and its real sandbox process, on tools that need no desktop.
import { join } from "node:path";
import * as z from "zod";
import { CONFIRM, confirmCommand } from "../../commands/acting/confirmation.ts";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { callTool } from "../../commands/runtime/call.ts";
import { marked } from "../../commands/runtime/marks.ts";
import { textOf } from "../../commands/runtime/result.ts";
import { SESSION } from "../../commands/targets/fields.ts";
import { tool as realTool } from "../../commands/tools/script/run_script.ts";
import { runScript } from "../../commands/tools/script/script_run.ts";
import { outcomeUnknown, Refusal } from "../../platform/model/errors/refusal.ts";
import { memoryStore } from "../../platform/store/session_store.ts";
import { CHECKOUT } from "../lab/cache.ts";

const SURROUNDINGS = {
  sandboxCommand: [Deno.execPath(), "run", "-A", "--quiet", join(CHECKOUT, "main.ts"), "sandbox"],
  finderFor: () => ({}),
};
const WINDOW = { label: '"Fake"', identity: { id: 1 } };
const FILE = { file: marked(z.string().optional(), "path") };

/** What the fake app does when one of these buttons is pressed. */
const BUTTONS = {
  Missing: () => Promise.reject(new Refusal("element_not_found", { message: "No such button", next: "Name another" })),
  Lost: () => Promise.reject(outcomeUnknown("the app froze")),
  Stuck: () => new Promise(() => {}),
  Wrong: () => ({ status: "unconfirmed", doubt: "It reads back otherwise" }),
  Blind: () => ({ status: "unconfirmed" }),
};

/** `run(script, args)` calls run_script, and `journal` has the buttons that were pressed. */
export function fakeScripts(settings = {}) {
  const journal: string[] = [];
  const common = { summary: "A fake.", touches: "nothing", anywhere: true, output: z.looseObject({}) };
  const tools = {
    press: {
      ...common,
      risk: "input",
      input: z.object({ name: z.string(), ...FILE, ...CONFIRM, ...SESSION }),
      step: { judge: (verdict) => verdict },
      async run(call, args) {
        await confirmCommand(call, args, WINDOW, { label: args.name, words: `Pressing ${args.name}` });
        if (args.name !== "Missing") journal.push(args.name);
        return { text: `Pressed ${args.name}`, data: await BUTTONS[args.name]?.() ?? { status: "done" } };
      },
    },
    look: {
      ...common,
      risk: "read",
      looks: true,
      inScripts: true,
      input: z.object({ shade: z.int().default(0), size: z.int().default(0), ...FILE }),
      run: (_, { shade, size }) => ({
        text: "Looked",
        data: {
          tree: "x".repeat(size),
          capture_id: `capture_${shade}`,
          screenshot_warning: shade ? undefined : "blank",
        },
        image: { bytes: Uint8Array.of(shade), mimeType: "image/png" },
      }),
    },
    wipe: { ...common, risk: "discard", input: z.object({}), run: () => journal.push("wipe") },
    run_script: {
      ...realTool,
      anywhere: true,
      run: (call, { script, timeout_ms, max_calls, confirm, accord }) =>
        runScript(call, SURROUNDINGS, { source: script, timeoutMs: timeout_ms, maxCalls: max_calls, confirm, accord }),
    },
  };
  const catalog = { names: Object.keys(tools), load: (name) => Promise.resolve({ name, ...tools[name] }) };
  const runtime = { catalog, startRecording: () => Promise.resolve(undefined) };
  const caller = { authority: authorityFrom(settings), store: memoryStore(), origin: {}, cwd: "." };
  async function call(name: string, args = {}, signal?: AbortSignal) {
    const result = await callTool(runtime, name, args, { ...caller, signal });
    return { ...result.structuredContent, isError: result.isError, text: textOf(result), content: result.content };
  }
  const run = (script: string, args = {}, signal?: AbortSignal) => call("run_script", { script, ...args }, signal);
  return { call, run, journal };
}
