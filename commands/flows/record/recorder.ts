// Listens to the person and reads the app by turns, and hands both to the transcript in the order in which they happened.
import { InputListener } from "../../../platform/input/listener/listen.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { type PersonInput, RECORD_KEY } from "../../../platform/model/input/person_input.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { settlesWithin, sleep } from "../../../platform/model/time/deadline.ts";
import { Outline } from "../../../platform/overlay/outline.ts";
import type { Permissions } from "../../../platform/permissions/permissions.ts";
import { isRunning } from "../../../platform/process/processes.ts";
import { Window } from "../../../platform/windows/window.ts";
import { placeInWords } from "./commentary.ts";
import { readApp, windowsOf } from "./read_app.ts";
import type { RecordedStep } from "./recorded_step.ts";
import type { SeenWindow } from "./seen.ts";
import { Transcript } from "./transcript.ts";

/** How long an input takes to get here from the listener. */
const TRANSIT_MS = 15;
/** For this long after an input, the app is read with hardly a pause. */
const ACTIVE_MS = 3000;
const PAUSE_MS = { active: 40, idle: 500 };

export interface RecorderOptions {
  permissions: Permissions;
  /** Stops the recording. */
  signal: AbortSignal;
  tell(line: string): void;
  /** Called with all the steps, whenever they may have changed. */
  onSteps(steps: readonly RecordedStep[]): void;
}

export class Recorder {
  readonly #transcript: Transcript;
  readonly #inputs: PersonInput[] = [];
  #windows: SeenWindow[] = [];
  #phase: "loading" | "ready" | "recording" | "stopped" | "failed" = "loading";
  #lastInputAt = 0;
  #wake = Promise.withResolvers<void>();

  constructor(private readonly main: Window, private readonly options: RecorderOptions) {
    this.#transcript = new Transcript(main.app.name, main.id);
  }

  /** Records until the person stops it, or the app ends. */
  async run(): Promise<void> {
    const { permissions, signal } = this.options;
    using sign = new Outline();
    using listener = new InputListener(this.main, permissions);
    await this.#read();
    const listening = this.#listen(listener);
    while (!signal.aborted && !["stopped", "failed"].includes(this.#phase) && isRunning(this.main.app.pid)) {
      this.#show(sign);
      const isActive = Date.now() - this.#lastInputAt < ACTIVE_MS;
      if (this.#inputs.length === 0) {
        await settlesWithin(this.#wake.promise, isActive ? PAUSE_MS.active : PAUSE_MS.idle);
      }
      this.#wake = Promise.withResolvers();
      await this.#read();
    }
    const hasFailed = this.#phase === "failed";
    sign.hide();
    listener[Symbol.dispose]();
    await listening;
    await this.#read();
    if (!hasFailed) return;
    throw new Refusal("internal_error", {
      message: "The recording ended, because the process that listens to the mouse and the keyboard did",
      next: "The steps until then are saved. Record the rest into another file",
    });
  }

  async #listen(listener: InputListener): Promise<void> {
    for await (const event of listener.events()) {
      if (event.kind === "ready") {
        this.#phase = "ready";
        this.options.tell(`Press ${RECORD_KEY.label} to start recording ${this.main.label}.`);
      } else if (event.kind === "start") {
        this.#phase = "recording";
        this.options.tell(`Recording. To stop, press ${RECORD_KEY.label} again, or Ctrl+C here, or close the app.`);
      } else if (event.kind === "stop") {
        this.#phase = "stopped";
      } else if (this.#phase === "recording" && this.#isGranted(event)) {
        this.#inputs.push(event);
      }
      this.#lastInputAt = Date.now();
      this.#wake.resolve();
    }
    if (this.#phase !== "stopped") this.#phase = "failed";
  }

  /** A dialog can be another program's. One that has closed since is judged by the app. */
  #isGranted({ window }: PersonInput): boolean {
    return this.options.permissions.window(Window.at(window) ?? this.main);
  }

  async #read(): Promise<void> {
    const { permissions, onSteps } = this.options;
    this.#windows = await readApp(windowsOf(this.main, permissions), this.#windows, permissions);
    const endedAt = Date.now();
    await sleep(TRANSIT_MS);
    // A reading during which a click came may show its effect, so that click goes by the reading before.
    while (this.#inputs[0] && this.#inputs[0].at <= endedAt) this.#transcript.take(this.#inputs.shift()!);
    this.#transcript.look(this.#windows);
    onSteps(this.#transcript.steps);
  }

  #show(sign: Outline): void {
    const window = windowsOf(this.main, this.options.permissions).find(({ title, minimized }) => title && !minimized);
    if (!window || this.#phase === "loading") return sign.hide();
    if (this.#phase === "ready") return sign.show(window.bounds, `Press ${RECORD_KEY.label} to record`, "amber");
    const count = this.#transcript.steps.filter(({ action }) => action).length;
    const lines = [`Recording: ${plural(count, "step")}. ${RECORD_KEY.label} stops`, placeInWords(this.#windows)];
    sign.show(window.bounds, lines.filter(Boolean).join("\n"), "red");
  }
}
