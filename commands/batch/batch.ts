// Runs planned steps one after another, each through its own tool, and stops where going on would be a guess.
import { Refusal, type RefusalCode, refusedAs } from "../../platform/model/errors/refusal.ts";
import { formatToken, READ_AGAIN } from "../../platform/model/tree/token.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import { claimsAbsence } from "../../platform/surface/condition.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { withDialog } from "../acting/dialogs.ts";
import { readArguments } from "../runtime/arguments.ts";
import { mayHaveSent } from "../runtime/result.ts";
import type { Call, Tool } from "../runtime/tool.ts";
import { namesWindow, type WindowArguments, windowMeantBy, windowPart } from "../runtime/window_arguments.ts";
import { awaitsClosing, Checker, type CheckResult } from "./checker.ts";
import { canFollow, Placer } from "./placement.ts";
import { namesTarget, type PlannedCall, type Step, surfaceOf } from "./plan.ts";
import { byId, onWindow, pauseBetweenSteps, runStepCall, type Verdict } from "./step_call.ts";
import { batchStop, failedStep, type Phase, resultOf, skippedStep, type StepResult } from "./step_result.ts";
import { isOpen, type SurfaceFinder } from "./surface_finder.ts";
import { WindowTracker } from "./window_tracker.ts";

export interface BatchOptions {
  /** The window that the first step inherits. */
  window: WindowArguments;
  /** The app that steps stay within. Default: that of `window`. */
  app?: string;
  deliveryMode?: string;
  /** Retry in the foreground what the background cannot take. */
  foregroundFallback?: boolean;
}

/** What a step must know of the one after it. */
export interface NextStep {
  /** Absent if it has no action, or may be skipped. */
  tool?: Tool;
  /** It would go to a dialog that this step opens, or asks whether there is one. */
  mayAnswer?: boolean;
}

/** These may only mean that a dialog opened or closed while the step was looking for its target. */
const OVERTAKEN_CODES: RefusalCode[] = ["element_not_found", "window_blocked", "window_target_not_found"];
const MOST_ATTEMPTS = 4;

const HOLLOW_WORDS = {
  never_there: "what should be gone was never there, so check its name",
  app_ended: "the app has ended, so its window shows nothing",
};

export class Batch {
  readonly windows: WindowTracker;
  readonly #placer: Placer;
  readonly #checker: Checker;
  /** The id of the window that the last action was on, and of one that it made appear. */
  #actedOn?: number;
  #appeared?: number;

  constructor(
    private readonly call: Call,
    private readonly finder: SurfaceFinder,
    private readonly options: BatchOptions,
  ) {
    this.windows = new WindowTracker(finder, options.window, options.app);
    this.#placer = new Placer(finder, this.windows, call.deadline);
    this.#checker = new Checker(call, finder, this.windows);
  }

  /** Where the caller's next move is: in a window that has just appeared, a dialog in front, or the batch's window. */
  get nextSurface(): Surface | undefined {
    const candidates = [{ window_id: this.#appeared }, this.windows.current, { window_id: this.#actedOn }];
    for (const window of candidates) {
      const surface = this.#placer.receiverOf(window);
      if (surface) return surface;
    }
    return undefined;
  }

  /** Runs one step: its `if`, its `wait_for`, its action and its `expect`. It never throws. */
  async run(step: Step, next: NextStep = {}): Promise<StepResult> {
    let phase: Phase = "wait_for";
    let result: StepResult = { status: "done", message: "", acted: false };
    try {
      this.call.deadline.check("running the batch");
      const condition = step.condition && await this.#test(step.condition, step);
      if (condition instanceof Refusal) return skippedStep(condition);
      if (!step.action) this.#passOnWindow(step);
      for (const check of step.waitFor) result = await this.#wait(check, step);
      const { checkedBefore } = result;

      phase = "action";
      if (step.pauseMs !== undefined) {
        await pauseBetweenSteps(this.call, step.pauseMs);
        result.message = `Waited ${step.pauseMs} ms`;
      }
      const isAwaited = step.expect.length > 0 || next.tool?.step?.awaitsDialog === true;
      if (step.action && step.isWait) result = await this.#wait(step.action, step);
      else if (step.action) {
        const verdict = await this.#act(step.action, step, condition);
        if (verdict.asksFirst && next.mayAnswer) verdict.doubt = undefined;
        result = { checkedBefore, kept: verdict.kept, ...resultOf(step.action.tool, verdict, isAwaited) };
      }
      if (result.stop || step.expect.length === 0) return result;

      phase = "expect";
      return await this.#expect(step, result);
    } catch (error) {
      return failedStep(asRefusal(error), phase, result.acted);
    }
  }

  /** Tests a step's `if`. The refusal says what was found instead. */
  async #test(condition: PlannedCall, step: Step): Promise<CheckResult | Refusal> {
    try {
      return await this.#checker.run(condition, { findMs: step.findMs, unrecorded: true }, ownWindow(step));
    } catch (error) {
      if (refusedAs(error, "condition_not_met")) return error;
      throw error;
    }
  }

  /** A step without an action passes its window on, unless it waits for that to close. */
  #passOnWindow(step: Step): void {
    const window = ownWindow(step);
    if (window && ![...step.waitFor, ...step.expect].some(awaitsClosing)) this.#moveTo(window);
  }

