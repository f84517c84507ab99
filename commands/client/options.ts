import { DriverError } from "./driver_error.ts";

/**
 * Refuses an option that is not among `known`. JavaScript has no types to catch it, and one of Playwright's that was
 * ignored, such as `checked: false`, could turn a test into its opposite.
 */
export function requireKnownOptions(options: object | undefined, known: readonly string[]): void {
  const unknown = Object.keys(options ?? {}).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const reason = `There is no option "${unknown}" here`;
  throw new DriverError({ code: "invalid_arguments", reason, next: `The options are ${known.join(", ")}` });
}

/** Refuses a regular expression anywhere in a call's arguments. It would reach the driver as an empty object. */
export function requireNoPattern(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (!(value instanceof RegExp)) return Object.values(value).forEach(requireNoPattern);
  const reason = `${value} is a regular expression, and only a string is taken here`;
  const next = "Pass a string. Only a locator's toHaveText, toContainText and toHaveValue take a regular expression";
  throw new DriverError({ code: "invalid_arguments", reason, next });
}
