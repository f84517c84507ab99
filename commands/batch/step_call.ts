// Runs one call of a step through its own tool.
import { Deadline } from "../../platform/model/time/deadline.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { DEFAULT_TIMEOUT_MS, runTool } from "../runtime/call.ts";
import type { Answer, Arguments, Call, StepContext } from "../runtime/tool.ts";
import { type WindowArguments, withoutWindow } from "../runtime/window_arguments.ts";
import type { PlannedCall } from "./plan.ts";
import { verdictOf } from "./step_result.ts";

export type Verdict = ReturnType<typeof verdictOf> & { kept?: string };

/** Runs a call with a step's deadline and confirmations, and returns its whole answer. */
export function runAsStep(call: Call, planned: PlannedCall, context: StepContext): Promise<Answer<object>> {
  const { tool, args, needs } = planned;
  const findMs = Number(args.find_timeout_ms ?? context.findMs);
  const allowedMs = Number(args.timeout_ms ?? (tool.timeoutMs ?? DEFAULT_TIMEOUT_MS) + findMs);
  const deadline = new Deadline(allowedMs, call.deadline.signal, call.deadline);
  return runTool(tool, { ...call, deadline, step: { ...context, needs } }, { ...args });
}

export async function runStepCall(call: Call, planned: PlannedCall, context: StepContext): Promise<Verdict> {
  const { tool, keeps } = planned;
  const answer = await runAsStep(call, planned, context);
  return { ...verdictOf(tool, answer), kept: keeps ? tool.step?.kept?.(answer.data as Arguments) : undefined };
}

/** The same call on another window. */
export function onWindow(planned: PlannedCall, window: WindowArguments): PlannedCall {
  return { ...planned, args: { ...withoutWindow(planned.args), ...window } };
}

export function byId({ window }: Surface): WindowArguments {
  return { window_id: window.id };
}

/** Lets time pass, without using up the call's own. */
export async function pauseBetweenSteps({ deadline }: Call, ms: number): Promise<void> {
  deadline.extend(ms);
  if (ms > 0) await deadline.pause(ms);
}
