// Checks steps before any of them runs, and decides which tool runs each action and each check.
import { quote } from "../../platform/model/text/text.ts";
import { claimsAbsence } from "../../platform/surface/condition.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { checkedArguments } from "../runtime/call.ts";
import { toolDenial } from "../runtime/gate.ts";
import { argumentsMarked } from "../runtime/marks.ts";
import type { SurfaceKind } from "../runtime/step_behaviour.ts";
import type { Arguments, Call, Runtime, Tool } from "../runtime/tool.ts";
import { namesWindow, windowPart } from "../runtime/window_arguments.ts";
import { nothingToKeep, type WrittenStep } from "./read_step.ts";
import { checkUsage, CORRECT_STEP, showingUsage } from "./step_usage.ts";
import type { ToolWork } from "./step_verb.ts";

const EXPECT_MS = 2000;
/** How long an `if` waits, for a dialog that is a moment late. */
const CONDITION_MS = 500;

/** The part of a call that planning needs. None of it is the desktop. */
export type PlanningCall = Pick<Call, "authority"> & { runtime: Pick<Runtime, "catalog"> };

/** A call that has been checked. Its window may still be inherited. */
export interface PlannedCall extends Omit<ToolWork, "tool"> {
  tool: Tool;
  /** Its step keeps what it reads. */
  keeps?: boolean;
}

export interface Step extends Omit<WrittenStep, "work" | "condition" | "waitFor" | "expect"> {
  /** What its checks are about, and those of the steps after it, until one works on the other kind. */
  surface: SurfaceKind;
  pauseMs?: number;
  condition?: PlannedCall;
  action?: PlannedCall;
  /** Its action is the wait that also runs checks. */
  isWait: boolean;
  waitFor: PlannedCall[];
  expect: PlannedCall[];
  /** The checks for something to be gone that follow this step's action. Each is tried before it, too. */
  laterGoneChecks: PlannedCall[];
}

export function surfaceOf(tool: Tool): SurfaceKind {
  return tool.step?.surface ?? "window";
}

/** Whether a call says itself which window or tab it is about. */
export function namesTarget({ tool, args }: PlannedCall): boolean {
  return namesWindow(args) || Boolean(tool.step?.carriesTarget?.(args));
}

/** An action that depends on a window being there is for that window, unless it names its own. */
function inConditionsWindow(action: PlannedCall, { condition }: Step): PlannedCall {
  const takesWindow = "window" in action.tool.input.shape && !namesTarget(action);
  if (!condition || claimsAbsence(condition.args) || !takesWindow) return action;
  return { ...action, args: { ...action.args, ...windowPart(condition.args) } };
}

/** Plans the steps of one batch, in order. */
export class Planner {
  #surface: SurfaceKind = "window";
  readonly #keptNames = new Set<string>();
  #lastActionStep?: Step;
  /** No step has named another window since that action. */
  #isOnActionsWindow = false;

  /** `hasWindow` says whether the first step can inherit one. */
  constructor(private readonly call: PlanningCall, private hasWindow: boolean) {}

