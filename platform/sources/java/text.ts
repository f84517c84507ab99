// The bridge can only replace all of a field's text, and only with a short one.
import type { Plan, Planners } from "../../elements/operator.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import { locatePhrase, selectionFor, type Span } from "../../model/text/phrase.ts";
import { withPlainLineBreaks } from "../../model/text/text.ts";
import { type Surroundings, WHOLE_FIELD } from "../../model/tree/readback.ts";
import { describe } from "../../model/tree/render.ts";
import { LONGEST_STRING, type TextDetails } from "./protocol.ts";
import { planOperation, type Subject, unlessStale } from "./subject.ts";

function readDetails(subject: Subject): Promise<TextDetails> {
  return unlessStale(subject, subject.helper.ask("textDetails", [subject.target], subject));
}

function isEditable({ state }: Subject): boolean {
  return state.actions.includes("text");
}

function surroundingsOf(value: string, { start, end }: Span): Surroundings {
  return { prefix: value.slice(0, start), suffix: value.slice(end) };
}

/** Where typed text goes. A caret at the very start of a field that nobody has entered means nothing. */
function typingPlace(value: string, { selection }: TextDetails, entered: boolean): Span {
  return entered || selection.end > 0 ? selection : { start: value.length, end: value.length };
}

function planSetText(subject: Subject, given: string, around: Surroundings): Plan | undefined {
  const entered = withPlainLineBreaks(given);
  if (!isEditable(subject) || (entered.includes("\n") && !subject.isMultiLine)) return undefined;
  const text = around.prefix + entered + around.suffix;
  if (text.length > LONGEST_STRING) {
    throw new Refusal("limit_exceeded", {
      message: `Cannot fill ${
        describe(subject.state)
      }: the Java Access Bridge sets at most ${LONGEST_STRING} characters`,
      next: 'Use type_text with method "paste" and delivery_mode "foreground"',
    });
  }
  const caret = text.length - around.suffix.length;
  return { ...planOperation(subject, { kind: "set_text", text, caret }), around };
}

export const TEXT_PLANNERS: Planners<Subject> = {
  set_text: (subject, { text }) => planSetText(subject, text, WHOLE_FIELD),

  async insert_text(subject, { text, entered }) {
    const { value, valueCut, password } = subject.state;
    if (password || value === "") return planSetText(subject, text, WHOLE_FIELD);
    if (!isEditable(subject) || value === undefined || valueCut) return undefined;
    const details = await readDetails(subject);
    if (details.isStyled) return undefined;
    return planSetText(subject, text, surroundingsOf(value, typingPlace(value, details, entered)));
  },

  async select_text(subject, { all, entered }) {
    const { value, valueCut } = subject.state;
    if (!isEditable(subject) || value === undefined || valueCut) return undefined;
    const span = all ? { start: 0, end: value.length } : typingPlace(value, await readDetails(subject), entered);
    return { ...planOperation(subject, { kind: "select_text", span }), around: surroundingsOf(value, span) };
  },

  select_phrase(subject, phrase) {
    const { value, role } = subject.state;
    if (role !== "Edit" || value === undefined) return undefined;
    const span = selectionFor(locatePhrase(value, phrase), phrase);
    async function tookEffect(): Promise<boolean> {
      const { selection } = await readDetails(subject);
      return selection.start === span.start && selection.end === span.end;
    }
    return { ...planOperation(subject, { kind: "select_text", span }), tookEffect };
  },
};
