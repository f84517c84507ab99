// Ten times the work, beside the same work at its plain size.
import assert from "node:assert/strict";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import { Relay, startManaged } from "../e2e/harness/relay.ts";
import { usageOf } from "../e2e/harness/usage.ts";
import { interleaved, type Row } from "./measure.ts";
import { coverFixtures } from "./stage.ts";

/** Each size has a driver of its own, whose peak is taken after a call that loads the code and does next to nothing. */
async function* tenfold(what: string, size: number, { env = {}, run, check }): AsyncGenerator<Row> {
  await using large = startOurs(env), small = startOurs(env);
  const contenders = [[large, 10 * size], [small, size]];
  const before = [];
  for (const [driver] of contenders) {
    await check(await run(driver, 1), 1);
    before.push(usageOf(driver.pid).memory);
  }
  const [ours, peer] = await interleaved(
    4,
    contenders.map(([driver, count]) => ({
      run: () => run(driver, count),
      check: (result) => check(result, count),
    })),
  );
  const [most, least] = contenders.map(([driver], i) => ({
    median: (usageOf(driver.pid).peakMemory - before[i]) / 1e6,
  }));
  yield { work: `${(10 * size).toLocaleString("en")} ${what}, beside a tenth`, unit: "ms", ours, peer, goal: 12 };
  yield { work: "The memory that it adds at its peak", unit: "MB", ours: most, peer: least, goal: 12 };
}

export async function* moreElements(): AsyncGenerator<Row> {
  using relay = new Relay();
  const apps = {};
  for (const count of [1, 200, 2000]) apps[count] = await startManaged("wpf", ["--elements", String(count)]);
  await coverFixtures();
  yield* tenfold("elements in a tree", 200, {
    env: relay.env,
    run: (driver, count) =>
      driver.call("get_window_state", { ...apps[count].target, include_screenshot: false, timeout_ms: 60_000 }),
    check: (result, count) => assert.ok(succeeded(result).elements.some(({ label }) => label === `Item ${count}`)),
  });
}

export async function* moreText(): AsyncGenerator<Row> {
  const app = await startWin32("canvas");
  await coverFixtures();
  yield* tenfold("characters typed as keystrokes", 1000, {
    run: (driver, count) => driver.call("type_text", { ...app.target, text: "x".repeat(count) }),
    check: async (
      result,
      count,
    ) => {
      succeeded(result);
      return assert.equal((await app.events()).filter((line) => line === "char 0078").length, count);
    },
  });
}

export async function* moreSteps(): AsyncGenerator<Row> {
  const app = await startWin32("canvas");
  await coverFixtures();
  yield* tenfold("steps in a batch", 20, {
    run: (driver, count) => driver.call("run_steps", { ...app.target, steps: Array(count).fill({ key: "f5" }) }),
    check: async (
      result,
      count,
    ) => {
      succeeded(result);
      return assert.equal((await app.events()).filter((line) => line === "keydown 74").length, count);
    },
  });
}

export async function* moreRows(): AsyncGenerator<Row> {
  const apps = {};
  for (const count of [1, 1000, 10_000]) apps[count] = await startWin32("lists", ["--rows", String(count)]);
  await coverFixtures();
  yield* tenfold("rows by 5 columns from `read_table`", 1000, {
    run: (driver, count) => driver.call("read_table", { ...apps[count].target, name: "Orders", limit: count }),
    check: (result, count) => assert.equal(succeeded(result).rows[count - 1][1], `C-${count}`),
  });
}
