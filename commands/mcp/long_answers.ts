// Cuts an answer's text to what a host passes on, and keeps the rest for the model to ask for.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { plural, quote } from "../../platform/model/text/text.ts";

export const READ_MORE = "read_more";

/** Qwen Code cuts at 1,000 lines, and opencode at 2,000. */
const MAX_LINES = 900;
/** A text's end stays, since a refusal, its next step and the notices are there. */
const ENDING = { bytes: 2000, lines: 20 };
/** Room for the line that marks a cut. */
const MARK_BYTES = 200;
const PARTS_KEPT = 32;

const encoder = new TextEncoder();

/** The longest start of a text that is within the limits. It ends with a line, unless that would waste half the room. */
function startWithin(text: string, bytes: number, lines: number): string {
  const { read } = encoder.encodeInto(text, new Uint8Array(bytes));
  const start = text.slice(0, read).split("\n", lines).join("\n");
  if (start.length === text.length || text[start.length] === "\n") return start;
  const lastBreak = start.lastIndexOf("\n");
  return lastBreak > start.length / 2 ? start.slice(0, lastBreak) : start;
}

/** As many of a text's last lines as ENDING allows. */
function endingOf(text: string): string {
  // The first of these may be only a part of its line.
  const lines = text.slice(-ENDING.bytes).split("\n").slice(1).slice(-ENDING.lines);
  while (encoder.encode(lines.join("\n")).length > ENDING.bytes) lines.shift();
  return lines.join("\n");
}

/** The texts of one connection that were too long to give at once. */
export class LongAnswers {
  /** What was left out, by the name that the model was given. The oldest is first. */
  readonly #parts = new Map<string, string>();
  #cuts = 0;

  constructor(private readonly maxBytes: number) {}

  /** The text itself if it fits. Otherwise its start, a line that says how to get the middle, and its end. */
  fit(text: string): string {
    if (this.#fits(text)) return text;
    const ending = endingOf(text);
    if (!ending) return this.#cut(text, this.maxBytes);
    const beforeEnding = text.slice(0, -ending.length - 1);
    return `${this.#cut(beforeEnding, this.maxBytes - encoder.encode(ending).length)}\n${ending}`;
  }

  /** A part that was left out, itself cut if it is too long. */
  read(name: string): string {
    const part = this.#parts.get(name);
    if (part !== undefined) return this.#fits(part) ? part : this.#cut(part, this.maxBytes);
    throw new Refusal("invalid_cursor", {
      message: `There is no part ${quote(name, 40)}. Only the last ${PARTS_KEPT} are kept`,
      next: "Read the window again. Do not repeat an action for the sake of its answer",
    });
  }

  #fits(text: string): boolean {
    return startWithin(text, this.maxBytes, MAX_LINES + ENDING.lines).length === text.length;
  }

  #cut(text: string, bytes: number): string {
    const start = startWithin(text, bytes - MARK_BYTES, MAX_LINES);
    const rest = text.slice(start.length).replace(/^\n/, "");
    this.#cuts++;
    const name = `m${this.#cuts}`;
    this.#parts.set(name, rest);
    this.#parts.delete(`m${this.#cuts - PARTS_KEPT}`);
    const amount = plural(rest.length, "character");
    return `${start}\n[Cut to fit: ${amount} left out here. Get them with ${READ_MORE} {"part":"${name}"}]`;
  }
}
