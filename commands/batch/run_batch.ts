// A whole batch: check every step, run them, and look afterwards.
import { enforceLimit } from "../../platform/model/errors/limits.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import type { StoppedBatch } from "../../platform/store/records.ts";
import type { Confirming } from "../acting/confirmation.ts";
import {
  observationOf,
  type PlannedObservation,
  planObservation,
  runObservation,
  withObservation,
} from "../acting/observe_after.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import type { Answer, Arguments, Call } from "../runtime/tool.ts";
import { namesAppAlone, namesWindow, windowPart, withoutWindow } from "../runtime/window_arguments.ts";
import { asNextStep, Batch, type BatchOptions } from "./batch.ts";
import { Planner, type PlanningCall, type Step, surfaceOf } from "./plan.ts";
import { readStep, type WrittenStep } from "./read_step.ts";
import { fingerprintOf, noteBatch, pauseToResume } from "./repeats.ts";
import { type BatchAnswer, batchAnswer, type BatchRun, lastBegun, withStop } from "./report.ts";
import { byId, pauseBetweenSteps } from "./step_call.ts";
import { failedStep } from "./step_result.ts";
import type { StepVerb, ToolWork } from "./step_verb.ts";
import type { SurfaceFinder } from "./surface_finder.ts";

export interface BatchRequest extends BatchOptions, Confirming {
  steps: Arguments[];
  delayMs: number;
  observe?: unknown;
}

interface Plan {
  written: WrittenStep[];
  steps: Step[];
  /** A last step that reads a window. It stands for `observe`. */
  lastRead?: Step;
}

function refusalOfStep(error: unknown, number: number): unknown {
  if (!(error instanceof Refusal)) return error;
  const message = `Step ${number}: ${error.message}. No step has run`;
  return new Refusal(error.code, { message, next: error.next, details: { step: number } });
}

export async function planSteps(
  call: PlanningCall,
  verbs: readonly StepVerb[],
  request: Pick<BatchRequest, "steps" | "window">,
): Promise<Plan> {
  enforceLimit("batchSteps", request.steps.length);
  const { catalog } = call.runtime;
  const planner = new Planner(call, namesWindow(request.window));
  const plan: Plan = { written: [], steps: [] };
  for (const [i, given] of request.steps.entries()) {
    try {
      const written = await readStep(given, { catalog, verbs });
      const isRead = written.name === catalog.surfaces.window.look;
      if (isRead && i < request.steps.length - 1) {
        throw invalidArguments("A read can only be the last step", "Check midway with expect");
      }
      const step = await planner.plan(written);
      if (isRead) {
        // Its checks come before the read, as a step of their own.
        const { condition, waitFor, expect } = step;
        if (condition) throw invalidArguments("A read cannot depend on a condition", "Leave if out");
        if (waitFor.length + expect.length > 0) plan.steps.push({ ...step, action: undefined });
        plan.lastRead = { ...step, action: { ...step.action!, args: (written.work as ToolWork).args } };
      } else {
        plan.written.push(written);
        plan.steps.push(step);
      }
    } catch (error) {
      throw refusalOfStep(error, i + 1);
    }
  }
  return plan;
}

function planLook(call: Call, { steps, lastRead }: Plan, observe: unknown): Promise<PlannedObservation | undefined> {
  if (lastRead) return planObservation(call, "window", lastRead.action!.args);
  const { surface, action } = steps.at(-1)!;
  return planObservation(call, surface, action?.tool.looks ? false : observe);
}

/** A batch that ends in a read needs no other look, unless it has stopped before that read. */
async function planLookAfterStop(call: Call, run: BatchRun, observe: unknown): Promise<PlannedObservation | undefined> {
  if (lastBegun(run) === run.steps.length) return undefined;
  try {
    return await planObservation(call, run.steps[lastBegun(run) - 1]!.surface, observe);
  } catch {
    // The stop is the answer, whether or not a look is allowed.
    return undefined;
  }
}

