import { limitExceeded, LIMITS } from "../../platform/model/errors/limits.ts";
import { messageOf, refusedAs } from "../../platform/model/errors/refusal.ts";
import { OVERSIZED, readLines } from "../../platform/model/text/lines.ts";
import { quote } from "../../platform/model/text/text.ts";
import { settlesWithin } from "../../platform/model/time/deadline.ts";
import type { Connection } from "../../platform/pipe/connection.ts";
import { clientPidOf, isOwnUser } from "../../platform/pipe/listener.ts";
import { EXIT_CODES, HEARTBEAT_MS, type Request, type Response } from "../connection/protocol.ts";
import { isRecord } from "../runtime/arguments.ts";
import { parseKeepingDigits } from "../runtime/request_json.ts";
import type { Methods, Peer } from "./daemon_methods.ts";

/** A client that takes this long to read an answer is dropped, and the answer with it. */
const WRITE_TIMEOUT_MS = 30_000;
const TEXT_FIELDS = ["name", "session_id", "observation_origin", "client_kind", "cwd", "picture_file"] as const;
/** The daemon stops once it has answered one of these. The method's name is the reason of its abort signal. */
const STOPPING_METHODS = ["shutdown", "restart"];

type Line = string | typeof OVERSIZED;

function failure(error: string, exit_code: number): Response {
  return { ok: false, error, exit_code };
}

/** The request on a line, or the answer to a line that holds none. */
export function parseRequest(line: Line): Request | Response {
  if (line === OVERSIZED) {
    return failure(`limit_exceeded: ${limitExceeded("requestBytes").message}`, EXIT_CODES.malformed);
  }
  let parsed: unknown;
  try {
    parsed = parseKeepingDigits(line);
  } catch {
    return failure("The line is not JSON", EXIT_CODES.malformed);
  }
  if (!isRecord(parsed) || typeof parsed.method !== "string") {
    return failure("The request has no method", EXIT_CODES.malformed);
  }
  const request: Request = {
    method: parsed.method,
    args: parsed.args,
    heartbeat: parsed.heartbeat === true,
    brief: parsed.brief === true,
    for_model: parsed.for_model === true,
    terse: parsed.terse === true,
  };
  for (const field of TEXT_FIELDS) {
    const value = parsed[field];
    if (typeof value === "string") request[field] = value;
  }
  return request;
}

async function respond(request: Request, methods: Methods, peer: Peer): Promise<Response> {
  if (!Object.hasOwn(methods, request.method)) {
    return failure(`Unknown method ${quote(request.method, 40)}`, EXIT_CODES.malformed);
  }
  try {
    return { ok: true, result: await methods[request.method]!(request, peer) };
  } catch (error) {
    if (refusedAs(error, "unknown_tool")) return failure(`${error.message}. ${error.next}`, EXIT_CODES.usage);
    if (refusedAs(error, "limit_exceeded")) {
      return failure(`limit_exceeded: ${error.message}. ${error.next}`, EXIT_CODES.failed);
    }
    return failure(messageOf(error), EXIT_CODES.failed);
  }
}

/** What the client sends, or nothing if it is another user. Windows tells who it is only after the first read. */
async function* readIfOwnUser(client: Connection): AsyncGenerator<Uint8Array> {
  let isChecked = false;
  for await (const chunk of client.chunks()) {
    if (!isChecked && !isOwnUser(client)) return;
    isChecked = true;
    yield chunk;
  }
}

/** The client's lines. One is always read ahead, which is how a running call learns that its client has gone. */
async function* readRequestLines(client: Connection, gone: AbortController): AsyncGenerator<Line> {
  const lines = readLines(readIfOwnUser(client), LIMITS.requestBytes.max);
  async function readNext(): Promise<Line | undefined> {
    const next = await lines.next();
    if (!next.done) return next.value;
    gone.abort();
    return undefined;
  }
  let line = await readNext();
  while (line !== undefined) {
    const following = readNext();
    if (line === OVERSIZED || line.trim() !== "") yield line;
    line = await following;
  }
}

async function sendHeartbeatsUntil(response: Promise<Response>, client: Connection): Promise<void> {
  while (!await settlesWithin(response, HEARTBEAT_MS)) client.writeLine('{"working":true}');
}

/** False if the client does not read it in time. */
function send(response: Response, client: Connection): Promise<boolean> {
  return settlesWithin(client.writeLine(JSON.stringify(response)), WRITE_TIMEOUT_MS);
}

/** Answers one client's requests in order, until it goes. Whatever it sends or fails to read costs only itself. */
export async function serveClient(connection: Connection, methods: Methods, daemon: AbortController): Promise<void> {
  using client = connection;
  await using onClose = new AsyncDisposableStack();
  const gone = new AbortController();
  const peer = { signal: AbortSignal.any([gone.signal, daemon.signal]), onClose, pid: () => clientPidOf(client) };
  for await (const line of readRequestLines(client, gone)) {
    const parsed = parseRequest(line);
    if ("ok" in parsed) {
      if (!await send(parsed, client)) return;
      continue;
    }
    const response = respond(parsed, methods, peer);
    if (parsed.heartbeat) await sendHeartbeatsUntil(response, client);
    if (!await send(await response, client)) return;
    if (STOPPING_METHODS.includes(parsed.method)) daemon.abort(parsed.method);
  }
}
