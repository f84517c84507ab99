// What the jobs of the gallery share. A job is judged by what its program left behind, never by the driver's answer.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Driver, type ToolResult, type Window } from "../../../commands/client/mod.ts";
import {
  type Bystander,
  desktopTest,
  sharedDriver,
  type Step,
  WINE_ONLY,
  wineOnly,
} from "../../e2e/harness/desktop.ts";
import type { Mcp } from "../../e2e/harness/driver.ts";

const LAUNCH_TIME_LIMIT_MS = 60_000;
const ELEMENT_TIME_LIMIT_MS = 30_000;
const JOB_TIME_LIMIT_MS = 280_000;

/** Wine's WordPad is in no menu and not on the PATH. */
export const WORDPAD = join(Deno.env.get("ProgramFiles"), "Windows NT", "Accessories", "wordpad.exe");

const plainDriver = sharedDriver();

/** One test's programs, and the person who works beside them. */
export class Job implements Disposable {
  /** An empty folder for the job's files. */
  readonly folder = Deno.makeTempDirSync({ prefix: "cua-job-" });
  /** The library, on the same connection as `cua`. */
  readonly driver: Driver;
  readonly #pids: number[] = [];

  constructor(readonly cua: Mcp, readonly person: Bystander) {
    const call = (name, args) => cua.client.callTool({ name, arguments: args }) as Promise<ToolResult>;
    this.driver = new Driver({ call, close() {} }, { timeout: ELEMENT_TIME_LIMIT_MS });
  }

  /** Starts a program with the library, and returns its main window. The program ends with the test. */
  async open(program: string, args?: string[]): Promise<Window> {
    const app = await this.driver.launch(program, { args, timeout: LAUNCH_TIME_LIMIT_MS });
    this.endWithTest(app.pid);
    await this.person.hasFocusBack();
    return app.window();
  }

  endWithTest(pid: number): void {
    this.#pids.push(pid);
  }

  /** Starts a program, which ends with the test. Returns the driver's answer. */
  async start(args: object) {
    const answer = await this.cua.ok("launch_app", { ...args, timeout_ms: LAUNCH_TIME_LIMIT_MS });
    this.endWithTest(answer.pid);
    await this.person.hasFocusBack();
    return answer;
  }

  /** Starts a program, and returns the arguments that name its window. */
  async launch(args: object): Promise<{ window_id: number }> {
    const { windows } = await this.start(args);
    return { window_id: windows[0].window_id };
  }

  /**
   * Runs a batch that must get to its end, with the person's window untouched. Only a dialog, which activates itself as
   * it opens, may take the focus, and that must be given back.
   */
  async run(window: object, steps: object[]) {
    const result = await this.cua.call("run_steps", { ...window, steps }, { timeout: JOB_TIME_LIMIT_MS });
    assert.equal(result.code, undefined, result.text);
    const opened = result.steps.flatMap((step) => step.new_windows ?? []);
    if (opened.some(({ title }) => title !== "")) await this.person.hasFocusBack();
    else assert.deepEqual(await this.person.disturbances(), [], "the person was not disturbed");
    return result;
  }

  [Symbol.dispose](): void {
    for (const pid of this.#pids) {
      try {
        Deno.kill(pid, "SIGKILL");
      } catch {
        // Closing the program was part of the job.
      }
    }
  }
}

type JobBody = (job: Job, step: Step) => Promise<void>;

/**
 * A job in a program that the lab provisions. `needs` names it, as in tests/lab/gallery_programs.ts. The program
 * inherits the environment of `driver`.
 */
export function jobTest(name: string, needs: string[], body: JobBody, driver = plainDriver): void {
  desktopTest(name, async (person, step) => {
    const job = new Job(await driver(), person);
    // Not at once on a failure: the screenshot that is kept must still show the program.
    await body(job, step).catch((error) => {
      unfinished.push(job);
      throw error;
    });
    job[Symbol.dispose]();
  }, { needs, timeLimitMs: JOB_TIME_LIMIT_MS });
}

/** The jobs that failed, whose programs end with this process. */
const unfinished: Job[] = [];
addEventListener("unload", () => unfinished.forEach((job) => job[Symbol.dispose]()));

/** A job in one of Wine's own programs. On Windows it is skipped. */
export function wineJobTest(name: string, body: JobBody): void {
  wineOnly(WINE_ONLY.program, () => jobTest(name, [], body));
}

/** A step for each key or shortcut. Under Wine that is the way through a menu: `keys("alt+f", "a")`. */
export function keys(...chords: string[]): object[] {
  return chords.map((chord) => ({ action: "key", keys: chord }));
}
