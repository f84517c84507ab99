import type { Size } from "../model/geometry/geometry.ts";
import type { TextLine } from "../model/text/text_line.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { killWithJob } from "../process/job.ts";
import { HelperProcess } from "./helper_process.ts";
import type { PackedPixels } from "./packed_pixels.ts";
import type { HelperResult } from "./protocol.ts";

const IDLE_MS = 30_000;

/** What a WinRT helper process can be asked to do. */
export interface WinRtMethods {
  /** Null if no frame came. `outer` is the size of the window with its invisible margins. */
  captureFrame: (handle: number, outer: Size) => Promise<PackedPixels | null>;
  readText: (picture: PackedPixels) => Promise<TextLine[]>;
}

/** A helper process for WinRT, which loads graphics drivers and models. It starts on demand, and ends when idle. */
export class WinRtHelper {
  #running?: { process: HelperProcess<WinRtMethods>; job: Disposable | null };
  #requestsUnderWay = 0;
  #idleTimer?: ReturnType<typeof setTimeout>;

  async ask<Method extends keyof WinRtMethods>(
    method: Method,
    args: Parameters<WinRtMethods[Method]>,
    options: { deadline: Deadline; doing: string },
  ): Promise<HelperResult<WinRtMethods, Method>> {
    options.deadline.check(options.doing);
    const process = this.#process();
    clearTimeout(this.#idleTimer);
    this.#requestsUnderWay++;
    try {
      return await process.ask(method, args, options);
    } finally {
      if (--this.#requestsUnderWay === 0) this.#stopWhenIdle();
    }
  }

  #process(): HelperProcess<WinRtMethods> {
    if (this.#running?.process.alive) return this.#running.process;
    this.#stop();
    const process = new HelperProcess<WinRtMethods>("winrt-helper");
    // One that is stuck in a native call would not notice our end.
    this.#running = { process, job: killWithJob(process.pid) };
    return process;
  }

  #stopWhenIdle(): void {
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS);
    Deno.unrefTimer(this.#idleTimer);
  }

  #stop(): void {
    this.#running?.process[Symbol.dispose]();
    this.#running?.job?.[Symbol.dispose]();
    this.#running = undefined;
  }
}
