// Changes one value in a person's JSON file, and leaves every other character as it is.
import { evaluate, type MemberNode, type ObjectNode, parse, type ValueNode } from "@humanwhocodes/momoa";

function rootOf(text: string): ValueNode {
  return parse(text, { mode: "jsonc", allowTrailingCommas: true }).body;
}

/** Reads JSON that may have comments and trailing commas. */
export function parseJsonc(text: string): unknown {
  return evaluate(rootOf(text));
}

/** Of two with one name, parsers take the last. */
function memberNamed(object: ObjectNode, name: string): MemberNode | undefined {
  return object.members.findLast((member) => evaluate(member.name) === name);
}

function indentAt(text: string, offset: number): string {
  const lineStart = text.lastIndexOf("\n", offset) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))![0];
}

/** The line break and the step of indentation that a file uses. */
function layoutOf(text: string): { lineBreak: string; step: string } {
  return { lineBreak: text.includes("\r\n") ? "\r\n" : "\n", step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
}

function formatted(text: string, value: unknown, indent: string): string {
  const { lineBreak, step } = layoutOf(text);
  return JSON.stringify(value, null, step).replaceAll("\n", lineBreak + indent);
}

/** Adds it as the first member, so that no comma has to go among the comments after the last. */
function withMember(text: string, object: ObjectNode, name: string, value: unknown): string {
  const { lineBreak, step } = layoutOf(text);
  const outer = indentAt(text, object.loc.start.offset);
  const inside = object.loc.start.offset + 1;
  const member = `${lineBreak}${outer}${step}${JSON.stringify(name)}: ${formatted(text, value, outer + step)}`;
  const comma = object.members.length > 0 ? "," : "";
  const beforeBrace = text[inside] === "}" ? lineBreak + outer : "";
  return text.slice(0, inside) + member + comma + beforeBrace + text.slice(inside);
}

/** The text with `value` at `path`. What is on the way there must be objects, and those that are missing are made. */
export function withValue(text: string, path: string[], value: unknown): string {
  let node = rootOf(text);
  for (const [depth, name] of path.entries()) {
    const object = node as ObjectNode;
    const member = memberNamed(object, name);
    if (!member) {
      const nested = path.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), value);
      return withMember(text, object, name, nested);
    }
    node = member.value;
  }
  const { start, end } = node.loc;
  return text.slice(0, start.offset) + formatted(text, value, indentAt(text, start.offset)) + text.slice(end.offset);
}
