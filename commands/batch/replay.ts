// Does the turns of a recording again, each as a step.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import type { StoredTurn } from "../../platform/recording/folder.ts";
import type { Confirming } from "../acting/confirmation.ts";
import type { Call, Tool } from "../runtime/tool.ts";
import { withoutWindow } from "../runtime/window_arguments.ts";
import { Batch } from "./batch.ts";
import { DialogWatch } from "./dialog_watch.ts";
import { Planner } from "./plan.ts";
import { readStep } from "./read_step.ts";
import { recordedWindow } from "./recorded_window.ts";
import { StandIns } from "./stand_ins.ts";
import { pauseBetweenSteps } from "./step_call.ts";
import type { StepResult } from "./step_result.ts";
import { DesktopFinder } from "./surface_finder.ts";
import { stepOfTurn, type TurnStep } from "./turn_steps.ts";

export interface ReplayOptions extends Confirming {
  /** The turn that `confirm` and `accord` are for. */
  firstTurn: number;
  delayMs: number;
  /** For each window and element. */
  waitMs: number;
  stopOnError: boolean;
  /** A window with another document may stand in for a recorded one. It could be the person's own. */
  anyDocument?: boolean;
}

export interface ReplayedTurn {
  turn: StoredTurn;
  /** Why the turn has nothing to repeat. */
  skipped?: string;
  /** Absent for a turn that was skipped or cannot be read. */
  message?: string;
  stop?: Refusal;
  acted?: boolean;
}

export function unrepeatable(message: string): Refusal {
  return new Refusal("recording_invalid", { message, next: "Do that turn yourself, then go on with from_turn" });
}

/** What the turns of one replay share. */
interface Replay {
  watch: DialogWatch;
  standIns?: StandIns;
  /** The titles of the dialogs that the recording saw. No window stands in for those. */
  dialogTitles: Set<string>;
}

async function repeat(
  call: Call,
  recorded: TurnStep,
  { watch, standIns, dialogTitles }: Replay,
  options: Confirming & { findMs: number },
  nextTool: Tool | undefined,
): Promise<StepResult> {
  const { missing, namesExactly } = recorded;
  if (missing.length > 0) throw unrepeatable(`Its ${missing.join(" and ")} was not recorded`);
  const written = await readStep(recorded.step, { catalog: call.runtime.catalog, verbs: [] });
  const step = await new Planner(call, false).plan({ ...written, ...options });
  const action = step.action!;
  let remark = "";
  if (action.tool.step?.isCheck) {
    // A replay may be slower than its recording, and a check may be for a window that is not there.
    action.args.timeout_ms = Math.max(Number(action.args.timeout_ms), options.findMs);
  } else if (namesExactly && step.surface === "window") {
    const { app, window = "" } = step.window;
    const name = { app: String(app), title: window };
    const allowed = dialogTitles.has(window) ? undefined : standIns;
    const { id, title } = await recordedWindow(call, name, allowed, options.findMs);
    action.args = { ...withoutWindow(action.args), window_id: id };
    if (title !== window) remark = ` (in ${quote(title, 80)}, for ${quote(window, 80)})`;
  }
  // Each turn names its own window, and must not inherit the last one's.
  const batch = new Batch(call, new DesktopFinder(call), { window: {} });
  const result = await batch.run(step, { tool: nextTool, mayAnswer: nextTool !== undefined });
  watch.watch(batch.windows.lastFound?.window.pid);
  return { ...result, message: result.message + remark };
}

/** The tool that repeats a turn, if the turn is one to repeat. */
async function toolOfTurn({ runtime: { catalog } }: Call, turn: StoredTurn | undefined): Promise<Tool | undefined> {
  const step = turn?.action && stepOfTurn(catalog, turn.action);
  return typeof step === "object" ? await catalog.load(step.step.tool) : undefined;
}

async function replayTurn(
  call: Call,
  turn: StoredTurn,
  step: TurnStep,
  replay: Replay,
  options: ReplayOptions,
  nextTool: Tool | undefined,
): Promise<ReplayedTurn> {
  const confirming = turn.number === options.firstTurn ? { confirm: options.confirm, accord: options.accord } : {};
  try {
    const stepOptions = { ...confirming, findMs: options.waitMs };
    const { status, message, stop, acted } = await repeat(call, step, replay, stepOptions, nextTool);
    return { turn, message: `${status}: ${message}`, stop, acted };
  } catch (error) {
    const stop = asRefusal(error);
    return { turn, message: stop.message, stop };
  }
}

/** Makes a turn fail, if a dialog is open that neither it nor the turn after it saw. */
async function failAtUnexpectedDialog(
  last: ReplayedTurn,
  next: StoredTurn | undefined,
  watch: DialogWatch,
): Promise<void> {
  const refusal = await watch.unexpected([last.turn, next]);
  if (!refusal) return;
  last.stop = refusal;
  last.message = `${last.message}. ${refusal.message}`;
}

export async function replayTurns(call: Call, turns: StoredTurn[], options: ReplayOptions): Promise<ReplayedTurn[]> {
  const replayed: ReplayedTurn[] = [];
  const watch = new DialogWatch(call);
  const dialogs = turns.flatMap(({ action }) => action?.dialogs ?? []);
  const standIns = options.anyDocument ? new StandIns() : undefined;
  const replay = { watch, standIns, dialogTitles: new Set(dialogs.map(({ title }) => title)) };
  for (const [i, turn] of turns.entries()) {
    const step = turn.action && stepOfTurn(call.runtime.catalog, turn.action);
    if (typeof step === "string") {
      replayed.push({ turn, skipped: step });
      continue;
    }
    const result = step
      ? await replayTurn(call, turn, step, replay, options, await toolOfTurn(call, turns[i + 1]))
      : { turn, stop: unrepeatable(turn.problem!) };
    replayed.push(result);
    // Also after the last turn, since its dialog may be late.
    if (step && !result.stop) await pauseBetweenSteps(call, options.delayMs);
    if (step) await failAtUnexpectedDialog(result, turns[i + 1], watch);
    if (result.stop && (options.stopOnError || call.deadline.signal?.aborted)) break;
  }
  return replayed;
}
