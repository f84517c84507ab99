import type { RefusalCode } from "./tool_types.ts";

/** What a `DriverError` is made of. */
export interface Failure {
  code: RefusalCode;
  /** What went wrong, in a sentence. */
  reason: string;
  next: string;
  result?: Record<string, unknown>;
  /** The call as it was written, such as `window("Orders").getByLabel("Name").fill()`. */
  call?: string;
}

function candidateInWords(candidate: unknown): string {
  if (typeof candidate !== "object" || candidate === null) return String(candidate);
  const known = Object.entries(candidate).filter(([_name, value]) => value !== undefined);
  return known.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(" ");
}

function listLines(heading: string, list: unknown): string[] {
  if (!Array.isArray(list) || list.length === 0) return [];
  return [`${heading}:`, ...list.map((candidate) => `  - ${candidateInWords(candidate)}`)];
}

function failureInWords({ code, reason, next, result = {}, call }: Failure): string {
  const lines = [`${code}: ${reason}`];
  if (call) lines.push(`Call:     ${call}`);
  if (result.expected !== undefined) lines.push(`Expected: ${result.expected}`);
  if (result.got !== undefined) lines.push(`Got:      ${result.got}`);
  lines.push(...listLines("Candidates", result.candidates), ...listLines("Nearest", result.nearest));
  lines.push(...listLines("Open windows", result.open_windows));
  lines.push(`Next:     ${next}`);
  return lines.join("\n");
}

/** A call that the driver refused, an action that did not take, or an assertion that did not hold. */
export class DriverError extends Error {
  override readonly name = "DriverError";
  /** Why it failed. Branch on this, never on the message. */
  readonly code: RefusalCode;
  /** What went wrong, in a sentence. */
  readonly reason: string;
  /** What to do about it. */
  readonly next: string;
  /** All the fields of the driver's answer, such as `candidates`, `expected` and `got`. */
  readonly result: Record<string, unknown>;

  constructor(failure: Failure) {
    super(failureInWords(failure));
    this.code = failure.code;
    this.reason = failure.reason;
    this.next = failure.next;
    this.result = failure.result ?? {};
  }
}

/** Whether an error is a refusal with one of these codes. */
export function refusedAs(error: unknown, ...codes: RefusalCode[]): error is DriverError {
  return error instanceof DriverError && codes.includes(error.code);
}

/** A public function or method of the library. */
export type Entry = (...args: never[]) => unknown;

/**
 * Does the work of `entry`, which must be on the stack. A failure then names `call`, and its stack starts at the line
 * that called `entry`.
 */
export async function fromCaller<T>(entry: Entry, call: string | undefined, work: () => Promise<T>): Promise<T> {
  // Made now, while the caller is on the stack, and filled in if the work fails.
  const error = new DriverError({ code: "internal_error", reason: "", next: "" });
  Error.captureStackTrace(error, entry);
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof DriverError)) throw cause;
    const frames = error.stack?.match(/^ +at .*/gm) ?? [];
    const { code, reason, next, result } = cause;
    const message = failureInWords({ code, reason, next, result, call });
    const stack = [`${error.name}: ${message}`, ...frames].join("\n");
    throw Object.assign(error, { code, reason, next, result, message, stack });
  }
}