  #moveTo(window: WindowArguments): void {
    this.windows.moveTo(this.windows.withinApp(window));
    this.#appeared = undefined;
  }

  /** A wait is on its step's own window, unless it names another. Later steps inherit one that it names. */
  async #wait(check: PlannedCall, step: Step): Promise<StepResult> {
    const { message, hollow } = await this.#checker.run(check, { findMs: step.findMs }, ownWindow(step));
    if (namesWindow(check.args) && !claimsAbsence(check.args)) this.#moveTo(windowPart(check.args));
    // An app may well end when its work is done, so the batch goes on.
    if (hollow === "app_ended") {
      return { status: "unconfirmed", message: `${message}: ${HOLLOW_WORDS[hollow]}`, acted: false };
    }
    return { status: "done", message, acted: false, checkedBefore: !hollow };
  }

  async #expect(step: Step, result: StepResult): Promise<StepResult> {
    const withFinding = (finding: string) => result.message ? `${result.message}; ${finding}` : finding;
    const window = step.action ? undefined : ownWindow(step);
    const findings = [];
    for (const check of step.expect) findings.push(await this.#checker.run(check, { findMs: step.findMs }, window));
    const hollows = findings.map(({ hollow }) => hollow);
    if (hollows.includes("app_ended")) {
      throw batchStop("condition_not_met", `It is gone only because ${HOLLOW_WORDS.app_ended}`);
    }
    if (hollows.includes("never_there")) {
      return { ...result, status: "unconfirmed", message: withFinding(HOLLOW_WORDS.never_there) };
    }
    return {
      ...result,
      status: result.status === "already" ? "already" : "done",
      message: withFinding(findings.at(-1)!.message),
      checkedBefore: result.checkedBefore || !result.acted,
      checkedAfter: true,
    };
  }

  async #act(action: PlannedCall, step: Step, condition?: CheckResult): Promise<Verdict> {
    const { tool } = action;
    const inherited = { delivery_mode: this.options.deliveryMode, confirm: step.confirm, accord: step.accord };
    const taken = Object.entries(inherited).filter(([name, value]) => value !== undefined && name in tool.input.shape);
    const args = readArguments(tool, { ...Object.fromEntries(taken), ...action.args });
    const planned = { ...action, args, keeps: step.keep !== undefined };
    // A condition on a dialog's text says which dialog the step is for.
    const identifiedDialog = step.condition?.args.text === undefined ? undefined : condition?.dialog?.window.id;
    const verdict = this.#needsPlacing(planned)
      ? await this.#placeAndSend(planned, step, identifiedDialog)
      : await this.#send(this.#withInheritedWindow(planned), step);

    if (verdict.opened) this.windows.moveToLaunched(verdict.opened);
    if (tool.risk !== "read") this.#appeared = verdict.newWindows?.[0]?.window_id;
    this.#actedOn = verdict.actedOn ?? this.#actedOn;
    const takesOver = step.surface === "page" || !namesWindow(this.windows.named);
    if (verdict.actedOn !== undefined && takesOver) this.windows.moveTo({ window_id: verdict.actedOn });
    return verdict;
  }

  /** Whether a call works on a window that must exist, and that no token or tab settles. */
  #needsPlacing(planned: PlannedCall): boolean {
    const { tool, args } = planned;
    if (!("window" in tool.input.shape) || tool.step?.opensWindow || tool.step?.windowMayBeAbsent) return false;
    if (namesWindow(args)) return true;
    // With no window at all, a step on a page goes to the tab last used.
    const isOnWindow = surfaceOf(tool) === "window" && !tool.step?.onEitherSurface;
    return !namesTarget(planned) && (isOnWindow || namesWindow(this.windows.named));
  }

  /** Gives its window to a call that answers for an absent one too. */
  #withInheritedWindow(planned: PlannedCall): PlannedCall {
    if (!planned.tool.step?.windowMayBeAbsent) return planned;
    if (namesWindow(planned.args)) this.#moveTo(windowPart(planned.args));
    return onWindow(planned, this.windows.named);
  }

  async #placeAndSend(action: PlannedCall, step: Step, identifiedDialog?: number): Promise<Verdict> {
    const own = namesWindow(action.args) ? this.windows.withinApp(windowPart(action.args)) : undefined;
    for (let attempt = 1;; attempt++) {
      const window = own ?? this.windows.current;
      const { surface, base } = await this.#placer.place({
        action,
        own: step.row === undefined ? own : window,
        findMs: step.findMs,
        identifiedDialog,
      });
      this.windows.moveTo(window, base);
      const wasBlocked = surface.isBlocked;
      try {
        return await this.#send(await this.#withRow(onWindow(action, byId(surface)), step), step);
      } catch (error) {
        if (!refusedAs(error, ...OVERTAKEN_CODES) || mayHaveSent(error)) throw error;
        const isOvertaken = !isOpen(surface) || surface.isBlocked !== wasBlocked;
        if (isOvertaken && !own && attempt < MOST_ATTEMPTS) continue;
        throw await this.#explained(error, surface, base);
      }
    }
  }

  /** A failure to find a target, with the dialog described that is the likely cause. */
  async #explained(refusal: Refusal, surface: Surface, base: Surface): Promise<Refusal> {
    const isDialog = surface !== base || this.finder.ownersOf(surface).some((owner) => owner.isBlocked);
    const dialog = this.finder.dialogOver(surface) ?? (isDialog && isOpen(surface) ? surface : undefined);
    if (!dialog || refusal.details.dialog) return refusal;
    return withDialog(refusal, await this.finder.describe(dialog));
  }

  async #withRow(planned: PlannedCall, { row: index }: Step): Promise<PlannedCall> {
    if (index === undefined) return planned;
    const { snapshotId } = await this.call.session.window(planned.args.window_id as number) ?? {};
    if (!snapshotId) {
      throw new Refusal("stale_element_token", {
        message: `#${index} needs a snapshot of the window`,
        next: READ_AGAIN,
      });
    }
    return { ...planned, args: { ...planned.args, element_token: formatToken({ snapshotId, index }) } };
  }

  /** Runs an action whose window is settled, and again in the foreground if that is allowed and needed. */
  async #send(action: PlannedCall, step: Step): Promise<Verdict> {
    if (step.laterGoneChecks.length > 0) {
      const window = await windowMeantBy(this.call, action.args);
      await this.#checker.lookBefore(step, namesWindow(window) ? window : this.windows.current);
    }
    const context = { findMs: step.findMs };
    try {
      return await runStepCall(this.call, action, context);
    } catch (error) {
      if (refusedAs(error, "element_not_found") && action.ifNotFound) {
        throw new Refusal(error.code, { message: error.message, next: action.ifNotFound, details: error.details });
      }
      const mayRetry = this.options.foregroundFallback && "delivery_mode" in action.tool.input.shape;
      if (!mayRetry || !refusedAs(error, "background_unavailable") || mayHaveSent(error)) throw error;
      const args = { ...action.args, delivery_mode: "foreground" };
      return await runStepCall(this.call, { ...action, args }, context);
    }
  }
}

export function asNextStep(step: Step | undefined): NextStep {
  if (step?.condition) return { mayAnswer: true };
  if (!step?.action) return {};
  const { tool } = step.action;
  return { tool, mayAnswer: !ownWindow(step) && (canFollow(step.action) || tool.step?.awaitsDialog) };
}

function ownWindow({ window }: Step): WindowArguments | undefined {
  return namesWindow(window) ? window : undefined;
}
