import { bstr } from "../../../ffi/com/variant.ts";
import { failedAs } from "../../../ffi/errors.ts";
import { accessibilityCall, unlessGone } from "../../elements/accessibility_calls.ts";
import type { Operator, Plan, Planners, Verb, Verbs } from "../../elements/operator.ts";
import { guardsFor } from "../../input/guard_choice.ts";
import type { Scroll } from "../../model/input/gesture.ts";
import { locatePhrase, type Phrase, selectionFor, type Span } from "../../model/text/phrase.ts";
import { labelKey } from "../../model/text/text.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { type ElementState, LONGEST_READ_BACK } from "../../model/tree/node.ts";
import { appendingTo, type Surroundings, WHOLE_FIELD } from "../../model/tree/readback.ts";
import type { Window } from "../../windows/window.ts";
import { commitEditedRow, requireKeepsValue } from "./cells.ts";
import { uia, type UiaElement } from "./client.ts";
import { addUncachedValue, hasUncachedValue, readDocumentText, readSelectedName } from "./content.ts";
import { cachedPatternOf, type Pattern, type PatternName, patternOf } from "./patterns.ts";
import { pickItem } from "./picking.ts";
import { cachedState } from "./state.ts";
import { findUiaRows, openUiaTable } from "./tables.ts";
import { rangeAt, readSelection } from "./text_ranges.ts";
import { isFilledWebEditor } from "./web_page.ts";

import * as id from "../../../ffi/constants/uia.ts";

/** The element that a plan is made for. */
export interface Subject {
  element: UiaElement;
  state: ElementState;
  window: Window;
  /** The nearest window handle at or above the element. */
  host: number;
  deadline: Deadline;
  /** Set for what Windows' own proxies open by activating the window. The text says what to do instead. */
  activates?: string;
  /** Keeps what a plan needs until the element is disposed of. */
  owner: DisposableStack;
}

/** The verbs that open an element's pop-up, if it has one. */
const OPENING_VERBS: readonly Verb[] = ["invoke", "expand", "default_action", "pick"];

const SCROLL_AMOUNTS = {
  line: { back: id.ScrollAmount_SmallDecrement, forward: id.ScrollAmount_SmallIncrement },
  page: { back: id.ScrollAmount_LargeDecrement, forward: id.ScrollAmount_LargeIncrement },
};

function callApp<T>(subject: Subject, doing: string, work: () => Promise<T>): Promise<T> {
  return accessibilityCall(subject.window, subject.deadline, doing, work);
}

function planCall(subject: Subject, work: () => Promise<unknown>): Plan {
  return { holdsUia: true, send: () => callApp(subject, "waiting for the app to act", work) };
}

/** A plan that uses one of the element's patterns; undefined if it does not have that pattern. */
async function planWithPattern<N extends PatternName>(
  subject: Subject,
  name: N,
  use: (pattern: Pattern<N>) => Promise<unknown>,
): Promise<Plan | undefined> {
  const askApp = () => callApp(subject, "asking what the element offers", () => patternOf(subject.element, name));
  const cached = name === "Value" ? cachedPatternOf(subject.element, name) : null;
  const pattern = cached ?? await askApp();
  if (!pattern) return undefined;
  subject.owner.use(pattern);
  return planCall(subject, () => use(pattern));
}

async function planSetText(subject: Subject, text: string, around: Surroundings): Promise<Plan | undefined> {
  requireKeepsValue(subject.window, subject.state);
  const plan = await planWithPattern(subject, "Value", async (pattern) => {
    using value = bstr(around.prefix + text + around.suffix);
    await pattern.SetValue(value);
    await commitEditedRow(subject.element, subject.state);
  });
  if (!plan) return undefined;
  return { ...plan, around, slow: true, atOnce: subject.window.quirk.setsAtOnce };
}

async function textPatternOf(subject: Subject): Promise<Pattern<"Text"> | null> {
  if (subject.state.password) return null;
  return subject.owner.use(await callApp(subject, "asking for its text", () => patternOf(subject.element, "Text")));
}

