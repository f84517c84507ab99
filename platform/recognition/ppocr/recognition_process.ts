import { packPixels } from "../../helper/packed_pixels.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import { readLines } from "../../model/text/lines.ts";
import type { TextLine } from "../../model/text/text_line.ts";
import { type Deadline, settlesWithin } from "../../model/time/deadline.ts";
import { killWithJob } from "../../process/job.ts";
import type { ReadReply, ReadRequest } from "./protocol.ts";

const DOING = "recognising text";
const IDLE_MS = 60_000;
/** How long a process may take to stop by itself after a deadline. One that does keeps what it has read. */
const GRACE_MS = 5000;

/** The process in which PP-OCR runs. It holds some 400 MB, so it is started on demand and ended when idle. */
export class RecognitionProcess implements Disposable {
  #running?: {
    child: Deno.ChildProcess;
    job: Disposable | null;
    stdin: WritableStreamDefaultWriter<Uint8Array>;
    replies: ReturnType<typeof readLines>;
  };
  /** Settles when the process is free for the next request. */
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer?: ReturnType<typeof setTimeout>;

  /** `command` starts a process that runs `serveRecognition`. */
  constructor(private readonly command: [string, ...string[]], private readonly idleMs: number = IDLE_MS) {}

  /** Undefined while no process runs. */
  get pid(): number | undefined {
    return this.#running?.child.pid;
  }

  async read(pixels: Pixels, deadline: Deadline): Promise<TextLine[]> {
    const turn = this.#queue.then(() => this.#ask(pixels, deadline));
    this.#queue = turn.catch(() => {});
    const reply = await deadline.race(DOING, turn);
    if ("lines" in reply) return reply.lines;
    throw new Refusal(reply.refusal.code, reply.refusal);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#idleTimer);
    if (!this.#running) return;
    const { child, job, stdin, replies } = this.#running;
    this.#running = undefined;
    try {
      child.kill("SIGKILL");
    } catch {
      // It has already ended.
    }
    job?.[Symbol.dispose]();
    stdin.close().catch(() => {});
    replies.return(undefined).catch(() => {});
  }

  async #ask(pixels: Pixels, deadline: Deadline): Promise<ReadReply> {
    deadline.check(DOING);
    clearTimeout(this.#idleTimer);
    const replying = this.#exchange({ picture: packPixels(pixels), until: Date.now() + deadline.remaining });
    let reply: ReadReply | undefined;
    try {
      reply = await deadline.race(DOING, replying);
    } catch (error) {
      const hasStopped = deadline.remaining === 0 && await settlesWithin(replying, GRACE_MS);
      if (!hasStopped) this[Symbol.dispose]();
      throw error;
    } finally {
      this.#idleTimer = setTimeout(() => this[Symbol.dispose](), this.idleMs);
      Deno.unrefTimer(Number(this.#idleTimer));
    }
    // After a fault the runtime's memory may be in any state.
    if ("refusal" in reply && reply.refusal.code !== "timeout") this[Symbol.dispose]();
    return reply;
  }

  async #exchange(request: ReadRequest): Promise<ReadReply> {
    if (!this.#running) this.#start();
    const { stdin, replies } = this.#running!;
    // A write fails only if the process has ended, which the missing reply tells.
    stdin.write(new TextEncoder().encode(`${JSON.stringify(request)}\n`)).catch(() => {});
    const { value, done } = await replies.next();
    if (!done) return JSON.parse(String(value));
    if (this.#running?.replies === replies) this[Symbol.dispose]();
    throw new Refusal("system_error", { message: "The recognition process ended early", next: "Try again" });
  }

  #start(): void {
    const [program, ...args] = this.command;
    // Detached, it gets no console window, which would take the focus.
    const options = { args, detached: true, stdin: "piped", stdout: "piped", stderr: "null" } as const;
    const child = new Deno.Command(program, options).spawn();
    child.unref();
    const job = Deno.build.os === "windows" ? killWithJob(child.pid) : null;
    this.#running = { child, job, stdin: child.stdin.getWriter(), replies: readLines(child.stdout) };
  }
}
