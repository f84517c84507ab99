import { Command, type Entry } from "./entry.ts";
import { type FieldKind, kindOf, secretName, valueOf } from "./fields.ts";
import { DOUBTS, type RecordedStep } from "./recorded_step.ts";
import { type ElementName, nameOf, type SeenWindow, type Spot, spotIn } from "./seen.ts";

/** How the person touched a field: typed or pasted in it, chose an item, or only clicked it or moved in it. */
export type Touch = "typed" | "chose" | "visited";

/** All that the person did to one field before turning to something else. */
export class FieldChange implements Entry {
  readonly #element: ElementName;
  readonly #before?: string;
  #kind: FieldKind;
  #value?: string;
  #touch: Touch = "visited";
  #touchedAt = 0;
  /** A reading has begun since the last touch. */
  #isRead = false;
  #isClosed = false;

  /** `spot` is from a reading before the first touch. */
  constructor(readonly spot: Spot, private readonly app: string) {
    this.#element = nameOf(spot);
    this.#kind = kindOf(spot.node)!;
    this.#before = valueOf(spot);
    this.#value = this.#before;
  }

  get kind(): FieldKind {
    return this.#kind;
  }

  /** A field that hid its text once is not read when it shows it. */
  keepSecret(): void {
    this.#kind = "password";
    this.#value = undefined;
  }

  touch(how: Touch, at: number): this {
    if (how !== "visited") this.#touch = how;
    this.#touchedAt = at;
    this.#isRead = false;
    return this;
  }

  look(windows: readonly SeenWindow[], later: readonly Entry[]): void {
    if (this.#isClosed || this.#kind === "password") return;
    const now = spotIn(windows.find(({ id }) => id === this.spot.window.id), this.spot.node);
    if (!now || (later.length > 0 && this.#isRead)) {
      this.#isClosed = later.length > 0;
      return;
    }
    if (now.node.password) return this.keepSecret();
    if (now.window.readAt <= this.spot.window.readAt) return;
    const value = valueOf(now);
    // A button or a key may have emptied the form since, or filled it anew.
    const goesOn = this.#kind === "text" && value !== this.#before && value?.startsWith(this.#value ?? "");
    this.#isClosed = later.some((entry) => entry instanceof Command);
    if (this.#isClosed && !goesOn) return;
    this.#value = value;
    this.#isRead = now.window.readAt > this.#touchedAt;
  }

  steps(): RecordedStep[] {
    const step = this.#step();
    if (!step) return [];
    const isSure = this.#isRead || ["password", "radio"].includes(this.#kind);
    const doubt = isSure ? undefined : DOUBTS.unread;
    return [{ ...step, window: this.spot.window.title, element: this.#element, doubt }];
  }

  #step(): Omit<RecordedStep, "window"> | undefined {
    const value = this.#value;
    const hasChanged = value !== this.#before;
    if (!hasChanged && this.#touch === "visited") return undefined;
    switch (this.#kind) {
      case "password":
        return { action: "set", secret: secretName(this.app, this.spot.node.name) };
      case "check": {
        const isChecked = this.#isRead || hasChanged ? value === "true" : value !== "true";
        return { action: isChecked ? "check" : "uncheck" };
      }
      case "radio":
        return { action: "check" };
      case "branch":
        if (!hasChanged) return { action: "select" };
        return { action: value === "true" ? "expand" : "collapse" };
      case "combo":
      case "list": {
        const wasTyped = this.#touch === "typed" && this.spot.node.actions.includes("text");
        return wasTyped ? { action: "set", text: value ?? "" } : { action: "select", option: value ?? "" };
      }
      default:
        return { action: "set", text: value ?? "" };
    }
  }
}
