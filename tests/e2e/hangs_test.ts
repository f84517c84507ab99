import assert from "node:assert/strict";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { openForm, relay } from "./harness/forms.ts";
import { usageOf } from "./harness/usage.ts";
import { until } from "./harness/setting.ts";

async function freeze(app) {
  app.send("freeze");
  await app.saw("frozen");
}

/** The deadline is far off, so an answer in time shows that the driver did not merely wait for it. */
async function promptly(call: () => Promise<unknown>) {
  const start = performance.now();
  const result = await call();
  assert.ok(performance.now() - start < 3000, `it took ${Math.round(performance.now() - start)} ms`);
  return result;
}
const FAR_OFF = { timeout_ms: 60_000 };

desktopTest(
  "30 reads of a frozen app end promptly on a bounded number of threads, and it recovers",
  async (person, step) => {
    const { app, cua, form } = await openForm(person);
    await freeze(app);
    const read = () => cua.ok("get_window_state", { ...app.target, ...FAR_OFF });
    await step("the first read gives the picture, marked degraded", async () => {
      const first = await promptly(read);
      assert.match(first.degraded_reason, /^app_not_responding/);
      assert.ok(first.image, "the picture does not depend on the tree");
    });
    await step("29 more reads start no threads", async () => {
      const { threads } = usageOf(cua.pid);
      for (let i = 0; i < 29; i++) await promptly(read);
      assert.ok(usageOf(cua.pid).threads <= threads + 2);
    });
    await step("a click is refused", async () => {
      await cua.refused("app_not_responding", "click", form.at("Button", "Save"));
    });
    await step("it is operated once it has thawed", async () => {
      await app.do("thaw");
      await until("it is usable again", async () => !(await cua.call("click", form.at("Button", "Save"))).code);
      assert.deepEqual(await app.events(), ["frozen", "thawed", "click Save"]);
    });
  },
);

desktopTest("an app that takes messages only between slow frames is operated again after a hang", async (person) => {
  const app = await startWin32("canvas");
  await using cua = await Mcp.start();
  await person.cover();
  const key = { ...app.target, ...FAR_OFF, key: "f5" };
  await freeze(app);
  await cua.refused("app_not_responding", "press_key", key);
  app.send("slow-frames");
  app.send("thaw");
  await app.saw("frame");
  await cua.ok("press_key", key);
  await app.saw("keydown 74");
});

desktopTest(
  "with ten apps frozen, and all being read, an eleventh answers before they are given up",
  async (person) => {
    const frozen = await Promise.all(Array.from({ length: 10 }, () => startWin32("canvas")));
    const { app, cua, form } = await openForm(person);
    // The first click loads code, which on a busy machine takes as long as giving an app up.
    await cua.ok("click", form.at("Button", "Save"));
    await app.events();
    await Promise.all(frozen.map(freeze));
    let refused = 0;
    const reads = frozen.map(async (other) => {
      await cua.refused("app_not_responding", "get_window_state", {
        ...other.target,
        include_screenshot: false,
        ...FAR_OFF,
      });
      refused++;
    });
    await cua.ok("click", form.at("Button", "Save"));
    assert.equal(refused, 0);
    await promptly(() => Promise.all(reads));
    await promptly(() => cua.read(app));
    assert.deepEqual(await app.events(), ["click Save"]);
  },
);

desktopTest("an app that stalls only on WM_GETOBJECT still gives its picture, marked degraded", async (person) => {
  const app = await startWin32("form", ["--stall-accessibility"]);
  await person.cover();
  const state = await new Cli().ok("get_window_state", app.target);
  assert.deepEqual([state.degraded, state.elements_complete, state.image.length > 0], [true, false, true]);
});

wineOnly(WINE_ONLY.relay, () => {
  desktopTest(
    "a call stuck in a provider costs one thread, is refused at once, and does not keep the process alive",
    async (person, step) => {
      const [app, other] = await Promise.all([startWin32(), startWin32()]);
      await person.cover();
      const cua = await Mcp.start(relay.env);
      await step("four reads fall back on messages, and one call hangs", async () => {
        relay.fault("hang", app);
        for (let i = 0; i < 4; i++) {
          const state = await promptly(() => cua.read(app, i === 0 ? { timeout_ms: 2500 } : FAR_OFF));
          assert.deepEqual([state.reader, state.degraded], ["messages", true]);
        }
        assert.equal(relay.stats().hanging, 1);
      });
      await step("another app is still read through UI Automation", async () => {
        assert.equal((await cua.read(other)).reader, "uia");
      });
      await step("the app is read in full once the call returns", async () => {
        relay.clearFaults();
        await until("it is read in full again", async () => (await cua.read(app)).reader === "uia");
      });
      await step("the driver exits while a call hangs", async () => {
        relay.fault("hang", app);
        await cua.call("get_window_state", { ...app.target, timeout_ms: 500 });
        assert.equal(relay.stats().hanging, 1);
        await promptly(() => cua[Symbol.asyncDispose]());
      });
      relay.clearFaults();
    },
  );
});
