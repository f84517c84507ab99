// A person who shows a job to `flow record`, with the real mouse and keyboard.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { INPUT_MOUSE } from "../../../ffi/constants/input.ts";
import { INPUT } from "../../../ffi/structs/input.ts";
import { resolveChord } from "../../../platform/input/layout.ts";
import { RealInput } from "../../../platform/input/real_input.ts";
import { MODIFIER_KEYS, parseChord } from "../../../platform/model/input/keys.ts";
import { RECORD_KEY } from "../../../platform/model/input/person_input.ts";
import { OUTLINE_CLASS } from "../../../platform/overlay/outline.ts";
import { classOf, creatorOf, titleOf } from "../../../platform/windows/handles.ts";
import { shownHandles } from "../../../platform/windows/listing.ts";
import { startChild } from "../../e2e/harness/child.ts";
import type { Cli } from "../../e2e/harness/driver.ts";
import { setting, until } from "../../e2e/harness/setting.ts";

const PATIENCE_MS = 30_000;

/** Without the driver's mark, as a keyboard's and a mouse's input is. */
const hands = new RealInput((input) => {
  (input.type === INPUT_MOUSE ? input.mi : input.ki).dwExtraInfo = 0;
  assert.equal(user32.SendInput(1, input, INPUT.byteLength), 1);
});

export function press(...chords: string[]): void {
  for (const chord of chords) {
    const { key, modifiers } = resolveChord(parseChord([chord]), 0);
    const keys = [...modifiers.map((modifier) => MODIFIER_KEYS[modifier]), key];
    for (const held of keys) hands.key(held, "down");
    for (const held of keys.toReversed()) hands.key(held, "up");
  }
}

export function type(text: string): void {
  for (const character of text) hands.character(character);
}

/** Clicks the middle of an element of `get_window_state`. */
export function click({ frame: { x, y, w, h } }): void {
  const at = { x: Math.round(x + w / 2), y: Math.round(y + h / 2) };
  // Under Wine only this moves the pointer for good.
  user32.SetCursorPos(at.x, at.y);
  hands.mouse({ type: "move", at });
  hands.mouse({ type: "down", button: "left", at });
  hands.mouse({ type: "up", button: "left", at });
}

export class Recorder implements Disposable {
  readonly child: ReturnType<typeof startChild>;

  constructor(cli: Cli, readonly file: string, windowId: number, flags: string[] = []) {
    const words = ["flow", "record", file, "--window", String(windowId), ...flags];
    this.child = startChild([...setting.driver, ...words], { env: cli.env });
  }

  get text(): string {
    return existsSync(this.file) ? readFileSync(this.file, "utf8") : "";
  }

  get steps() {
    return parse(this.text)?.steps ?? [];
  }

  /** The caption of the sign on the screen. */
  get sign(): string {
    const isSign = (handle) => classOf(handle) === OUTLINE_CLASS && creatorOf(handle).pid === this.child.process.pid;
    return shownHandles().filter(isSign).map(titleOf).join("");
  }

  async #until(what: string, probe: () => boolean): Promise<void> {
    await until(what, probe, PATIENCE_MS).catch((error) => {
      throw new Error([error.message, this.sign, this.text, this.child.stdout(), this.child.stderr()].join("\n"));
    });
  }

  shows(words: string): Promise<void> {
    return this.#until(`the sign says ${words}`, () => this.sign.includes(words));
  }

  /** Waits until the file has these words, and no value that is still to be read back. */
  wrote(words: string): Promise<void> {
    return this.#until(
      `the file has ${words}`,
      () => this.text.includes(words) && !this.text.includes("not read back"),
    );
  }

  async start(): Promise<void> {
    await this.shows("to record");
    press(RECORD_KEY.keys);
    await this.shows("Recording");
  }

  /** Returns what it printed. */
  async stop(): Promise<string> {
    press(RECORD_KEY.keys);
    assert.equal(await this.child.exited, 0, this.child.stderr());
    return this.child.stdout();
  }

  [Symbol.dispose](): void {
    this.child.process.kill();
  }
}
