// Sets what an element holds, and reads it back.
import { type Element, type Operator, preferredOperator, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { enforceLimit } from "../model/errors/limits.ts";
import { Refusal, refusedAs } from "../model/errors/refusal.ts";
import { alreadySo, confirmed, type Outcome, unverifiable, type Via } from "../model/input/outcome.ts";
import { labelKey, plural, quote } from "../model/text/text.ts";
import { CHECKABLE, CHOOSER } from "../model/tree/element_kinds.ts";
import type { ElementState } from "../model/tree/node.ts";
import { isInRange, rangeInWords, showsNumber } from "../model/tree/range.ts";
import { judgeText, type Surroundings } from "../model/tree/readback.ts";
import { describe } from "../model/tree/render.ts";
import { perform, READ_BACK_MS, readBack, requireEnabled, send, type Sent, unsupported } from "./operate.ts";

const WORDS_FOR_CHECKED = ["true", "on", "yes", "1", "checked"];
const WORDS_FOR_UNCHECKED = ["false", "off", "no", "0", "unchecked"];

function valueRejected(element: Element, value: string, wanted: string): Refusal {
  return new Refusal("value_rejected", {
    message: `Cannot set ${describe(element.state)} to ${quote(value, 40)}`,
    next: `Give ${wanted}`,
  });
}

/** The outcome of an action whose read-back is not what was asked for. */
function disagreeing(via: Via, summary: string): Outcome {
  return { ...unverifiable(via, summary), disagrees: true };
}

export function requireWritable(element: Element): void {
  requireEnabled(element);
  if (!element.state.readOnly) return;
  throw new Refusal("element_disabled", {
    message: `Cannot change ${describe(element.state)}: it is read-only`,
    next: "Choose another field",
  });
}

export interface TextEntry {
  text: string;
  /** Undefined where it is not known what will surround the text. */
  around?: Surroundings;
  /** The route by which the text went in. */
  via: Via;
  /** The route by which the field is read back. */
  reader: Operator;
}

/** Whether the text was assigned as the field's value, rather than typed or pasted. */
function wasAssigned(entry: TextEntry): boolean {
  return entry.via === entry.reader.via && entry.reader.assignsValue === true;
}

function landedOutcome(action: Action, entry: TextEntry, summary: string): Outcome {
  const mayBeEcho = action.window.quirk.echoesValue && wasAssigned(entry);
  if (!mayBeEcho) return confirmed(entry.via, summary);
  return {
    ...unverifiable(entry.via, `${summary}; the browser echoes a value that its page may not have seen`),
    escalation: { target: "pixel", reason: "effect_unconfirmed" },
  };
}

function partialOutcome(via: Via, summary: string, landed: string): Outcome {
  const deliveredCount = [...landed].length;
  return {
    effect: "partial",
    via,
    deliveredCount,
    summary: `${summary}, but only ${deliveredCount} landed: ${quote(landed, 200)}`,
  };
}

/** Reads a field back after text went into it. */
export async function checkText(action: Action, field: Element, entry: TextEntry): Promise<Outcome> {
  const { state } = field;
  const { text, around, via } = entry;
  // Even its length would say something about a password.
  if (state.password) {
    const done = wasAssigned(entry) ? "Replaced the text" : "Entered text";
    return unverifiable(via, `${done} in ${describe(state)}; a password is never read back`);
  }
  const characters = plural([...text].length, "character");
  const summary = `Entered ${characters} in ${describe(state)}`;
  const before = state.value;
  if (before === undefined) return unverifiable(via, `${summary}; it cannot be read back`);

  const judge = (now: ElementState) => judgeText({ around, text, before, after: now.value ?? "" });
  const after = await readBack(action, entry.reader, (now) => judge(now).kind === "landed");
  if (after?.value === undefined) return unverifiable(via, `${summary}; it could not be read back`);
  const verdict = judge(after);
  if (verdict.kind === "landed") return landedOutcome(action, entry, summary);
  if (verdict.kind === "partial") return partialOutcome(via, summary, verdict.landed);
  const found = verdict.kind === "unchanged" ? "it does not show them yet" : `it now holds ${quote(after.value, 200)}`;
  return disagreeing(via, `${summary}, but ${found}. Read the window before entering them again`);
}

function parseChecked(element: Element, value: string): boolean {
  const word = value.trim().toLowerCase();
  if (WORDS_FOR_CHECKED.includes(word)) return true;
  if (WORDS_FOR_UNCHECKED.includes(word)) return false;
  throw valueRejected(element, value, "true or false");
}

/** Brings a check box, switch or radio button to a state. */
async function setChecked(action: Action, element: Element, wanted: boolean): Promise<Outcome> {
  const { state } = element;
  const isRadioButton = state.checked === undefined;
  if (isRadioButton) {
    if (wanted || state.selected === undefined) return await perform(action, element, "select");
    if (state.selected) throw valueRejected(element, "false", "true to another one of its group");
  }
  if ((state.checked ?? false) === wanted) {
    const word = wanted ? "checked" : "unchecked";
    return alreadySo(preferredOperator(element).via, `${describe(state)} was already ${word}`);
  }

  const first = await perform(action, element, "toggle");
  if (first.effect !== "confirmed") return first;
  const afterFirst = await sourceOperator(element).read();
  if (!afterFirst || (afterFirst.checked ?? false) === wanted) return first;

  // A three-state box can need a second toggle.
  const second = await perform(action, { ...element, state: { ...afterFirst, name: state.name } }, "toggle");
  const afterSecond = await sourceOperator(element).read();
  return afterSecond?.checked === wanted ? second : disagreeing(second.via, second.summary);
}

/** Judges an element's value as it was read back; `after` is undefined if it could not be. */
function valueOutcome(
  via: Via,
  summary: string,
  after: ElementState | undefined,
  isWanted: (now: ElementState) => boolean,
): Outcome {
  if (after?.value === undefined) return unverifiable(via, summary);
  if (isWanted(after)) return confirmed(via, summary);
  return disagreeing(via, `${summary}, but it holds ${quote(after.value, 80)}`);
}

async function setNumber(action: Action, element: Element, text: string): Promise<Outcome> {
  const range = element.state.range!;
  const value = text.trim() === "" ? NaN : Number(text);
  if (!isInRange(value, range)) throw valueRejected(element, text, rangeInWords(range));
  const sent = await send(action, element.operators, ["set_number", { value }]);
  if (!sent) throw unsupported(element, "set");
  const isWanted = (now: ElementState) => showsNumber(now.value, value);
  const after = await readBack(action, sent.operator, isWanted);
  return valueOutcome(sent.operator.via, `Set ${describe(element.state)} to ${value}`, after, isWanted);
}

/** Sets a date, an address or the like; undefined, with nothing sent, for an element that holds no such thing. */
async function setFormatted(action: Action, element: Element, text: string): Promise<Outcome | undefined> {
  const sent = await send(action, element.operators, ["set_formatted", { text }]);
  if (!sent) return undefined;
  const { operator, plan } = sent;
  const summary = `Set ${describe(element.state)} to ${quote(text, 80)}`;
  if (action.pending) return unverifiable(operator.via, summary);
  const tookEffect = await action.deadline.within(READ_BACK_MS).poll(() => plan.tookEffect?.());
  if (tookEffect) return confirmed(operator.via, summary);
  return valueOutcome(operator.via, summary, await operator.read(), () => false);
}

/** A list may have to be opened to learn its items. If none of them fits it is closed again, and nothing has been done. */
async function sendChoice(action: Action, operators: readonly Operator[], name: string): Promise<Sent | undefined> {
  const hadSent = action.sent;
  try {
    return await send(action, operators, ["pick", { name }]);
  } catch (error) {
    if (refusedAs(error, "element_not_found", "ambiguous_element")) action.sent = hadSent;
    throw error;
  }
}

/** Chooses an item by its name; undefined, with nothing sent, if no route offers that. */
async function chooseByName(action: Action, element: Element, name: string): Promise<Outcome | undefined> {
  const { state } = element;
  const preferred = preferredOperator(element);
  if (state.value === name) return alreadySo(preferred.via, `${describe(state)} was already on ${quote(name, 80)}`);
  // Where an editable box's own messages decline, the text is no item, and another route would not find it either.
  const operators = state.actions.includes("text") ? [preferred] : element.operators;
  const sent = await sendChoice(action, operators, name);
  if (!sent) return undefined;

  const { operator, plan } = sent;
  const summary = `Chose ${quote(name, 80)} in ${describe(state)}`;
  if (!action.pending && await plan.tookEffect?.()) return confirmed(operator.via, summary);
  const isWanted = (now: ElementState) => now.value !== undefined && labelKey(now.value) === labelKey(name);
  const after = await readBack(action, operator, (now) => now.value === undefined || isWanted(now));
  return valueOutcome(operator.via, summary, after, isWanted);
}

async function replaceText(action: Action, element: Element, text: string): Promise<Outcome> {
  const sent = await send(action, element.operators, ["set_text", { text }]);
  if (!sent) {
    const hasLineBreak = /[\r\n]/.test(text);
    const takesOneLine = element.state.role === "Edit" && !sourceOperator(element).withholdsActions;
    if (hasLineBreak && takesOneLine) throw valueRejected(element, text, "one line of text");
    throw unsupported(element, "set");
  }
  const { operator, plan } = sent;
  return await checkText(action, element, { text, around: plan.around, via: operator.via, reader: operator });
}

/** Chooses one of an element's items. Unlike `setValue`, it never types a text that is no item into an editable box. */
export async function chooseOption(action: Action, element: Element, name: string): Promise<Outcome> {
  requireWritable(element);
  const chosen = await chooseByName(action, element, name);
  if (chosen) return chosen;
  throw new Refusal("element_not_found", {
    message: `Cannot find the item ${quote(name, 80)} in ${describe(element.state)}`,
    next: "Read the window for its items. To type a text that is no item, use set",
  });
}

/** Sets whatever an element holds: text, a number, a check mark or a chosen item. */
export async function setValue(action: Action, element: Element, value: string): Promise<Outcome> {
  enforceLimit("textLength", value.length);
  requireWritable(element);
  const { state } = element;
  const formatted = await setFormatted(action, element, value);
  if (formatted) return formatted;
  if (state.range) return await setNumber(action, element, value);
  if (CHECKABLE.includes(state)) return await setChecked(action, element, parseChecked(element, value));
  if (CHOOSER.includes(state)) {
    const chosen = await chooseByName(action, element, value);
    if (chosen) return chosen;
  }
  return await replaceText(action, element, value);
}
