import assert from "node:assert/strict";
import { Session } from "../../platform/store/session.ts";
import { diskStore, memoryStore } from "../../platform/store/session_store.ts";

const BOUNDS = { x: 0, y: 0, width: 10, height: 10 };
const MAPPING = { window: BOUNDS, area: BOUNDS, image: BOUNDS };

async function takeCapture(session: Session): Promise<string> {
  await session.touch();
  const capture = session.newCapture({ display: "primary", mapping: MAPPING });
  await session.remember(0, { picture: MAPPING, capture });
  return capture.id;
}

Deno.test("of two users of one store on disk, only one gets a capture, until it is restored", async () => {
  const root = Deno.makeTempDirSync();
  const open = () => new Session(diskStore(root), "a");
  const id = await takeCapture(open());
  assert.match(id, /^capture_[0-9a-f]{32}_[0-9a-f]{16}$/);
  const results = await Promise.allSettled([open().useCapture(id), open().useCapture(id)]);
  assert.deepEqual(results.map(({ status }) => status).sort(), ["fulfilled", "rejected"]);
  await assert.rejects(open().capture(id), { code: "capture_not_found" });
  await open().restoreCapture(id);
  assert.deepEqual((await open().useCapture(id)).mapping, MAPPING);
  Deno.removeSync(root, { recursive: true });
});

Deno.test("a capture is refused if it is malformed, another session's, or not among the last 32", async () => {
  const store = memoryStore();
  const session = new Session(store, "a");
  const ids = [];
  for (let i = 0; i < 33; i++) ids.push(await takeCapture(session));
  await assert.rejects(session.capture("c1"), { code: "capture_id_invalid" });
  await assert.rejects(new Session(store, "b").capture(ids[1]), { code: "capture_generation_mismatch" });
  await assert.rejects(session.capture(ids[0]), { code: "capture_not_found" });
  assert.equal((await session.capture(ids[1])).id, ids[1]);
});

Deno.test("a capture expires after a minute, and is then dropped from the store", async () => {
  const session = new Session(memoryStore(), "a");
  const id = await takeCapture(session);
  const { now } = Date;
  try {
    Date.now = () => now() + 61_000;
    await takeCapture(session);
    await assert.rejects(session.capture(id), { code: "capture_expired" });
    assert.equal((await session.peek()).captures.length, 1);
  } finally {
    Date.now = now;
  }
});
