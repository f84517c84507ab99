// The person who runs a flow: a bar and questions at a terminal, and plain lines on a pipe.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline/promises";
import type { Person } from "../flows/run/person.ts";
import { barOf, printReadably, showStatus } from "./output.ts";

function tell(text: string): void {
  showStatus("");
  printReadably(text);
}

async function askAtTerminal(question: string, signal: AbortSignal): Promise<boolean> {
  showStatus("");
  const lines = createInterface({ input: stdin, output: stdout, terminal: false });
  const { promise: ended, resolve } = Promise.withResolvers<string>();
  lines.once("close", () => resolve(""));
  try {
    const answer = await Promise.race([lines.question(`${question} [y/N] `, { signal }), ended]);
    return /^y(es)?$/i.test(answer.trim());
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  } finally {
    lines.close();
  }
}

export function flowPerson(): Person {
  const soon = new AbortController();
  const now = new AbortController();
  const atTerminal = Deno.stdout.isTerminal();
  return {
    tell,
    progress({ ran, total, line, isDone }): void {
      if (!atTerminal || !isDone) tell(line);
      showStatus(`${barOf(ran / total)} ${ran} of ${total}`);
    },
    async ask(question): Promise<boolean | undefined> {
      return atTerminal && Deno.stdin.isTerminal() ? await askAtTerminal(question, soon.signal) : undefined;
    },
    watchForStop(): void {
      Deno.addSignalListener("SIGINT", () => {
        if (soon.signal.aborted) return now.abort();
        tell("Stopping after this row. Press Ctrl+C again to stop at once.");
        soon.abort();
      });
    },
    stopSoon: soon.signal,
    stopNow: now.signal,
  };
}
