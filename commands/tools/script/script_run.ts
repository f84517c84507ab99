// One run of a script: starts its sandbox, answers its requests, and cuts it off when it must end.
import { createHash } from "node:crypto";
import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import { asRefusal } from "../../../platform/process/failures.ts";
import type { ScriptEnd, ScriptError, ScriptReply } from "../../../platform/sandbox/protocol.ts";
import { Sandbox } from "../../../platform/sandbox/sandbox.ts";
import type { Confirming } from "../../acting/confirmation.ts";
import { noteBatch, pauseToResume } from "../../batch/repeats.ts";
import type { SurfaceFinder } from "../../batch/surface_finder.ts";
import { checkDepth } from "../../runtime/arguments.ts";
import { refused, textOf } from "../../runtime/result.ts";
import type { Call } from "../../runtime/tool.ts";
import { matchingWindows } from "../../runtime/window_arguments.ts";
import { App, APP_METHODS, type MethodContext } from "./app.ts";
import { CUA_METHODS } from "./cua.ts";
import { type ScriptAnswer, scriptAnswer, type ScriptReport } from "./report.ts";
import { endsScript, MethodError, ScriptCalls } from "./script_calls.ts";

/** How long the sandbox may take to start. That does not count as the script's time. */
const START_MS = 15_000;

const REQUEST = z.object({
  op: z.string(),
  app: z.int().optional(),
  args: z.array(z.unknown()),
  line: z.int().optional(),
});
type Request = z.output<typeof REQUEST>;

export interface ScriptOrder extends Confirming {
  source: string;
  timeoutMs: number;
  maxCalls: number;
}

export interface ScriptSurroundings {
  /** The command line that starts a sandbox process. */
  sandboxCommand: [string, ...string[]];
  finderFor(call: Call): SurfaceFinder;
}

/** The code that a script sees on a failed method's error. */
function codeOf({ code }: Refusal | MethodError): string {
  return code === "invalid_arguments" ? "invalid_args" : code;
}

function failureInWords(failure: Refusal | MethodError): string {
  if (failure instanceof MethodError) return `${failure.code}: ${failure.message}.`;
  return textOf(refused(failure)).replaceAll("\n", " ");
}

class ScriptRun {
  readonly #cutOff = new AbortController();
  /** The call that the script's own calls are steps of. It is cancelled when the script's time is up. */
  readonly #call: Call;
  readonly #calls: ScriptCalls;
  readonly #finder: SurfaceFinder;
  readonly #apps: App[] = [];
  readonly #console: string[] = [];
  #isConsoleTruncated = false;
  /** The method that is running, and the number of its latest call. */
  #current?: Pick<ScriptError, "op" | "line" | "call">;

