import * as z from "zod";
import { refusedAs } from "../../../platform/model/errors/refusal.ts";
import { Deadline, sleep } from "../../../platform/model/time/deadline.ts";
import type { Tree } from "../../../platform/model/tree/node.ts";
import { type Judgement, readingFor, UNKNOWN_REASONS } from "../../../platform/surface/condition.ts";
import { seek } from "../../../platform/surface/seek.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import type { Window } from "../../../platform/windows/window.ts";
import type { StepVerdict } from "../../runtime/step_behaviour.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { WINDOW, type WindowArguments } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";
import { LOOK, type Observation, observe } from "../windows/observation.ts";
import {
  conditionOf,
  judgePredicate,
  PREDICATE,
  type Predicate,
  predicateInWords,
  type WindowSample,
} from "./predicates.ts";

const SAMPLE_INTERVAL_MS = 100;
const READ_MS = 5000;
const LONGEST_OBSERVED = 400;
const STATUS = z.enum(["satisfied", "unsatisfied", "unknown"]);

const PREDICATE_RESULT = z.object({
  index: z.int(),
  status: STATUS,
  unknown_reason: z.enum(UNKNOWN_REASONS).nullable(),
  observed_json: z.string().nullable(),
  expected: z.string().optional(),
  got: z.string().optional(),
});
type PredicateResult = z.output<typeof PREDICATE_RESULT>;

type Arguments = WindowArguments & { expect: Predicate[]; stable_samples: number; timeout_ms: number };

interface Sampling {
  /** The window at the last sample, if it was open. */
  window?: Window;
  judgements: Judgement[];
  samples: number;
  /** Every claim held in as many samples in a row as were asked for. */
  stable: boolean;
}

function windowIfOpen(call: Call, args: WindowArguments): Window | undefined {
  try {
    const window = namedWindow(call, args);
    // Named by its id, a hidden window is found too. One on another virtual desktop is still open.
    return window.hidden ? undefined : window;
  } catch (error) {
    if (refusedAs(error, "window_target_not_found")) return undefined;
    throw error;
  }
}

async function takeSample(call: Call, args: Arguments): Promise<WindowSample> {
  const window = windowIfOpen(call, args);
  const claims = args.expect.flatMap(({ element }) => element ?? []);
  if (!window || claims.length === 0) return { window };
  const readings = claims.map((claim) => readingFor(conditionOf(claim)));
  const wholeValues = readings.some((reading) => reading.wholeValues);
  const fewRows = readings.every((reading) => reading.fewRows);
  const recognitions = readings.flatMap((reading) => reading.recognition ?? []);
  const recognition = { isNeeded: (tree: Tree) => recognitions.some(({ isNeeded }) => isNeeded?.(tree)) };
  try {
    const surface = new WindowSurface(window);
    const context = { ...call, deadline: call.deadline.within(READ_MS) };
    const tree = await surface.readTree(context, { wholeValues, fewRows, recognition });
    const trees: WindowSample["trees"] = new Map();
    for (const claim of claims) trees.set(claim, await seek(surface, tree, claim.selector, call));
    return { window, trees };
  } catch {
    // Claims about elements are then unknown.
    return { window };
  }
}

function asUnproven(judgement: Judgement): Judgement {
  return { ...judgement, status: "unknown", reason: "stability_unproven" };
}

/** Samples until every claim has held often enough in a row, a claim proves invalid, or the time is up. */
async function sampleUntilStable(call: Call, args: Arguments): Promise<Sampling> {
  const timeLimit = call.deadline.within(args.timeout_ms);
  call.deadline.extend(2 * READ_MS);
  const passesNeeded = args.timeout_ms === 0 ? 1 : args.stable_samples;
  let passes = 0;
  for (let samples = 1;; samples++) {
    const sample = await takeSample(call, args);
    const { window } = sample;
    const judgements = args.expect.map((predicate) => judgePredicate(predicate, sample));
    const allHold = judgements.every(({ status }) => status === "satisfied");
    passes = allHold ? passes + 1 : 0;
    if (passes >= passesNeeded) return { window, judgements, samples, stable: true };

    const isInvalid = judgements.some(({ reason }) => reason === "invalid_predicate");
    if (isInvalid || timeLimit.remaining <= 0) {
      return { window, judgements: allHold ? judgements.map(asUnproven) : judgements, samples, stable: false };
    }
    await sleep(SAMPLE_INTERVAL_MS);
  }
}

