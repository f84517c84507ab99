// MCP for a process without a desktop: every call goes to the daemon. Nothing here may load desktop code.
import { messageOf, Refusal } from "../../platform/model/errors/refusal.ts";
import type { Authority } from "../authority/authority.ts";
import type { Backend } from "../connection/backend.ts";
import { type DaemonClient, requireDaemon, requireUsable } from "../connection/daemon_client.ts";
import type { ListedTool } from "../connection/protocol.ts";
import { refused, type ToolResult } from "../runtime/result.ts";
import type { Listing } from "../runtime/schemas.ts";
import type { AnswerStyle } from "../runtime/tool.ts";

function toListing(tool: ListedTool): Listing {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: tool.input_schema,
    outputSchema: tool.output_schema,
    annotations: {
      readOnlyHint: tool.read_only,
      destructiveHint: tool.destructive,
      idempotentHint: tool.idempotent,
      openWorldHint: tool.open_world,
    },
    capabilities: tool.capabilities,
  };
}

function notSent(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal("daemon_unavailable", {
    message: `Cannot reach the daemon, so nothing was sent: ${messageOf(error)}`,
    next: "Try again",
  });
}

/** A backend whose sessions are a private namespace in the daemon. */
export class Bridge implements Backend {
  readonly #identity = { session_id: `mcp-${crypto.randomUUID()}`, observation_origin: "mcp_proxy" };
  /** The connection that began the namespace. It stays open, since its end tells the daemon that this client has gone. */
  #session?: { daemonPid: number; connection: Promise<DaemonClient> };

  constructor(
    private readonly authority: Authority,
    private readonly socket: string,
    private readonly style: AnswerStyle,
  ) {}

  /** Opens a connection for one request. So calls run side by side, closing cancels one, and a restart shows at once. */
  async connect(): Promise<DaemonClient> {
    const client = await this.#open();
    try {
      await this.#ensureSession(client.pid);
      return client;
    } catch (error) {
      client[Symbol.dispose]();
      throw error;
    }
  }

  async list(): Promise<Listing[]> {
    using client = await this.connect();
    const { tools } = await client.ask<{ tools: ListedTool[] }>({ method: "list", brief: this.style.brief });
    return tools.map(toListing);
  }

  async call(name: string, args: unknown, signal: AbortSignal): Promise<ToolResult> {
    try {
      using client = await this.connect();
      return await client.call({ ...this.#identity, name, args }, signal);
    } catch (error) {
      return refused(notSent(error));
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#endSession();
  }

  async #open(): Promise<DaemonClient> {
    return requireUsable(await requireDaemon(this.socket), this.authority);
  }

  /** Begins the namespace, unless this very daemon has it already. */
  async #ensureSession(daemonPid: number): Promise<void> {
    if (this.#session?.daemonPid !== daemonPid) {
      // Not awaited: a call that runs beside this one must find the new session at once.
      this.#endSession();
      this.#session = { daemonPid, connection: this.#beginSession() };
    }
    try {
      await this.#session.connection;
    } catch (error) {
      this.#session = undefined;
      throw error;
    }
  }

  async #beginSession(): Promise<DaemonClient> {
    const client = await this.#open();
    const { brief, forModel, terse } = this.style;
    const request = { method: "session_begin", ...this.#identity, brief, for_model: forModel, terse };
    const begun = await client.ask<{ for_model?: true }>(request);
    if (!forModel || begun.for_model) return client;
    client[Symbol.dispose]();
    throw new Refusal("daemon_incompatible", {
      message: `Cannot use ${client.label}: it is too old for --for-model`,
      next: "End it with `cua-driver stop`, then run `cua-driver serve`",
    });
  }

  async #endSession(): Promise<void> {
    try {
      const client = await this.#session?.connection;
      client?.[Symbol.dispose]();
    } catch {
      // It never began.
    }
  }
}