  constructor(private readonly outer: Call, private readonly order: ScriptOrder, surroundings: ScriptSurroundings) {
    const signal = AbortSignal.any([this.#cutOff.signal, outer.deadline.signal!]);
    this.#call = { ...outer, deadline: new Deadline(order.timeoutMs + START_MS, signal) };
    this.#calls = new ScriptCalls(this.#call, order.maxCalls, { confirm: order.confirm, accord: order.accord });
    this.#finder = surroundings.finderFor(this.#call);
  }

  /** Runs the script in a sandbox that is ready for it. It never throws. */
  async run(sandbox: Sandbox): Promise<ScriptReport> {
    const { timeoutMs, maxCalls } = this.order;
    const timeUp = new Refusal("timeout", { message: `Its ${timeoutMs} ms are up`, next: "Pass a larger timeout_ms" });
    const timer = setTimeout(() => this.#cutOff.abort(timeUp), timeoutMs);
    const start = performance.now();
    let end: Pick<ScriptReport, "value" | "error" | "stop">;
    try {
      end = await this.#serve(sandbox);
    } catch (error) {
      end = this.#endedBy(asRefusal(error));
    }
    clearTimeout(timer);
    return {
      ...end,
      calls: this.#calls,
      maxCalls,
      console: this.#console,
      isConsoleTruncated: this.#isConsoleTruncated,
      elapsedMs: Math.round(performance.now() - start),
    };
  }

  async #serve(sandbox: Sandbox): Promise<ScriptEnd> {
    while (true) {
      const message = await sandbox.receive(this.#call.deadline);
      if (message.type === "log") this.#console.push(message.text);
      if (message.type === "log_truncated") this.#isConsoleTruncated = true;
      if (message.type === "request") sandbox.send(await this.#answer(REQUEST.parse(message.request)));
      if (message.type === "end") {
        checkDepth(message.end.value);
        return message.end;
      }
    }
  }

  #endedBy(refusal: Refusal): Pick<ScriptReport, "error" | "stop"> {
    let kind: ScriptError["kind"] = "exception";
    if (refusal.code === "internal_error" || refusal.code === "system_error") kind = "internal";
    if (this.#cutOff.signal.aborted) kind = "timeout";
    if (this.outer.deadline.signal!.aborted) kind = "cancelled";
    const error = { kind, message: refusal.message, ...this.#current, code: codeOf(refusal) };
    return { error, stop: endsScript(refusal) ? refusal : undefined };
  }

  /** The reply to a request. It throws what the script may not catch. */
  async #answer(request: Request): Promise<ScriptReply> {
    this.#current = { op: request.op, line: request.line };
    let reply: ScriptReply;
    try {
      reply = this.#replyWith(await this.#invoke(request));
    } catch (error) {
      const failure = error instanceof MethodError ? error : asRefusal(error);
      if (failure instanceof Refusal && endsScript(failure)) throw failure;
      reply = { error: { message: failureInWords(failure), code: codeOf(failure), call: this.#current.call } };
    }
    this.#call.deadline.check("running the script");
    this.#current = undefined;
    return reply;
  }

  #replyWith(value: unknown): ScriptReply {
    if (!(value instanceof App)) return { value };
    this.#apps.push(value);
    return { value: value.fields, app: this.#apps.length - 1 };
  }

  #invoke(request: Request): Promise<unknown> {
    const { op, args } = request;
    const context = this.#contextOf(request);
    const app = request.app === undefined ? undefined : this.#apps[request.app];
    if (app && Object.hasOwn(APP_METHODS, op)) return APP_METHODS[op]!(context, app, args);
    if (Object.hasOwn(CUA_METHODS, op)) return CUA_METHODS[op]!(context, args);
    throw new MethodError("not_allowed", "There is no such method");
  }

  #contextOf({ op, line }: Request): MethodContext {
    return {
      finder: this.#finder,
      sleep: (ms) => this.#call.deadline.pause(ms),
      windowsOf: (pid) => matchingWindows(this.#call, { pid }),
      notice: (text) => {
        if (!this.#call.notices.includes(text)) this.#call.notices.push(text);
      },
      run: async (tool, args, findMs) => {
        const { entries } = this.#calls;
        const made = entries.length;
        try {
          const site = { op: op === "call" ? tool.slice(0, 60) : op, line };
          const { data, text } = await this.#calls.run(site, tool, args, findMs);
          return { ...data, text };
        } finally {
          const entry = entries[made];
          if (entry) this.#current = { op: entry.op, line, call: entry.call };
        }
      },
    };
  }
}

export async function runScript(
  call: Call,
  surroundings: ScriptSurroundings,
  order: ScriptOrder,
): Promise<ScriptAnswer> {
  const { source, timeoutMs } = order;
  // As a batch, a script that stopped after it had acted is refused until the caller has looked.
  const fingerprint = createHash("sha256").update(source).digest("hex");
  pauseToResume(call.session, fingerprint, [order]);

  call.deadline.extend(START_MS);
  using sandbox = new Sandbox(surroundings.sandboxCommand);
  sandbox.send({ source, timeoutMs, methods: { cua: Object.keys(CUA_METHODS), app: Object.keys(APP_METHODS) } });
  const greeting = await sandbox.receive(call.deadline.within(START_MS));
  if (greeting.type === "end") throw new Error(`The sandbox did not start: ${greeting.end.error?.message}`);

  // If this process dies midway, the script counts as stopped.
  await noteBatch(call.session, fingerprint, {});
  const report = await new ScriptRun(call, order, surroundings).run(sandbox);
  const mustNotRepeat = report.error !== undefined && report.calls.hasActed;
  await noteBatch(call.session, fingerprint, mustNotRepeat ? {} : undefined).catch(() => {});
  return scriptAnswer(report);
}
