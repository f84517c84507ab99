import { Command, CommanderError } from "commander";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { Authority } from "../authority/authority.ts";
import { AUTHORITY_FLAGS } from "../authority/flags.ts";
import { VERSION } from "../runtime/version.ts";
import { TOOL_NAMES } from "../tools/catalog.ts";
import { CommandError, EXIT } from "./exit.ts";
import { print } from "./output.ts";
import { addServerCommands } from "./server_commands.ts";

/** These stay for hours, so they do not load the other commands. */
const SERVERS = ["serve", "mcp"];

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

function emptyProgram(): Command {
  return new Command("cua-driver")
    .description("See and operate Windows apps in the background, while the person keeps working.")
    .usage("<tool> [json] [flags]\n       cua-driver <command>")
    .version(`cua-driver ${VERSION}`)
    .addHelpText("after", authorityHelp())
    .addHelpText("after", EXAMPLES)
    .exitOverride()
    .configureOutput({ writeOut: print });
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
  const words = argv.length > 0 ? argv : ["--help"];
  const program = emptyProgram();
  if (SERVERS.includes(words[0]!)) addServerCommands(program, authority);
  else (await import("./all_commands.ts")).addAllCommands(program, authority);
  requireKnownCommand(program, words[0]!);
  try {
    await program.parseAsync(words, { from: "user" });
    return EXIT.ok;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
}
