// The parameters by which code names an element: a chain of steps, and how long to wait for its match.
import * as z from "zod";
import { LIMITS } from "../../platform/model/errors/limits.ts";
import { descends, filters, isTableStep, type LocatorStep } from "../../platform/model/selectors/locator.ts";
import { marked } from "../runtime/marks.ts";

const MOST_STEPS = 20;

const SHOWN_TEXT = z.string().regex(/\S/, "it is blank").optional();

const PLAIN_STEP = {
  role: z.string().optional(),
  name: z.string().optional(),
  label: z.string().optional(),
  text: SHOWN_TEXT,
  exact: z.boolean().optional(),
  automation_id: z.string().optional(),
  has_text: SHOWN_TEXT,
  has_not_text: SHOWN_TEXT,
  nth: z.int().optional(),
};

function problemWith(step: LocatorStep): string | undefined {
  const { role, name, label, text, automation_id, nth } = step;
  if (!descends(step) && !filters(step) && nth === undefined) return "a step is empty";
  if (name !== undefined && label !== undefined) return "a step takes name or label, not both";
  const namesElement = (role ?? name ?? label ?? text ?? automation_id) !== undefined;
  if (isTableStep(step) && namesElement) return "name the table in a step before the one with row or column";
}

function checkSteps(steps: readonly LocatorStep[], context: z.RefinementCtx): void {
  const problem = steps.map(problemWith).find(Boolean);
  const [first] = steps;
  if (problem) context.addIssue(problem);
  else if (first && !descends(first)) context.addIssue("its first step has nothing to narrow");
  else if (first?.column !== undefined && first.row === undefined) context.addIssue("column has no row");
}

const STEP = z.strictObject({
  ...PLAIN_STEP,
  row: z.string().optional(),
  column: z.string().optional(),
  has: z.array(z.strictObject(PLAIN_STEP)).min(1).max(MOST_STEPS).superRefine(checkSteps).optional(),
});

/** Over twenty tools take it, so a listing leaves the fields of a step to the manual. */
const STEPS = z.array(STEP).min(1).max(MOST_STEPS).superRefine(checkSteps).meta({
  items: { type: "object" },
  minItems: undefined,
  maxItems: undefined,
});

export const LOCATOR = {
  locator: marked(STEPS.optional().describe('In place of name: [{"role":"Group"},{"label":"City"}]'), "for_code"),
};

export const FIND_TIME = {
  find_timeout_ms: marked(
    z.int().min(0).max(LIMITS.timeoutMs.max).optional().describe("Wait for the element. Default: 2000"),
    "for_code",
  ),
};
