import { sweep } from "../../platform/store/expiry.ts";
import type { Authority } from "../authority/authority.ts";
import type { KnownTools } from "../authority/known_tools.ts";
import { Namespace } from "../connection/namespace.ts";
import { pictureFileDenial } from "../connection/picture_file.ts";
import { type ListedTool, type Request, VERSIONS } from "../connection/protocol.ts";
import { runOrphanedCleanups } from "../runtime/cleanups.ts";
import { offeredListing, offeredTools } from "../runtime/gate.ts";
import type { ToolResult } from "../runtime/result.ts";
import type { Tool } from "../runtime/tool.ts";
import { capabilitiesOf } from "../tools/capabilities.ts";
import { CATALOG, loadTool } from "../tools/catalog.ts";
import { sessionRow } from "../tools/sessions/session_rows.ts";
import type { DaemonLog } from "./daemon_log.ts";
import type { Embedding } from "./embedding.ts";
import { Namespaces } from "./namespaces.ts";
import { answerForSdk } from "./sdk_answers.ts";
import { isFromSdk } from "./sdk_requests.ts";
import { trustedMethods } from "./trusted_methods.ts";

/** What the methods know of this daemon, besides its authority. */
export interface DaemonFacts {
  httpPort?: number;
  embedding?: Embedding;
  contractVersion: string;
  /** For reading the manifest of a trusted session. */
  tools: KnownTools;
}

/** What a method may use of the connection that it came over. */
export interface Peer {
  /** Aborted when the client goes or the daemon stops. */
  signal: AbortSignal;
  onClose: AsyncDisposableStack;
  pid(): number | undefined;
}

function toListedTool(authority: Authority, tool: Tool, brief?: boolean): ListedTool {
  const listing = offeredListing(authority, tool, brief);
  const { name, description, inputSchema, outputSchema, annotations } = listing;
  return {
    name,
    description,
    input_schema: inputSchema,
    output_schema: outputSchema,
    read_only: annotations.readOnlyHint,
    destructive: annotations.destructiveHint,
    idempotent: annotations.idempotentHint,
    open_world: annotations.openWorldHint,
    capabilities: capabilitiesOf(listing),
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

async function runCall(namespace: Namespace, request: Request, peer: Peer): Promise<ToolResult> {
  const denial = pictureFileDenial(namespace.authority, request.picture_file);
  return denial ?? await namespace.call(request.name ?? "", request.args, peer.signal, request.cwd);
}

/** The methods of the pipe protocol, by name. */
export function daemonMethods(authority: Authority, log: DaemonLog, facts: DaemonFacts): Methods {
  const namespaces = new Namespaces(authority);
  return {
    metadata: () => ({
      ...VERSIONS,
      pid: Deno.pid,
      contract_version: facts.contractVersion,
      embedded: facts.embedding !== undefined,
      host_bundle_id: facts.embedding?.hostBundleId,
      http_port: facts.httpPort,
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
      const result = await namespaces.use(request, (namespace) => log.call(name, runCall(namespace, request, peer)));
      return isFromSdk(request) ? answerForSdk(name, result) : result;
    },
    session_begin(request, peer): object {
      namespaces.begin(request, peer.onClose);
      return { session_begin: true, for_model: request.for_model || undefined };
    },
    async session_end({ session_id = "" }): Promise<object> {
      await namespaces.end(session_id);
      return { session_end: true };
    },
    ...trustedMethods(authority, log, facts),
    sessions_list: allSessions,
    // The connection stops the daemon, once it has written either answer.
    shutdown: () => ({ shutdown: true }),
    restart: () => ({ restart: true }),
  };
}
