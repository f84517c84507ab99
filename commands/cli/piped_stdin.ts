// A stdin that is not a terminal may bring a call's arguments, late, or stay open and bring nothing, as under ssh.
import { readStdin } from "./json_input.ts";

const FIRST_READ_BYTES = 65_536;

export class PipedStdin {
  readonly #start = new Uint8Array(FIRST_READ_BYTES);
  readonly #firstRead = Deno.stdin.read(this.#start);

  /** All of its text, or undefined if it has neither begun nor ended within `ms`. It can then be asked again. */
  async textWithin(ms: number): Promise<string | undefined> {
    // A process's first `setTimeout` costs a one-shot call more than this.
    const timeout = AbortSignal.timeout(ms);
    const silence = new Promise<undefined>((resolve) => timeout.addEventListener("abort", () => resolve(undefined)));
    const count = await Promise.race([this.#firstRead, silence]);
    if (count === undefined) return undefined;
    return count === null ? "" : readStdin(this.#start.subarray(0, count));
  }
}
