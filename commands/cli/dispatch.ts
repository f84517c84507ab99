// The start of every run. It decides what kind of command line this is, and loads only what that needs.
import { messageOf, Refusal } from "../../platform/model/errors/refusal.ts";
import { restoreStandardVariables } from "../../platform/process/standard_variables.ts";
import type { Authority } from "../authority/authority.ts";
import { VERSION } from "../runtime/version.ts";
import { isToolName } from "../tools/catalog.ts";
import { CommandError, EXIT } from "./exit.ts";
import { INTERNAL_COMMANDS } from "./internal_commands.ts";
import { print, warn } from "./output.ts";

const VERSION_FLAGS = ["--version", "-V"];
const HELP_FLAGS = ["--help", "-h"];

/** These call no tool. A broken manifest in the environment must not keep the person from stopping the driver. */
const NEED_NO_AUTHORITY = [...VERSION_FLAGS, "pause", "resume", "revoke", "stop", "status", "stop-hotkey", "supervise"];

/** The words of a tool call, without a leading `call`. Undefined if the line is a management command. */
function toolCallIn(argv: string[]): string[] | undefined {
  const [first = "", second] = argv;
  if (isToolName(first)) return argv;
  if (first === "call" && second !== undefined && !HELP_FLAGS.includes(second)) return argv.slice(1);
  return undefined;
}

async function runCommand(argv: string[], authority: Authority): Promise<number> {
  const toolCall = toolCallIn(argv);
  // A tool call is what agents wait for, so it does not load the management commands.
  if (toolCall) {
    const { callCommand } = await import("./call_command.ts");
    return callCommand(toolCall, authority);
  }
  const { runProgram } = await import("./program.ts");
  return runProgram(argv, authority);
}

async function dispatch(argv: string[]): Promise<number> {
  const [first = "", second = ""] = argv;
  if (argv.length === 1 && VERSION_FLAGS.includes(first)) {
    print(`cua-driver ${VERSION}`);
    return EXIT.ok;
  }
  if (Object.hasOwn(INTERNAL_COMMANDS, first)) return INTERNAL_COMMANDS[first]!(second);
  await restoreStandardVariables();
  if (NEED_NO_AUTHORITY.includes(first)) {
    const { NO_AUTHORITY } = await import("../authority/authority.ts");
    return runCommand(argv, NO_AUTHORITY);
  }
  const { decideAuthority } = await import("./startup_authority.ts");
  const { authority, rest } = await decideAuthority(argv);
  return runCommand(rest, authority);
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommandError) return error.exitCode;
  if (error instanceof Refusal && error.code === "unknown_tool") return EXIT.usage;
  return EXIT.failed;
}

/** Runs a command line, and returns its exit code. */
export async function runCommandLine(argv: string[]): Promise<number> {
  try {
    return await dispatch(argv);
  } catch (error) {
    const message = error instanceof Refusal ? `${error.message}. ${error.next}` : messageOf(error);
    if (message) warn(message);
    return exitCodeOf(error);
  }
}
