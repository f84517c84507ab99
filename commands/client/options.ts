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
