// A tool's parameters as command-line flags, derived from its schema.
import type { Command } from "commander";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import { type JsonSchema, jsonSchema, listing } from "../runtime/schemas.ts";
import type { Tool } from "../runtime/tool.ts";
import { CommandError, EXIT } from "./exit.ts";
import { createParser, flagIn, MissingValue, onOption, parseOptions } from "./option_parser.ts";
import { exampleCommand } from "./tool_example.ts";

/** What a flag stands for. */
interface Parameter {
  name: string;
  schema: JsonSchema;
  /** The flag is the `--no-` form of a switch. */
  negated?: true;
}

export function flagOf(parameter: string): string {
  return `--${parameter.replaceAll("_", "-")}`;
}

function parameterNameOf(flag: string): string {
  return flag.slice("--".length).replaceAll("-", "_");
}

/** The parameters that have a flag, which are the listed ones and their aliases. */
function acceptedParametersOf(tool: Tool): Map<string, JsonSchema> {
  const aliases = tool.aliases && jsonSchema(tool.aliases.input).properties;
  return new Map([...parametersOf(tool), ...Object.entries(aliases ?? {})]);
}

function parametersOf(tool: Tool): Map<string, JsonSchema> {
  return new Map(Object.entries(jsonSchema(tool.input).properties ?? {}));
}

/** `integer`, `string[]` or `left|right`. */
export function typeInWords(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.join("|");
  if (schema.items) return `${typeInWords(schema.items)}[]`;
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeInWords))].join("|");
  return Array.isArray(schema.type) ? schema.type.join("|") : schema.type ?? "any";
}

function findParameter(tool: Tool, flag: string): Parameter | undefined {
  const parameters = acceptedParametersOf(tool);
  const name = parameterNameOf(flag);
  if (name.startsWith("no_")) {
    const switchName = name.slice("no_".length);
    const schema = parameters.get(switchName);
    if (schema?.type === "boolean") return { name: switchName, schema, negated: true };
  }
  const schema = parameters.get(name);
  if (schema) return { name, schema };
  // A parameter that the tool refuses is passed on, so that the caller is told what to do instead.
  return Object.hasOwn(tool.refuses ?? {}, name) ? { name, schema: {} } : undefined;
}

/** The flags on the line that the parser lacks. They are added as they are spelled there, with dashes or underscores. */
function flagsToAdd(parser: Command, argv: readonly string[]): Set<string> {
  const flags = new Set(argv.filter((word) => word.startsWith("--")).map(flagIn));
  return flags.difference(new Set(parser.options.map((option) => option.long)));
}

function isBooleanWord(word: string): boolean {
  return ["true", "false"].includes(word.toLowerCase());
}

function unknownFlag(tool: Tool, flag: string): CommandError {
  const [closest = "help"] = nearest(parameterNameOf(flag), parametersOf(tool).keys());
  const message = `${tool.name} has no flag ${quote(flag, 60)}. Did you mean ${flagOf(closest)}?`;
  return new CommandError(message, EXIT.unreadable);
}

/** The argument that the occurrences of one parameter's flag add up to. */
function combineValues(name: string, schema: JsonSchema | undefined, values: (string | boolean)[]): unknown {
  if (values.length > 1) {
    if (!schema?.items) throw new CommandError(`${flagOf(name)} is given twice`, EXIT.unreadable);
    return values;
  }
  // The runtime reads a list's lone value as JSON if it can. But in a list of texts, `{"a":1}` is one text.
  const isLoneText = schema?.items?.type === "string" && String(values[0]).trimStart().startsWith("{");
  return isLoneText ? values : values[0];
}

/**
 * Reads `--name value`, `--name=value`, `--switch`, `--switch false` and `--no-switch`; a list's flag is repeated.
 * Values stay text, and the runtime reads them as what the schema asks for. Returns them with the words that are no
 * flags. `parser` may have options of its own, which it reads in the same pass.
 */
export function readFlags(
  tool: Tool,
  argv: readonly string[],
  parser: Command = createParser(),
): { values: Record<string, unknown>; words: string[] } {
  const given = new Map<string, (string | boolean)[]>();
  const words: string[] = [];

  function addValue(name: string, value: string | boolean): void {
    given.set(name, [...given.get(name) ?? [], value]);
  }

  /** Commander gives a switch whatever word follows it. Unless that is true or false, it is one of the other words. */
  function addSwitch(name: string, flag: string, value: string | undefined): void {
    const isOwnValue = value !== undefined && (isBooleanWord(value) || argv.includes(`${flag}=${value}`));
    addValue(name, isOwnValue ? value : true);
    if (value !== undefined && !isOwnValue) words.push(value);
  }

  for (const flag of flagsToAdd(parser, argv)) {
    const parameter = findParameter(tool, flag);
    if (!parameter) continue;
    const { name, schema, negated } = parameter;
    if (negated) onOption(parser, flag, () => addValue(name, false));
    else if (schema.type === "boolean") onOption(parser, `${flag} [value]`, (value) => addSwitch(name, flag, value));
    else onOption(parser, `${flag} <value>`, (value) => addValue(name, value!));
  }

  try {
    const { operands, unknown } = parseOptions(parser, argv);
    const strayFlag = unknown.find((word) => word.startsWith("--"));
    if (strayFlag) throw unknownFlag(tool, flagIn(strayFlag));
    words.push(...operands, ...unknown);
  } catch (error) {
    if (error instanceof MissingValue) throw new CommandError(error.message, EXIT.unreadable);
    throw error;
  }

  const parameters = acceptedParametersOf(tool);
  const values: Record<string, unknown> = {};
  for (const [name, occurrences] of given) values[name] = combineValues(name, parameters.get(name), occurrences);
  return { values, words };
}

/** A switch that is on by default is shown in the form that turns it off. */
function usageOf(name: string, schema: JsonSchema): string {
  if (schema.type !== "boolean") return `${flagOf(name)} <${typeInWords(schema)}>`;
  return schema.default ? flagOf(`no_${name}`) : flagOf(name);
}

export function toolHelp(tool: Tool): string {
  const { description, inputSchema } = listing(tool);
  const lines = [
    `Usage: cua-driver ${tool.name} [json] [flags]`,
    "",
    description,
    "",
    "Example (PowerShell):",
    `  ${exampleCommand(tool)}`,
    "",
    "Flags (repeat one to give a list):",
  ];
  for (const [name, schema] of parametersOf(tool)) {
    const notes: string[] = [];
    if (inputSchema.required?.includes(name)) notes.push("Required");
    if (schema.description) notes.push(schema.description);
    const usage = usageOf(name, schema).padEnd(36);
    lines.push(`  ${usage} ${notes.join(". ")}`.trimEnd());
  }
  return lines.join("\n");
}
