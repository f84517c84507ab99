import assert from "node:assert/strict";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";

async function listedWith(cli: Cli, flags: string[]) {
  await using cua = await Mcp.start(cli.env, flags);
  return (await cua.client.listTools()).tools;
}

function listsCaptureMode(tools): boolean {
  return "capture_mode" in tools.find(({ name }) => name === "get_window_state").inputSchema.properties;
}

desktopTest("through the daemon, only --tools core leaves out the legacy parameters", async (_person, step) => {
  const cli = new Cli();
  await using daemon = await startDaemon(cli);
  await step("core is listed as it is without a daemon", async () => {
    const bridged = await listedWith(cli, ["--socket", daemon.pipe, "--tools", "core"]);
    assert.equal(listsCaptureMode(bridged), false);
    assert.deepEqual(bridged, await listedWith(cli, ["--tools", "core"]));
  });
  await step("the full listing keeps them", async () => {
    assert.ok(listsCaptureMode(await listedWith(cli, ["--socket", daemon.pipe])));
  });
});
