// Reads a call's arguments by the tool's schema, forgiving the types that clients and shells get wrong.
import * as z from "zod";
import { enforceLimit } from "../../platform/model/errors/limits.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote, quoteIfNeeded } from "../../platform/model/text/text.ts";
import { parseKeepingDigits } from "./request_json.ts";
import { type JsonSchema, jsonSchema } from "./schemas.ts";
import type { Tool } from "./tool.ts";

/** Transports set these. A caller's are dropped, as upstream drops them. */
const RESERVED = ["_session_id", "_transport_session_id"];

const PROBLEMS_SHOWN = 3;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function invalidArguments(message: string, next: string): Refusal {
  return new Refusal("invalid_arguments", { message, next, details: { detail: message } });
}

/** Refuses a value that is nested too deeply. */
export function checkDepth(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  enforceLimit("requestDepth", depth);
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1);
}

function typesOf(schema: JsonSchema): string[] {
  const own = [schema.type ?? []].flat();
  const ofAlternatives = schema.anyOf?.flatMap(typesOf) ?? [];
  return [...own, ...ofAlternatives];
}

/** A number or a truth value as the text that a parameter asks for. */
function asText(value: number | boolean): string {
  if (typeof value === "boolean" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw invalidArguments("A number is too long to keep its digits", "Write it as text, in quotation marks");
}

/** Text as the number, truth value, list or object that it spells; the text itself if it spells none. */
function parseText(text: string, schema: JsonSchema): unknown {
  const wantsList = typesOf(schema).includes("array");
  if (/^0x[0-9a-f]+$/i.test(text) && !wantsList) return Number(text);
  const json = /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
  let parsed: unknown;
  try {
    // Alone, a number is what is wanted. Inside a list or an object it may be text to type.
    parsed = /^\s*[[{]/.test(json) ? parseKeepingDigits(json) : JSON.parse(json);
    checkDepth(parsed);
  } catch {
    return text;
  }
  if (!wantsList || Array.isArray(parsed)) return parsed;
  // Anything else is the list's only item, which is then read by its own schema.
  return text;
}

/** Clients and shells turn numbers, lists and objects into text, and text that looks like a number into a number. */
function coerce(value: unknown, schema: JsonSchema): unknown {
  const types = typesOf(schema);
  if (types.length === 0) return value;
  if (typeof value === "string") return types.includes("string") ? value : parseText(value, schema);
  if (typeof value !== "number" && typeof value !== "boolean") return value;
  const fits = types.includes(typeof value) || (typeof value === "number" && types.includes("integer"));
  return !fits && types.includes("string") ? asText(value) : value;
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null;
}

function unknownParameter(path: string[], known: string[]): Refusal {
  const [closest] = nearest(path.at(-1)!, known);
  return invalidArguments(`Unknown parameter ${quote(path.join("."), 60)}`, `Did you mean "${closest}"?`);
}

/** Reads a value as what its schema asks for, and refuses a name that the schema lacks. Null means absent. */
function conform(given: unknown, schema: JsonSchema, path: string[]): unknown {
  const value = coerce(given, schema);
  if (schema.items) {
    const items = Array.isArray(value) ? value : [value];
    return items.map((item, i) => conform(item, schema.items!, [...path, String(i)]));
  }
  const { properties } = schema;
  if (!properties || !isRecord(value)) return value;
  const entries: [string, unknown][] = [];
  for (const [name, inner] of Object.entries(value)) {
    if (isAbsent(inner)) continue;
    const innerPath = [...path, name];
    if (Object.hasOwn(properties, name)) entries.push([name, conform(inner, properties[name]!, innerPath)]);
    else if (schema.additionalProperties) entries.push([name, inner]);
    else throw unknownParameter(innerPath, Object.keys(properties));
  }
  return Object.fromEntries(entries);
}

/** A check for an object whose parameter `name` is required, unless `alternative` is given. */
export function requiredUnless(name: string, alternative: string): z.core.$ZodCheck<Record<string, unknown>> {
  const isGiven = (args: Record<string, unknown>) => (args[name] ?? args[alternative]) !== undefined;
  return z.refine(isGiven, { path: [name], params: { isMissing: true }, when: ({ value }) => isRecord(value) });
}

function isMissing(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "custom") return issue.params?.isMissing === true;
  return issue.code === "invalid_type" && issue.input === undefined;
}

function problemInWords(issue: z.core.$ZodIssue): string {
  const name = quoteIfNeeded(issue.path.join(".") || "the value");
  if (isMissing(issue)) return `${name} is required`;
  const detail = issue.message.replace(/^Invalid \w+: /, "");
  return `${name} is wrong: ${detail}`;
}

/** Checks a value against a schema, forgiving what `conform` forgives. `hint` says where to look the schema up. */
export function readAs<T extends z.ZodType>(type: T, given: unknown, hint: string): z.output<T> {
  const value = conform(given, jsonSchema(type), []);
  const parsed = type.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, PROBLEMS_SHOWN).map(problemInWords);
  throw invalidArguments(`Invalid arguments: ${problems.join("; ")}`, hint);
}

function withAliasesResolved({ aliases }: Tool, args: Record<string, unknown>, hint: string): Record<string, unknown> {
  if (!aliases) return args;
  const unlisted: [string, unknown][] = [];
  const listed: [string, unknown][] = [];
  for (const [name, value] of Object.entries(args)) {
    if (Object.hasOwn(aliases.input.shape, name)) unlisted.push([name, value]);
    else if (!isAbsent(value)) listed.push([name, value]);
  }
  return aliases.resolve(readAs(aliases.input, Object.fromEntries(unlisted), hint), Object.fromEntries(listed));
}

/** A tool's arguments, checked and with their defaults. */
export function readArguments(
  tool: Tool,
  given: unknown,
  hint: string = `See \`cua-driver describe ${tool.name}\``,
): Record<string, unknown> {
  checkDepth(given);
  const args = coerce(given ?? {}, { type: "object" });
  if (!isRecord(args)) throw invalidArguments("Invalid arguments: they must be a JSON object", hint);
  for (const [name, instead] of Object.entries(tool.refuses ?? {})) {
    if (!isAbsent(args[name])) throw invalidArguments(`The parameter ${name} is not offered`, instead);
  }
  const entries = Object.entries(args).filter(([name]) => !RESERVED.includes(name));
  return readAs(tool.input, withAliasesResolved(tool, Object.fromEntries(entries), hint), hint);
}
