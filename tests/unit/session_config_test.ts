import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { callLocally } from "../../commands/connection/local_call.ts";
import { configPath } from "../../commands/runtime/config.ts";
import { retire } from "../../platform/store/expiry.ts";
import { diskStore, memoryStore } from "../../platform/store/session_store.ts";

function client(store) {
  const caller = { authority: authorityFrom({}), store, origin: { transport: "cli", clientKind: "cli" }, cwd: "." };
  const call = async (tool: string, args = {}) => (await callLocally(tool, args, caller)).structuredContent;
  const dimension = async (session?: string) => (await call("get_config", { session })).max_image_dimension;
  return { call, dimension };
}

for (const [place, openStore] of Object.entries({ memory: memoryStore, disk: diskStore })) {
  Deno.test(`set_config with a session changes that session alone, in a store in ${place}`, async (t) => {
    using restore = new DisposableStack();
    const home = Deno.makeTempDirSync();
    Deno.env.set("CUA_DRIVER_HOME", home);
    restore.defer(() => Deno.env.delete("CUA_DRIVER_HOME"));
    restore.defer(() => Deno.removeSync(home, { recursive: true }));
    const store = openStore();
    const own = client(store);
    const other = client(memoryStore());

    await t.step("no other label, client or file sees it", async () => {
      assert.equal((await own.call("set_config", { session: "a", max_image_dimension: 800 })).max_image_dimension, 800);
      assert.deepEqual([await own.dimension("a"), await own.dimension("b"), await own.dimension()], [800, 1568, 1568]);
      assert.equal(await other.dimension("a"), 1568);
      assert.ok(!existsSync(configPath()));
    });
    await t.step("a wrong or protected setting is refused", async () => {
      const set = async (key, value) => (await own.call("set_config", { session: "a", key, value })).code;
      assert.equal(await set("tree_format", "nope"), "invalid_arguments");
      assert.equal(await set("confirmations", "off"), "permission_denied");
    });
    await t.step("without a session it is saved for all, under the session's own", async () => {
      await other.call("set_config", { max_image_dimension: 640, "cursor.motion.effects.glow": true });
      assert.deepEqual([await own.dimension("a"), await own.dimension("b")], [800, 640]);
      const config = await own.call("set_config", { session: "a", "cursor.motion": { effects: { glow: "default" } } });
      assert.deepEqual([config["cursor.motion.effects.glow"], config.max_image_dimension], [undefined, 800]);
    });
    await t.step("it outlasts the session's expiry, and goes at end_session", async () => {
      await store.locked(() => store.allSessionData().forEach(retire));
      assert.equal(await own.dimension("a"), 800);
      await own.call("end_session", { session: "a" });
      await own.call("start_session", { session: "a" });
      assert.equal(await own.dimension("a"), 640);
    });
  });
}
