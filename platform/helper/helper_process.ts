import { Refusal } from "../model/errors/refusal.ts";
import { readLines } from "../model/text/lines.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { selfCommand } from "../process/self.ts";
import {
  type HelperMethods,
  type HelperReply,
  type HelperRequest,
  type HelperResult,
  type MethodsOf,
  REPLY_PREFIX,
} from "./protocol.ts";

/**
 * A second process of this program, for what needs a single-threaded apartment, or can block for good.
 * Unlike a thread it can be killed, and any request that passes its deadline kills it. So it must never hold the only
 * copy of anything. It ends when its stdin closes, which also happens when we die.
 */
export class HelperProcess<Methods extends MethodsOf<Methods> = HelperMethods> implements Disposable {
  static #shared?: HelperProcess;

  readonly #child: Deno.ChildProcess;
  readonly #stdin: WritableStreamDefaultWriter<Uint8Array>;
  /** The replies that are due, by request id. */
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  #lines?: ReturnType<typeof readLines>;
  #lastId = 0;
  #alive = true;

  /** `command` is the internal command that serves `Methods`. */
  constructor(command: string = "helper") {
    const [program, ...args] = selfCommand(command, String(Deno.pid));
    // Deno kills a child that is not detached the moment we end, before it could clean up after us.
    const options = { args, detached: true, stdin: "piped", stdout: "piped", stderr: "null" } as const;
    this.#child = new Deno.Command(program, options).spawn();
    this.#child.unref();
    this.#stdin = this.#child.stdin.getWriter();
  }

  /** The helper that stays for the life of this process, and is replaced once killed. Starting it waits for nothing. */
  static get shared(): HelperProcess {
    if (!HelperProcess.#shared?.alive) HelperProcess.#shared = new HelperProcess();
    return HelperProcess.#shared;
  }

  get pid(): number {
    return this.#child.pid;
  }

  /** False once it has been killed or disposed of, or a request has found that it has ended. */
  get alive(): boolean {
    return this.#alive;
  }

  /** Runs a method in the helper process. If that outlasts the deadline, the process is killed. */
  async ask<Method extends keyof Methods>(
    method: Method,
    args: Parameters<Methods[Method]>,
    { deadline, doing }: { deadline: Deadline; doing: string },
  ): Promise<HelperResult<Methods, Method>> {
    const request: HelperRequest<Methods> = { id: ++this.#lastId, method, args };
    const reply = Promise.withResolvers<unknown>();
    this.#pending.set(request.id, reply);
    if (this.#pending.size === 1) this.#readReplies();
    const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    // A write fails only if the process has ended, which the reader reports.
    this.#stdin.write(line).catch(() => {});
    try {
      return await deadline.race(doing, reply.promise) as HelperResult<Methods, Method>;
    } finally {
      if (this.#pending.has(request.id)) this.#kill();
    }
  }

  [Symbol.dispose](): void {
    this.#alive = false;
    this.#stdin.close().catch(() => {});
  }

  /** Reads only while a reply is due, because a pending read parks a thread of the pool. */
  async #readReplies(): Promise<void> {
    this.#lines ??= readLines(this.#child.stdout);
    while (this.#pending.size > 0) {
      const line = await this.#nextLine();
      if (line === undefined) return this.#kill();
      if (line.startsWith(REPLY_PREFIX)) this.#deliver(JSON.parse(line));
    }
  }

  /** Undefined once the process has ended. */
  async #nextLine(): Promise<string | undefined> {
    try {
      const { value, done } = await this.#lines!.next();
      return done ? undefined : String(value);
    } catch {
      return undefined;
    }
  }

  #deliver({ id, result, refusal }: HelperReply): void {
    const reply = this.#pending.get(id);
    this.#pending.delete(id);
    if (refusal) reply?.reject(new Refusal(refusal.code, refusal));
    else reply?.resolve(result);
  }

  #kill(): void {
    this[Symbol.dispose]();
    try {
      this.#child.kill("SIGKILL");
    } catch {
      // It has already ended.
    }
    const ended = new Refusal("system_error", { message: "The helper process ended early", next: "Try again" });
    for (const reply of this.#pending.values()) reply.reject(ended);
    this.#pending.clear();
  }
}