function worstStatus(judgements: Judgement[]): Judgement["status"] {
  const statuses = judgements.map(({ status }) => status);
  if (statuses.includes("unsatisfied")) return "unsatisfied";
  if (statuses.includes("unknown")) return "unknown";
  return "satisfied";
}

/** A picture of the window, with a deadline of its own. The answer stands without it if it fails. */
async function tryScreenshot(call: Call, window: Window): Promise<Observation | undefined> {
  const look = LOOK.parse({ include_accessibility_tree: false });
  const deadline = new Deadline(READ_MS, call.deadline.signal);
  try {
    return await observe({ ...call, isObservation: true, deadline }, window, look);
  } catch {
    return undefined;
  }
}

function resultOf(predicate: Predicate, { status, reason, found }: Judgement, index: number): PredicateResult {
  const result = {
    index,
    status,
    unknown_reason: reason ?? null,
    observed_json: JSON.stringify({ found: found.slice(0, LONGEST_OBSERVED) }),
  };
  return status === "satisfied" ? result : { ...result, expected: predicateInWords(predicate), got: found };
}

function failureInWords({ status, unknown_reason, expected, got }: PredicateResult): string {
  return `${unknown_reason ?? status}: expected ${expected}; got ${got}`;
}

function judgeStep({ predicates }: { predicates: PredicateResult[] }): StepVerdict {
  const failures = predicates.filter(({ status }) => status !== "satisfied");
  if (failures.length === 0) return { status: "done" };
  return { status: "failed", message: failures.map(failureInWords).join(". ") };
}

export const tool = defineTool({
  name: "verify_state",
  summary: "Check claims about a window and its elements, until they hold or the time is up.",
  details: "An unsatisfied claim is an answer, not an error.",
  example: {
    window: "Save As",
    expect: [{ element: { selector: { name: "File name" }, value_equals: "notes.txt" } }],
  },
  risk: "read",
  touches: "windows",
  input: z.object({
    expect: z.array(PREDICATE).min(1).max(8).describe("Claims that must all hold; each has window or element"),
    ...WINDOW,
    stable_samples: z.int().min(1).max(5).default(2).describe("In how many samples in a row they must hold"),
    timeout_ms: z.int().min(0).default(5000).describe("How long to keep trying; 0 takes one sample"),
    include_screenshot: z.boolean().optional().describe("Add a picture of the window at the end"),
    ...SESSION,
  }),
  output: z.object({
    status: STATUS,
    stable: z.boolean(),
    elapsed_ms: z.int(),
    samples: z.int(),
    predicates: z.array(PREDICATE_RESULT),
    screenshot_width: z.int().optional(),
    screenshot_height: z.int().optional(),
  }),
  step: { waits: true, isCheck: true, windowMayBeAbsent: true, judge: judgeStep },
  async run(call, args) {
    const start = performance.now();
    const { window, judgements, samples, stable } = await sampleUntilStable(call, args);
    const status = worstStatus(judgements);
    const predicates = judgements.map((judgement, index) => resultOf(args.expect[index]!, judgement, index));
    const lines = predicates.map((result, index) => {
      const words = result.status === "satisfied" ? `satisfied: ${judgements[index]!.found}` : failureInWords(result);
      return `${index}. ${words}`;
    });
    const seen = args.include_screenshot && window ? await tryScreenshot(call, window) : undefined;
    return {
      text: [status, ...lines].join("\n"),
      image: seen?.image,
      data: {
        status,
        stable,
        elapsed_ms: Math.round(performance.now() - start),
        samples,
        predicates,
        screenshot_width: seen?.data.screenshot_width,
        screenshot_height: seen?.data.screenshot_height,
      },
    };
  },
});
