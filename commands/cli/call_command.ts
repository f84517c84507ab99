// `cua-driver [call] <tool> [json] [flags]`: one call of a tool.
import { resolve } from "node:path";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import type { Authority } from "../authority/authority.ts";
import { refused, type ToolResult } from "../runtime/result.ts";
import { isToolName, loadTool } from "../tools/catalog.ts";
import type { CallLine } from "./call_line.ts";
import { EXIT } from "./exit.ts";
import { parseArguments, readStdin } from "./json_input.ts";
import { print } from "./output.ts";
import { printResult } from "./print_result.ts";
import { routeCall } from "./routing.ts";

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

/** Stdin is read only when nothing else gives arguments, or for "-": a caller's idle pipe must not block a call. */
function readJsonArguments({ tool, values, words }: CallLine): Record<string, unknown> {
  // A shell that strips the quotes of a JSON argument also splits it at its spaces.
  const text = words.join(" ");
  const hasNoArguments = words.length === 0 && Object.keys(values).length === 0;
  const wantsStdin = text === "-" || (hasNoArguments && !Deno.stdin.isTerminal());
  return wantsStdin ? parseArguments(readStdin(), tool, "stdin") : parseArguments(text, tool, "argument");
}

async function savesPictureItself(name: string): Promise<boolean> {
  const tool = await loadTool(name);
  return Object.hasOwn(tool.input.shape, "screenshot_out_file");
}

async function runCall(line: CallLine, authority: Authority, pictureFile: string | undefined): Promise<ToolResult> {
  const { session, socket } = line.options;
  const args = { ...readJsonArguments(line), ...line.values };
  if (session !== undefined) args.session = session;
  // A tool that has the parameter is given the flag as that, so that a manifest and a policy judge the two alike.
  if (pictureFile && await savesPictureItself(line.tool)) {
    args.screenshot_out_file ??= pictureFile;
    return routeCall(line.tool, args, { authority, socket });
  }
  return routeCall(line.tool, args, { authority, socket, pictureFile });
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
    result = await runCall(line, authority, pictureFile);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result = refused(error);
  }
  return printResult(result, { json: json || !Deno.stdout.isTerminal(), pictureFile });
}
