// Runs a row's steps as one batch, and says how far they are known to have got.
import type { RefusalCode } from "../../../platform/model/errors/refusal.ts";
import { DEFAULT_LABEL, Session } from "../../../platform/store/session.ts";
import { stopRefusal } from "../../../platform/store/stops.ts";
import type { Namespace } from "../../connection/namespace.ts";
import { keepAlive } from "../../runtime/call.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { windowPart } from "../../runtime/window_arguments.ts";
import { type Confirmations, flagFor } from "./confirmations.ts";
import type { StepList } from "./job.ts";
import type { Outcome, Status } from "./outcome.ts";

/** The fields of run_steps' answer that a flow reads. */
interface BatchFields {
  steps?: { status: string; verified?: boolean }[];
  verified?: boolean;
  resumed_at?: number;
  kept?: Record<string, string>;
  refusal?: { code: RefusalCode; message: string };
  stopped_at?: number;
  acted?: boolean;
  window_id?: number;
  dialog?: { window_id?: number };
  label?: string;
  accord?: string;
}

export interface Attempt {
  outcome: Outcome;
  /** The window that a failure is best seen in. */
  window?: Arguments;
  /** The flag that would have allowed the step at which it stopped. */
  missingFlag?: string;
}

const FOREGROUND_ADVICE = 'To let the flow take the focus for that, give it the line "foreground_fallback: true"';
const UNKNOWN_CODES: RefusalCode[] = ["outcome_unknown", "batch_stopped"];
/** Without a step's number, only these are sure to have come before the first step. */
const GATE_CODES: RefusalCode[] = [
  "authorization_suspended",
  "authorization_expired",
  "session_ended",
  "permission_denied",
  "bounded_resource_outside_manifest",
  "confirmation_invalid",
  "unsupported_platform",
  "no_interactive_session",
];

function successOf({ steps = [], verified, resumed_at = 1 }: BatchFields): Outcome {
  const unchecked = steps.findLastIndex((step) => step.status === "unconfirmed" && !step.verified);
  if (verified || unchecked < 0) return { status: "done" };
  const reason = `Nothing checked what step ${resumed_at + unchecked} did. Give it an expect, or the last step`;
  return { status: "unverified", reason };
}

function statusOfFailure(code: RefusalCode, { stopped_at }: BatchFields, hasActed: boolean): Status {
  if (UNKNOWN_CODES.includes(code)) return "unknown";
  if (stopped_at === undefined && !GATE_CODES.includes(code)) return "unknown";
  return hasActed ? "partial" : "unsent";
}

/** `parts` are the answers of one batch, which has several if it waited for a confirmation. */
function attemptOf(batch: Arguments, parts: BatchFields[]): Attempt {
  const last = parts.at(-1)!;
  const kept = Object.fromEntries(parts.flatMap((part) => Object.entries(part.kept ?? {})));
  if (!last.refusal) return { outcome: { ...successOf(last), kept } };
  const status = statusOfFailure(last.refusal.code, last, parts.some(({ acted }) => acted));
  const window_id = last.dialog?.window_id ?? last.window_id;
  const window = window_id === undefined ? windowPart(batch) : { window_id };
  const { code, message } = last.refusal;
  const reason = code === "background_unavailable" ? `${message}. ${FOREGROUND_ADVICE}` : message;
  return { outcome: { status, reason, kept }, window };
}

export class FlowDriver {
  readonly #session: Session;

  /** `label` is the flow's own `session`, if it has one. */
  constructor(
    private readonly namespace: Pick<Namespace, "call" | "store" | "origin">,
    private readonly confirmations: Confirmations,
    private readonly signal: AbortSignal,
    label?: string,
  ) {
    this.#session = new Session(namespace.store, label || DEFAULT_LABEL, namespace.origin);
  }

  /** Whether the person has used the emergency stop, `pause` or `revoke`. */
  get isStopped(): boolean {
    return stopRefusal(this.#session.label) !== undefined;
  }

  async run(batch: Arguments, list: StepList): Promise<Attempt> {
    // The journal decides what may run again. To the session, an identical row would be a repeat of one that stopped.
    await this.#session.set({ stoppedBatches: undefined });
    const parts = [await this.#send(batch)];
    while (parts.at(-1)!.refusal?.code === "confirmation_required") {
      const { refusal, stopped_at, label, accord } = parts.at(-1)!;
      const request = { list, step: stopped_at!, label: label!, message: refusal!.message };
      using _alive = keepAlive(this.#session);
      const mayGoOn = await this.confirmations.allows(request) && await this.#isStillPaused();
      if (!mayGoOn) return { ...attemptOf(batch, parts), missingFlag: flagFor(request) };
      parts.push(await this.#send({ ...batch, confirm: true, accord }));
    }
    return attemptOf(batch, parts);
  }

  /** A PNG of a window, if it can be had. */
  async picture(window: Arguments): Promise<Uint8Array | undefined> {
    const args = { ...window, include_accessibility_tree: false, session: this.#session.label };
    const { content } = await this.namespace.call("get_window_state", args, this.signal);
    const image = content.findLast((part) => part.type === "image");
    return image && Uint8Array.fromBase64(image.data);
  }

  async #send(batch: Arguments): Promise<BatchFields> {
    const { structuredContent } = await this.namespace.call("run_steps", batch, this.signal);
    return structuredContent;
  }

  /** A session that expired, as when the computer slept, would run the batch from its first step again. */
  async #isStillPaused(): Promise<boolean> {
    await this.#session.touch();
    return this.#session.settings.stoppedBatches?.some(({ pause }) => pause) ?? false;
  }
}