/** The result of a use of the Text pattern, or undefined from a provider that has only a part of that pattern. */
async function askAboutText<T>(subject: Subject, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await callApp(subject, "reading its text", work);
  } catch (error) {
    if (failedAs(error, "not_implemented", "unsupported", "invalid")) return undefined;
    throw error;
  }
}

function readText(subject: Subject): Promise<string | undefined> {
  return askAboutText(subject, () => readDocumentText(subject.element, LONGEST_READ_BACK));
}

async function planPhrase(subject: Subject, phrase: Phrase): Promise<Plan | undefined> {
  const pattern = await textPatternOf(subject);
  const text = pattern ? await readText(subject) : undefined;
  if (!pattern || text === undefined) return undefined;
  const wanted = selectionFor(locatePhrase(text, phrase), phrase);
  const range = await askAboutText(subject, () => rangeAt(pattern, text, wanted, subject.owner));
  if (!range) return undefined;
  return {
    ...planCall(subject, () => range.Select()),
    async tookEffect(): Promise<boolean> {
      const selection = await askAboutText(subject, () => readSelection(pattern));
      return selection?.start === wanted.start && selection.end === wanted.end;
    },
  };
}

/** The part of the value that typing replaces; undefined where the text is to be appended. */
async function findInsertion(
  subject: Subject,
  pattern: Pattern<"Text">,
  { entered }: Verbs["insert_text"],
): Promise<Span | undefined> {
  const selection = await askAboutText(subject, () => readSelection(pattern));
  if (!selection || selection.start === subject.state.value?.length) return undefined;
  // Setting a value leaves the caret at the very start, so there it means nothing.
  if (selection.end === 0) return undefined;
  if (selection.start < selection.end && !entered) return undefined;
  // The positions are those of the document, which need not be the value.
  return await readText(subject) === subject.state.value ? selection : undefined;
}

/** Puts the caret back after a value was set, so that the next text follows this one. */
async function placeCaret(subject: Subject, pattern: Pattern<"Text">, position: number): Promise<void> {
  const text = await readText(subject);
  if (text === undefined) return;
  const caret = { start: position, end: position };
  const range = await askAboutText(subject, () => rangeAt(pattern, text, caret, subject.owner));
  if (range) await askAboutText(subject, () => range.Select());
}

async function wouldLoseFormatting(subject: Subject, held: string): Promise<boolean> {
  if (!subject.window.quirk.hasDevTools) return false;
  return await callApp(subject, "looking into the field", () => isFilledWebEditor(subject.element, subject.host, held));
}

async function planInsert(subject: Subject, args: Verbs["insert_text"]): Promise<Plan | undefined> {
  const appending = appendingTo(subject.state);
  if (!appending) return undefined;
  const held = appending.prefix;
  if (await wouldLoseFormatting(subject, held)) return undefined;
  const pattern = held && subject.state.actions.includes("text") ? await textPatternOf(subject) : null;
  const span = pattern ? await findInsertion(subject, pattern, args) : undefined;
  if (!pattern || !span) return await planSetText(subject, args.text, appending);

  const plan = await planSetText(subject, args.text, {
    prefix: held.slice(0, span.start),
    suffix: held.slice(span.end),
  });
  return plan && {
    ...plan,
    async send(): Promise<void> {
      await plan.send();
      await placeCaret(subject, pattern, span.start + args.text.length);
    },
  };
}

function planPick(subject: Subject, name: string): Plan {
  async function tookEffect(): Promise<boolean> {
    const chosen = await callApp(subject, "reading the choice", () => readSelectedName(subject.element));
    return labelKey(chosen ?? "") === labelKey(name);
  }
  return { ...planCall(subject, () => pickItem(subject, name)), slow: true, tookEffect };
}