  async plan({ work, condition, waitFor, expect, ...written }: WrittenStep): Promise<Step> {
    const toolWork = work && "tool" in work ? work : undefined;
    const isWait = toolWork?.tool === this.call.runtime.catalog.surfaces.window.wait;
    const action = toolWork && await this.#load(toolWork, isWait);
    const step: Step = { ...written, isWait, surface: this.#surface, waitFor: [], expect: [], laterGoneChecks: [] };
    if (step.keep !== undefined) this.#noteKept(step.keep, action, condition !== undefined);
    if (work && "pauseMs" in work) step.pauseMs = work.pauseMs;
    if (namesWindow(step.window)) this.hasWindow = true;

    if (condition) step.condition = await this.#planCheck({ timeout_ms: CONDITION_MS, ...condition }, step, action);
    for (const check of waitFor) step.waitFor.push(await this.#planCheck(check, step, action));
    step.action = action && this.#check(inConditionsWindow(action, step), step.usage!, step.row);
    for (const check of expect) {
      step.expect.push(await this.#planCheck({ timeout_ms: EXPECT_MS, ...check }, step, action));
    }
    this.#noteGoneChecks(step);
    return step;
  }

  /** Steps that may be skipped can share a name, as alternatives. */
  #noteKept(name: string, action: PlannedCall | undefined, mayBeSkipped: boolean): void {
    if (!action?.tool.step?.kept) throw nothingToKeep();
    if (this.#keptNames.has(name)) throw invalidArguments(`${quote(name, 60)} is kept twice`, "Give each its own name");
    if (!mayBeSkipped) this.#keptNames.add(name);
  }

  /** Hands a step's checks for something gone to the action before them, which looks for that first. */
  #noteGoneChecks(step: Step): void {
    const acts = step.action !== undefined && step.action.tool.risk !== "read";
    const changesWindow = namesWindow(step.window) ||
      step.waitFor.some(({ args }) => namesWindow(args) && !claimsAbsence(args));
    if (acts) this.#lastActionStep = step;
    if (acts || changesWindow) this.#isOnActionsWindow = acts;
    for (const [i, check] of step.expect.entries()) {
      if (!claimsAbsence(check.args)) continue;
      if (!acts && !namesWindow(check.args)) step.expect[i] = { ...check, args: { ...step.window, ...check.args } };
      const isPlaced = this.#isOnActionsWindow || namesWindow(step.expect[i]!.args);
      if (isPlaced) this.#lastActionStep?.laterGoneChecks.push(step.expect[i]!);
    }
  }

  /** Loads an action's tool. The wait for a window stands for any wait, so on a page the page's own runs it. */
  async #load(work: ToolWork, isWait: boolean): Promise<PlannedCall> {
    const { catalog } = this.call.runtime;
    if (isWait) return { ...work, tool: await this.#waitTool(work.args) };
    const tool = await catalog.load(work.tool);
    if (!tool.step?.onEitherSurface) this.#surface = surfaceOf(tool);
    return { ...work, tool };
  }

  /** A check that names a window is about that window, even between steps on a page. */
  #waitTool(check: Arguments): Promise<Tool> {
    const { catalog } = this.call.runtime;
    return catalog.load(catalog.surfaces[namesWindow(check) ? "window" : this.#surface].wait);
  }

  async #planCheck(check: Arguments, step: Step, action: PlannedCall | undefined): Promise<PlannedCall> {
    const tool = await this.#waitTool(action ? check : { ...step.window, ...check });
    if (!action || surfaceOf(tool) !== "page") return this.#check({ tool, args: check }, checkUsage(tool));
    const tab = argumentsMarked(action.tool, action.args, "tab");
    return this.#check({ tool, args: { ...tab, ...step.window, ...check } }, checkUsage(tool));
  }

  /** Refuses a call that is forbidden, has wrong arguments, or has no window to work on. */
  #check(planned: PlannedCall, usage: string, row?: number): PlannedCall {
    const { tool } = planned;
    const { authority } = this.call;
    if (row !== undefined && !("element_token" in tool.input.shape)) {
      throw invalidArguments(`${tool.name} cannot name a row`, "Name the element by its label");
    }
    const withRow = row === undefined ? planned.args : { ...planned.args, element_index: row };
    const denial = toolDenial(authority, tool.name);
    if (denial) throw denial;
    const args = showingUsage(usage, () => checkedArguments(tool, withRow, authority, CORRECT_STEP));
    const checked = { ...planned, args };
    if (row !== undefined) delete checked.args.element_index;

    if (namesTarget(checked) || tool.step?.opensWindow) this.hasWindow = true;
    const surface = tool.step?.onEitherSurface ? this.#surface : surfaceOf(tool);
    const needsWindow = "window" in tool.input.shape && surface === "window";
    if (needsWindow && !this.hasWindow) {
      throw invalidArguments("No window is named", "Pass window to the batch, or in the step");
    }
    return checked;
  }
}
