// The library's types and tool methods, made from the tools' schemas, so that they need none of the driver's source.
import * as z from "zod";
import type { JsonSchema } from "../commands/runtime/schemas.ts";
import type { Tool } from "../commands/runtime/tool.ts";
import { allTools } from "../commands/tools/catalog.ts";
import { REFUSAL_CODES } from "../platform/model/errors/refusal.ts";

const NOTICE = "// Made by `deno task docs` from the tools' schemas. Do not edit it.";

/** One property of an interface. `source` is its declaration, with its comment. */
interface Field {
  name: string;
  source: string;
}

/** Unlike a listing, it spells out the items of every list. */
function jsonSchema(type: z.core.$ZodType): JsonSchema {
  return z.toJSONSchema(type, {
    io: "input",
    override({ zodSchema, jsonSchema: schema }): void {
      if (zodSchema instanceof z.ZodArray) Object.assign(schema, { items: jsonSchema(zodSchema.element) });
    },
  }) as JsonSchema;
}

function comment(text: string | undefined): string {
  return text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "";
}

function block(lines: string[]): string {
  return `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
}

function objectType(schema: JsonSchema): string {
  const lines = fieldsOf(schema).map(({ source }) => source);
  if (lines.length === 0) return `Record<string, ${typeOf(schema.additionalProperties as JsonSchema || {})}>`;
  if (schema.additionalProperties) lines.push("[field: string]: unknown;");
  return block(lines);
}

function typeOf(schema: JsonSchema): string {
  const { type, anyOf = schema.oneOf as JsonSchema[] | undefined } = schema;
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (Array.isArray(type)) return type.map((one) => typeOf({ ...schema, type: one })).join(" | ");
  if (type === "object") return objectType(schema);
  if (type === "array") return `Array<${typeOf(schema.items || {})}>`;
  return type === "integer" ? "number" : type ?? "unknown";
}

function fieldsOf({ properties = {}, required = [] }: JsonSchema): Field[] {
  return Object.entries(properties).map(([name, schema]) => {
    const mark = required.includes(name) ? "" : "?";
    const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
    return { name, source: `${comment(schema.description)}${key}${mark}: ${typeOf(schema)};` };
  });
}

/** For each name, the declaration that most tools have, if several have it. */
function commonFields(all: Field[]): Field[] {
  const repeated = [...Map.groupBy(all, ({ source }) => source).values()].filter(({ length }) => length > 1);
  const rarestFirst = repeated.toSorted((a, b) => a.length - b.length).map(([field]) => field!);
  const byName = new Map(rarestFirst.map((field) => [field.name, field]));
  return [...byName.values()].toSorted((a, b) => a.name < b.name ? -1 : 1);
}

function fieldsType(fields: Field[], commonName: string, common: Field[]): string {
  const isCommon = (field: Field) => common.some(({ source }) => source === field.source);
  const picked = fields.filter(isCommon).map(({ name }) => `"${name}"`);
  const own = fields.filter((field) => !isCommon(field)).map(({ source }) => source);
  const parts = [];
  if (picked.length > 0) parts.push(`Pick<${commonName}, ${picked.join(" | ")}>`);
  if (own.length > 0) parts.push(block(own));
  return parts.join(" & ") || "Record<string, never>";
}

/** An interface with a property for each tool, and one before it with the fields that tools have in common. */
function interfaces(name: string, summary: string, tools: Tool[], side: "input" | "output"): string {
  const fields = tools.map((tool) => fieldsOf(jsonSchema(tool[side])));
  const common = commonFields(fields.flat());
  const commonName = `Common${name}`;
  const properties = tools.map((tool, index) => `${tool.name}: ${fieldsType(fields[index]!, commonName, common)};`);
  return [
    `interface ${commonName} ${block(common.map(({ source }) => source))}`,
    `${comment(summary)}export interface Tool${name} ${block(properties)}`,
  ].join("\n\n");
}

function typesFile(tools: Tool[]): string {
  const codes = Object.keys(REFUSAL_CODES).map((code) => `\n  | "${code}"`).join("");
  return [
    NOTICE,
    `${comment("Every reason for which a call can fail.")}export type RefusalCode =${codes};`,
    interfaces("Arguments", "What each tool takes.", tools, "input"),
    interfaces("Fields", "What each tool answers.", tools, "output"),
  ].join("\n\n");
}

function method({ name, summary, input }: Tool): string {
  const fallback = jsonSchema(input).required?.length ? "" : " = {}";
  const parameters = `args: ToolArguments["${name}"]${fallback}, options?: CallOptions`;
  const body = block([`return this.callFrom(this.${name}, "${name}", args, options);`]);
  return `${comment(summary)}${name}(${parameters}): Promise<Answer<"${name}">> ${body}`;
}

function methodsFile(tools: Tool[]): string {
  const imports = [
    'import { type Answer, type CallOptions, ToolCaller } from "./tool_caller.ts";',
    'import type { ToolArguments } from "./tool_types.ts";',
  ];
  const declaration = `export class ToolMethods extends ToolCaller ${block(tools.map(method))}`;
  return [NOTICE, ...imports, "", comment("Every tool, as a method.") + declaration].join("\n");
}

/** Each file's text, by its path in the checkout. */
export async function generatedSources(): Promise<Record<string, string>> {
  const tools = await allTools();
  return {
    "commands/client/tool_types.ts": `${typesFile(tools)}\n`,
    "commands/client/tool_methods.ts": `${methodsFile(tools)}\n`,
  };
}
