// How a tool behaves as a step of a batch or a replay. This is all that those know of it.
import type { Arguments } from "./tool.ts";

export type SurfaceKind = "window" | "page";

/** What a tool's answer means for the batch. */
export interface StepVerdict {
  status: "already" | "done" | "unconfirmed" | "failed";
  /** Default: the first line of the answer. */
  message?: string;
  /** Why going on would be a guess. It stops the batch. */
  doubt?: string;
  /** The doubt is only that a dialog asks something first, so it does not stop a batch whose next step may answer. */
  asksFirst?: boolean;
  /** What is still under way. It stops the batch, unless the step has an `expect` to wait for. */
  unfinished?: string;
  /** What the step has opened, which later steps inherit. */
  opened?: { window_id: number } | { pid: number };
  /** The id of the window that the step acted on. */
  actedOn?: number;
  /** The windows that the step made appear, as its answer gives them. */
  newWindows?: { window_id: number }[];
  /** For a wait: the condition failed at first, so a change was seen. */
  sawChange?: boolean;
}

export interface StepBehaviour<Args = Arguments, Data = unknown> {
  /** What it works on. The checks and the observation that follow it are about the same. Default: a window. */
  surface?: SurfaceKind;
  /** It reads a window or a page, whichever the batch is on, and the checks after it stay there. */
  onEitherSurface?: true;
  /** The parameter that text alone stands for, as in `{"click": "Save"}`. Default: `name`. */
  shortForm?: string;
  /** It spends its time waiting, so the step's `timeout_ms` is its own too. */
  waits?: true;
  /** It answers for a window that is not there, so the batch does not wait for one first. */
  windowMayBeAbsent?: true;
  /** It waits for a dialog that the step before it opens, so the app may still be busy with that step. */
  awaitsDialog?: true;
  /** It checks something and changes nothing. One that held verifies the action before it, and a recording keeps it. */
  isCheck?: true;
  /** Whether it goes to whatever has the focus, as keys do, and so into a dialog that has opened. */
  goesToFocus?(args: Args): boolean;
  /** It opens a window, so it inherits none, and the steps after it need name none. */
  opensWindow?: true;
  /** Whether the arguments say what they are about without naming a window, as a token does. */
  carriesTarget?(args: Args): boolean;
  /** The text that a step's `keep` takes from its answer. It refuses an answer that holds no one whole text. */
  kept?(data: Data): string;
  /** Without it, an answer means "done". */
  judge?(data: Data): StepVerdict;
}
