import { enforceLimit } from "../../platform/model/errors/limits.ts";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { decodeText } from "../../platform/model/text/decode.ts";
import { parseKeepingDigits } from "../runtime/request_json.ts";
import { CommandError, EXIT } from "./exit.ts";

type Source = "argument" | "stdin";

function withoutControlCharacters(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

function unreadable(problem: string, hint: string): CommandError {
  return new CommandError(`Cannot read the arguments: ${problem}.\n${hint}`, EXIT.unreadable);
}

/** Reads stdin to its end. It blocks, which spares a one-shot call the loading of Deno's streams. */
function readStdinBytes(start: Uint8Array): Uint8Array {
  let bytes = new Uint8Array(start.length + 65_536);
  bytes.set(start);
  let size = start.length;
  while (true) {
    const count = Deno.stdin.readSync(bytes.subarray(size));
    if (count === null) return bytes.subarray(0, size);
    size += count;
    // UTF-16 may take twice the bytes of a request, which is measured as UTF-8.
    enforceLimit("requestBytes", size / 2);
    if (size === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(2 * size));
  }
}

/** The text on stdin. `start` is what has been read of it already. */
export function readStdin(start: Uint8Array = new Uint8Array()): string {
  const bytes = readStdinBytes(start);
  let text: string;
  try {
    text = decodeText(bytes);
  } catch {
    throw unreadable(
      "stdin is neither UTF-8 nor UTF-16",
      "In PowerShell, first run: $OutputEncoding = [Text.UTF8Encoding]::new()",
    );
  }
  enforceLimit("requestBytes", new TextEncoder().encode(text).length);
  return text;
}

function pipeExample(tool: string): string {
  return `'{"pid":42}' | cua-driver ${tool}`;
}

/** Whether the text ends as a file's name does, and does not start as JSON does. */
function looksLikeFileName(text: string): boolean {
  return /\.[a-z]\w*$/i.test(text) && !/^\s*['"]?[{[]/.test(text);
}

function notJson(error: unknown, text: string, tool: string, from: Source): CommandError {
  if (from === "argument" && looksLikeFileName(text)) {
    const hint = [
      "To pass a file, pipe it. In PowerShell, and in cmd:",
      `  Get-Content -Raw "${text}" | cua-driver ${tool}`,
      `  cua-driver ${tool} < "${text}"`,
    ];
    return unreadable("they are the name of a file, not JSON", hint.map(withoutControlCharacters).join("\n"));
  }
  const problem = `they are not JSON: ${withoutControlCharacters(messageOf(error))}`;
  if (from === "stdin") {
    return unreadable(problem, `Pipe one JSON object, with each backslash doubled:\n  ${pipeExample(tool)}`);
  }
  const hint = [
    "PowerShell 5.1 and cmd strip the quotes inside an argument. Pipe the JSON, or use flags:",
    `  ${pipeExample(tool)}`,
    `  cua-driver ${tool} --help`,
  ];
  return unreadable(problem, hint.join("\n"));
}

/** Reads a tool's arguments from JSON text. Only empty text means "none". */
export function parseArguments(text: string, tool: string, from: Source): Record<string, unknown> {
  if (text.trim() === "") return {};
  let value: unknown;
  try {
    value = parseKeepingDigits(text);
  } catch (error) {
    throw notJson(error, text, tool, from);
  }
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  if (!isObject) throw unreadable("they are JSON, but not an object", `For example: ${pipeExample(tool)}`);
  return value as Record<string, unknown>;
}
