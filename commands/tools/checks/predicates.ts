// The claims that verify_state checks, each judged against one sample of a window.
import * as z from "zod";
import type { Rect } from "../../../platform/model/geometry/geometry.ts";
import {
  type Condition,
  conditionInWords,
  judgeCondition,
  type Judgement,
} from "../../../platform/surface/condition.ts";
import type { SurfaceTree } from "../../../platform/surface/surface.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { SELECTOR } from "../../targets/addressing.ts";

const WINDOW_CLAIM = z.object({
  exists: z.boolean().optional().describe("Whether the window is open"),
  bounds: z.object({
    x: z.number().describe("The left edge"),
    y: z.number().describe("The top edge"),
    width: z.number().describe("With the frame"),
    height: z.number().describe("With the title bar"),
    tolerance_px: z.number().min(0).max(100).default(1).describe("How far each of the four may be off"),
  }).optional().describe("Where the window is, in screen pixels"),
});

const ELEMENT_CLAIM = z.object({
  selector: z.object({
    label_contains: z.string().regex(/\S/).optional().describe("Part of the label, in any case"),
    ...SELECTOR,
  }).describe("Which element; give at least one field"),
  exists: z.boolean().optional().describe("Whether it is there; false needs a complete tree"),
  value_equals: z.string().optional().describe("Its whole value"),
  enabled: z.boolean().optional().describe("Whether it is enabled"),
  selected: z.boolean().optional().describe("Whether it is selected or checked"),
});

export const PREDICATE = z.object({
  window: WINDOW_CLAIM.optional().describe("A claim about the window itself"),
  element: ELEMENT_CLAIM.optional().describe("A claim about one of its elements"),
});
export type Predicate = z.output<typeof PREDICATE>;

/** A window at one moment. It has no window if that is not open, and no trees if none was read. */
export interface WindowSample {
  window?: Window;
  /** The tree on which each claim about an element is judged. */
  trees?: Map<z.output<typeof ELEMENT_CLAIM>, SurfaceTree>;
}

function unknown(reason: Judgement["reason"], found = "nothing"): Judgement {
  return { status: "unknown", reason, found };
}

function hasNoFields(claim: object): boolean {
  return Object.keys(claim).length === 0;
}

function isWithinTolerance(bounds: Rect, wanted: Rect & { tolerance_px: number }): boolean {
  const sides = ["x", "y", "width", "height"] as const;
  return sides.every((side) => Math.abs(bounds[side] - wanted[side]) <= wanted.tolerance_px);
}

function judgeWindow(claim: z.output<typeof WINDOW_CLAIM>, window: Window | undefined): Judgement {
  if (hasNoFields(claim)) return unknown("invalid_predicate");
  if (!window && claim.exists === undefined) return unknown("target_missing", "no window");
  const bounds = window?.bounds;
  const existenceHolds = Boolean(window) === (claim.exists ?? true);
  const boundsHold = !claim.bounds || (bounds !== undefined && isWithinTolerance(bounds, claim.bounds));
  return {
    status: existenceHolds && boundsHold ? "satisfied" : "unsatisfied",
    found: bounds ? JSON.stringify(bounds) : "no window",
  };
}

export function conditionOf(claim: z.output<typeof ELEMENT_CLAIM>): Condition {
  return {
    ...claim.selector,
    value: claim.value_equals,
    enabled: claim.enabled,
    selected: claim.selected,
    gone: claim.exists === false,
  };
}

function judgeElement(claim: z.output<typeof ELEMENT_CLAIM>, { window, trees }: WindowSample): Judgement {
  if (hasNoFields(claim.selector)) return unknown("invalid_predicate");
  if (!window) return unknown("target_missing", "no window");
  const tree = trees?.get(claim);
  if (!tree) return unknown("observation_unavailable", "a window that cannot be read");
  return judgeCondition(tree, conditionOf(claim), new WindowSurface(window));
}

/** What a predicate expects. */
export function predicateInWords({ window, element }: Predicate): string {
  if (element) return conditionInWords(conditionOf(element));
  if (!window) return "a claim about the window or an element";
  if (window.exists === false) return "the window to be gone";
  return window.bounds ? `the window at ${JSON.stringify(window.bounds)}` : "the window";
}

/** A predicate is valid only if it is about either the window or an element. */
export function judgePredicate({ window, element }: Predicate, sample: WindowSample): Judgement {
  if (window && !element) return judgeWindow(window, sample.window);
  if (element && !window) return judgeElement(element, sample);
  return unknown("invalid_predicate");
}
