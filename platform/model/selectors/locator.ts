// A locator: a chain of steps, each of which searches inside the matches of the one before.
import { quote } from "../text/text.ts";

/** One step, under its wire names. */
export interface LocatorStep {
  role?: string;
  name?: string;
  /** As `name`, but never the caption itself. */
  label?: string;
  /** Part of what an element shows, in any case. Only the innermost such element matches. */
  text?: string;
  /** `text` is all that it shows, in that case. */
  exact?: boolean;
  automation_id?: string;
  /** The text of any cell of a row, in the tables matched so far. */
  row?: string;
  /** The header of a cell of that row, or of the rows matched so far. */
  column?: string;
  has_text?: string;
  has_not_text?: string;
  /** A locator that must match inside the element. */
  has?: readonly LocatorStep[];
  /** From 0, or from -1 for the last. */
  nth?: number;
}

export function isTableStep({ row, column }: LocatorStep): boolean {
  return (row ?? column) !== undefined;
}

/** Whether a step looks inside the matches so far. Any other only narrows them. */
export function descends(step: LocatorStep): boolean {
  const { role, name, label, text, automation_id } = step;
  return (role ?? name ?? label ?? text ?? automation_id) !== undefined || isTableStep(step);
}

/** Whether a step goes by what its matches hold. */
export function filters({ has, has_text, has_not_text }: LocatorStep): boolean {
  return (has ?? has_text ?? has_not_text) !== undefined;
}

/** Whether a step picks one of its matches by position, so that a further match is no ambiguity. */
export function picksOne(step: Pick<LocatorStep, "nth"> | undefined): boolean {
  return step?.nth !== undefined;
}

/** Whether a step, or one in its `has`, passes a test. */
export function someStep(steps: readonly LocatorStep[], test: (step: LocatorStep) => boolean): boolean {
  return steps.some((step) => test(step) || someStep(step.has ?? [], test));
}

export function readsText(steps: readonly LocatorStep[]): boolean {
  return someStep(steps, ({ text, has_text, has_not_text }) => (text ?? has_text ?? has_not_text) !== undefined);
}

/** Folds a lone `nth` or `column` into the step before it, where that means the same. A search can then end early. */
export function merged(steps: readonly LocatorStep[]): LocatorStep[] {
  const result: LocatorStep[] = [];
  for (const step of steps) {
    const before = result.at(-1);
    const { nth, column, ...others } = step;
    const hasNoOthers = !descends(others) && !filters(others);
    const addsNth = column === undefined && before?.nth === undefined;
    const addsColumn = nth === undefined && before?.row !== undefined && before.column === undefined &&
      !filters(before);
    if (!before || !hasNoOthers || !(addsNth || addsColumn)) result.push(step);
    else result[result.length - 1] = { ...before, nth: nth ?? before.nth, column: column ?? before.column };
  }
  return result;
}

/** The flat fields that every match of a locator has. */
export function fieldsOfMatch(steps: readonly LocatorStep[]): Pick<LocatorStep, "name" | "role" | "automation_id"> {
  const { label, name = label, role, automation_id } = steps.findLast(descends) ?? {};
  return { name, role, automation_id };
}

/** The name or text that the last such step asks for. */
export function soughtWords(steps: readonly LocatorStep[]): string | undefined {
  const words = steps.map(({ name, label, text, has_text, row }) => name ?? label ?? text ?? has_text ?? row);
  return words.findLast((word) => word !== undefined);
}

function stepInWords({ role, name, has, ...others }: LocatorStep): string {
  const words = [];
  if (role) words.push(quote(role, 40).slice(1, -1));
  if (name !== undefined) words.push(quote(name, 80));
  for (const [key, value] of Object.entries(others)) {
    if (value !== undefined) words.push(`${key}=${typeof value === "string" ? quote(value, 80) : value}`);
  }
  if (has) words.push(`has=(${locatorInWords(has)})`);
  return words.join(" ");
}

/** `Group "Billing" > label="City"` */
export function locatorInWords(steps: readonly LocatorStep[]): string {
  return steps.map(stepInWords).join(" > ");
}
