// Runs a person's code: a whole script, or one entry of the REPL.
import { inspect, stripVTControlCharacters } from "node:util";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import type { Library } from "./script_drivers.ts";
import { type Script, ScriptModules } from "./script_modules.ts";

type AsyncBody = () => Promise<unknown>;

const AsyncFunction = (async () => {}).constructor as new (body: string) => AsyncBody;
/** What Deno puts around the message of a module that does not load: the error's kind, and its location. */
const LOADER_ADDITIONS = /^(Syntax)?Error: |\s+at file:[^]*/g;
const SIMPLE_DECLARATION = /^\s*(?:const|let|var)\s+([\w$]+)\s*=/;

/** Runs a script as a module. What it throws is reported as `path:line: message`. */
export async function runScript(script: Script, library: Library): Promise<void> {
  const modules = new ScriptModules(script);
  try {
    await modules.run(library);
  } catch (error) {
    const message = stripVTControlCharacters(messageOf(error));
    const stack = error instanceof Error ? error.stack : "";
    const place = modules.placeIn(stack ?? "") ?? script.name;
    throw new Error(`${place}: ${message.replace(LOADER_ADDITIONS, "")}`);
  }
}

/** Compiles an entry as an expression, whose value is returned, or else as statements. */
function compileEntry(source: string): AsyncBody {
  try {
    return new AsyncFunction(`return (${source}\n)`);
  } catch {
    return new AsyncFunction(source);
  }
}

function formatValue(value: unknown): string {
  if (value === undefined) return "";
  // A tool's result has a `toString` of its own, which gives its text.
  if (Object.hasOwn(Object(value), "toString")) return String(value);
  return inspect(value, { depth: 4 });
}

/** Evaluates one entry of the REPL, and returns what to print. Its simple declarations stay for the next. */
export async function evaluateEntry(entry: string): Promise<string> {
  const source = entry.replace(SIMPLE_DECLARATION, "globalThis.$1 =").replace(/;\s*$/, "");
  try {
    const run = compileEntry(source);
    return formatValue(await run());
  } catch (error) {
    return messageOf(error);
  }
}
