import { DriverError, type Entry, fromCaller } from "./driver_error.ts";
import { callInWords, Locator, SEARCH, type Search } from "./locator.ts";
import { requireKnownOptions } from "./options.ts";
import type { Claim, TimeoutOptions } from "./scope.ts";
import { Window } from "./window.ts";

function textClaim(expected: string | RegExp, field: "text_equals" | "text_contains" | "value"): Claim {
  if (!(expected instanceof RegExp)) return { [field]: expected };
  const pattern = { source: expected.source, flags: expected.flags };
  return field === "value" ? { value_matches: pattern } : { matches: pattern };
}

/** A claim that lost its value on the way to the driver would hold of any element that exists. */
function requireExpected(claim: Claim): void {
  if (Object.values(claim).every((value) => value !== undefined && value !== null && !Number.isNaN(value))) return;
  throw new DriverError({ code: "invalid_arguments", reason: "Nothing is expected", next: "Pass the expected value" });
}

/** Assertions, each of which the driver retries until it holds or its timeout has passed. */
class Assertions {
  readonly #search: Search;
  readonly #negated: boolean;

  constructor(search: Search, negated = false) {
    this.#search = search;
    this.#negated = negated;
  }

  /** The opposite. It passes only on proof, never because something could not be read. */
  get not(): this {
    const SameKind = this.constructor as new (search: Search, negated: boolean) => this;
    return new SameKind(this.#search, !this.#negated);
  }

  protected claim(method: Entry, claim: Claim, options: TimeoutOptions = {}, expected?: unknown): Promise<void> {
    const { scope, steps, written } = this.#search;
    const call = `expect(${written})${this.#negated ? ".not" : ""}.${callInWords(method.name, expected)}`;
    const not = this.#negated !== Boolean(claim.not) || undefined;
    const locator = steps.length > 0 ? steps : undefined;
    return fromCaller(method, call, async () => {
      requireKnownOptions(options, ["timeout"]);
      requireExpected(claim);
      await scope.wait({ ...claim, locator, not }, options.timeout ?? scope.connection.timeout);
    });
  }
}

/** What can be expected of a window. */
export class WindowAssertions extends Assertions {
  /** It is open. */
  toBeVisible(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeVisible, {}, options);
  }

  /** It is not open. */
  toBeHidden(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeHidden, { not: true }, options);
  }

  /** Some element of it shows this text, in any case. */
  toContainText(text: string, options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toContainText, { text }, options, text);
  }
}

/** What can be expected of a locator. All but `toHaveCount` fail if it matches several elements. */
export class LocatorAssertions extends Assertions {
  /** It is shown. */
  toBeVisible(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeVisible, { visible: true }, options);
  }

  /** It is not shown, or does not exist. */
  toBeHidden(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeHidden, { visible: true, not: true }, options);
  }

  /** It is enabled. */
  toBeEnabled(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeEnabled, { enabled: true }, options);
  }

  /** It is disabled. */
  toBeDisabled(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeDisabled, { enabled: false }, options);
  }

  /** A check box or radio button is checked, or an item is selected. */
  toBeChecked(options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toBeChecked, { selected: true }, options);
  }

  /** Its whole text is this, or matches this pattern. */
  toHaveText(text: string | RegExp, options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toHaveText, textClaim(text, "text_equals"), options, text);
  }

  /** Its text holds this, or matches this pattern. */
  toContainText(text: string | RegExp, options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toContainText, textClaim(text, "text_contains"), options, text);
  }

  /** Its whole value is this, or matches this pattern. */
  toHaveValue(value: string | RegExp, options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toHaveValue, textClaim(value, "value"), options, value);
  }

  /** It matches this many elements. */
  toHaveCount(count: number, options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toHaveCount, { count }, options, count);
  }

  /** A list, grid or table has exactly these rows of cell texts, in this order, without its headers. */
  toHaveRows(rows: string[][], options?: TimeoutOptions): Promise<void> {
    return this.claim(this.toHaveRows, { table: rows }, options, rows);
  }
}

/** Starts an assertion about a locator or a window. Await it. For plain values, use your test runner's own. */
export function expect(subject: Locator): LocatorAssertions;
export function expect(subject: Window): WindowAssertions;
export function expect(subject: Locator | Window): LocatorAssertions | WindowAssertions {
  if (subject instanceof Locator) return new LocatorAssertions(subject[SEARCH]);
  if (subject instanceof Window) return new WindowAssertions(subject[SEARCH]);
  throw new TypeError("This expect takes a locator or a window. For other values, use your test runner's own");
}
