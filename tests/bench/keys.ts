// Keys and text for a window in the background.
import assert from "node:assert/strict";
import { sleep } from "../../platform/model/time/deadline.ts";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import type { Fixture } from "../e2e/harness/fixture.ts";
import { startFloor } from "./floor.ts";
import { interleaved, type Row } from "./measure.ts";
import { startUpstream } from "./peers.ts";
import { coverFixtures } from "./stage.ts";

const KEY_ROUNDS = 100;
const PAUSED_ROUNDS = 25;
/** Long enough for the cursor to show the next key anew. */
const PAUSE_MS = 600;

/** `check` gets what the app journalled at one press. */
async function* keyRows(work: string, app: Fixture, key: string, check: (events: string[]) => void) {
  await using driver = startOurs(), upstream = startUpstream(), bare = startFloor();
  const pressing = (server) => ({
    name: server.name,
    run: () => server.call("press_key", { ...app.target, key }),
    async check(result) {
      succeeded(result);
      check(await app.events());
    },
  });
  await app.events();
  const [ours, floor, peer] = await interleaved(KEY_ROUNDS, [driver, bare, upstream].map(pressing));
  yield { work, unit: "ms", ours, peer: floor, goal: 1.15 };
  yield { work: "The same", unit: "ms", ours, peer };
  // In rounds of their own, since the cursor goes on drawing while the next contender has its turn.
  // Both drivers are new, so that neither has had more time to warm up.
  await using withCursor = startOurs({ CUA_DRIVER_NO_OVERLAY: "" }), withoutCursor = startOurs();
  const [shown, hidden] = await interleaved(KEY_ROUNDS, [withCursor, withoutCursor].map(pressing));
  const beside = { unit: "ms", goal: 1.05 };
  yield { work: "A run of them with the agent cursor, beside ours without", ours: shown, peer: hidden, ...beside };
  const afterPause = (server) => ({ ...pressing(server), prepare: () => sleep(PAUSE_MS) });
  const [shownAlone, hiddenAlone] = await interleaved(PAUSED_ROUNDS, [withCursor, withoutCursor].map(afterPause));
  yield { work: "The same for one key after a pause", ours: shownAlone, peer: hiddenAlone, ...beside };
}

export async function* pressKey(): AsyncGenerator<Row> {
  const app = await startWin32("canvas");
  await coverFixtures();
  yield* keyRows("`press_key`, F5", app, "f5", (events) => {
    assert.deepEqual(events.filter((line) => line.startsWith("key")), ["keydown 74", "keyup 74"]);
  });
}

export async function* pressLetter(): AsyncGenerator<Row> {
  const app = await startWin32();
  await coverFixtures();
  await app.do("focus-email");
  let text = "";
  yield* keyRows("`press_key`, a letter into a field", app, "a", (events) => {
    text += "a";
    assert.deepEqual(events.filter((line) => line.startsWith("text")), [`text Email=${text}`]);
  });
}

export async function* typeText(): AsyncGenerator<Row> {
  const app = await startWin32();
  await coverFixtures();
  await using driver = startOurs(), upstream = startUpstream();
  const text = "The quick brown fox!".repeat(5);
  await app.do("focus-email");
  const [ours, peer] = await interleaved(
    20,
    [driver, upstream].map((server) => ({
      name: server.name,
      async prepare() {
        succeeded(await driver.call("set_value", { ...app.target, name: "Email", value: "" }));
        await app.events();
      },
      run: () => server.call("type_text", { ...app.target, text }),
      async check(result) {
        assert.ok(succeeded(result).effect === "confirmed" || server === upstream);
        assert.equal((await app.events()).at(-1), `text Email=${text}`);
      },
    })),
  );
  yield { work: "`type_text`, 100 characters into a classic edit, ours read back", unit: "ms", ours, peer, goal: 0.05 };
}
