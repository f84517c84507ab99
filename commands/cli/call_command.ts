// `cua-driver [call] <tool> [json] [flags]`: one call of a tool.
import { resolve } from "node:path";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import type { Authority } from "../authority/authority.ts";
import { refused, type ToolResult } from "../runtime/result.ts";
import type { Arguments } from "../runtime/tool.ts";
import { isToolName, loadTool } from "../tools/catalog.ts";
import type { CallLine } from "./call_line.ts";
import { CommandError, EXIT } from "./exit.ts";
import { parseArguments, readStdin } from "./json_input.ts";
import { print, warn } from "./output.ts";
import { PipedStdin } from "./piped_stdin.ts";
import { printResult } from "./print_result.ts";
import { routeCall } from "./routing.ts";

/** How long a silent stdin is waited for: before a read goes on without arguments, and before any call gives up. */
const SILENCE_MS = { read: 2000, most: 20_000 };

type Run = (json: Arguments) => Promise<ToolResult>;

function isFlag(word: string): boolean {
  return word.startsWith("-") && word !== "-";
}

/** `<tool> [json] [--socket <pipe>]` is what programs send, and is spared the loading of the parser. */
async function readLine(argv: string[]): Promise<CallLine> {
  const socket = argv.at(-2) === "--socket" ? argv.at(-1) : undefined;
  const plainWords = socket === undefined ? argv : argv.slice(0, -2);
  const [tool = "", ...words] = plainWords;
  if (!plainWords.some(isFlag)) return { tool, options: { socket }, values: {}, words };
  const { parseCallLine } = await import("./call_line.ts");
  return parseCallLine(argv);
}

async function savesPictureItself(name: string): Promise<boolean> {
  const tool = await loadTool(name);
  return Object.hasOwn(tool.input.shape, "screenshot_out_file");
}

async function runCall(
  line: CallLine,
  json: Arguments,
  authority: Authority,
  pictureFile: string | undefined,
): Promise<ToolResult> {
  const { session, socket } = line.options;
  const args = { ...json, ...line.values };
  if (session !== undefined) args.session = session;
  // A tool that has the parameter is given the flag as that, so that a manifest and a policy judge the two alike.
  if (pictureFile && await savesPictureItself(line.tool)) {
    args.screenshot_out_file ??= pictureFile;
    return routeCall(line.tool, args, { authority, socket });
  }
  return routeCall(line.tool, args, { authority, socket, pictureFile });
}

/** Runs a tool with no arguments, if it changes nothing and needs none. */
async function tryWithoutArguments(name: string, run: Run): Promise<ToolResult | undefined> {
  const tool = await loadTool(name);
  if (tool.risk !== "read") return undefined;
  const result = await run({});
  if (result.structuredContent.code === "invalid_arguments") return undefined;
  warn("Stdin was silent, so the call had no arguments. Pass {} not to wait, or - to wait longer");
  return result;
}

/** A pipe that is slow cannot be told from one that is idle, so a call that changes something never runs without it. */
async function runWithPipedArguments(tool: string, run: Run): Promise<ToolResult> {
  const stdin = new PipedStdin();
  let text = await stdin.textWithin(SILENCE_MS.read);
  if (text === undefined) {
    const result = await tryWithoutArguments(tool, run);
    if (result) return result;
    warn("Waiting for the arguments on stdin. Pass {} if there are none");
    text = await stdin.textWithin(SILENCE_MS.most - SILENCE_MS.read);
  }
  if (text !== undefined) return await run(parseArguments(text, tool, "stdin"));
  const problem = `Stdin stayed open and silent for ${SILENCE_MS.most / 1000} s, so nothing was done`;
  throw new CommandError(`${problem}. Pass {} for no arguments, or - to wait for them`, EXIT.unreadable);
}

/** Stdin is read only when nothing else gives arguments, or for "-". */
function runWithJsonArguments({ tool, values, words }: CallLine, run: Run): Promise<ToolResult> {
  // A shell that strips the quotes of a JSON argument also splits it at its spaces.
  const text = words.join(" ");
  if (text === "-") return run(parseArguments(readStdin(), tool, "stdin"));
  const hasNoArguments = words.length === 0 && Object.keys(values).length === 0;
  if (hasNoArguments && !Deno.stdin.isTerminal()) return runWithPipedArguments(tool, run);
  return run(parseArguments(text, tool, "argument"));
}

/** Runs the call that follows the word `call`, and returns the exit code. */
export async function callCommand(argv: string[], authority: Authority): Promise<number> {
  const line = await readLine(argv);
  // Loading refuses an unknown name, with the nearest one.
  if (!isToolName(line.tool)) await loadTool(line.tool);
  if (line.options.help) {
    const { toolHelp } = await import("./tool_flags.ts");
    print(toolHelp(await loadTool(line.tool)));
    return EXIT.ok;
  }
  const { screenshotOutFile, json } = line.options;
  const pictureFile = screenshotOutFile ? resolve(screenshotOutFile) : undefined;
  let result: ToolResult;
  try {
    result = await runWithJsonArguments(line, (given) => runCall(line, given, authority, pictureFile));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = refused(error);
  }
  return printResult(result, { json: json || !Deno.stdout.isTerminal(), pictureFile });
}
