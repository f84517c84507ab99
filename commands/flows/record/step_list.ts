import type { KeyPress } from "../../../platform/model/input/person_input.ts";
import { Command, type Entry } from "./entry.ts";
import { FieldChange, type Touch } from "./field_change.ts";
import { LooseKeys } from "./loose_keys.ts";
import type { RecordedStep } from "./recorded_step.ts";
import type { SeenWindow, Spot } from "./seen.ts";

const VALUE_ACTIONS = ["set", "check", "uncheck"];

function subjectOf({ window, element, action, option, doubt }: RecordedStep): string | undefined {
  if (!action) return doubt;
  const holdsValue = VALUE_ACTIONS.includes(action) || option !== undefined;
  return holdsValue ? JSON.stringify([window, element]) : undefined;
}

/** Of several steps in a row that give one field a value, only the last counts. */
function withoutReplaced(steps: RecordedStep[]): RecordedStep[] {
  return steps.filter((step, index) => {
    const next = steps[index + 1];
    return !next || subjectOf(step) === undefined || subjectOf(step) !== subjectOf(next);
  });
}

/** The entries of a transcript, in the order of their input. */
export class StepList {
  #entries: Entry[] = [];
  /** The keys of the fields whose change since the last reading has a known cause. */
  #claimed = new Set<string>();
  readonly #passwords = new Set<string>();

  constructor(private readonly app: string) {}

  get last(): Entry | undefined {
    return this.#entries.at(-1);
  }

  get steps(): RecordedStep[] {
    return withoutReplaced(this.#entries.flatMap((entry) => entry.steps()));
  }

  add<T extends Entry>(entry: T): T {
    this.#entries.push(entry);
    return entry;
  }

  touch(field: Spot, how: Touch, at: number): void {
    const { last } = this;
    const goesOn = last instanceof FieldChange && last.spot.node.key === field.node.key;
    const change = goesOn ? last : this.add(new FieldChange(field, this.app));
    change.touch(how, at);
    this.#claimed.add(field.node.key);
    this.#hidePassword(change);
  }

  addLoose(key: KeyPress, before: SeenWindow): void {
    const { last } = this;
    const goesOn = last instanceof LooseKeys && !last.isLeft && last.key.keys === undefined;
    if (goesOn) last.key = { ...last.key, at: key.at };
    else this.add(new LooseKeys(key, before, this.app, this.#claimed));
  }

  leaveField(): void {
    for (const entry of this.#entries) {
      if (entry instanceof LooseKeys) entry.isLeft = true;
    }
  }

  dropMenuKeys(): void {
    while (this.last instanceof Command && this.last.leadsToMenu) this.#entries.pop();
  }

  look(windows: readonly SeenWindow[]): void {
    for (const { key, password } of windows.flatMap(({ nodes }) => nodes)) {
      if (password) this.#passwords.add(key);
    }
    this.#entries = this.#entries.flatMap((entry, index, all) => {
      const later = all.slice(index + 1);
      const replacements = entry.look?.(windows, later);
      for (const replacement of replacements ?? []) replacement.look?.(windows, later);
      return replacements ?? [entry];
    });
    for (const entry of this.#entries) this.#hidePassword(entry);
    this.#claimed = new Set();
  }

  #hidePassword(entry: Entry): void {
    if (entry instanceof FieldChange && this.#passwords.has(entry.spot.node.key)) entry.keepSecret();
  }
}
