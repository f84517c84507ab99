import { limitExceeded, LIMITS } from "../model/errors/limits.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { OVERSIZED, readLines } from "../model/text/lines.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { killWithJob } from "../process/job.ts";
import type { Program, SandboxMessage, ScriptReply } from "./protocol.ts";

export const MOST_SANDBOXES = 4;

/** Each can keep a processor busy, and parks a thread of the pool, which has four for each processor. */
const CAPACITY = Math.min(MOST_SANDBOXES, navigator.hardwareConcurrency);

/**
 * The process in which one script runs. An interpreter cannot be interrupted everywhere, but a process can always be
 * killed, and disposing of this does so.
 */
export class Sandbox implements Disposable {
  static #running = 0;

  readonly #child: Deno.ChildProcess;
  readonly #job: Disposable | null;
  readonly #stdin: WritableStreamDefaultWriter<Uint8Array>;
  readonly #lines: ReturnType<typeof readLines>;

  /** `command` starts a process that runs `serveScript`. */
  constructor([program, ...args]: [string, ...string[]]) {
    if (Sandbox.#running >= CAPACITY) {
      throw new Refusal("limit_exceeded", {
        message: `Cannot run the script: the limit is ${CAPACITY} at once`,
        next: "Send it again when another has ended",
        details: { limit: "scripts at once", max: CAPACITY },
      });
    }
    // Detached, it gets no console window, which would take the focus.
    const options = { args, detached: true, stdin: "piped", stdout: "piped", stderr: "null" } as const;
    this.#child = new Deno.Command(program, options).spawn();
    this.#job = Deno.build.os === "windows" ? killWithJob(this.#child.pid) : null;
    this.#stdin = this.#child.stdin.getWriter();
    this.#lines = readLines(this.#child.stdout, LIMITS.requestBytes.max);
    Sandbox.#running++;
  }

  send(message: Program | ScriptReply): void {
    // A write fails only if the process has ended, which `receive` reports.
    this.#stdin.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`)).catch(() => {});
  }

  async receive(deadline: Deadline): Promise<SandboxMessage> {
    deadline.check("running the script");
    const { value, done } = await deadline.race("running the script", this.#lines.next());
    if (done) throw new Refusal("system_error", { message: "The script's process ended early", next: "Try again" });
    if (value === OVERSIZED) throw limitExceeded("requestBytes");
    return JSON.parse(value);
  }

  [Symbol.dispose](): void {
    Sandbox.#running--;
    try {
      this.#child.kill("SIGKILL");
    } catch {
      // It has already ended.
    }
    this.#job?.[Symbol.dispose]();
    this.#stdin.close().catch(() => {});
    this.#lines.return(undefined).catch(() => {});
  }
}
