// The answer of a batch.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { OBSERVED } from "../acting/observe_after.ts";
import type { Answer } from "../runtime/tool.ts";
import type { Step } from "./plan.ts";
import { PHASES, STATUSES, type StepResult } from "./step_result.ts";

export const BATCH_RESULT = z.object({
  status: z.enum(STATUSES).describe("The worst of the steps'"),
  steps: z.array(
    z.object({
      ok: z.boolean(),
      status: z.enum(STATUSES),
      message: z.string(),
      code: z.string().optional(),
      phase: z.enum(PHASES).optional(),
      verified: z.boolean().optional().describe("It is unconfirmed, but the check that followed it held"),
      new_windows: z.array(z.looseObject({})).optional(),
    }),
  ),
  verified: z.boolean().optional().describe("A check held after the last action"),
  kept: z.record(z.string(), z.string()).optional().describe(
    "What the steps with keep have read in this call, by name",
  ),
  resumed_at: z.int().optional().describe("The steps before this one, from 1, had run already"),
  ...OBSERVED,
});
export type BatchAnswer = Answer<z.input<typeof BATCH_RESULT>>;

/** A batch that has ended. Steps are numbered from 1. */
export interface BatchRun {
  steps: readonly Step[];
  /** How many steps had run in an earlier call. */
  skipped: number;
  /** One for each step that was begun in this call. */
  results: StepResult[];
}

/** The number of the last step that was begun. */
export function lastBegun({ skipped, results }: BatchRun): number {
  return skipped + results.length;
}

/** How many steps have run. One that stopped counts if something of it may have reached the app. */
function ranCount(run: BatchRun): number {
  const last = run.results.at(-1);
  return last?.stop && !last.acted ? lastBegun(run) - 1 : lastBegun(run);
}

function span(from: number, to: number): string {
  if (from > to) return "none";
  return from === to ? String(from) : `${from}-${to}`;
}

/** Whether a check held after the step at this position, before anything else was done. */
function isCheckedLater(results: StepResult[], position: number): boolean {
  const next = results.slice(position + 1).find(({ checkedBefore, acted }) => checkedBefore || acted);
  return Boolean(results[position]!.checkedAfter || next?.checkedBefore);
}

function isVerifiedLater(results: StepResult[], position: number): boolean {
  const { status, acted } = results[position]!;
  return status === "unconfirmed" && acted && isCheckedLater(results, position);
}

function endsVerified(results: StepResult[]): boolean {
  const lastAction = results.findLastIndex(({ acted }) => acted);
  return lastAction >= 0 && !results.at(-1)!.stop && isCheckedLater(results, lastAction);
}

function keptTexts({ steps, skipped, results }: BatchRun): Record<string, string> | undefined {
  const entries = results.flatMap(({ kept }, i) => kept === undefined ? [] : [[steps[skipped + i]!.keep, kept]]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function batchAnswer(run: BatchRun): BatchAnswer {
  const { steps, skipped, results } = run;
  const lines = results.map(({ status, message, phase }, i) => {
    const verdict = status === "failed" ? `${steps[skipped + i]!.name} failed (${phase})` : status;
    const remark = isVerifiedLater(results, i) ? "; verified by the next check" : "";
    return `${skipped + i + 1}. ${verdict}: ${message}${remark}`;
  });
  if (results.at(-1)?.stop) {
    const ran = ranCount(run);
    lines.push(`Stopped. Ran: ${span(1, ran)}. Remaining: ${span(ran + 1, steps.length)}.`);
  }
  return {
    text: lines.join("\n"),
    data: {
      status: STATUSES.findLast((status) => results.some((result) => result.status === status)) ?? "done",
      steps: results.map(({ status, message, phase, stop, newWindows }, i) => ({
        ok: !stop,
        status,
        message,
        code: stop?.code,
        phase,
        verified: isVerifiedLater(results, i) || undefined,
        new_windows: newWindows,
      })),
      verified: endsVerified(results) || undefined,
      kept: keptTexts(run),
      resumed_at: skipped > 0 ? skipped + 1 : undefined,
    },
  };
}

/** The answer, made a refusal if the batch has stopped. `window_id` is of the window that it had reached. */
export function withStop(run: BatchRun, answer: BatchAnswer, window_id: number | undefined): BatchAnswer {
  const stop = run.results.at(-1)?.stop;
  if (!stop) return answer;
  const { status: batch_status, ...data } = answer.data;
  const stopped_at = lastBegun(run);
  const ran = ranCount(run);
  const remaining = run.steps.map((_, i) => i + 1).slice(ran);
  const acted = run.results.some((result) => result.acted);
  const refusal = new Refusal(stop.code, {
    message: `Step ${stopped_at}: ${stop.message}`,
    next: stop.next,
    details: { window_id, ...stop.details, ...data, batch_status, stopped_at, ran, remaining, acted },
  });
  return { ...answer, refusal };
}
