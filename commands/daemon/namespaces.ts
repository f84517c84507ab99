// Decides whose sessions a request to the daemon uses.
import { enforceLimit } from "../../platform/model/errors/limits.ts";
import { idleLimitMs } from "../../platform/store/expiry.ts";
import type { Origin } from "../../platform/store/records.ts";
import type { Authority } from "../authority/authority.ts";
import { Namespace } from "../connection/namespace.ts";
import type { Request } from "../connection/protocol.ts";
import { isFromSdk, sdkKindOf } from "./sdk_requests.ts";

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

function originOf(request: Request): Origin {
  if (request.observation_origin === "mcp_proxy") return { transport: "mcp_stdio", clientKind: "mcp" };
  return { transport: "daemon", clientKind: sdkKindOf(request) ?? "direct" };
}

/** An SDK opens a connection for each request, and may never say that it has gone. So its namespace ends when idle. */
interface SdkClient {
  namespace: Namespace;
  runningCalls: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

/** The daemon's namespaces: the command line's, one for each `session_id` that has begun, and one for each SDK client. */
export class Namespaces {
  readonly #commandLine: Namespace;
  readonly #begun = new Map<string, Namespace>();
  readonly #sdkClients = new Map<string, SdkClient>();

  constructor(private readonly authority: Authority) {
    this.#commandLine = new Namespace(authority, { transport: "daemon", clientKind: "cli" }, { commandLine: true });
  }

  /** Runs a request's work in its namespace. */
  async use<T>(request: Request, work: (namespace: Namespace) => Promise<T>): Promise<T> {
    const id = request.session_id ?? "";
    const begun = this.#begun.get(id);
    if (begun) return await work(begun);
    // An MCP client's work must never land among the command line's sessions.
    if (request.observation_origin === "mcp_proxy") {
      throw new Error("The session has not begun: send session_begin first");
    }
    if (!id || !isFromSdk(request)) return await work(this.#commandLine);

    const client = this.#sdkClients.get(id) ?? this.#addSdkClient(id, request);
    clearTimeout(client.idleTimer);
    client.runningCalls++;
    try {
      return await work(client.namespace);
    } finally {
      client.runningCalls--;
      this.#endWhenIdle(id, client);
    }
  }

  /** The new namespace ends with `connection` at the latest. */
  begin(request: Request, connection: AsyncDisposableStack): void {
    const id = request.session_id;
    if (!id) throw new Error("session_begin needs a session_id");
    if (this.#begun.has(id)) return;
    const namespace = new Namespace(this.authority, originOf(request), {
      brief: request.brief,
      forModel: request.for_model,
      terse: request.terse,
    });
    this.#begun.set(id, namespace);
    connection.defer(async () => {
      // It may have ended since, and another connection may have begun the same id.
      if (this.#begun.get(id) === namespace) await this.end(id);
    });
  }

  async end(id: string): Promise<void> {
    const begun = this.#begun.get(id);
    this.#begun.delete(id);
    await Promise.all([begun?.[Symbol.asyncDispose](), this.#endSdkClient(id)]);
  }

  #addSdkClient(id: string, request: Request): SdkClient {
    enforceLimit("labelLength", id.length);
    enforceLimit("sdkClients", this.#sdkClients.size + 1);
    const client = { namespace: new Namespace(this.authority, originOf(request)), runningCalls: 0 };
    this.#sdkClients.set(id, client);
    return client;
  }

  #endWhenIdle(id: string, client: SdkClient): void {
    if (client.runningCalls > 0 || this.#sdkClients.get(id) !== client) return;
    client.idleTimer = setTimeout(() => this.#endSdkClient(id), Math.min(idleLimitMs(), MAX_TIMER_MS));
    Deno.unrefTimer(client.idleTimer);
  }

  async #endSdkClient(id: string): Promise<void> {
    const client = this.#sdkClients.get(id);
    this.#sdkClients.delete(id);
    clearTimeout(client?.idleTimer);
    await client?.namespace[Symbol.asyncDispose]();
  }
}
