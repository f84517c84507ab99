// Upstream's SDKs, unmodified, as hosts that start a daemon of their own.
import assert from "node:assert/strict";
import { join } from "node:path";
import { isRunning } from "../../platform/process/processes.ts";
import { rawClient } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Mcp } from "../e2e/harness/driver.ts";
import { PipeTransport } from "../e2e/harness/pipe_transport.ts";
import { until } from "../e2e/harness/setting.ts";
import { driverExe } from "./sdk/driver_exe.ts";
import { fillInForm } from "./sdk/form.ts";
import { manifestFor } from "./sdk/manifest.ts";
import { long, SDKS, typed } from "./sdk/sdk_client.ts";

const HOST_ID = "com.example.host";
let exe: string | undefined;

function hostOptions(more: object = {}) {
  exe ??= driverExe();
  return typed("EmbeddedDriverHostOptions", {
    binaryPath: exe,
    hostBundleId: HOST_ID,
    startupTimeoutMs: long(60_000),
    approveCapabilityManifest: false,
    approveSessionPolicy: false,
    dangerouslyBypassApprovals: false,
    environment: [],
    inheritStderr: true,
    noOverlay: true,
    ...more,
  });
}

for (const [language, { start, needs }] of Object.entries(SDKS)) {
  desktopTest(`the ${language} SDK embeds the driver, and fills in a covered form`, async (person, step) => {
    // A host does not pass CUA_DRIVER_HOME on.
    const env = { LOCALAPPDATA: Deno.makeTempDirSync({ prefix: "cua-host-" }) };
    await using sdk = start(env);
    const app = await startWin32();
    await person.cover();
    await sdk.make("host", "EmbeddedCuaDriverHost.withOptions", hostOptions());
    let connection = await sdk.call("host.start");

    await step("the daemon is the process that it started", async () => {
      await sdk.assertVariant(await sdk.call("host.state"), "EmbeddedDriverHostState.Ready");
      assert.deepEqual(await sdk.call("host.connection"), connection);
      await sdk.make("driver", "CuaDriver.connect", connection.socketPath);
      const { pid, embedded, hostBundleId } = await sdk.call("driver.metadata");
      assert.deepEqual([pid, embedded, hostBundleId], [connection.pid, true, HOST_ID]);
    });

    await step("it fills in the form", () => fillInForm(sdk, app));

    await step("the MCP command that it hands to agents reaches that daemon", async () => {
      const { command, args, environment } = connection.mcp;
      const variables = Object.fromEntries(environment.map(({ name, value }) => [name, value]));
      const streams = { stdin: "piped", stdout: "piped" } as const;
      const child = new Deno.Command(command, { args, env: { ...env, ...variables }, ...streams }).spawn();
      await using agent = await Mcp.over(new PipeTransport(child));
      await agent.ok("start_session", { session: "agent" });
      const { sessions } = JSON.parse(await sdk.call("driver.listHostSessionsJson"));
      assert.ok(sessions.some(({ session }) => session === "agent"));
    });

    await step("a trusted session has its own manifest, and only the host can create one", async () => {
      const capabilityManifestPath = join(env.LOCALAPPDATA, "manifest.yaml");
      Deno.writeTextFileSync(capabilityManifestPath, manifestFor(app.pid, ["click", "get_session"]));
      const options = typed("TrustedSessionOptions", {
        publicSession: "trusted",
        mode: typed("SessionPermissionMode.Bounded"),
        ttlSeconds: long(600),
        idleTtlSeconds: long(600),
        capabilityManifestPath,
      });
      await sdk.make("bound", "createTrustedSession", typed("driver"), options);
      const express = JSON.stringify({ ...app.target, name: "Express", timeout_ms: 30_000 });
      const { action } = await sdk.call("bound.callTool", "click", express);
      await sdk.assertVariant(action.effect, "ActionEffect.Confirmed");
      assert.deepEqual(await app.events(), ["radio Express"]);
      assert.equal((await sdk.call("bound.getSession", typed("GetSessionInput"))).session, "trusted");
      assert.equal((await sdk.call("bound.getScreenSize", typed("GetScreenSizeInput"))).errorCode, "permission_denied");
      await sdk.call("bound.close");
      await sdk.fails("bound.callTool", "click", express);

      using stranger = await rawClient(connection.socketPath);
      assert.match((await stranger.ask({ method: "trusted_session_begin" })).error, /Only the app/);
    });

    await step("it restarts and stops the daemon, which ends by itself", async () => {
      const first = connection;
      connection = await sdk.call("host.restart");
      assert.notEqual(connection.generation, first.generation);
      await sdk.call("host.stop");
      assert.equal((await sdk.call("host.waitForExit", connection.generation)).code, 0);
      assert.deepEqual(await sdk.uncalled("host"), []);
    });

    await step("the daemon ends when its host is killed", async () => {
      const { pid } = await sdk.call("host.start");
      assert.ok(isRunning(pid));
      sdk.child.process.kill();
      await until("the daemon has ended", () => !isRunning(pid));
    });
  }, { needs });
}

desktopTest("CUA_DRIVER_DISABLE_UNRESTRICTED keeps a host from starting an unrestricted daemon", async () => {
  const LOCALAPPDATA = Deno.makeTempDirSync({ prefix: "cua-host-" });
  await using sdk = SDKS.TypeScript.start({ LOCALAPPDATA, CUA_DRIVER_DISABLE_UNRESTRICTED: "1" });
  const unrestricted = {
    permissionMode: typed("EmbeddedPermissionMode.Unrestricted"),
    dangerouslyBypassApprovals: true,
  };
  await sdk.make("host", "EmbeddedCuaDriverHost.withOptions", hostOptions(unrestricted));
  await sdk.fails("host.start");
  assert.match(sdk.child.stderr(), /CUA_DRIVER_DISABLE_UNRESTRICTED forbids/);
}, { needs: SDKS.TypeScript.needs });
