// What became of a step.
import { Refusal, type RefusalCode } from "../../platform/model/errors/refusal.ts";
import { mayHaveSent } from "../runtime/result.ts";
import type { StepVerdict } from "../runtime/step_behaviour.ts";
import type { Answer, Arguments, Tool } from "../runtime/tool.ts";

/** From best to worst. */
export const STATUSES = ["skipped", "already", "done", "unconfirmed", "failed"] as const;
export const PHASES = ["wait_for", "find", "action", "expect"] as const;
export type Phase = typeof PHASES[number];

export interface StepResult {
  status: typeof STATUSES[number];
  message: string;
  phase?: Phase;
  /** Why the batch ends here. */
  stop?: Refusal;
  /** Something may have reached the app. */
  acted: boolean;
  /** A check held before anything that this step did, or after it. */
  checkedBefore?: boolean;
  checkedAfter?: boolean;
  /** What a step with `keep` has read. */
  kept?: string;
  newWindows?: StepVerdict["newWindows"];
}

/** These say that an action never got as far as its target. */
const FINDING_CODES: RefusalCode[] = [
  "window_target_not_found",
  "window_target_mismatch",
  "ambiguous_window_target",
  "ambiguous_element",
  "element_not_found",
  "stale_element_token",
  "invalid_element_token",
  "browser_ref_stale",
];

export function batchStop(code: RefusalCode, message: string): Refusal {
  return new Refusal(code, { message, next: "Look at the window, then send only the steps that are still needed" });
}

/** A step whose `if` did not hold. */
export function skippedStep({ details }: Refusal): StepResult {
  return { status: "skipped", message: `It is only for ${details.expected}; got ${details.got}`, acted: false };
}

/** `hadActed` says that the step's action had run before the failure. */
export function failedStep(stop: Refusal, phase: Phase, hadActed: boolean): StepResult {
  return {
    status: "failed",
    message: stop.message,
    phase: phase === "action" && FINDING_CODES.includes(stop.code) ? "find" : phase,
    stop,
    acted: hadActed || mayHaveSent(stop),
  };
}

/** What a tool says of its own answer. */
export function verdictOf(tool: Tool, { text, data }: Answer<object>): StepVerdict & { message: string } {
  const verdict = tool.step?.judge?.(data as Arguments) ?? { status: "done" };
  // What a look shows is the point of it. Of any other answer the first line is enough.
  const summary = tool.looks ? text : text.split("\n")[0]!;
  return { ...verdict, message: verdict.message ?? summary };
}

/** `isAwaited` says that a check or a step follows which will wait for whatever is unfinished. */
export function resultOf(tool: Tool, verdict: StepVerdict & { message: string }, isAwaited: boolean): StepResult {
  const { status, message, newWindows } = verdict;
  if (status === "failed") return failedStep(batchStop("condition_not_met", message), "expect", false);
  const reason = (isAwaited ? undefined : verdict.unfinished) ?? verdict.doubt;
  if (tool.step?.isCheck) return { status, message, acted: false, checkedBefore: true };
  if (!reason) return { status, message, newWindows, acted: tool.risk !== "read" && status !== "already" };
  return {
    status: "unconfirmed",
    message,
    newWindows,
    acted: true,
    phase: "action",
    stop: batchStop("batch_stopped", reason),
  };
}
