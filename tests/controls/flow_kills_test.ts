// Rows go into a form while the driver is killed at random moments. The app's journal is the judge.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { sleep } from "../../platform/model/time/deadline.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { FlowJob } from "../e2e/harness/flow_job.ts";
import { setting, until } from "../e2e/harness/setting.ts";

const ROWS = setting.soak ? 500 : 40;
const KILLS = setting.soak ? 20 : 5;
/** `type` adds to a field, so whatever a killed row has left there would show in the next. */
const FLOW = {
  steps: [{ type: "{{Name}}", target: "Name" }, { click: "Save" }, { clear: "Name" }],
  recovery: [{ clear: "Name" }],
};

desktopTest("a flow that is killed and resumed doubles no row, and lists each that is missing", async (person) => {
  const app = await startWin32();
  await person.cover();
  const names = Array.from({ length: ROWS }, (_, i) => `Customer ${i + 1}`);
  const job = new FlowJob(app, FLOW, ["Name", ...names]);

  for (let kill = 0; kill < KILLS; kill++) {
    const driver = job.start(...kill > 0 ? ["--resume"] : []);
    const rowsEnded = () => driver.stdout().match(/^Row \d+:/gm)?.length ?? 0;
    const waitForRows = (count: number) =>
      until(`${count} rows have ended`, () => {
        assert.equal(driver.process.exitCode, null, driver.stdout() + driver.stderr());
        return rowsEnded() >= count;
      }, 120_000);
    await waitForRows(1);
    const start = performance.now();
    const count = randomInt(1, Math.floor(ROWS / KILLS / 2));
    await waitForRows(1 + count);
    // Anywhere within the time that a row takes.
    await sleep(Math.random() * (performance.now() - start) / count);
    driver.process.kill("SIGKILL");
    await driver.exited;
  }
  const last = await job.run("--resume");

  const entered = await job.entered();
  const unknown = job.results().filter(({ Status }) => Status === "unknown");
  const missing = unknown.filter(({ Name }) => !entered.includes(Name));
  console.log(
    `${ROWS} rows, ${KILLS} kills: ${entered.length} entered, ${unknown.length} unknown, ${missing.length} missing`,
  );
  assert.deepEqual(entered, names.filter((name) => !missing.some(({ Name }) => Name === name)));
  assert.ok(unknown.length > 0 && unknown.length <= KILLS, last.output);
  assert.equal(last.code, 1);
  assert.match(last.output, new RegExp(`will not run again by themselves: ${unknown[0].Row}\\b`));

  const flags = unknown.flatMap((row) => [missing.includes(row) ? "--again" : "--done", row.Row]);
  const settled = await job.run(...flags);
  assert.equal(settled.code, 0, settled.output);
  assert.deepEqual((await job.entered()).sort(), names.toSorted());
}, { timeLimitMs: setting.soak ? 1_800_000 : undefined });
