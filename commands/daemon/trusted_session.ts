// A trusted session: one label with an authority of its own, which an embedding host binds to one connection.
import * as z from "zod";
import { LIMITS } from "../../platform/model/errors/limits.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { Origin } from "../../platform/store/records.ts";
import { type Authority, MODES } from "../authority/authority.ts";
import type { KnownTools } from "../authority/known_tools.ts";
import { sessionAuthority } from "../authority/session_authority.ts";
import { Namespace } from "../connection/namespace.ts";
import { isRecord, readAs } from "../runtime/arguments.ts";
import { refused, type ToolResult } from "../runtime/result.ts";
import type { Tool } from "../runtime/tool.ts";

const MAX_SECONDS = 24 * 60 * 60;
const SECONDS = z.int().min(1).max(MAX_SECONDS);

const OPTIONS = z.object({
  public_session: z.string().min(1).max(LIMITS.labelLength.max),
  mode: z.enum(MODES),
  ttl_seconds: SECONDS,
  idle_ttl_seconds: SECONDS,
  capability_manifest_path: z.string().optional(),
  /** The older name. */
  bounded_manifest_path: z.string().optional(),
});

type Options = z.output<typeof OPTIONS>;

function manifestPathOf({ capability_manifest_path: path, bounded_manifest_path: older }: Options): string | undefined {
  if (path === undefined || older === undefined || path === older) return path ?? older;
  throw new Error("capability_manifest_path and bounded_manifest_path differ. Give only the first");
}

export class TrustedSession implements AsyncDisposable {
  readonly #lifeTimer: ReturnType<typeof setTimeout>;
  #idleTimer?: ReturnType<typeof setTimeout>;
  #ending?: Promise<void>;

  private constructor(private readonly namespace: Namespace, private readonly options: Options) {
    this.#lifeTimer = setTimeout(() => this[Symbol.asyncDispose](), options.ttl_seconds * 1000);
    this.#endWhenIdle();
  }

  static async begin(given: unknown, daemon: Authority, origin: Origin, tools: KnownTools): Promise<TrustedSession> {
    const options = readAs(OPTIONS, given, "See the manual's page on the daemon");
    const grant = { mode: options.mode, manifestPath: manifestPathOf(options) };
    const authority = await sessionAuthority(daemon, grant, tools);
    return new TrustedSession(new Namespace(authority, origin), options);
  }

  /** Calls come one at a time, as they share a connection. */
  async call(tool: Tool, given: unknown, signal: AbortSignal): Promise<ToolResult> {
    const args = given ?? {};
    const refusal = this.#refusalOf(args);
    if (refusal) return refused(refusal);
    clearTimeout(this.#idleTimer);
    try {
      const label = "session" in tool.input.shape ? { session: this.options.public_session } : {};
      return await this.namespace.call(tool.name, { ...args, ...label }, signal);
    } finally {
      this.#endWhenIdle();
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#lifeTimer);
    clearTimeout(this.#idleTimer);
    this.#ending ??= this.namespace[Symbol.asyncDispose]();
    return this.#ending;
  }

  #refusalOf(args: unknown): Refusal | undefined {
    const label = this.options.public_session;
    if (this.#ending) {
      return new Refusal("authorization_expired", {
        message: `The trusted session ${quote(label, 80)} has expired`,
        next: "Have the host create another",
      });
    }
    if (!isRecord(args)) {
      return new Refusal("invalid_arguments", { message: "The arguments are no JSON object", next: "Give an object" });
    }
    if ((args.session ?? label) === label) return undefined;
    return new Refusal("permission_denied", {
      message: `This connection is bound to the session ${quote(label, 80)}`,
      next: "Leave out session",
    });
  }

  #endWhenIdle(): void {
    if (this.#ending) return;
    this.#idleTimer = setTimeout(() => this[Symbol.asyncDispose](), this.options.idle_ttl_seconds * 1000);
  }
}
