/**
 * `test` and `expect` for Playwright Test. Each test gets a `driver` of its own, whose apps end with the test.
 *
 * @module
 */
import { expect as expectValue, test as base } from "@playwright/test";
import type * as Playwright from "@playwright/test";
import { rm, writeFile } from "node:fs/promises";
import {
  type App,
  connect,
  type ConnectOptions,
  type Driver,
  expect as expectOnDesktop,
  Locator,
  Window,
} from "./mod.ts";

type TestInfo = Playwright.TestInfo;

/** What `use` may set, in playwright.config.ts or with `test.use`. */
export interface DriverTestOptions {
  /** What `connect` is given for each test. */
  driverOptions: ConnectOptions;
  /** Whether to record each test. Default: unless there is a `command`, whose driver may not see this machine's files. */
  driverRecording: boolean;
}

export interface DriverFixtures {
  /** A connection for this test alone. Leave its apps open, so that a failure can be pictured. */
  driver: Driver;
}

/** Runs `attach`. What cannot be had is noted, and hides neither the test's own failure nor the other attachments. */
async function tryAttach(info: TestInfo, what: string, attach: () => Promise<void>): Promise<void> {
  try {
    await attach();
  } catch (error) {
    info.annotations.push({ type: "not attached", description: `${what}: ${(error as Error).message}` });
  }
}

/** As a file, since a reporter would print a text, and put a picture into its JSON. */
async function attachFile(info: TestInfo, name: string, content: string | Uint8Array): Promise<void> {
  const path = info.outputPath(name);
  await writeFile(path, content);
  await info.attach(name, { path });
  await rm(path);
}

async function attachWindows(info: TestInfo, app: App, prefix: string): Promise<void> {
  for (const [index, window] of (await app.windows()).entries()) {
    const picture = `${prefix}-window-${index + 1}.png`;
    const tree = `${prefix}-window-${index + 1}.txt`;
    await tryAttach(info, picture, async () => attachFile(info, picture, await window.screenshot()));
    await tryAttach(info, tree, async () => attachFile(info, tree, await window.tree()));
  }
}

async function attachRecording(info: TestInfo, driver: Driver): Promise<void> {
  const { report_path: path } = await driver.stop_recording({ report: true });
  if (path) await info.attach("recording.html", { path });
}

async function attachEvidence(info: TestInfo, driver: Driver, recorded: boolean): Promise<void> {
  for (const [index, app] of driver.apps.entries()) {
    await tryAttach(info, app.name, () => attachWindows(info, app, `app-${index + 1}`));
  }
  if (recorded) await tryAttach(info, "recording.html", () => attachRecording(info, driver));
}

/** Playwright's `test`, with the fixture `driver`. */
export const test: Playwright.TestType<
  Playwright.PlaywrightTestArgs & Playwright.PlaywrightTestOptions & DriverTestOptions & DriverFixtures,
  Playwright.PlaywrightWorkerArgs & Playwright.PlaywrightWorkerOptions
> = base.extend<DriverTestOptions & DriverFixtures>({
  driverOptions: [{}, { option: true }],
  driverRecording: [({ driverOptions }, use) => use(driverOptions.command === undefined), { option: true }],
  driver: async ({ driverOptions, driverRecording }, use, info) => {
    await using driver = await connect(driverOptions);
    const folder = info.outputPath("recording");
    if (driverRecording) await driver.start_recording({ output_dir: folder });
    await use(driver);
    const failed = info.status !== info.expectedStatus;
    if (failed) return await attachEvidence(info, driver, driverRecording);
    // Closing the apps is recorded too, so the folder can go only afterwards.
    await driver.close();
    await rm(folder, { recursive: true, force: true });
  },
});

/** The library's `expect` for a locator or a window, and Playwright's for anything else. */
export const expect = new Proxy(expectValue, {
  apply(target, self, args): unknown {
    const [subject] = args;
    const isOurs = subject instanceof Locator || subject instanceof Window;
    return Reflect.apply(isOurs ? expectOnDesktop : target, self, args);
  },
}) as typeof expectOnDesktop & typeof expectValue;
