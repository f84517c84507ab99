// What `cua-driver manifest` prints. It has nothing to do with a capability manifest.
import type { Argument, Command, Option } from "commander";
import { selfCommand } from "../../platform/process/self.ts";
import { AUTHORITY_FLAGS } from "../authority/flags.ts";
import { VERSION } from "../runtime/version.ts";

/** Authority flags are taken out of a line before any command reads it. They are listed where hosts look for them. */
const SERVERS = ["serve", "mcp"];

function describeAuthorityFlags(): object[] {
  return AUTHORITY_FLAGS.flatMap(({ name, alias, takesValue, help }) => {
    const names = alias ? [name, alias] : [name];
    return names.map((name) => ({ name, type: takesValue ? "string" : "flag", description: help }));
  });
}

function describeArgument(argument: Argument): object {
  const type = argument.name() === "json" ? "positional-json" : "positional-string";
  return { name: argument.name(), type, description: argument.description };
}

function typeOf(option: Option): string {
  if (option.variadic) return "repeatable-string";
  return option.required ? "string" : "flag";
}

function describeOption(option: Option): object {
  return { name: option.long, type: typeOf(option), description: option.description };
}

/** Every command under `parent`, at any depth, in one flat list. */
function describeSubcommands(parent: Command, prefix = ""): object[] {
  return parent.commands.flatMap((command) => {
    const name = prefix + command.name();
    const args = [...command.registeredArguments.map(describeArgument), ...command.options.map(describeOption)];
    if (SERVERS.includes(name)) args.push(...describeAuthorityFlags());
    return [{ name, description: command.description(), args }, ...describeSubcommands(command, `${name} `)];
  });
}

/** The command line, described for a program that wraps it. */
export function describeCommandLine(program: Command): object {
  const [command, ...args] = selfCommand("mcp");
  return {
    schema_version: "1",
    binary_version: VERSION,
    binary_path: command,
    mcp_invocation: { command, args },
    subcommands: describeSubcommands(program),
  };
}
