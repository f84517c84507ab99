// Gets a password from the person, or from a pipe.
import process from "node:process";
import { createInterface } from "node:readline";
import { CommandError, EXIT } from "./exit.ts";
import { readStdin } from "./json_input.ts";

/** Asks twice, since a slip cannot be seen. */
async function askUnseen(): Promise<string> {
  // With no output to write to, it echoes nothing. Ctrl+C ends its lines.
  const terminal = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  async function ask(question: string): Promise<string> {
    process.stderr.write(question);
    const { value, done } = await lines.next();
    process.stderr.write("\n");
    if (done) throw new CommandError("Nothing was stored");
    return value;
  }
  try {
    const password = await ask("Password (it is not shown): ");
    if (password === await ask("Once more: ")) return password;
    throw new CommandError("The two differ, so nothing was stored. Try again");
  } finally {
    terminal.close();
  }
}

/** Shells end what they pipe with a line break, and a file may have had one already. Spaces belong to the password. */
function readPiped(): string {
  return readStdin().replace(/[\r\n]+$/, "");
}

export async function readPassword(): Promise<string> {
  const password = Deno.stdin.isTerminal() ? await askUnseen() : readPiped();
  if (password === "") throw new CommandError("The password is empty, so nothing was stored", EXIT.unreadable);
  if (/\p{Cc}/u.test(password)) {
    const message = "A password is one line, with no tab or other control character. Nothing was stored";
    throw new CommandError(message, EXIT.unreadable);
  }
  return password;
}
