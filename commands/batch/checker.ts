// Runs the checks of a batch: its `if`, `wait_for` and `expect`, and the steps that only wait.
import { Refusal, refusedAs } from "../../platform/model/errors/refusal.ts";
import { claimsAbsence, isAboutElements } from "../../platform/surface/condition.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { withDialog } from "../acting/dialogs.ts";
import type { Arguments, Call, StepContext } from "../runtime/tool.ts";
import { namesWindow, type WindowArguments, windowPart } from "../runtime/window_arguments.ts";
import { namesTarget, type PlannedCall, type Step, surfaceOf } from "./plan.ts";
import { byId, onWindow, runStepCall } from "./step_call.ts";
import type { SurfaceFinder } from "./surface_finder.ts";
import type { WindowTracker } from "./window_tracker.ts";

export interface CheckResult {
  message: string;
  /** Set if it was met in a dialog that the batch has followed. */
  dialog?: Surface;
  /** For a check that something is gone: why its being absent proves nothing. */
  hollow?: "never_there" | "app_ended";
}

type Held = Pick<CheckResult, "message" | "dialog"> & { sawChange?: boolean };

/** Whether a check is that a window has closed, which makes it no window for later steps. */
export function awaitsClosing({ args }: PlannedCall): boolean {
  return claimsAbsence(args) && !isAboutElements(args);
}

/** What a call names its element by, in a form that can be compared. */
function targetOf({ args }: PlannedCall): string | undefined {
  return JSON.stringify(args.name ?? args.locator);
}

/** The arguments that turn a check for an absence into its opposite. */
function opposite({ args }: PlannedCall): Arguments {
  return args.gone ? { gone: false } : { not: !args.not };
}

export class Checker {
  /** For each check that something is gone: the window in which it was there before the action. */
  readonly #seenBefore = new Map<PlannedCall, Surface | undefined>();

  constructor(
    private readonly call: Call,
    private readonly finder: SurfaceFinder,
    private readonly windows: WindowTracker,
  ) {}

  /** Waits until a check holds, or refuses. `window` is the one that it inherits, if not the batch's. */
  async run(check: PlannedCall, context: StepContext, window?: WindowArguments): Promise<CheckResult> {
    const held = await this.#hold(check, context, window);
    if (!claimsAbsence(check.args)) return held;
    const surface = this.#seenBefore.get(check) ?? this.windows.lastFound;
    if (isAboutElements(check.args) && !namesWindow(check.args) && await surface?.appHasEnded(this.call.deadline)) {
      return { ...held, hollow: "app_ended" };
    }
    return this.#seenBefore.has(check) || held.sawChange ? held : { ...held, hollow: "never_there" };
  }

  /**
   * Notes which of the things that should go are there before an action on `window`. That one is absent later proves
   * nothing otherwise.
   */
  async lookBefore(step: Step, window: WindowArguments): Promise<void> {
    const context = { findMs: step.findMs, unrecorded: true };
    for (const check of step.laterGoneChecks) {
      const where = namesWindow(check.args) ? this.windows.withinApp(windowPart(check.args)) : window;
      // What should go may be the action's own target, which is still to appear.
      const target = targetOf(check);
      const isTarget = target !== undefined && step.action !== undefined && target === targetOf(step.action);
      const args = { ...check.args, ...opposite(check), timeout_ms: isTarget ? step.findMs : 0 };
      try {
        await runStepCall(this.call, onWindow({ ...check, args }, where), context);
        this.#seenBefore.set(check, this.finder.front(where));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
  }

  async #hold(check: PlannedCall, context: StepContext, inherited?: WindowArguments): Promise<Held> {
    const own = namesWindow(check.args) ? windowPart(check.args) : inherited;
    if (surfaceOf(check.tool) === "page") {
      // With no window at all, it is about the tab last used.
      const window = own ?? (namesTarget(check) ? {} : this.windows.current);
      const pinned = namesWindow(window) ? byId(await this.finder.only(window, context.findMs)) : {};
      return await runStepCall(this.call, onWindow(check, pinned), context);
    }
    const seenIn = this.#seenBefore.get(check);
    const fixed = own ? this.windows.withinApp(own) : seenIn && byId(seenIn);
    if (fixed) return await runStepCall(this.call, onWindow(check, fixed), context);
    if (isAboutElements(check.args)) return await this.#follow(check, context);
    const window = claimsAbsence(check.args) ? this.windows.named : this.windows.current;
    return await runStepCall(this.call, onWindow(check, window), context);
  }

  /** Looks again and again, each time at the windows that the batch has by then. */
  async #follow(check: PlannedCall, context: StepContext): Promise<Held> {
    const { deadline } = this.call;
    const timeoutMs = Number(check.args.timeout_ms);
    deadline.extend(timeoutMs);
    let failure: Refusal | undefined;
    const held = await deadline.within(timeoutMs).poll(async () => {
      const result = await this.#lookOnce(check, { ...context, looksOnce: true });
      if (!(result instanceof Refusal)) return { ...result, sawChange: failure !== undefined };
      failure = result;
    });
    if (held) return held;
    deadline.check("waiting");
    const dialog = this.windows.newDialogOver(this.windows.current);
    throw dialog ? withDialog(failure!, await this.finder.describe(dialog)) : failure;
  }

  /** Something is there if the dialog or the window under it shows it, and gone if neither does. */
  async #lookOnce(check: PlannedCall, context: StepContext): Promise<Held | Refusal> {
    const gone = claimsAbsence(check.args);
    const window = gone ? this.windows.named : this.windows.current;
    const dialog = this.windows.newDialogOver(window);
    if (dialog) {
      const inDialog = await this.#attempt(onWindow(check, byId(dialog)), {
        ...context,
        unrecorded: context.unrecorded || gone,
      });
      if (inDialog instanceof Refusal && gone) return inDialog;
      if (!(inDialog instanceof Refusal) && !gone) return { ...inDialog, dialog };
    }
    return await this.#attempt(onWindow(check, window), context);
  }

  /** The verdict of a check that holds, or the refusal of one that does not yet. Any other refusal is thrown. */
  async #attempt(check: PlannedCall, context: StepContext): Promise<Held | Refusal> {
    try {
      return await runStepCall(this.call, check, context);
    } catch (error) {
      if (refusedAs(error, "condition_not_met")) return error;
      throw error;
    }
  }
}
