// Scripts, and the shortcuts for one quick look. A script has the user's full rights, so no tool runs one.
import type { Command } from "commander";
import { decodeText } from "../../platform/model/text/decode.ts";
import { readLines } from "../../platform/model/text/lines.ts";
import { quote } from "../../platform/model/text/text.ts";
import { homePath } from "../../platform/store/home.ts";
import { picturePath } from "../../platform/store/pictures.ts";
import type { Authority } from "../authority/authority.ts";
import type { Library } from "../scripts/script_drivers.ts";
import type { Script } from "../scripts/script_modules.ts";
import { CommandError, EXIT } from "./exit.ts";
import { readStdin } from "./json_input.ts";
import { openBackend } from "./open_backend.ts";
import { printReadably, prompt } from "./output.ts";
import type { Route } from "./routing.ts";
import { runShortcut } from "./shortcut.ts";
import { SOCKET_OPTION, type SocketOption } from "./socket_option.ts";

interface StateOptions extends SocketOption {
  screenshot?: boolean;
}

function exists(path: string): boolean {
  try {
    Deno.statSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Reads a path, a name in the scripts folder, or stdin. */
function readScript(given: string | undefined): Script {
  if (given === undefined || given === "-") return { name: "stdin", source: readStdin() };
  const candidates = [given];
  const isBareName = !/[\\/]/.test(given);
  if (isBareName) candidates.push(...["", ".js", ".ts"].map((extension) => homePath("scripts", given + extension)));
  const name = candidates.find(exists);
  if (!name) {
    throw new CommandError(`Cannot find the script ${quote(given)}, here or in ${homePath("scripts")}`, EXIT.usage);
  }
  return { name, source: decodeText(Deno.readFileSync(name)) };
}

/** Rejects at Ctrl+C, or when a script leaves a rejection unhandled. */
function watchForInterruption(): Promise<never> {
  return new Promise((_resolve, reject) => {
    Deno.addSignalListener("SIGINT", () => reject(new CommandError("Interrupted")));
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      reject(event.reason);
    });
  });
}

/** Runs `body` with a script's globals, in a session of its own. Its end, also by Ctrl+C, gives a held foreground back. */
async function withScriptGlobals(
  route: Route,
  args: string[],
  body: (library: Library) => Promise<void>,
): Promise<void> {
  await using backend = await openBackend(route, { transport: "cli", clientKind: "direct" });
  const { ScriptDrivers } = await import("../scripts/script_drivers.ts");
  const { makeWin } = await import("../scripts/win.ts");
  const { makeBrowser } = await import("../scripts/browser.ts");
  await using drivers = new ScriptDrivers(backend);
  const { library } = drivers;
  const driver = drivers.open();
  const win = makeWin(driver);
  Object.assign(globalThis, { args, driver, expect: library.expect, win, browser: makeBrowser(win.call) });
  const interrupted = watchForInterruption();
  await Promise.race([body(library), interrupted]);
}

async function runScriptFile(given: string | undefined, args: string[], route: Route): Promise<void> {
  const script = readScript(given);
  const { runScript } = await import("../scripts/evaluate.ts");
  await withScriptGlobals(route, args, (library) => runScript(script, library));
}

async function evaluateLines(): Promise<void> {
  const { evaluateEntry } = await import("../scripts/evaluate.ts");
  prompt("win> ");
  for await (const line of readLines(Deno.stdin.readable, Infinity, { keepsLast: true })) {
    const entry = String(line).trim();
    if (entry === "exit" || entry === ".exit") return;
    const output = entry === "" ? undefined : await evaluateEntry(entry);
    if (output) printReadably(output);
    prompt("win> ");
  }
}

function savePictureOf(window: string, route: Route): Promise<void> {
  return runShortcut("get_window_state", { window, include_accessibility_tree: false }, route, picturePath());
}

function printTreeOf(window: string, route: Route, screenshot = false): Promise<void> {
  const pictureFile = screenshot ? picturePath() : undefined;
  return runShortcut("get_window_state", { window, include_screenshot: screenshot }, route, pictureFile);
}

export function addScriptCommands(program: Command, authority: Authority): void {
  function addCommand(name: string, description: string): Command {
    return program.command(name).description(description).option(...SOCKET_OPTION);
  }
  function routeOf({ socket }: SocketOption): Route {
    return { authority, socket };
  }

  addCommand("run", "Run a TypeScript or JavaScript file, with `driver`, `expect` and `win` preloaded")
    .argument("[script]", "A path, or a name in the scripts folder; without it, stdin")
    .argument("[args...]", "For the script, as `args`")
    .action((script, args, options) => runScriptFile(script, args, routeOf(options)));
  addCommand("repl", "Evaluate JavaScript line by line, with `driver`, `expect` and `win` preloaded")
    .action((options) => withScriptGlobals(routeOf(options), [], evaluateLines));
  addCommand("apps", "List the windows, by app")
    .action((options) => runShortcut("list_windows", { by_app: true }, routeOf(options)));
  addCommand("see", "Save a picture of a window")
    .argument("<window>")
    .action((window, options) => savePictureOf(window, routeOf(options)));
  addCommand("state", "Print the tree of a window")
    .argument("<window>")
    .option("--screenshot", "Save a picture too")
    .action((window, options: StateOptions) => printTreeOf(window, routeOf(options), options.screenshot));
}
