import assert from "node:assert/strict";
import { join } from "node:path";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { encodePng } from "../../../platform/capture/png.ts";
import { copyScreen } from "../../../platform/capture/screen.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import { enterDesktop } from "../../../platform/process/desktop.ts";
import { Window } from "../../../platform/windows/window.ts";
import { notOnWindows } from "../../lab/skips.ts";
import { Mcp } from "./driver.ts";
import { Fixture } from "./fixture.ts";
import { HAS_RELAY as UNDER_WINE } from "./relay.ts";
import { setting, until } from "./setting.ts";

const TEST_TIME_LIMIT_MS = 240_000;
/** VK_NONAME, which means nothing to any app. The driver presses it when the focus is slow to come back. */
const NO_KEY = "key fc";

enterDesktop();

export function screenSize() {
  return { width: user32.GetSystemMetrics(0), height: user32.GetSystemMetrics(1) };
}

export function startWin32(name = "form", args: string[] = []) {
  return Fixture.start([setting.programs[`${name}.exe`], ...args]);
}

/** The person's own window. It covers the fixtures and holds the focus. */
export class Bystander {
  constructor(readonly app: Fixture) {}

  async #isInFront() {
    this.app.send("report");
    await this.app.idle();
    return this.app.journal.findLast((line) => line.startsWith("report ")) === "report front";
  }

  /** Call it once the test's apps are up. What disturbs the person from here on fails the test. */
  async cover() {
    await until("the bystander has the focus", async () => {
      await this.app.do("take-focus");
      return this.#isInFront();
    });
    await this.app.events();
  }

  async disturbances() {
    await this.#isInFront();
    return (await this.app.events()).filter((line) => !line.startsWith("report "));
  }

  /** For an action that may take the focus, as long as the person gets it back and receives no input. */
  async hasFocusBack() {
    const isBack = await this.#isInFront();
    assert.ok(isBack, `the person's window is in front again, and not ${Window.foreground?.label ?? "none"}`);
    const input = (await this.disturbances()).filter((line) => /^(key|mouse)/.test(line) && line !== NO_KEY);
    assert.deepEqual(input, []);
  }
}

/** Saves a screenshot and every fixture's journal. `names` are the test's name and, if a step failed, the step's. */
async function keepEvidence(...names: string[]) {
  const folder = join(setting.results, ...names.map((name) => name.replace(/\W+/g, "-").slice(0, 80)));
  await Deno.mkdir(folder, { recursive: true });
  const screen = { x: 0, y: 0, ...screenSize() };
  await Deno.writeFile(join(folder, "screen.png"), await encodePng(copyScreen(screen)));
  for (const [i, app] of Fixture.started.entries()) {
    await Deno.writeTextFile(join(folder, `${i}-${app.name}.txt`), app.journal.join("\n"));
  }
}

/**
 * Runs one named part of a test. If it fails, so does the test, but the steps after it still run. `wineOnly` is
 * the reason why the step has no meaning on Windows, where it is then skipped.
 */
export type Step = (name: string, body: () => unknown, options?: { wineOnly?: string }) => Promise<void>;

function stepsOf(test: Deno.TestContext): Step {
  return async (name, body, { wineOnly: reason } = {}) => {
    if (reason && !UNDER_WINE) {
      await test.step({ name: notOnWindows(name, reason), ignore: true, fn() {} });
      return;
    }
    await test.step(name, async () => {
      try {
        await body();
      } catch (error) {
        await keepEvidence(test.name, name);
        // The lines that this step left unread would fail the next one too.
        for (const app of Fixture.started) app.skipEvents();
        throw error;
      }
    });
  };
}

/** Why a test has no meaning on Windows. */
export const WINE_ONLY = {
  relay: "it breaks or counts UI Automation through the relay",
  program: "it drives one of Wine's own programs",
  profile: "it would change the user's own profile",
};

/** The reason given to the `wineOnly` that is declaring its tests. */
let skipReason: string | undefined;

/** The desktop tests that `declare` declares have no meaning on Windows. There each is skipped, with the reason. */
export function wineOnly(reason: string, declare: () => void): void {
  skipReason = UNDER_WINE ? undefined : reason;
  declare();
  skipReason = undefined;
}

/**
 * A test on the desktop. Every fixture that it starts ends with it; if it or one of its steps fails, a screenshot and
 * their journals are kept first. Unless the test has looked at the bystander itself, it fails on any disturbance after
 * `cover()`.
 */
export function desktopTest(
  name: string,
  body: (person: Bystander, step: Step) => Promise<void>,
  { needs = [] as string[], timeLimitMs = TEST_TIME_LIMIT_MS } = {},
) {
  Deno.test({
    name: skipReason ? notOnWindows(name, skipReason) : name,
    ignore: skipReason !== undefined || needs.some((program) => !setting.programs[program]),
    sanitizeOps: false,
    sanitizeResources: false,
    async fn(test) {
      Fixture.started = [];
      try {
        const person = new Bystander(await startWin32("bystander"));
        await person.cover();
        await new Deadline(timeLimitMs).race("running the test", body(person, stepsOf(test)));
        assert.deepEqual(await person.disturbances(), [], "the person was not disturbed");
      } catch (error) {
        await keepEvidence(name);
        throw error;
      } finally {
        await Promise.all(Fixture.started.map((app) => app[Symbol.asyncDispose]()));
      }
    },
  });
}

/** One driver process for the tests of a file that need no other. It ends when this process does. */
export function sharedDriver(env: Record<string, string> = {}) {
  let driver: Promise<Mcp> | undefined;
  return () => driver ??= Mcp.start(env);
}
