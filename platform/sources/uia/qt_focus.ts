// Moves Qt's own focus to a field with a posted click. SetFocus would activate the window, and Invoke does nothing.
import { postKeystroke } from "../../input/posted_keys.ts";
import { postSteps } from "../../input/posted_mouse.ts";
import { centre, isEmpty } from "../../model/geometry/geometry.ts";
import { LEFT_CLICK } from "../../model/input/gesture.ts";
import { parseChord } from "../../model/input/keys.ts";
import type { Span } from "../../model/text/phrase.ts";
import { LONGEST_READ_BACK } from "../../model/tree/node.ts";
import { waitUntilIdle } from "../../windows/message_wait.ts";
import { readDocumentText } from "./content.ts";
import { readCurrentState, type Subject } from "./operator.ts";
import { type Pattern, patternOf } from "./patterns.ts";
import { askQt, shownPart } from "./qt_rows.ts";
import { rangeAt, readSelection } from "./text_ranges.ts";

/** Selects a span again. Setting a value can leave the caret at the very start, so from there it goes to the end. */
async function restoreSelection(field: Subject, pattern: Pattern<"Text">, span: Span | undefined): Promise<void> {
  const text = await readDocumentText(field.element, LONGEST_READ_BACK) ?? "";
  const wanted = span?.end ? span : { start: text.length, end: text.length };
  const range = await rangeAt(pattern, text, wanted, field.owner);
  await range?.Select();
}

/** Clicks a field that is in view, and puts its caret back. Qt must believe that its window has the focus. */
export async function focusQtField(field: Subject): Promise<void> {
  const { element, state, host, deadline } = field;
  const part = await askQt(field, () => shownPart(field));
  if (isEmpty(part)) return;
  using pattern = state.password ? null : await askQt(field, () => patternOf(element, "Text"));
  const selection = pattern ? await askQt(field, () => readSelection(pattern)) : undefined;
  await postSteps(host, LEFT_CLICK, centre(part), deadline);
  await waitUntilIdle(host, deadline);
  const clicked = await askQt(field, () => readCurrentState(element));
  if (!clicked?.focused) return;
  if (pattern) await askQt(field, () => restoreSelection(field, pattern, selection));
  else await postKeystroke(host, parseChord(["end"]), deadline);
}
