// Follows the pointer, outlines what it is on, and copies the selector of that.
import { setClipboard } from "../../../platform/clipboard/clipboard.ts";
import { messageOf } from "../../../platform/model/errors/refusal.ts";
import type { Point } from "../../../platform/model/geometry/geometry.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import { Outline, type OutlineColour } from "../../../platform/overlay/outline.ts";
import { windowAt } from "../../../platform/windows/listing.ts";
import type { Window } from "../../../platform/windows/window.ts";
import type { Authority } from "../../authority/authority.ts";
import { toolDenial } from "../../runtime/gate.ts";
import type { Notation } from "./notation.ts";
import { type Reading, Readings, readWindow } from "./readings.ts";
import { inOneLine, type Sighting, sightingAt } from "./sighting.ts";

/** What the pointer only passes over is not printed. */
const REST_MS = 300;
const COPIED_SHOWN_MS = 1500;
const CLIPBOARD_TIMEOUT_MS = 10_000;

export interface InspectorOptions {
  authority: Authority;
  notation: Notation;
  /** The caption's last line, which names the keys. */
  hint: string;
  print(line: string): void;
}

export class Inspector implements Disposable {
  readonly #readings: Readings;
  readonly #outline?: Outline;
  /** Working out a selector takes a search of the tree, so it is done once for a point and a reading. */
  #seen?: { point: Point; reading: Reading; sighting: Sighting };
  #current = { line: "", since: 0, isPrinted: false };
  #copied?: { selector: string; until: number };

  constructor(private readonly options: InspectorOptions) {
    this.#readings = new Readings(options.authority);
    if (options.authority.overlay) this.#outline = new Outline();
  }

  /** Shows what is at a point, as far as that is known by now. It waits for no app. */
  follow(point: Point | undefined): void {
    const window = point && windowAt(point);
    const sighting = window && this.#sight(point, window);
    if (sighting) this.#draw(sighting);
    else if (window) this.#draw({ frame: window.bounds, about: "Reading…" });
    else this.#outline?.hide();
    this.#printOnceRested(sighting ? inOneLine(sighting) : "");
  }

  /** Copies the selector of what is at a point. The window is read afresh, since it may just have changed. */
  async copy(point: Point | undefined): Promise<void> {
    const { authority, notation, print } = this.options;
    const window = point && windowAt(point);
    if (!window) return print("Nothing was copied: the pointer is on no window");
    const sighting = sightingAt(point, window, await readWindow(authority, window), notation);
    const { selector, about } = sighting;
    if (!selector) return print(`Nothing was copied: ${about}`);
    try {
      const denial = toolDenial(authority, "clipboard_write", [{ text: selector }]);
      if (denial) throw denial;
      await setClipboard({ text: selector }, new Deadline(CLIPBOARD_TIMEOUT_MS));
    } catch (error) {
      return print(`Nothing was copied: ${messageOf(error)}`);
    }
    this.#copied = { selector, until: performance.now() + COPIED_SHOWN_MS };
    print(`Copied ${inOneLine(sighting)}`);
  }

  [Symbol.dispose](): void {
    this.#outline?.[Symbol.dispose]();
  }

  #sight(point: Point, window: Window): Sighting | undefined {
    const reading = this.#readings.of(window);
    if (!reading) return undefined;
    const seen = this.#seen;
    if (seen?.reading === reading && seen.point.x === point.x && seen.point.y === point.y) return seen.sighting;
    const sighting = sightingAt(point, window, reading, this.options.notation);
    this.#seen = { point, reading, sighting };
    return sighting;
  }

  #draw({ frame, selector, about, warning }: Sighting): void {
    const copied = this.#copied;
    const isCopied = copied !== undefined && copied.selector === selector && performance.now() < copied.until;
    const lines = [selector, about, warning, isCopied ? "Copied" : this.options.hint];
    const colour: OutlineColour = selector && !warning ? "blue" : "amber";
    this.#outline?.show(frame, lines.filter(Boolean).join("\n"), isCopied ? "green" : colour);
  }

  #printOnceRested(line: string): void {
    const now = performance.now();
    if (line !== this.#current.line) this.#current = { line, since: now, isPrinted: false };
    if (!line || this.#current.isPrinted || now - this.#current.since < REST_MS) return;
    this.#current.isPrinted = true;
    this.options.print(line);
  }
}
