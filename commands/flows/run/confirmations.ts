// What the person has allowed for a whole run. Each yes holds for one step and one label.
import { labelKey, quote, quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { StepList } from "./job.ts";
import type { Person } from "./person.ts";

export interface Request {
  list: StepList;
  /** From 1. */
  step: number;
  label: string;
  /** What the step would do, and why that needs a yes. */
  message: string;
}

function placeOf({ list, step }: Request): string {
  return list === "recovery" ? `recovery${step}` : String(step);
}

/** The flag that answers a request. */
export function flagFor(request: Request): string {
  return `--confirm ${quote(`${placeOf(request)}:${request.label}`)}`;
}

function keyOf(flag: string): string {
  const [, place, label] = /^((?:recovery)?\d+):(.+)$/s.exec(flag) ?? [];
  if (label) return `${place}:${labelKey(label)}`;
  throw invalidArguments(
    `--confirm ${quoteIfNeeded(flag)} does not name a step and a label`,
    'Write it as --confirm "3:Pay now"',
  );
}

export class Confirmations {
  readonly #given: Set<string>;

  constructor(flags: readonly string[], private readonly person: Person) {
    this.#given = new Set(flags.map(keyOf));
  }

  async allows(request: Request): Promise<boolean> {
    const key = `${placeOf(request)}:${labelKey(request.label)}`;
    if (this.#given.has(key)) return true;
    if (!await this.person.ask(`${request.message}. Allow it for every row of this run?`)) return false;
    this.#given.add(key);
    return true;
  }
}
