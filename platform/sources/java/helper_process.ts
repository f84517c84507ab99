// The driver's side of the process that loads a JVM's bridge. That DLL is the app's code, so its answers are only data.
import { join } from "node:path";
import { kernel32 } from "../../../ffi/dlls/kernel32.ts";
import { createProcessUnder } from "../../apps/process_creation.ts";
import { Refusal, refusedAs } from "../../model/errors/refusal.ts";
import { readLines } from "../../model/text/lines.ts";
import { quote } from "../../model/text/text.ts";
import { Deadline } from "../../model/time/deadline.ts";
import { Semaphore } from "../../model/time/semaphore.ts";
import type { Connection } from "../../pipe/connection.ts";
import { clientPidOf, listenOnce } from "../../pipe/listener.ts";
import { killWithJob } from "../../process/job.ts";
import { isRunning } from "../../process/processes.ts";
import { selfCommand } from "../../process/self.ts";
import { notResponding } from "../../windows/responsiveness.ts";
import type { Window } from "../../windows/window.ts";
import { runtimeFolderOf } from "./jvm.ts";
import type { HelperSetting, JavaMethods, JavaReply, JavaRequest } from "./protocol.ts";

const START_MS = 20_000;
const IDLE_MS = 60_000;
/** How long a helper gets to take leave of its JVM before it is killed. */
const LEAVING_MS = 1000;
/** An operation returns only when the app's handler does, which may wait for a dialog. It then has references to release. */
const OPERATION_MS = 300_000;
const LONGEST_REPLY_BYTES = 128 * 1024 * 1024;

function bridgeFailed(reason: string): Refusal {
  return new Refusal("system_error", {
    message: `The Java Access Bridge failed: ${reason}`,
    next: "Try again, or work from the screenshot",
  });
}

/** Runs `work` later, without keeping this process alive for it. */
function schedule(work: () => void, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(work, ms);
  Deno.unrefTimer(timer);
  return timer;
}

/** One process for each JVM, so that a frozen one holds up no other. It starts on first need and ends when idle. */
export class JavaHelper {
  /** By the JVM's pid and bridge window. */
  static readonly #running = new Map<string, JavaHelper>();

  readonly #key: string;
  readonly #pid: number;
  readonly #pipe: Connection;
  readonly #lines: ReturnType<typeof readLines>;
  readonly #killer = new DisposableStack();
  readonly #turn = new Semaphore(1);
  readonly #started: Promise<void>;
  #idleTimer?: ReturnType<typeof setTimeout>;

  private constructor(key: string, bridge: Window) {
    const folder = runtimeFolderOf(bridge.pid);
    if (!folder) throw bridgeFailed("the app's Java runtime cannot be found");
    const setting: HelperSetting = {
      pipe: `\\\\.\\pipe\\cua-driver-java-${crypto.randomUUID()}`,
      library: join(folder, "windowsaccessbridge-64.dll"),
      bridgeWindow: bridge.id,
    };
    // In the runtime's folder, the DLL finds the C library that came with it.
    const process = createProcessUnder(bridge.pid, selfCommand("java-bridge", JSON.stringify(setting)), folder);
    this.#killer.adopt(process, () => {
      kernel32.TerminateProcess(process, 1);
      process[Symbol.dispose]();
    });
    this.#key = key;
    this.#pid = kernel32.GetProcessId(process);
    this.#killer.use(killWithJob(this.#pid));
    const { client, connected } = listenOnce(setting.pipe);
    this.#pipe = this.#killer.use(client);
    this.#lines = readLines(client.chunks(), LONGEST_REPLY_BYTES);
    this.#started = this.#awaitStart(connected);
    // Each request reports the failure.
    this.#started.catch(() => this.#kill());
  }

  static of(bridge: Window): JavaHelper {
    const key = `${bridge.pid}:${bridge.id}`;
    const helper = JavaHelper.#running.get(key) ?? new JavaHelper(key, bridge);
    JavaHelper.#running.set(key, helper);
    return helper;
  }

  /** Waits until the process can take requests. */
  ready(deadline: Deadline): Promise<void> {
    return deadline.race("starting the Java Access Bridge", this.#started);
  }

  /** Runs a method in the helper. A reading that outlasts the deadline kills the process. */
  async ask<Method extends keyof JavaMethods>(
    method: Method,
    args: Parameters<JavaMethods[Method]>,
    { window, deadline }: { window: Window; deadline: Deadline },
  ): Promise<ReturnType<JavaMethods[Method]>> {
    const doing = "waiting for the Java app";
    await this.ready(deadline);
    const turn = await this.#turn.take(deadline, doing);
    const limitMs = method === "operate" ? OPERATION_MS : deadline.remaining + LEAVING_MS;
    const exchange = this.#exchange({ method, args }, limitMs).finally(() => turn[Symbol.dispose]());
    try {
      const { result, wasSilent } = await deadline.race(doing, exchange);
      if (!wasSilent) return result as ReturnType<JavaMethods[Method]>;
    } catch (error) {
      if (!refusedAs(error, "timeout")) throw error;
    }
    throw notResponding(window, "its Java event thread does not answer");
  }

  async #awaitStart(connected: Promise<boolean>): Promise<void> {
    let isConnected = false;
    connected.then((result) => isConnected = result);
    await new Deadline(START_MS).poll(() => isConnected || !isRunning(this.#pid));
    if (!isConnected || clientPidOf(this.#pipe) !== this.#pid) throw bridgeFailed("its helper process did not start");
    await this.#exchange(undefined, START_MS);
  }

  /** Sends a request and returns its reply. The first reply needs no request: it says that the JVM was reached. */
  async #exchange(request: JavaRequest | undefined, limitMs: number): Promise<JavaReply> {
    clearTimeout(this.#idleTimer);
    const killTimer = schedule(() => this.#kill(), limitMs);
    if (request) await this.#pipe.writeLine(JSON.stringify(request));
    const { value: line } = await this.#lines.next();
    clearTimeout(killTimer);
    if (typeof line !== "string") {
      this.#kill();
      throw bridgeFailed("its helper process ended early");
    }
    this.#idleTimer = schedule(() => this.#retire(), IDLE_MS);
    const reply: JavaReply = JSON.parse(line);
    if (reply.failure !== undefined) throw bridgeFailed(quote(String(reply.failure), 200));
    return reply;
  }

  #forget(): void {
    if (JavaHelper.#running.get(this.#key) === this) JavaHelper.#running.delete(this.#key);
  }

  #retire(): void {
    this.#forget();
    this.#pipe[Symbol.dispose]();
    schedule(() => this.#kill(), LEAVING_MS);
  }

  #kill(): void {
    this.#forget();
    this.#killer.dispose();
  }
}
