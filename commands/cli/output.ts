import { unicodeEscape } from "../../platform/model/text/text.ts";

const BAR_WIDTH = 30;

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = new TextEncoder().encode(text);
  try {
    let written = 0;
    while (written < bytes.length) written += stream.writeSync(bytes.subarray(written));
  } catch (error) {
    // The reader has seen enough, as `Select-Object -First` or `head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function print(text: string): void {
  writeAll(Deno.stdout, text.endsWith("\n") ? text : `${text}\n`);
}

/** Writes a prompt, but only for a person at a terminal. */
export function prompt(text: string): void {
  if (Deno.stdin.isTerminal()) writeAll(Deno.stdout, text);
}

export function barOf(fraction: number): string {
  return `[${"#".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, ".")}]`;
}

let statusLength = 0;

/** Rewrites a terminal's last line. The empty text clears it. */
export function showStatus(text: string): void {
  if (!Deno.stdout.isTerminal()) return;
  writeAll(Deno.stdout, `\r${text.padEnd(statusLength)}\r`);
  statusLength = text.length;
}

export function progressBar(done: number, total: number): void {
  if (!Deno.stderr.isTerminal()) return;
  const fraction = total ? Math.min(1, done / total) : 0;
  const megabytes = (done / 1e6).toFixed(1);
  const ending = done === total ? "\n" : "";
  writeAll(Deno.stderr, `\r${barOf(fraction)} ${megabytes} MB${ending}`);
}

export function warn(text: string): void {
  writeAll(Deno.stderr, `cua-driver: ${text}\n`);
}

function inAscii(text: string): string {
  return text.replace(/[\u007f-\uffff]/g, unicodeEscape);
}

/** Prints text as it is on a terminal. A pipe gets `\uXXXX` escapes, since PowerShell decodes it by a code page. */
export function printReadably(text: string): void {
  print(Deno.stdout.isTerminal() ? text : inAscii(text));
}

/** JSON in plain ASCII, which PowerShell reads the same under every code page. */
export function asciiJson(value: unknown, indent = 2): string {
  return inAscii(JSON.stringify(value, null, indent));
}

export function printJson(value: unknown): void {
  print(asciiJson(value));
}
