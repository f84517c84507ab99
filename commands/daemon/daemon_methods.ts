import { sweep } from "../../platform/store/expiry.ts";
import type { Origin } from "../../platform/store/records.ts";
import type { Authority } from "../authority/authority.ts";
import { Namespace } from "../connection/namespace.ts";
import { pictureFileDenial } from "../connection/picture_file.ts";
import { type ListedTool, type Request, VERSIONS } from "../connection/protocol.ts";
import { runOrphanedCleanups } from "../runtime/cleanups.ts";
import { offeredListing, offeredTools } from "../runtime/gate.ts";
import type { ToolResult } from "../runtime/result.ts";
import type { Tool } from "../runtime/tool.ts";
import { CATALOG, loadTool } from "../tools/catalog.ts";
import { sessionRow } from "../tools/sessions/session_rows.ts";
import type { DaemonLog } from "./daemon_log.ts";

const SDK_KINDS = ["python_sdk", "typescript_sdk"] as const;

/** What a method may use of the connection that it came over. */
export interface Peer {
  /** Aborted when the client goes or the daemon stops. */
  signal: AbortSignal;
  onClose: AsyncDisposableStack;
}

function toListedTool(authority: Authority, tool: Tool, brief?: boolean): ListedTool {
  const { name, description, inputSchema, outputSchema, annotations } = offeredListing(authority, tool, brief);
  return {
    name,
    description,
    input_schema: inputSchema,
    output_schema: outputSchema,
    read_only: annotations.readOnlyHint,
    destructive: annotations.destructiveHint,
    idempotent: annotations.idempotentHint,
    open_world: annotations.openWorldHint,
    capabilities: [],
    risk: tool.risk,
  };
}

export type SessionListing = ReturnType<typeof sessionRow> & { owner_short_id: string; started_seconds_ago: number };

/** The sessions of every namespace of this process. */
export async function allSessions(): Promise<{ sessions: SessionListing[]; count: number }> {
  const sessions: SessionListing[] = [];
  for (const { store, id, options } of Namespace.all) {
    const records = await store.locked(() => sweep(store));
    for (const record of records) {
      sessions.push({
        ...sessionRow(record),
        owner_short_id: options.commandLine ? "cli" : id,
        started_seconds_ago: Math.floor((Date.now() - record.startedAt) / 1000),
      });
    }
  }
  await runOrphanedCleanups();
  return { sessions, count: sessions.length };
}

export type Methods = Record<string, (request: Request, peer: Peer) => unknown>;

function originOf(request: Request): Origin {
  if (request.observation_origin === "mcp_proxy") return { transport: "mcp_stdio", clientKind: "mcp" };
  const sdk = SDK_KINDS.find((kind) => kind === request.client_kind);
  return { transport: "daemon", clientKind: sdk ?? "direct" };
}

/** The daemon's namespaces: the command line's, and one for each `session_id` that has begun. */
class Namespaces {
  readonly #commandLine: Namespace;
  readonly #begun = new Map<string, Namespace>();

  constructor(private readonly authority: Authority) {
    this.#commandLine = new Namespace(authority, { transport: "daemon", clientKind: "cli" }, { commandLine: true });
  }

  /** The namespace in which a call runs. */
  find(request: Request): Namespace {
    const begun = this.#begun.get(request.session_id ?? "");
    if (begun) return begun;
    // An MCP client's work must never land among the command line's sessions.
    if (request.observation_origin === "mcp_proxy") {
      throw new Error("The session has not begun: send session_begin first");
    }
    return this.#commandLine;
  }

  /** The new namespace ends with the peer's connection at the latest. */
  begin(request: Request, peer: Peer): void {
    const id = request.session_id;
    if (!id) throw new Error("session_begin needs a session_id");
    if (this.#begun.has(id)) return;
    const namespace = new Namespace(this.authority, originOf(request), {
      brief: request.brief,
      forModel: request.for_model,
    });
    this.#begun.set(id, namespace);
    peer.onClose.defer(async () => {
      // It may have ended since, and another connection may have begun the same id.
      if (this.#begun.get(id) === namespace) await this.end(id);
    });
  }

  async end(id: string): Promise<void> {
    const namespace = this.#begun.get(id);
    this.#begun.delete(id);
    await namespace?.[Symbol.asyncDispose]();
  }
}

async function runCall(namespace: Namespace, request: Request, peer: Peer): Promise<ToolResult> {
  const denial = pictureFileDenial(namespace.authority, request.picture_file);
  return denial ?? await namespace.call(request.name ?? "", request.args, peer.signal, request.cwd);
}

/** The methods of the pipe protocol, by name. */
export function daemonMethods(authority: Authority, log: DaemonLog, httpPort?: number): Methods {
  const namespaces = new Namespaces(authority);
  return {
    metadata: () => ({
      ...VERSIONS,
      pid: Deno.pid,
      embedded: false,
      http_port: httpPort,
      permission_mode: authority.mode,
      restrictions: authority.restrictions,
    }),
    async list({ brief }): Promise<object> {
      const tools = await offeredTools(authority, CATALOG);
      return {
        tools: tools.map((tool) => toListedTool(authority, tool, brief)),
        capability_version: VERSIONS.capability_version,
        schema_version: VERSIONS.tools_list_schema_version,
        enforcement_adapters: [],
        tool_observation_owner: "daemon",
      };
    },
    async describe({ name = "" }): Promise<object> {
      const listing = offeredListing(authority, await loadTool(name));
      return { name, description: listing.description, input_schema: listing.inputSchema };
    },
    async call(request, peer): Promise<object> {
      const name = request.name ?? "";
      // An unknown tool fails the request itself, whereas any other refusal is its result.
      await loadTool(name);
      return log.call(name, runCall(namespaces.find(request), request, peer));
    },
    session_begin(request, peer): object {
      namespaces.begin(request, peer);
      return { session_begin: true, for_model: request.for_model || undefined };
    },
    async session_end({ session_id = "" }): Promise<object> {
      await namespaces.end(session_id);
      return { session_end: true };
    },
    sessions_list: allSessions,
    // The connection stops the daemon, once it has written either answer.
    shutdown: () => ({ shutdown: true }),
    restart: () => ({ restart: true }),
  };
}
