// An agent's shell, and ssh, leave a command's stdin open and send nothing. A slow pipe looks the same for a while.
import assert from "node:assert/strict";
import { startChild } from "../e2e/harness/child.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { setting, until } from "../e2e/harness/setting.ts";

desktopTest(
  "a call without arguments neither hangs on an open stdin nor drops what comes late",
  async (_person, step) => {
    const { env } = new Cli();
    const start = (tool: string) => startChild([...setting.driver, tool], { env });
    async function sendLate(tool: string, args: object) {
      const child = start(tool);
      await until("it waits for its arguments", () => child.stderr().includes("Waiting for the arguments"));
      child.process.stdin.end(JSON.stringify(args));
      assert.equal(await child.exited, 0, child.stdout());
      return JSON.parse(child.stdout());
    }
    const idle = start("start_session");

    await step("a read goes on without them, and says so", async () => {
      const child = start("list_windows");
      assert.equal(await child.exited, 0);
      assert.ok(JSON.parse(child.stdout()).windows.length > 0);
      assert.match(child.stderr(), /had no arguments/);
    });
    await step("a read that needs them waits", async () => {
      assert.ok((await sendLate("get_window_state", { window: "bystander", include_screenshot: false })).snapshot_id);
    });
    await step("a change waits, though it could run without them", async () => {
      assert.equal((await sendLate("start_session", { session: "late" })).session, "late");
    });
    await step("a change whose stdin stays silent exits 2, and does nothing", async () => {
      assert.deepEqual([await idle.exited, idle.stdout()], [2, ""]);
      assert.match(idle.stderr(), /nothing was done\. Pass \{\}/);
    });
  },
);
