// Hermes Agent is not run here. These are the commands and calls that its source makes, in its order.
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "../e2e/harness/child.ts";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { relay } from "../e2e/harness/forms.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { manifestFor } from "./sdk/manifest.ts";

const REQUIRED_FLAGS = {
  mcp: ["--socket", "--grant"],
  serve: ["--socket", "--permission-mode", "--capability-manifest", "--approve-capability-manifest", "--embedded"],
  stop: ["--socket"],
};
const STATUS_MS = 2000;
const STOP_MS = 3000;
const session = "hermes-0123456789ab";

async function timed(cli: Cli, args: string[]) {
  const start = performance.now();
  const { code } = await cli.run(args);
  return { code, ms: performance.now() - start };
}

/** Whether a command succeeds in the time that Hermes allows. What a busy machine takes to start one is not counted. */
async function succeedsWithin(allowedMs: number, cli: Cli, args: string[]): Promise<boolean> {
  const [bare, { code, ms }] = await Promise.all([timed(cli, ["--version"]), timed(cli, args)]);
  return code === 0 && ms - bare.ms < allowedMs;
}

/** Starts Hermes's private daemon, whose stdin is at its end from the start. */
async function startPrivateDaemon(cli: Cli, mode: string, flags: string[]) {
  const socket = ["--socket", `\\\\.\\pipe\\hermes-cua-${crypto.randomUUID().slice(-12)}`];
  const args = ["serve", "--embedded", ...socket, "--no-permissions-gate", "--permission-mode", mode, ...flags];
  const child = startChild([...setting.driver, ...args], { env: cli.env, input: "" });
  const daemon = { socket, exited: child.exited, [Symbol.dispose]: () => child.process.kill() };
  try {
    await until("status succeeds", () => succeedsWithin(STATUS_MS, cli, ["status", ...socket]));
  } catch (error) {
    child.process.kill();
    throw new Error(child.stderr(), { cause: error });
  }
  return daemon;
}

desktopTest("Hermes Agent's probes and calls succeed", async (person, step) => {
  const cli = new Cli();
  const [app, canvas] = await Promise.all([startWin32(), startWin32("canvas")]);
  await person.cover();

  await step("the manifest has a version of at least 0.20.0, and the flags", async () => {
    const { binary_version, subcommands } = JSON.parse((await cli.run(["manifest"])).stdout);
    const [major, minor] = binary_version.split(".").map(Number);
    assert.ok(major > 0 || minor >= 20);
    for (const [command, flags] of Object.entries(REQUIRED_FLAGS)) {
      const listed = subcommands.find(({ name }) => name === command).args.map(({ name }) => name);
      assert.deepEqual(flags.filter((flag) => !listed.includes(flag)), []);
    }
  });

  await step("an unrestricted run fills in a form, and its setting stays its own", async () => {
    using daemon = await startPrivateDaemon(cli, "unrestricted", ["--dangerously-bypass-approvals"]);
    const mode = { CUA_DRIVER_PERMISSION_MODE: "unrestricted", CUA_DRIVER_DANGEROUSLY_BYPASS_APPROVALS: "1" };
    await using hermes = await Mcp.start({ ...cli.env, ...mode }, ["--embedded", ...daemon.socket]);
    await hermes.ok("start_session", { session });
    await hermes.ok("set_config", { max_image_dimension: 300, session });
    await hermes.ok("set_agent_cursor_enabled", { enabled: false, cursor_id: session, session });
    const form = await hermes.read(app, { session, include_screenshot: true, timeout_ms: 30_000 });
    assert.equal(form.screenshot_width, 300);
    assert.equal((await cli.ok("get_config", { session })).max_image_dimension, 1568);

    function on(role: string, label: string) {
      const { element_index, element_token } = form.element(role, label);
      return { ...app.target, element_index, element_token, session };
    }
    await hermes.ok("set_value", { ...on("Edit", "Name"), value: "Ada" });
    await hermes.ok("click", { ...on("Button", "Save"), button: "left" });
    assert.deepEqual(await app.events(), ["text Name=Ada", "click Save"]);
    await hermes.ok("get_window_state", { ...canvas.target, session });
    await hermes.ok("double_click", { ...canvas.target, x: 100, y: 100, button: "left", session });
    await until("the canvas has a double click", () => canvas.journal.some((line) => line.startsWith("double ")));

    await hermes.ok("end_session", { session });
    assert.ok(await succeedsWithin(STOP_MS, cli, ["stop", ...daemon.socket]));
    assert.equal(await daemon.exited, 0);
  });

  await step("in a bounded run only the daemon has the manifest, and it holds", async () => {
    const manifest = join(cli.home, "manifest.yaml");
    Deno.writeTextFileSync(manifest, manifestFor(app.pid, ["list_windows"]));
    const flags = ["--capability-manifest", manifest, "--approve-capability-manifest"];
    using daemon = await startPrivateDaemon(cli, "bounded", flags);
    const env = { ...cli.env, CUA_DRIVER_PERMISSION_MODE: "bounded" };
    await using hermes = await Mcp.start(env, ["--embedded", ...daemon.socket]);
    assert.deepEqual((await hermes.ok("list_windows", { session })).windows.map(({ pid }) => pid), [app.pid]);
    assert.equal((await hermes.call("click", { ...app.target, name: "Save", session })).status, "refused");
    assert.deepEqual(await app.events(), []);
  });
});

desktopTest("hosts' other flags and commands work", async (_person, step) => {
  const cli = new Cli();
  const pidFile = join(cli.home, "daemon.pid");
  await using daemon = await startDaemon(cli, { flags: ["--pid-file", pidFile, "--claude-code-computer-use-compat"] });

  await step("each listed tool has its capabilities, directly and through the daemon", async () => {
    for (const flags of [["--embedded", "--direct"], ["--socket", daemon.pipe]]) {
      await using mcp = await Mcp.start(cli.env, flags);
      // The official client's own schema would drop the field.
      const { tools } = await mcp.client.request({ method: "tools/list" }, ResultSchema);
      assert.ok(tools.every(({ capabilities }) => Array.isArray(capabilities)));
      const { capabilities } = tools.find(({ name }) => name === "scroll");
      assert.ok(capabilities.includes("input.scroll.coordinates"));
      assert.ok(capabilities.includes("accessibility.element_tokens"));
    }
  });

  await step("flags that make no sense are refused", async () => {
    const bounded = ["--permission-mode", "bounded"];
    const refusals = [
      [["mcp", "--embedded"], /needs --socket/],
      [["mcp", "--cursor-theme", "nope"], /no cursor theme/],
      [["mcp", ...bounded], /needs --capability-manifest/],
      [["mcp", ...bounded, "--socket", daemon.pipe], /does not enforce: mode bounded/],
    ];
    for (const [args, message] of refusals) assert.match((await cli.run(args)).stderr, message);
  });

  await step("stop --expected-pid stops only the daemon of the pid file", async () => {
    const pid = Deno.readTextFileSync(pidFile);
    assert.equal(Number(pid), daemon.pid);
    assert.match((await cli.run(["stop", "--expected-pid", "1"])).stderr, /Nothing was stopped/);
    assert.equal((await cli.run(["stop", "--expected-pid", pid])).code, 0);
    assert.ok(!existsSync(pidFile));
  });

  await step("test --json says that the driver works", async () => {
    const { code, stdout } = await cli.run(["test", "--json"], "", { env: relay.env });
    const { ok, steps } = JSON.parse(stdout);
    assert.deepEqual([code, ok], [0, true], stdout);
    assert.ok(steps.length > 0 && steps.every(({ status }) => status === "pass"));
  });
});
