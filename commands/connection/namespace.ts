import { settlesWithin } from "../../platform/model/time/deadline.ts";
import { asBusy } from "../../platform/process/idle_memory.ts";
import type { Origin } from "../../platform/store/records.ts";
import { diskStore, memoryStore, type SessionStore } from "../../platform/store/session_store.ts";
import type { Authority } from "../authority/authority.ts";
import { endAllSessions, expireOnTime } from "../runtime/cleanups.ts";
import { offeredListing, offeredTools } from "../runtime/gate.ts";
import type { ToolResult } from "../runtime/result.ts";
import type { Listing } from "../runtime/schemas.ts";
import type { AnswerStyle } from "../runtime/tool.ts";
import { capabilitiesOf } from "../tools/capabilities.ts";
import { CATALOG } from "../tools/catalog.ts";
import type { Backend } from "./backend.ts";
import { callLocally } from "./local_call.ts";

/** How long cancelled calls get to release their keys and guards. One that is stuck in an app is not waited for. */
const LAST_CALLS_MS = 600;

export interface NamespaceOptions extends AnswerStyle {
  /** Use the command line's sessions, which are on disk and outlive this process. Others are private, and in memory. */
  commandLine?: boolean;
}

/** The sessions of one client, in a long-running process. Labels mean nothing across namespaces. */
export class Namespace implements Backend {
  static readonly all = new Set<Namespace>();

  readonly id: string = crypto.randomUUID().slice(0, 8);
  readonly store: SessionStore;
  readonly #expiry: Disposable;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  constructor(readonly authority: Authority, readonly origin: Origin, readonly options: NamespaceOptions = {}) {
    this.store = options.commandLine ? diskStore() : memoryStore();
    this.#expiry = expireOnTime(this.store);
    Namespace.all.add(this);
  }

  async list(): Promise<Listing[]> {
    const tools = await offeredTools(this.authority, CATALOG);
    const listings = tools.map((tool) => offeredListing(this.authority, tool, this.options.brief));
    return listings.map((listing) => ({ ...listing, capabilities: capabilitiesOf(listing) }));
  }

  call(name: string, args: unknown, signal: AbortSignal, cwd: string = Deno.cwd()): Promise<ToolResult> {
    const result = callLocally(name, args, {
      authority: this.authority,
      store: this.store,
      origin: this.origin,
      style: this.options,
      longRunning: true,
      cwd,
      signal: AbortSignal.any([signal, this.#closing.signal]),
    });
    this.#running.add(result);
    return asBusy(result).finally(() => this.#running.delete(result));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    Namespace.all.delete(this);
    this.#closing.abort();
    this.#expiry[Symbol.dispose]();
    await settlesWithin(Promise.all(this.#running), LAST_CALLS_MS);
    if (!this.options.commandLine) await endAllSessions(this.store);
  }
}
