// A field that is known only from the window's picture. Nothing but a click gives it the focus.
import { type Element, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { injectGesture } from "../input/foreground_input.ts";
import { postGesture } from "../input/posted_mouse.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { centre } from "../model/geometry/geometry.ts";
import { LEFT_CLICK } from "../model/input/gesture.ts";
import { type Outcome, unverifiable, type Via } from "../model/input/outcome.ts";
import type { InputKind } from "../model/input/quirks.ts";
import { quote } from "../model/text/text.ts";
import { describe } from "../model/tree/render.ts";
import { requirePostable } from "./drops.ts";

/** An app that draws its own fields moves their focus, and shows their text, only with its next frames. */
const FRAMES_MS = 100;

/** Clicks a field, so that it gets the input that follows. It refuses first if some of that input would be dropped. */
export async function clickInto(action: Action, field: Element, following: readonly InputKind[]): Promise<void> {
  const { state, handle } = field;
  if (state.role !== "Edit") {
    throw new Refusal("action_unsupported", {
      message: `Cannot send keys to ${describe(state)}: no field was seen beside it`,
      next: "Pass the x and y of the place that is to get them, in place of the element",
    });
  }
  const at = centre(state.frame!);
  if (action.mode === "background") {
    for (const kind of [...following, "mouse_click"] as const) requirePostable(action.window, handle, kind);
    await postGesture(action, handle, LEFT_CLICK, at);
  } else {
    await injectGesture(action, LEFT_CLICK, at);
  }
  await action.deadline.pause(FRAMES_MS);
}

/** What the field shows now, in words. */
async function shownInWords(action: Action, field: Element): Promise<string> {
  await action.deadline.pause(FRAMES_MS);
  try {
    const shown = await sourceOperator(field).readText?.();
    return shown === undefined ? "a password is never read back" : `its picture seems to read ${quote(shown, 200)}`;
  } catch {
    return "it could not be read back";
  }
}

/** The outcome of typing. It is never `confirmed`: recognition can misread, and a field shows only a part of its text. */
export async function recognisedOutcome(action: Action, field: Element, via: Via): Promise<Outcome> {
  const shown = await shownInWords(action, field);
  return unverifiable(via, `Entered text in ${describe(field.state)}; ${shown}`);
}
