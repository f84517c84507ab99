import { type Entry, fromCaller } from "./driver_error.ts";
import { requireKnownOptions } from "./options.ts";
import { readCount, readTable, readText, readValue } from "./reads.ts";
import {
  type ActionOptions,
  type ActionResult,
  type Aim,
  type ClickOptions,
  type Direction,
  requireEffect,
  type Scope,
  type Step,
  type Table,
  type TimeoutOptions,
} from "./scope.ts";

/** What a window, a page or a locator stands for. */
export interface Search {
  scope: Scope;
  steps: Step[];
  /** As it was written. */
  written: string;
}

export interface FilterOptions {
  /** Part of the text of the element or of something in it. */
  hasText?: string;
  hasNotText?: string;
  /** A locator that must match inside the element. Write it from the window or page, as in Playwright. */
  has?: Locator;
}

/** The key of an object's `Search`, which is for the library's own use. */
export const SEARCH: unique symbol = Symbol("search");

const OPTIONS = ["timeout", "foreground", "confirm", "accord", "button", "modifiers", "lines"];

/** Stands in a call's words for a text that may be a password. */
export const UNSHOWN: unique symbol = Symbol("unshown");

function literal(value: unknown): string {
  if (value === UNSHOWN) return "…";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value instanceof Finder || value instanceof RegExp) return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([name, field]) => `${name}: ${literal(field)}`).join(", ")} }`;
}

/** A call as source text, such as `getByRole("Button", { name: "Save" })`. */
export function callInWords(name: string, ...args: unknown[]): string {
  return `${name}(${args.filter((arg) => arg !== undefined).map(literal).join(", ")})`;
}

/** Something in which elements are found: a window, a page or a locator. */
export class Finder {
  readonly [SEARCH]: Search;

  constructor(search: Search) {
    this[SEARCH] = search;
  }

  /** By role as the tree shows it, such as `Button` or `Edit`, and by whole name in any case. */
  getByRole(role: string, options?: { name?: string }): Locator {
    requireKnownOptions(options, ["name"]);
    return this.extend({ role, name: options?.name }, callInWords("getByRole", role, options));
  }

  /** The control that has this label, never the caption itself. */
  getByLabel(label: string): Locator {
    return this.extend({ label }, callInWords("getByLabel", label));
  }

  /** The innermost element that shows this text: as a part, or with `exact` as the whole. */
  getByText(text: string, options?: { exact?: boolean }): Locator {
    requireKnownOptions(options, ["exact"]);
    return this.extend({ text, exact: options?.exact }, callInWords("getByText", text, options));
  }

  /** By the id that the app's developer gave it. */
  getByAutomationId(id: string): Locator {
    return this.extend({ automation_id: id }, callInWords("getByAutomationId", id));
  }

  /** The row that has a cell with this text, in this table or in any table of this window or page. */
  row(text: string): Locator {
    return this.extend({ row: text }, callInWords("row", text));
  }

  /** As it was written. */
  toString(): string {
    return this[SEARCH].written;
  }

  protected extend(step: Step, call: string): Locator {
    const { scope, steps, written } = this[SEARCH];
    return new Locator({ scope, steps: [...steps, step], written: `${written}.${call}` });
  }

  /** Does the work of a public method, so that a failure names this object, the `shown` arguments and the caller's line. */
  protected run<T>(method: Entry, work: () => Promise<T>, shown: unknown[] = []): Promise<T> {
    return fromCaller(method, `${this}.${callInWords(method.name, ...shown)}`, work);
  }
}

/**
 * A way to find elements, which is followed anew at each use. An action waits until there is exactly one, and that is
 * enabled. It throws if there are several, or if what is read back afterwards disagrees.
 */
export class Locator extends Finder {
  /** The match at this position, from 0. */
  nth(index: number): Locator {
    return this.extend({ nth: index }, callInWords("nth", index));
  }

  /** The first match. */
  first(): Locator {
    return this.extend({ nth: 0 }, "first()");
  }

  /** The last match. */
  last(): Locator {
    return this.extend({ nth: -1 }, "last()");
  }

  /** Only the matches that hold, or lack, a text or an element. */
  filter(options: FilterOptions): Locator {
    requireKnownOptions(options, ["hasText", "hasNotText", "has"]);
    const step = { has_text: options.hasText, has_not_text: options.hasNotText, has: options.has?.[SEARCH].steps };
    return this.extend(step, callInWords("filter", options));
  }

  /** The cell of this row under this header. */
  cell(column: string): Locator {
    return this.extend({ column }, callInWords("cell", column));
  }

  /** Clicks it. */
  click(options?: ClickOptions): Promise<ActionResult> {
    return this.#act(this.click, options, (scope, aim) => scope.click(aim, 1));
  }

  /** Double-clicks it. */
  dblclick(options?: ClickOptions): Promise<ActionResult> {
    return this.#act(this.dblclick, options, (scope, aim) => scope.click(aim, 2));
  }

  /** Tells it that the pointer is over it. */
  hover(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.hover, options, (scope, aim) => scope.hover(aim));
  }

  /** Gives it the keyboard focus within its window. On a page it must be a field. */
  focus(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.focus, options, (scope, aim) => scope.focus(aim));
  }

  /** Scrolls what is in it, by 3 lines unless `lines` says otherwise. */
  scroll(direction: Direction, options?: ActionOptions & { lines?: number }): Promise<ActionResult> {
    return this.#act(
      this.scroll,
      options,
      (scope, aim) => scope.scroll(aim, direction, options?.lines ?? 3),
      direction,
    );
  }

  /** Replaces what it holds: a field's text, a slider's number or a date. */
  fill(value: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.fill, options, (scope, aim) => scope.fill(aim, value), UNSHOWN);
  }

  /** Fills a password field with the secret that `cua-driver secret set` has stored under this name. */
  fillSecret(name: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.fillSecret, options, (scope, aim) => scope.fillSecret(aim, name), name);
  }

  /** Empties a field. */
  clear(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.clear, options, (scope, aim) => scope.fill(aim, ""));
  }

  /** Presses a key or a shortcut in it, such as `Enter` or `Control+A`. A page takes Enter, Tab, Space or a character. */
  press(keys: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.press, options, (scope, aim) => scope.press(aim, keys), keys);
  }

  /** Types a text key by key, for a field that reacts to each. */
  pressSequentially(text: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.pressSequentially, options, (scope, aim) => scope.type(aim, text), UNSHOWN);
  }

  /** Checks a check box, a switch or a radio button, unless it is checked. */
  check(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.check, options, (scope, aim) => scope.setChecked(aim, true));
  }

  /** Unchecks a check box or a switch, if it is checked. */
  uncheck(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.uncheck, options, (scope, aim) => scope.setChecked(aim, false));
  }

  /** Chooses an item of a combo box, a list, a tree or a tab strip by its label. */
  selectOption(label: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.selectOption, options, (scope, aim) => scope.select(aim, label), label);
  }

  /** Selects a phrase of its text, given in its exact case. Not on a page. */
  selectText(phrase: string, options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.selectText, options, (scope, aim) => scope.selectText(aim, phrase), phrase);
  }

  /** Opens an item of a tree, unless it is open. Not on a page. */
  expand(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.expand, options, (scope, aim) => scope.setExpanded(aim, true));
  }

  /** Closes an item of a tree, if it is open. Not on a page. */
  collapse(options?: ActionOptions): Promise<ActionResult> {
    return this.#act(this.collapse, options, (scope, aim) => scope.setExpanded(aim, false));
  }

  /** What a field holds. A password is never read. */
  inputValue(options?: TimeoutOptions): Promise<string> {
    return this.#use(this.inputValue, options, readValue);
  }

  /** The text that it shows. */
  textContent(options?: TimeoutOptions): Promise<string> {
    return this.#use(this.textContent, options, readText);
  }

  /** The headers and every row of a list, a grid or a table, also those out of view. */
  table(options?: TimeoutOptions): Promise<Table> {
    return this.#use(this.table, options, readTable);
  }

  /** How many elements match now. To wait for a number, use `toHaveCount`. */
  count(): Promise<number> {
    return this.#use(this.count, undefined, readCount);
  }

  /** Whether it is shown now. To wait for that, use `toBeVisible`. */
  isVisible(): Promise<boolean> {
    return this.#use(this.isVisible, undefined, (scope, { locator }) => scope.holdsNow({ locator, visible: true }));
  }

  #use<T>(method: Entry, options: ClickOptions | undefined, work: Work<T>, shown?: unknown): Promise<T> {
    const { scope, steps } = this[SEARCH];
    return this.run(method, () => {
      requireKnownOptions(options, OPTIONS);
      return work(scope, { ...options, locator: steps });
    }, [shown, options]);
  }

  #act(
    method: Entry,
    options: ClickOptions | undefined,
    work: Work<ActionResult>,
    shown?: unknown,
  ): Promise<ActionResult> {
    return this.#use(method, options, async (scope, aim) => requireEffect(await work(scope, aim)), shown);
  }
}

type Work<T> = (scope: Scope, aim: Aim<ClickOptions>) => Promise<T>;