/** The observation, aimed at the window that it names, or else at the one that the batch has reached. */
function aimedLook(finder: SurfaceFinder, batch: Batch, look: PlannedObservation): PlannedObservation {
  if (surfaceOf(look.tool) === "page") return look;
  const { windows } = batch;
  const isUnsettled = windows.current.window_id === undefined && !namesAppAlone(windows.current);
  // A name that no action has settled yet is left to the tool, which refuses one that fits several windows or none.
  const inherited = isUnsettled ? windows.current : {};
  const named = namesWindow(look.args) ? windows.withinApp(windowPart(look.args)) : inherited;
  const args = withoutWindow(look.args);
  if (!namesWindow(named)) return observationOf({ ...look, args }, batch.nextSurface?.window);
  const front = namesAppAlone(named) ? finder.front(named) : undefined;
  return { ...look, args: { ...args, ...(front ? byId(front) : named) } };
}

/** Gives each step the batch's confirmation. One that answers a refusal is for the refused step alone. */
function withConfirmations(steps: Step[], { confirm, accord }: Confirming, refusedStep?: number): Step[] {
  return steps.map((step, i) => {
    if (i !== (refusedStep ?? i)) return step;
    return { ...step, confirm: step.confirm ?? confirm, accord: step.accord ?? accord };
  });
}

/** What must be remembered of a batch that has ended, so that it is not repeated blindly. */
function stopToRemember(run: BatchRun, { windows }: Batch): Pick<StoppedBatch, "pause"> | undefined {
  const stop = run.results.at(-1)?.stop;
  if (stop?.code === "confirmation_required") {
    // To the call that goes on, a dialog that is open now is not a new one, so it must be named.
    const dialog = windows.newDialogOver(windows.current);
    return { pause: { step: lastBegun(run) - 1, window: dialog ? byId(dialog) : windows.current } };
  }
  const hasActed = run.skipped > 0 || run.results.some(({ acted }) => acted);
  return stop && hasActed ? {} : undefined;
}

export async function runBatch(
  call: Call,
  { verbs, finder }: { verbs: readonly StepVerb[]; finder: SurfaceFinder },
  request: BatchRequest,
): Promise<BatchAnswer> {
  const plan = await planSteps(call, verbs, request);
  const plannedLook = await planLook(call, plan, request.observe);
  const fingerprint = fingerprintOf(request.window, plan.written);
  const pause = pauseToResume(call.session, fingerprint, [request, ...plan.steps]);
  const steps = withConfirmations(plan.steps, request, pause?.step);
  const run: BatchRun = { steps, skipped: pause?.step ?? 0, results: [] };
  const batch = new Batch(call, finder, {
    ...request,
    app: request.window.app,
    window: pause?.window ?? finder.atStart(request.window),
  });

  // If this process dies midway, the batch counts as stopped.
  await noteBatch(call.session, fingerprint, {});
  for (const step of steps.slice(run.skipped)) {
    if (run.results.length > 0) await pauseBetweenSteps(call, request.delayMs);
    const next = steps[steps.indexOf(step) + 1];
    const result = await batch.run(step, asNextStep(next));
    run.results.push(result);
    if (result.stop) break;
  }

  const look = plannedLook ?? await planLookAfterStop(call, run, request.observe);
  let observation: Promise<Answer<object>> | undefined;
  if (look) observation = Promise.try(() => runObservation(call, aimedLook(finder, batch, look)));
  const failure = await observation?.then(() => undefined, asRefusal);
  // A last read is a step like any other, so its failure is the batch's. But an action may have closed its window.
  const hasOwnWindow = namesWindow(plan.lastRead?.window ?? {}) || !run.results.some(({ acted }) => acted);
  if (failure && plan.lastRead && hasOwnWindow && !run.results.at(-1)?.stop) {
    steps.push(plan.lastRead);
    run.results.push(failedStep(failure, "action", false));
  }
  await noteBatch(call.session, fingerprint, stopToRemember(run, batch)).catch(() => {});
  const answer = batchAnswer(run);
  const observed = observation ? await withObservation(answer, () => observation) : answer;
  return withStop(run, observed, batch.windows.current.window_id);
}
