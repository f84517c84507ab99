// Keys whose meaning shows only in the next reading.
import type { KeyPress } from "../../../platform/model/input/person_input.ts";
import { Command, type Entry } from "./entry.ts";
import { FieldChange } from "./field_change.ts";
import { fieldAround, kindOf, listAround, takesText, valueOf } from "./fields.ts";
import { DOUBTS, type RecordedStep } from "./recorded_step.ts";
import { focusIn, nameOf, type SeenWindow, type Spot, spotIn } from "./seen.ts";

function readingAfter(windows: readonly SeenWindow[], { window, at }: KeyPress): SeenWindow | undefined {
  return windows.find(({ id, readAt }) => id === window && readAt > at);
}

/** Keys that went to no known text field, as just after Tab. */
export class LooseKeys implements Entry {
  /** The focus has moved on since, so the next reading's focus says nothing about them. */
  isLeft = false;

  /** `claimed` holds the keys of the fields whose change is explained already. */
  constructor(
    public key: KeyPress,
    private readonly before: SeenWindow,
    private readonly app: string,
    private readonly claimed: Set<string>,
  ) {}

  steps(): RecordedStep[] {
    const { keys, title } = this.key;
    return [keys ? { action: "key", window: title, keys } : { window: title, doubt: DOUBTS.keys }];
  }

  look(windows: readonly SeenWindow[]): Entry[] | void {
    const now = readingAfter(windows, this.key);
    if (!now) return;
    const focus = this.isLeft ? undefined : focusIn(now);
    const field = this.isLeft ? this.#changedField(now) : focus && (listAround(focus) ?? fieldAround(focus));
    if (!field) return [this.#withoutField(focus)];
    this.claimed.add(field.node.key);
    const isTyping = takesText(field.node) && (this.key.keys === undefined || this.key.keys.includes("+"));
    const change = new FieldChange(spotIn(this.before, field.node) ?? field, this.app);
    return [change.touch(isTyping ? "typed" : "visited", this.key.at)];
  }

  #withoutField(focus: Spot | undefined): Command {
    const [step] = this.steps();
    if (!focus || !step?.keys) return new Command(step!);
    const presses = step.keys === "space" && focus.node.role === "Button";
    const element = nameOf(focus);
    return new Command(presses ? { action: "click", window: step.window, element } : { ...step, element });
  }

  #changedField(now: SeenWindow): Spot | undefined {
    const fields = now.nodes.filter((node) => kindOf(node) && !this.claimed.has(node.key));
    return fields.map((node) => ({ window: now, node })).find((field) => {
      const earlier = spotIn(this.before, field.node);
      const wasUnchecked = kindOf(field.node) === "radio" && valueOf(field) !== "true";
      return earlier && !wasUnchecked && valueOf(earlier) !== valueOf(field);
    });
  }
}

function countLines(spot: Spot): number {
  return valueOf(spot)?.split("\n").length ?? 0;
}

/** Enter in a text field. It is a key, unless the field then has one more line. */
export class EnterInField extends Command {
  constructor(private readonly key: KeyPress, private readonly field: Spot, private readonly app: string) {
    super({ action: "key", window: key.title, element: nameOf(field), keys: key.keys });
  }

  look(windows: readonly SeenWindow[]): Entry[] | void {
    const now = spotIn(readingAfter(windows, this.key), this.field.node);
    if (!now) return;
    if (countLines(now) <= countLines(this.field)) return [new Command(this.step)];
    return [new FieldChange(this.field, this.app).touch("typed", this.key.at)];
  }
}
