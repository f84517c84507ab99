import type { Plan } from "../../elements/operator.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { describe } from "../../model/tree/render.ts";
import { staleToken } from "../../model/tree/token.ts";
import type { Window } from "../../windows/window.ts";
import type { JavaHelper } from "./helper_process.ts";
import type { Inspection, Operation, Target } from "./protocol.ts";

/** The element that a plan is made for. */
export interface Subject extends Inspection {
  helper: JavaHelper;
  target: Target;
  window: Window;
  deadline: Deadline;
}

/** The helper's answer about an element, which must still be there. */
export async function unlessStale<T>(subject: Subject, answer: Promise<T | null>): Promise<T> {
  const result = await answer;
  if (result === null) throw staleToken(`${describe(subject.state)} is gone`);
  return result;
}

export function planOperation(subject: Subject, operation: Operation): Plan {
  async function send(): Promise<void> {
    if (await unlessStale(subject, subject.helper.ask("operate", [subject.target, operation], subject))) return;
    throw new Refusal("action_unsupported", {
      message: `The app declined to operate ${describe(subject.state)}`,
      next: 'Read the window again, or retry with delivery_mode "foreground"',
    });
  }
  // The call returns when the app's handler does.
  return { send, slow: true };
}