async function planScroll(subject: Subject, scroll: Scroll): Promise<Plan | undefined> {
  const { direction, by, amount } = scroll;
  const isVertical = direction === "up" || direction === "down";
  const isForward = direction === "down" || direction === "right";
  const step = isForward ? SCROLL_AMOUNTS[by].forward : SCROLL_AMOUNTS[by].back;
  const horizontalStep = isVertical ? id.ScrollAmount_NoAmount : step;
  const verticalStep = isVertical ? step : id.ScrollAmount_NoAmount;
  const plan = await planWithPattern(subject, "Scroll", async (pattern) => {
    for (let done = 0; done < amount && subject.deadline.remaining > 0; done++) {
      await pattern.Scroll(horizontalStep, verticalStep);
    }
  });
  if (!plan) return undefined;

  const property = isVertical
    ? id.UIA_ScrollVerticalScrollPercentPropertyId
    : id.UIA_ScrollHorizontalScrollPercentPropertyId;
  const readPosition = () =>
    callApp(subject, "reading the scroll position", () => subject.element.GetCurrentPropertyValueEx(property, true));
  const before = await readPosition();
  // A negative position means that it does not scroll that way.
  const scrollsThatWay = Number(before) >= 0;
  if (!scrollsThatWay) return undefined;
  return { ...plan, slow: true, tookEffect: async () => await readPosition() !== before };
}

const PLANNERS: Planners<Subject> = {
  invoke: (subject) => planWithPattern(subject, "Invoke", (pattern) => pattern.Invoke()),
  toggle: (subject) => planWithPattern(subject, "Toggle", (pattern) => pattern.Toggle()),
  select: (subject) => planWithPattern(subject, "SelectionItem", (pattern) => pattern.Select()),
  expand: (subject) => planWithPattern(subject, "ExpandCollapse", (pattern) => pattern.Expand()),
  collapse: (subject) => planWithPattern(subject, "ExpandCollapse", (pattern) => pattern.Collapse()),
  scroll_into_view: (subject) => planWithPattern(subject, "ScrollItem", (pattern) => pattern.ScrollIntoView()),
  realize: (subject) => planWithPattern(subject, "VirtualizedItem", (pattern) => pattern.Realize()),
  close: (subject) => planWithPattern(subject, "Window", (pattern) => pattern.Close()),
  default_action: (subject) => planWithPattern(subject, "LegacyIAccessible", (pattern) => pattern.DoDefaultAction()),
  set_number: (subject, { value }) => planWithPattern(subject, "RangeValue", (pattern) => pattern.SetValue(value)),
  set_text: (subject, { text }) => planSetText(subject, text, WHOLE_FIELD),
  insert_text: planInsert,
  select_phrase: planPhrase,
  pick: (subject, { name }) => planPick(subject, name),
  scroll: planScroll,
  take_focus: (subject) => planCall(subject, () => subject.element.SetFocus()),
};

/** The state of an element whose cache has just been built. Call it inside an accessibility call. */
export async function stateOfFresh(fresh: UiaElement): Promise<ElementState> {
  const state = cachedState(fresh, LONGEST_READ_BACK);
  if (hasUncachedValue(state)) await addUncachedValue(fresh, state, LONGEST_READ_BACK);
  return state;
}

/** The element as it is now, or undefined if it is gone. Call it inside an accessibility call. */
export function readCurrentState(element: UiaElement): Promise<ElementState | undefined> {
  return unlessGone(async () => {
    using fresh = await element.BuildUpdatedCache(uia().oneElement);
    return fresh ? await stateOfFresh(fresh) : undefined;
  });
}

export function uiaOperator(subject: Subject): Operator {
  return {
    via: "uia",
    assignsValue: true,
    read: () => callApp(subject, "reading the element back", () => readCurrentState(subject.element)),
    readText: () => readText(subject),
    findRows: (name) => findUiaRows(subject, name),
    openTable: () => openUiaTable(subject),
    async plan(verb, args) {
      const unguarded = await PLANNERS[verb]?.(subject, args);
      if (!unguarded) return undefined;
      const plan = { ...unguarded, guards: await guardsFor(subject.window, subject.state, subject.deadline) };
      if (!subject.activates || !OPENING_VERBS.includes(verb)) return plan;
      // A pick gets this far only where messages could not make it.
      const activates = verb === "pick" ? "Its items have no text; use the foreground" : subject.activates;
      return { ...plan, activates };
    },
  };
}
