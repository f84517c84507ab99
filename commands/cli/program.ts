import { Command, CommanderError } from "commander";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { Authority } from "../authority/authority.ts";
import { AUTHORITY_FLAGS } from "../authority/flags.ts";
import { VERSION } from "../runtime/version.ts";
import { TOOL_NAMES } from "../tools/catalog.ts";
import { addAutostartCommands } from "./autostart_commands.ts";
import { addDiscoveryCommands } from "./discovery_commands.ts";
import { CommandError, EXIT } from "./exit.ts";
import { addExtensionCommands } from "./extension_commands.ts";
import { addFlowCommands } from "./flow_commands.ts";
import { addInspectCommand } from "./inspect_command.ts";
import { print } from "./output.ts";
import { addPerceptionCommands } from "./perception_commands.ts";
import { addRecordingCommands } from "./recording_commands.ts";
import { addScriptCommands } from "./script_commands.ts";
import { addSecretCommands } from "./secret_commands.ts";
import { addServerCommands } from "./server_commands.ts";
import { addSetupCommands } from "./setup_commands.ts";
import { SOCKET_OPTION } from "./socket_option.ts";
import { addStateCommands } from "./state_commands.ts";
import { addStopCommands } from "./stop_commands.ts";
import { addThemeCommands } from "./theme_commands.ts";
import { addUpdateCommands } from "./update_commands.ts";

const EXAMPLES = `
Examples:
  cua-driver list_windows
  cua-driver launch_app --name notepad
  cua-driver get_window_state --pid 4120 --screenshot-out-file window.png
  cua-driver type_text --window notepad --text "Hello"
  cua-driver click --window "Order form" --name Save
  '{"element_token":"s0000002a:3"}' | cua-driver click
  cua-driver click --help

A pipe gets JSON, and a terminal gets text. Exit codes: 0 done, 1 refused or failed, 2 unreadable arguments, 64 usage.`;

function authorityHelp(): string {
  const rows = AUTHORITY_FLAGS.map((flag) => `  ${flag.name.padEnd(32)} ${flag.help}`);
  return ["\nFlags of serve, mcp, run, flow, inspect and tools:", ...rows].join("\n");
}

/** Describes `call`, for the help and the manifest. A call itself never comes this way, but by call_command.ts. */
function addCallCommand(program: Command): void {
  program.command("call")
    .description("Call a tool. The word `call` is optional")
    .argument("<tool>", "A name from list-tools")
    .argument("[json]", "The arguments; without them or flags, stdin is read")
    .option("--screenshot-out-file <path>", "Save the picture here")
    .option(...SOCKET_OPTION)
    .option("--json", "Print JSON on a terminal too");
}

function buildProgram(authority: Authority): Command {
  const program = new Command("cua-driver")
    .description("See and operate Windows apps in the background, while the person keeps working.")
    .usage("<tool> [json] [flags]\n       cua-driver <command>")
    .version(`cua-driver ${VERSION}`)
    .addHelpText("after", authorityHelp())
    .addHelpText("after", EXAMPLES)
    .exitOverride()
    .configureOutput({ writeOut: print });
  addCallCommand(program);
  addDiscoveryCommands(program, authority);
  addServerCommands(program, authority);
  addScriptCommands(program, authority);
  addFlowCommands(program, authority);
  addInspectCommand(program, authority);
  addStopCommands(program);
  addRecordingCommands(program, authority);
  addPerceptionCommands(program, authority);
  addSecretCommands(program);
  addThemeCommands(program);
  addStateCommands(program, authority);
  addAutostartCommands(program, authority);
  addUpdateCommands(program);
  addExtensionCommands(program);
  addSetupCommands(program, authority);
  return program;
}

/** Refuses an unknown first word. Unlike commander's own refusal, this one also suggests tools. */
function requireKnownCommand(program: Command, word: string): void {
  const commands = ["help", ...program.commands.map((command) => command.name())];
  if (word.startsWith("-") || commands.includes(word)) return;
  const [closest] = nearest(word, [...TOOL_NAMES, ...commands]);
  throw new CommandError(`Unknown tool or command ${quote(word, 60)}. Did you mean "${closest}"?`, EXIT.usage);
}

/** Runs a management command, and returns the exit code. Their names are kebab-case, and those of tools snake_case. */
export async function runProgram(argv: string[], authority: Authority): Promise<number> {
  const program = buildProgram(authority);
  const words = argv.length > 0 ? argv : ["--help"];
  requireKnownCommand(program, words[0]!);
  try {
    await program.parseAsync(words, { from: "user" });
    return EXIT.ok;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
}
