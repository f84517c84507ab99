import assert from "node:assert/strict";
import { startOurs } from "../e2e/harness/bare_driver.ts";
import { desktopTest, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { Relay } from "../e2e/harness/relay.ts";
import { MODEL_JOBS } from "./harness/model_jobs.ts";
import { FOR_MODEL, textRead } from "./harness/model_reader.ts";

/** Half of what `deno task bench` counts for trycua's driver 0.37. */
const MOST_BYTES = 10_000;

wineOnly(WINE_ONLY.program, () => {
  desktopTest("with --terse, a model reads at most 10 kB for three jobs", async (person) => {
    using relay = new Relay();
    await using driver = startOurs(relay.env, [...FOR_MODEL, "--terse"]);
    await using finder = startOurs();
    let text = "";
    for (const newJob of MODEL_JOBS) text += await textRead(driver, finder, await newJob());
    const bytes = new TextEncoder().encode(text).length;
    assert.ok(bytes <= MOST_BYTES, `${bytes} bytes:\n${text}`);
    // The programs took the focus as the test started them.
    await person.cover();
  }, { needs: ["nsis_installer.exe"] });
});
