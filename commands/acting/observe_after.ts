// The `observe` parameter: one look at a window or a page after an action or a batch.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import type { Window } from "../../platform/windows/window.ts";
import { isRecord } from "../runtime/arguments.ts";
import { checkedArguments, runTool } from "../runtime/call.ts";
import { admitOnSomeWindow, toolDenial } from "../runtime/gate.ts";
import { marked } from "../runtime/marks.ts";
import type { SurfaceKind } from "../runtime/step_behaviour.ts";
import type { Answer, Arguments, Call, Tool } from "../runtime/tool.ts";
import { namesWindow } from "../runtime/window_arguments.ts";

const OBSERVE_MS = 5000;

export const OBSERVE = {
  observe: marked(
    z.union([z.boolean(), z.looseObject({})]).optional().describe(
      "true returns the rows that changed; or get_window_state's arguments",
    ),
    "transient",
  ),
};

export const OBSERVED = {
  observation: z.looseObject({}).optional().describe("As get_window_state answers"),
  observation_error: z.string().optional(),
};

/** A call of the tool that reads a surface. */
export interface PlannedObservation {
  tool: Tool;
  args: Arguments;
}

/** A brief connection has every action observed, where that is allowed. */
function isObservedByDefault(call: Call, look: string): boolean {
  return call.style.brief === true && !call.step && !toolDenial(call.authority, look, [{}]);
}

/** Reads `observe`, and refuses it now if it is wrong or forbidden, before anything is done. */
export async function planObservation(
  call: Call,
  surface: SurfaceKind,
  observe: unknown,
): Promise<PlannedObservation | undefined> {
  const { look, lookDefaults } = call.runtime.catalog.surfaces[surface];
  const isWanted = observe ?? isObservedByDefault(call, look);
  if (!isWanted) return undefined;
  const tool = await call.runtime.catalog.load(look);
  const given = isRecord(observe) ? observe : {};
  const args = checkedArguments(tool, { ...lookDefaults, ...given }, call.authority);
  await admitOnSomeWindow(tool, call, args);
  return { tool, args };
}

/** Runs an observation as a call of its own, so that policies and the manifest judge it as one. */
export function runObservation(call: Call, { tool, args }: PlannedObservation): Promise<Answer<object>> {
  const allowedMs = Number(args.timeout_ms ?? OBSERVE_MS);
  call.deadline.extend(allowedMs);
  const deadline = new Deadline(allowedMs, call.deadline.signal);
  return runTool(tool, { ...call, deadline, isObservation: true }, args);
}

/** An observation of this window, unless it names another. */
export function observationOf(planned: PlannedObservation, window: Window | undefined): PlannedObservation {
  if (namesWindow(planned.args)) return planned;
  if (window?.exists) return { ...planned, args: { ...planned.args, window_id: window.id } };
  throw new Refusal("window_target_not_found", { message: "the window has closed", next: "Name another window" });
}

/** Adds an observation to an answer. The action has happened, so one that fails is only mentioned. */
export async function withObservation<Data>(
  answer: Answer<Data>,
  observe: () => Promise<Answer<object>>,
): Promise<Answer<Data>> {
  try {
    const { text, data, image } = await observe();
    return { text: `${answer.text}\n${text}`, image, data: { ...answer.data, observation: data } };
  } catch (error) {
    const { message } = asRefusal(error);
    return {
      text: `${answer.text}\nobservation skipped: ${message}`,
      data: { ...answer.data, observation_error: message },
    };
  }
}
