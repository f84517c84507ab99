// What waiting on a window and waiting on a page share: the parameters and the answer.
import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { isSelector, requireOneForm, selectNodes } from "../../../platform/model/selectors/selector.ts";
import { compile } from "../../../platform/model/text/pattern.ts";
import {
  claimsAbsence,
  type Condition,
  conditionInWords,
  isAboutElements,
  subjectsOf,
  testsProperties,
  testsText,
} from "../../../platform/surface/condition.ts";
import { adviceForAmbiguity, candidatesOf, nearestNames } from "../../../platform/surface/find.ts";
import type { Surface } from "../../../platform/surface/surface.ts";
import { nthBeyondMatches } from "../../../platform/surface/unchosen.ts";
import { waitForCondition, type WaitResult } from "../../../platform/surface/wait.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import type { StepBehaviour } from "../../runtime/step_behaviour.ts";
import type { Answer, Arguments, Call } from "../../runtime/tool.ts";

const PATTERN = z.object({
  source: z.string().max(1000).describe("As JavaScript writes it, without the slashes"),
  flags: z.string().optional().describe("Such as i"),
});

function forCode<Schema extends z.ZodType>(schema: Schema, description: string): z.ZodOptional<Schema> {
  return marked(schema.optional().describe(description), "for_code");
}

export const CONDITION = {
  text: z.string().min(1).optional().describe("Part of any element's label or value, in any case"),
  value: z.string().optional().describe("The element's whole value"),
  value_contains: z.string().optional().describe("Part of the element's value"),
  enabled: z.boolean().optional().describe("Whether the element is enabled"),
  selected: z.boolean().optional().describe("Whether it is selected or checked"),
  gone: z.boolean().optional().describe("Wait until it is no longer so"),
  visible: forCode(z.boolean(), "Whether the element is there and in view"),
  count: forCode(z.int().min(0), "How many elements match"),
  text_equals: forCode(z.string(), "All the text that the element shows"),
  text_contains: forCode(z.string(), "Part of that text, in any case"),
  matches: forCode(PATTERN, "A regular expression for that text"),
  value_matches: forCode(PATTERN, "A regular expression for its value"),
  table: forCode(z.array(z.array(z.string())), "All the rows of the table, each as the texts of its cells"),
  not: forCode(z.boolean(), "Wait until the claim is proven false"),
};

export const WAIT_TIME = { timeout_ms: z.int().min(0).default(5000).describe("How long to wait, up to 120000") };

export const WAIT_RESULT = z.object({
  found: z.string(),
  elapsed_ms: z.int(),
  changed: z.boolean().optional().describe("It was not so at the first look"),
});
type WaitData = z.input<typeof WAIT_RESULT>;

export const WAIT_STEP: StepBehaviour<Arguments, WaitData> = {
  waits: true,
  isCheck: true,
  judge: ({ changed }) => ({ status: "done", sawChange: changed }),
};

type Wait = Condition & { timeout_ms: number };

function wantedInWords(wait: Wait): string {
  if (isAboutElements(wait)) return conditionInWords(wait);
  return claimsAbsence(wait) ? "the window to be gone" : "the window";
}

/** Refuses the conditions that cannot stand together. */
export function checkCondition(wait: Condition): void {
  const { gone, not, visible, count, table, matches, value_matches } = wait;
  requireOneForm(wait);
  if (matches) compile(matches);
  if (value_matches) compile(value_matches);
  if (value_matches && testsText({ ...wait, value_matches: undefined })) {
    throw invalidArguments("value_matches does not go with a condition on the text", "Wait once for each");
  }
  const isAboutOne = testsProperties(wait) || testsText(wait);
  if (gone && (not || testsText(wait) || (visible ?? count ?? table) !== undefined)) {
    throw invalidArguments("gone does not go with this condition", "Use not in its place");
  }
  const kinds = [count !== undefined, table !== undefined, isAboutOne || visible !== undefined];
  if (kinds.filter(Boolean).length > 1) {
    throw invalidArguments("count and table each stand alone", "Wait once for each");
  }
  if (table && (wait.row ?? wait.column ?? wait.text) !== undefined) {
    throw invalidArguments("table is about all the rows", "Name only the table");
  }
  if ((count !== undefined || testsText(wait)) && !isSelector(wait) && wait.text === undefined) {
    throw invalidArguments("No element is named", "Pass name, role or locator");
  }
}

function unmet(wait: Wait, result: WaitResult, openTitles?: () => string[]): Refusal {
  const { status, reason, surface, tree } = result;
  const beyond = tree && nthBeyondMatches(tree, wait.locator);
  const found = beyond ? `${result.found}: ${beyond}` : result.found;
  const wanted = wantedInWords(wait);
  const isMissing = tree && isSelector(wait) && selectNodes(tree.nodes, wait).length === 0;
  const details = { expected: wanted, got: found, nearest: isMissing ? nearestNames(tree, wait) : undefined };
  if (reason === "multi_match") {
    const message = `Cannot check ${wanted}: ${found}`;
    const candidates = tree && candidatesOf(subjectsOf(tree.nodes, wait), tree.nodes);
    return new Refusal("ambiguous_element", {
      message,
      next: adviceForAmbiguity(wait),
      details: { ...details, candidates },
    });
  }
  return new Refusal("condition_not_met", {
    message: `Waited ${wait.timeout_ms} ms. Expected ${wanted}; got ${found}`,
    next: `Look at what the ${surface?.noun ?? "window"} shows instead`,
    details: {
      ...details,
      undecided: status === "unknown" || undefined,
      open_windows: surface ? undefined : openTitles?.(),
    },
  });
}

/** Waits for a condition and answers, or refuses. `surface` is where it was met. `openTitles` is for a refusal that found none. */
export async function awaitCondition(
  call: Call,
  wait: Wait,
  currentSurface: () => Surface | undefined,
  openTitles?: () => string[],
): Promise<Answer<WaitData> & { surface?: Surface }> {
  const start = performance.now();
  const result = await waitForCondition(currentSurface, wait, call, call.step?.looksOnce ? 0 : wait.timeout_ms);
  if (result.status !== "satisfied") throw unmet(wait, result, openTitles);
  const { found, changed, surface } = result;
  if (surface) call.recording?.noteChecked(surface);
  return {
    text: wait.gone ? "It is gone" : `Found ${found}`,
    data: { found, elapsed_ms: Math.round(performance.now() - start), changed: changed || undefined },
    surface,
  };
}
