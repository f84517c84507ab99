import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { sweep } from "../../platform/store/expiry.ts";
import { seal, unseal } from "../../platform/store/sealed.ts";
import { Session } from "../../platform/store/session.ts";
import { diskStore, memoryStore, sessionFolders, type SessionStore } from "../../platform/store/session_store.ts";
import * as fc from "fast-check";

function snapshot(id: string, window = 1) {
  return {
    id,
    window: { id: window, pid: 2, started: "3" },
    reader: "uia",
    view: "",
    rows: [],
    firstUnused: 0,
  };
}

/** A store on disk whose one session, "a", has a snapshot and a damaged record. */
async function storeWithDamagedRecord() {
  const root = Deno.makeTempDirSync();
  const store = diskStore(root);
  await new Session(store, "a").remember(1, {}, snapshot("s00000001"));
  const [folder] = sessionFolders(root);
  Deno.writeFileSync(join(folder, "session.json"), new Uint8Array(100));
  return { store, folder, [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
}

/** The settings that the next call under this label starts with. */
async function settingsOfNextCall(store: SessionStore, label: string) {
  const session = new Session(store, label);
  await session.touch();
  return session.settings;
}

Deno.test("a store file with any one character changed, or cut short, reads as missing", () => {
  const data = { rows: [{ name: "Zoë", index: 12 }] };
  const file = seal(data);
  assert.deepEqual(unseal(file), data);
  fc.assert(
    fc.property(fc.nat(file.length - 2), fc.string({ minLength: 1, maxLength: 1 }), (at, character) => {
      fc.pre(file[at] !== character);
      assert.equal(unseal(file.slice(0, at) + character + file.slice(at + 1)), undefined);
      assert.equal(unseal(file.slice(0, at)), undefined);
    }),
    { seed: 1 },
  );
});

for (const kind of ["memory", "disk"]) {
  Deno.test(`in ${kind}, a snapshot lives until its own window is read again under its own label`, async () => {
    const folder = Deno.makeTempDirSync();
    const store = kind === "disk" ? diskStore(folder) : memoryStore();
    const mine = new Session(store, "a");
    const theirs = new Session(store, "A");
    await mine.remember(1, {}, snapshot("s00000001"));
    await theirs.remember(1, {}, snapshot("s00000002"));
    assert.deepEqual(await mine.remember(9, {}, snapshot("s00000003", 9)), []);
    assert.equal((await mine.snapshot("s00000001")).window.id, 1);
    await assert.rejects(mine.snapshot("s00000002"), { code: "stale_element_token" });
    assert.deepEqual(await mine.remember(1, {}, snapshot("s00000004")), ["s00000001"]);
    await assert.rejects(mine.snapshot("s00000001"), { code: "stale_element_token" });
    Deno.removeSync(folder, { recursive: true });
  });
}

Deno.test("an idle session loses its state, and its label works again at once", async () => {
  const store = memoryStore();
  const session = new Session(store, "a");
  await session.remember(1, {}, snapshot("s00000001"));
  const sessionData = store.sessionData("a");
  sessionData.write("session", { ...sessionData.read("session"), usedAt: Date.now() - 301_000 });
  await session.touch();
  await assert.rejects(session.snapshot("s00000001"), { code: "stale_element_token" });
  assert.equal(sessionData.read("s00000001"), undefined);
  assert.deepEqual(session.settings, {});
});

Deno.test("the record that replaces a damaged one says so, until that is cleared", async () => {
  using damaged = await storeWithDamagedRecord();
  const { store } = damaged;
  assert.deepEqual(await settingsOfNextCall(store, "a"), { recordWasDamaged: true });
  assert.deepEqual(await settingsOfNextCall(store, "a"), { recordWasDamaged: true });
  await new Session(store, "a").set({ recordWasDamaged: undefined });
  assert.deepEqual(await settingsOfNextCall(store, "a"), {});
});

Deno.test("a damaged record is still told of after other labels have swept it away", async () => {
  using damaged = await storeWithDamagedRecord();
  const { store, folder } = damaged;
  assert.deepEqual(await settingsOfNextCall(store, "b"), {});
  assert.deepEqual(await settingsOfNextCall(store, "c"), {});
  assert.equal(existsSync(join(folder, "s00000001.json")), false);
  const active = await store.locked(() => sweep(store));
  assert.deepEqual(active.map((record) => record.label).sort(), ["b", "c"]);
  assert.deepEqual(await settingsOfNextCall(store, "a"), { recordWasDamaged: true });
});

Deno.test("what is left of a damaged record expires as an idle session does", async () => {
  using damaged = await storeWithDamagedRecord();
  const { store, folder } = damaged;
  await store.locked(() => sweep(store));
  store.sessionData("a").write("damaged", Date.now() - 301_000);
  await store.locked(() => sweep(store));
  assert.equal(existsSync(folder), false);
  assert.deepEqual(await settingsOfNextCall(store, "a"), {});
});

Deno.test("the 1,025th session and an overlong label are refused", async () => {
  const store = memoryStore();
  for (let i = 0; i < 1024; i++) await new Session(store, String(i)).touch();
  await assert.rejects(new Session(store, "one more").touch(), { code: "limit_exceeded" });
  assert.throws(() => new Session(store, "x".repeat(257)), { code: "limit_exceeded" });
});

Deno.test("a stored picture is a copy, and its stamp fits no later one", async (t) => {
  const root = Deno.makeTempDirSync();
  for (const [where, store] of Object.entries({ "in memory": memoryStore(), "on disk": diskStore(root) })) {
    await t.step(where, async () => {
      const session = new Session(store, "a");
      const pixels = Uint8Array.of(1, 2, 3, 4);
      const firstStamp = await session.keepPicture(7, pixels);
      pixels.fill(9);
      const first = await session.picture(7, firstStamp);
      const secondStamp = await session.keepPicture(7, pixels);
      assert.deepEqual(first, Uint8Array.of(1, 2, 3, 4));
      assert.equal(await session.picture(7, firstStamp), undefined);
      assert.deepEqual(await session.picture(7, secondStamp), pixels);
      assert.deepEqual(await session.picture(7), pixels);
    });
  }
  await t.step("on disk the stamp is the CRC-32, as in the captures of earlier releases", async () => {
    const pixels = Uint8Array.of(5, 6, 7, 8);
    assert.equal(await new Session(diskStore(root), "a").keepPicture(7, pixels), crc32(pixels));
  });
  Deno.removeSync(root, { recursive: true });
});
