// The sandbox process. It runs one script, and holds it to the limits of memory and output. The driver keeps the time.
import { messageOf } from "../model/errors/refusal.ts";
import { readLines } from "../model/text/lines.ts";
import { Interpreter, type ScriptState } from "./interpreter.ts";
import { type Program, SANDBOX_LIMITS, type SandboxMessage, type ScriptEnd, type ScriptError } from "./protocol.ts";

/** How long after its deadline a script that still computes ends by itself. Only a dead driver lets it get that far. */
const ORPHAN_MS = 5000;
const LONGEST_MESSAGE = 2000;
const LONGEST_NAME = 60;

const OUT_OF_MEMORY: ScriptError = {
  kind: "memory",
  message: `The script needs more than ${SANDBOX_LIMITS.heapBytes / 1024 / 1024} MiB of memory`,
};

const encoder = new TextEncoder();

/** It is synchronous, so that what a script logs before an endless loop still arrives. */
function send(message: SandboxMessage): void {
  let bytes = encoder.encode(`${JSON.stringify(message)}\n`);
  while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}

function finish(end: ScriptEnd): never {
  send({ type: "end", end });
  Deno.exit(0);
}

/** Sends the script's console lines, as far as the limits allow. */
class ConsoleWriter {
  #lines = 0;
  #bytes = 0;
  #isTruncated = false;

  write(whole: string): void {
    const text = whole.slice(0, SANDBOX_LIMITS.consoleLineLength).toWellFormed();
    this.#lines++;
    this.#bytes += encoder.encode(text).length;
    const fits = this.#lines <= SANDBOX_LIMITS.consoleLines && this.#bytes <= SANDBOX_LIMITS.consoleBytes;
    if (fits) send({ type: "log", text });
    if (this.#isTruncated || (fits && text.length === whole.length)) return;
    this.#isTruncated = true;
    send({ type: "log_truncated" });
  }
}

function integerOrNone(value: unknown): number | undefined {
  return Number.isSafeInteger(value) ? Number(value) : undefined;
}

function nameOrNone(value: unknown): string | undefined {
  return typeof value === "string" ? value.slice(0, LONGEST_NAME) : undefined;
}

/** What the script threw, in the types and sizes that a result may have. */
function thrownError({ message, line, call, op, code }: Record<string, unknown>): ScriptError {
  // One allocation that is too large for any memory fails before the memory is asked to grow.
  if (message === "InternalError: out of memory") return OUT_OF_MEMORY;
  return {
    kind: "exception",
    message: String(message).slice(0, LONGEST_MESSAGE).toWellFormed(),
    line: integerOrNone(line),
    call: integerOrNone(call),
    op: nameOrNone(op),
    code: nameOrNone(code),
  };
}

function returned(valueJson: string | undefined): ScriptEnd {
  if (valueJson === undefined) return {};
  const bytes = encoder.encode(valueJson).length;
  if (bytes <= SANDBOX_LIMITS.valueBytes) return { value: JSON.parse(valueJson) };
  const message = `The script ran to its end, but its value has ${bytes} bytes of JSON, ` +
    `and the limit is ${SANDBOX_LIMITS.valueBytes}`;
  return { error: { kind: "exception", message, code: "limit_exceeded" } };
}

/** How the script has ended, if it has. Calls that it did not await are still made, unless it has failed. */
function endOf({ outcome, requestJson }: ScriptState): ScriptEnd | undefined {
  if (outcome?.failure) return { error: thrownError(outcome.failure) };
  if (requestJson !== undefined) return undefined;
  if (outcome) return returned(outcome.valueJson);
  return { error: { kind: "stalled", message: "The script awaits a promise that nothing can settle" } };
}

async function runProgram(nextLine: () => Promise<string>): Promise<ScriptEnd> {
  const program: Program = JSON.parse(await nextLine());
  const output = new ConsoleWriter();
  let orphanedAt = Infinity;
  const interpreter = await Interpreter.create(program, {
    log: (text) => output.write(text),
    outOfMemory: () => finish({ error: OUT_OF_MEMORY }),
    tick(): void {
      if (performance.now() > orphanedAt) Deno.exit(1);
    },
  });
  orphanedAt = performance.now() + program.timeoutMs + ORPHAN_MS;
  send({ type: "ready" });

  const syntaxError = interpreter.start(program.source);
  if (syntaxError) return { error: syntaxError };
  while (true) {
    const state = interpreter.advance();
    const end = endOf(state);
    if (end) return end;
    send({ type: "request", request: JSON.parse(state.requestJson!) });
    interpreter.reply(await nextLine());
  }
}

/** The sandbox process's main function. */
export async function serveScript(): Promise<never> {
  const lines = readLines(Deno.stdin.readable);
  async function nextLine(): Promise<string> {
    const { value, done } = await lines.next();
    return done ? Deno.exit(1) : String(value);
  }
  try {
    finish(await runProgram(nextLine));
  } catch (error) {
    // The engine's own stack, on which the interpreter runs, can end before the script's does.
    if (error instanceof RangeError) finish({ error: { kind: "exception", message: "InternalError: stack overflow" } });
    finish({ error: { kind: "internal", message: messageOf(error).slice(0, LONGEST_MESSAGE) } });
  }
}
