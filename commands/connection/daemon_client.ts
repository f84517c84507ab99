import { requireWindows } from "../../platform/model/errors/interactive.ts";
import { messageOf, outcomeUnknown, Refusal } from "../../platform/model/errors/refusal.ts";
import { readLines } from "../../platform/model/text/lines.ts";
import { quote } from "../../platform/model/text/text.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import type { Connection } from "../../platform/pipe/connection.ts";
import { dial } from "../../platform/pipe/dialer.ts";
import { pipeCandidates } from "../../platform/pipe/names.ts";
import { type Authority, NOT_UNRESTRICTED } from "../authority/authority.ts";
import { refused, type ToolResult } from "../runtime/result.ts";
import {
  EXIT_CODES,
  IMPLEMENTATION,
  type Metadata,
  PROTOCOL_VERSION,
  type Request,
  type Response,
} from "./protocol.ts";

const GREETING_MS = 3000;
/** This long without even a heartbeat, the daemon counts as lost. */
const SILENCE_MS = 15_000;

/** As `Deadline.race`, but a process's first `setTimeout` costs a one-shot call more than the rest of its exchange. */
async function answerWithin<T>(work: Promise<T>, ms: number, cancel?: AbortSignal): Promise<T> {
  const signals = [AbortSignal.timeout(ms)];
  if (cancel) signals.push(cancel);
  const signal = AbortSignal.any(signals);
  const expiry = Promise.withResolvers<never>();
  const expire = () => expiry.reject(new Deadline(0, cancel).expired("waiting for the daemon"));
  if (signal.aborted) expire();
  signal.addEventListener("abort", expire);
  try {
    return await Promise.race([work, expiry.promise]);
  } finally {
    signal.removeEventListener("abort", expire);
  }
}

/** A connection to whatever answers on a pipe of this user. */
export class DaemonClient implements Disposable {
  metadata: Metadata = {};
  readonly #lines: ReturnType<typeof readLines>;

  constructor(readonly pipe: string, readonly pid: number, private readonly connection: Connection) {
    this.#lines = readLines(connection.chunks());
  }

  get kind(): "ours" | "other_version" | "upstream" {
    if (this.metadata.implementation !== IMPLEMENTATION) return "upstream";
    return this.metadata.protocol_version === PROTOCOL_VERSION ? "ours" : "other_version";
  }

  /** How messages name it. */
  get label(): string {
    const version = quote(String(this.metadata.driver_version), 20).slice(1, -1);
    const product = this.kind === "upstream" ? "trycua's cua-driver" : "cua-driver";
    return `${product} ${version} (pid ${this.pid}) on ${this.pipe}`;
  }

  /** Sends a request and returns its result. A failure throws. */
  async ask<T>(request: Request, timeoutMs: number = SILENCE_MS): Promise<T> {
    const response = await this.#exchange(request, timeoutMs);
    if (response.ok) return response.result as T;
    throw new Error(response.error);
  }

  /** Calls a tool. Once the request may have been written, every failure is an unknown outcome, and is not retried. */
  async call(call: Omit<Request, "method">, signal?: AbortSignal): Promise<ToolResult> {
    try {
      const request = { ...call, method: "call", cwd: Deno.cwd(), heartbeat: true };
      const response = await this.#exchange(request, SILENCE_MS, signal);
      if (response.ok) return response.result as ToolResult;
      const code = response.exit_code === EXIT_CODES.usage ? "unknown_tool" : "daemon_unavailable";
      const next = "See `cua-driver status` and `cua-driver list-tools`";
      return refused(new Refusal(code, { message: response.error, next }));
    } catch (error) {
      return refused(outcomeUnknown(error));
    }
  }

  /** Writes a request and reads its response. Each heartbeat starts the timeout again. */
  async #exchange(request: Request, timeoutMs: number, signal?: AbortSignal): Promise<Response> {
    await answerWithin(this.connection.writeLine(JSON.stringify(request)), timeoutMs, signal);
    while (true) {
      const line = await answerWithin(this.#lines.next(), timeoutMs, signal);
      if (line.done) throw new Error("The daemon closed the connection");
      const response = JSON.parse(line.value as string);
      if (!response.working) return response;
    }
  }

  [Symbol.dispose](): void {
    this.connection[Symbol.dispose]();
  }
}

function unreachable(pipe: string, state: string): Refusal {
  return new Refusal("daemon_unavailable", {
    message: `The daemon on ${pipe} is unreachable: ${state}`,
    next: "End that process, then run `cua-driver serve`",
  });
}

/** Asks a daemon who it is. One that does not answer is disconnected. */
async function greet(client: DaemonClient): Promise<void> {
  try {
    const metadata = await client.ask<Metadata | null>({ method: "metadata" }, GREETING_MS);
    client.metadata = metadata ?? {};
  } catch (error) {
    client[Symbol.dispose]();
    throw unreachable(client.pipe, `pid ${client.pid} does not answer. ${messageOf(error)}`);
  }
}

/** Connects to whatever serves the pipe. With nobody there, gives the name that a daemon should take, if one is free. */
export async function findDaemon(socket?: string): Promise<DaemonClient | { free?: string }> {
  requireWindows("the daemon");
  let free: string | undefined;
  for (const pipe of pipeCandidates(socket)) {
    const dialled = await dial(pipe, new Deadline(GREETING_MS));
    if (dialled === "busy") throw unreachable(pipe, "it accepts no connection");
    if (dialled === "absent") free ??= pipe;
    if (typeof dialled === "string") continue;
    const client = new DaemonClient(pipe, dialled.serverPid, dialled.connection);
    await greet(client);
    return client;
  }
  return { free };
}

function notRunning(socket?: string): Refusal {
  return new Refusal("daemon_unavailable", {
    message: `No daemon of this user is running on ${pipeCandidates(socket)[0]}`,
    next: "Start one with `cua-driver serve`",
  });
}

/** Why a daemon cannot take the calls of a client with these restrictions, if it cannot. */
function unfitReason(daemon: DaemonClient, restrictions: readonly string[]): Refusal | undefined {
  if (daemon.kind !== "ours") {
    return new Refusal("daemon_incompatible", {
      message: `Cannot use ${daemon.label}: it speaks another protocol`,
      next: "End it with `cua-driver stop`, then run `cua-driver serve`",
    });
  }
  const enforced = [`mode ${daemon.metadata.permission_mode}`, ...daemon.metadata.restrictions ?? []];
  if (daemon.metadata.permission_mode !== "unrestricted") enforced.push(NOT_UNRESTRICTED);
  const missing = restrictions.filter((restriction) => !enforced.includes(restriction));
  if (missing.length === 0) return undefined;
  return new Refusal("permission_denied", {
    message: `${daemon.label} does not enforce: ${missing.join(", ")}`,
    next: "Restart the daemon with the same restrictions",
  });
}

/** Returns the daemon if it speaks our protocol and enforces all that `authority` restricts. Else disconnects and refuses. */
export function requireUsable(daemon: DaemonClient, authority: Authority): DaemonClient {
  const refusal = unfitReason(daemon, authority.restrictions);
  if (!refusal) return daemon;
  daemon[Symbol.dispose]();
  throw refusal;
}

/** Connects to whatever serves the pipe, and refuses if nothing does. */
export async function requireDaemon(socket?: string): Promise<DaemonClient> {
  const found = await findDaemon(socket);
  if (found instanceof DaemonClient) return found;
  throw notRunning(socket);
}
