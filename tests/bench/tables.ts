// Every row of a long list view.
import assert from "node:assert/strict";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import { HAS_RELAY, Relay } from "../e2e/harness/relay.ts";
import { besidePeers, type Contender, interleaved, type LeftOut, type Row } from "./measure.ts";
import { startPywinauto } from "./peers.ts";
import { coverFixtures } from "./stage.ts";

/** The rows in each round. A long read takes a peer minutes, so there is one, after a short one to warm up. */
const ROW_COUNTS = [100, 10_000];

export async function* longTable(): AsyncGenerator<Row | LeftOut> {
  using relay = new Relay();
  const apps = await Promise.all(ROW_COUNTS.map((count) => startWin32("lists", ["--rows", String(count)])));
  await coverFixtures();
  await using driver = startOurs(relay.env), win32 = startPywinauto("win32", relay.env);
  await using uia = HAS_RELAY ? undefined : startPywinauto("uia");
  const reading = (server, args = {}): Contender => ({
    name: server.name,
    run: (round) => server.call("read_table", { ...apps[round].target, ...args }),
    check(result, round) {
      const expected = Array.from({ length: ROW_COUNTS[round] }, (_, i) => [5, `C-${i + 1}`]);
      assert.deepEqual(succeeded(result).rows.map((cells) => [cells.length, cells[1]]), expected);
    },
  });
  const [ours, ...peers] = await interleaved(ROW_COUNTS.length, [
    reading(driver, { name: "Orders", limit: Math.max(...ROW_COUNTS) }),
    reading(win32),
    ...uia ? [reading(uia)] : [],
  ]);
  yield* besidePeers({ work: "`read_table`, 10,000 rows by 5 columns", unit: "ms", ours, goal: 0.25 }, peers);
  if (!uia) {
    yield { name: "pywinauto uia", reason: "under Wine, the relay reads the whole list for each of its requests" };
  }
  yield { name: "trycua 0.37", reason: "it has no tool that reads a table" };
}
