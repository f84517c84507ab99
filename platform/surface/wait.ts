// Waits for a condition on a window or a page.
import type { RefusalCode } from "../model/errors/refusal.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { asRefusal } from "../process/failures.ts";
import { isClaim, judgeClaim } from "./claim.ts";
import {
  claimsAbsence,
  type Condition,
  isAboutElements,
  judgeCondition,
  type Judgement,
  readingFor,
  unknown,
} from "./condition.ts";
import { Seeker } from "./seek.ts";
import type { Surface, SurfaceTree } from "./surface.ts";

/** How long one reading of a tree may take. */
const READ_MS = 5000;

/** These say that the app cannot be read at the moment, which a wait outlasts. */
const PASSING_FAILURES: RefusalCode[] = [
  "timeout",
  "app_not_responding",
  "tree_unavailable",
  "window_target_not_found",
  "element_not_found",
  "system_error",
];

export interface WaitResult extends Judgement {
  /** Undefined if there was none at the last look. */
  surface?: Surface;
  /** What was read at the last look, if anything was. */
  tree?: SurfaceTree;
  /** The condition failed at first, so a change was seen. */
  changed: boolean;
}

async function judgeOnce(
  surface: Surface | undefined,
  condition: Condition,
  context: CallContext,
  seeker: Seeker,
): Promise<Judgement & { tree?: SurfaceTree }> {
  // A mistyped title or a crash must not pass for proof that a window shows no error.
  if (!surface && isAboutElements(condition) && isClaim(condition) && claimsAbsence(condition)) {
    return unknown("target_missing", "no such window");
  }
  if (!surface || !isAboutElements(condition)) {
    const isMet = claimsAbsence(condition) ? !surface : surface !== undefined;
    return { status: isMet ? "satisfied" : "unsatisfied", found: surface?.window.label ?? "no such window" };
  }
  try {
    const reading = { permissions: context.permissions, deadline: context.deadline.within(READ_MS) };
    const tree = await surface.readTree(reading, readingFor(condition));
    // A flat selector names the table itself, whose rows are not sought.
    const sought = condition.table && !condition.locator ? tree : await seeker.seek(surface, tree);
    const judgement = isClaim(condition)
      ? await judgeClaim(surface, sought, condition, context)
      : judgeCondition(sought, condition, surface);
    return { ...judgement, tree: sought };
  } catch (error) {
    const { code, message } = asRefusal(error);
    if (!PASSING_FAILURES.includes(code)) throw error;
    return { status: "unknown", found: message };
  }
}

/**
 * Looks until the condition holds, proves ambiguous, or `waitMs` is over, and returns the last judgement.
 * `currentSurface` is asked before each look, since a window may appear or close meanwhile.
 */
export async function waitForCondition(
  currentSurface: () => Surface | undefined,
  condition: Condition,
  context: CallContext,
  waitMs: number,
): Promise<WaitResult> {
  const patience = context.deadline.within(waitMs);
  context.deadline.extend(READ_MS);
  const seeker = new Seeker(condition, context, patience);
  let last: WaitResult | undefined;
  await patience.poll(async () => {
    const surface = currentSurface();
    const changed = Boolean(last?.changed) || last?.status === "unsatisfied";
    last = { ...await judgeOnce(surface, condition, context, seeker), surface, changed };
    return last.status === "satisfied" || last.reason === "multi_match";
  });
  context.deadline.check("waiting");
  return last!;
}
