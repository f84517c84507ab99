import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dll } from "../../ffi/dll.ts";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { OutPointer, wideAt } from "../../ffi/memory.ts";
import { readLines } from "../../platform/model/text/lines.ts";
import { overlappedCall } from "../../platform/pipe/completion_port.ts";
import { listen } from "../../platform/pipe/listener.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { ownUser } from "../../platform/process/tokens.ts";
import { rawClient, startDaemon } from "./harness/daemon.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { relay } from "./harness/forms.ts";
import { until } from "./harness/setting.ts";
import { usageOf } from "./harness/usage.ts";

const logOf = (cli: Cli) => readFileSync(join(cli.home, "logs", "daemon.log"), "utf8");

/** Serves a pipe in this process, as some other program would. Returns the methods that it is sent. */
function impostor(pipe: string, answer: (request) => object | undefined) {
  const methods = [];
  listen(pipe, async (client) => {
    for await (const line of readLines(client.chunks())) {
      methods.push(JSON.parse(line).method);
      const result = answer(JSON.parse(line));
      if (result) await client.writeLine(JSON.stringify({ ok: true, result }));
    }
  });
  return methods;
}

desktopTest(
  "one-shot calls use the daemon, and a token outlives its being killed and restarted",
  async (person, step) => {
    const app = await startWin32();
    await person.cover();
    const cli = new Cli();
    assert.equal((await cli.run(["status"])).code, 1);
    await using first = await startDaemon(cli);
    await step("status names the daemon", async () => {
      assert.match(
        (await cli.run(["status"])).stdout,
        new RegExp(`is running\\n  socket: .*\\n  pid: ${first.pid}\\n`),
      );
    });
    await step("a second daemon is refused", async () => {
      const second = await cli.run(["serve"]);
      assert.deepEqual([second.code, /already running/.test(second.stderr)], [1, true]);
    });

    await step("a relative path starts from the caller's folder", async () => {
      const args = JSON.stringify({ ...app.target, screenshot_out_file: "relative.png" });
      await cli.run(["get_window_state"], args, { cwd: cli.home });
      assert.ok(existsSync(join(cli.home, "relative.png")));
    });
    const form = await cli.read(app);
    await first.kill();
    await using _restarted = await startDaemon(cli);
    await step("a token works after a restart", async () => {
      await cli.ok("type_text", { ...form.at("Edit", "Name"), text: "private words" });
      assert.deepEqual(await app.events(), ["text Name=private words"]);
    });
    await step("the log names the calls, and holds no text", () => {
      assert.match(logOf(cli), /get_window_state ok[^]*type_text confirmed/);
      assert.doesNotMatch(logOf(cli), /private/);
    });
    await step("its sessions are listed", async () => {
      assert.equal(JSON.parse((await cli.run(["sessions", "list", "--json"])).stdout).count, 1);
    });

    await step("once it is stopped, a call that names its pipe is refused", async () => {
      assert.deepEqual(await cli.run(["stop"]), { code: 0, stdout: "", stderr: "" });
      const explicit = await cli.run(["list_windows", "--socket", first.pipe]);
      assert.deepEqual([explicit.code, JSON.parse(explicit.stdout).code], [1, "daemon_unavailable"]);
    });
  },
);

desktopTest("the line protocol answers every method, 50 calls in a row and 20 at once", async (person, step) => {
  const app = await startWin32();
  await person.cover();
  await using daemon = await startDaemon(new Cli());
  using client = await rawClient(daemon.pipe);
  await step("metadata, list and describe answer, and an unknown tool is a usage error", async () => {
    assert.equal((await client.ask({ method: "metadata" })).result.contract_version, "0.8.0");
    assert.ok(
      (await client.ask({ method: "list" })).result.tools.find(({ name }) => name === "list_windows").read_only,
    );
    assert.ok((await client.ask({ method: "describe", name: "click" })).result.input_schema.properties.element_token);
    assert.equal((await client.ask({ method: "call", name: "clik" })).exit_code, 64);
  });
  const call = async (via, name, args, more = {}) =>
    (await via.ask({ method: "call", name, args, ...more })).result.structuredContent;
  await step("50 calls in a row", async () => {
    for (let i = 0; i < 50; i++) assert.ok((await call(client, "list_windows", {})).windows.length > 0);
  });

  const { elements } = await call(client, "get_window_state", { ...app.target, include_screenshot: false });
  const { element_token } = elements.find(({ label }) => label?.startsWith("Gift"));
  await step("20 clicks at once take turns", async () => {
    const toggles = await Promise.all(Array.from({ length: 20 }, async () => {
      using other = await rawClient(daemon.pipe);
      return (await call(other, "click", { element_token, timeout_ms: 60_000 })).effect;
    }));
    assert.deepEqual([...new Set(toggles)], ["confirmed"]);
    assert.deepEqual(
      await app.events(),
      Array.from({ length: 20 }, (_, i) => `check Gift wrap=${1 - i % 2}`),
      "they took turns",
    );
  });

  await step("a connection's own session is apart, and ends with it", async () => {
    const count = async () => (await client.ask({ method: "sessions_list" })).result.count;
    const owner = await rawClient(daemon.pipe);
    await owner.ask({ method: "session_begin", session_id: "sdk" });
    assert.equal((await call(client, "click", { element_token }, { session_id: "sdk" })).code, "stale_element_token");
    assert.equal(await count(), 2);
    owner[Symbol.dispose]();
    await until("the session has ended with its connection", async () => await count() === 1);
  });
});

desktopTest(
  "garbage, half a line, an oversized line and clients that vanish, idle or never read leave it serving",
  async (_person, step) => {
    await using daemon = await startDaemon(new Cli());
    using client = await rawClient(daemon.pipe);
    await step("a line that is no request gets an error", async () => {
      for (const line of ["\u0000\u00ff{", "[]", '{"method":"constructor"}', `"${"x".repeat(9_000_000)}"`]) {
        assert.equal((await client.ask(line)).exit_code, 65);
      }
    });
    {
      using vanishing = await rawClient(daemon.pipe);
      const half = new TextEncoder().encode('{"method":"shutdown"');
      await overlappedCall(
        (overlapped) => kernel32.WriteFile(vanishing.connection.handle, half, half.length, null, overlapped),
        half,
      );
    }
    await step("half a line, a client that never reads and 100 idle ones cost no thread", async () => {
      using deaf = await rawClient(daemon.pipe);
      for (let i = 0; i < 20; i++) await deaf.connection.writeLine('{"method":"list"}');
      const { threads } = usageOf(daemon.pid);
      using idle = new DisposableStack();
      for (let i = 0; i < 100; i++) idle.use(await rawClient(daemon.pipe));
      assert.equal((await client.ask({ method: "metadata" })).result.pid, daemon.pid);
      assert.ok(usageOf(daemon.pid).threads <= threads + 2, "idle connections cost no thread");
    });
  },
);

desktopTest("the live pipe is owned by this user, and admits this user alone", async () => {
  await using daemon = await startDaemon(new Cli());
  using client = await rawClient(daemon.pipe);
  const sddl = dll("advapi32.dll", {
    ConvertSecurityDescriptorToStringSecurityDescriptorW: [["ptr", "u32", "u32", "ptr", "ptr"], "bool"],
  });
  const descriptor = new OutPointer();
  const text = new OutPointer();
  const OWNER_DACL_LABEL = 0x15;
  const KERNEL_OBJECT = 6;
  assert.equal(
    advapi32.GetSecurityInfo(
      client.connection.handle,
      KERNEL_OBJECT,
      OWNER_DACL_LABEL,
      null,
      null,
      null,
      null,
      descriptor,
    ),
    0,
  );
  assert.ok(
    sddl.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor.value, 1, OWNER_DACL_LABEL, text, null),
  );
  // Windows abbreviates the built-in Administrator's SID.
  const described = wideAt(text.value).replaceAll(ownUser(), "USER").replace(/(?<=O:|;)LA/g, "USER");
  assert.match(described, /^O:USERD:P?\(A;;[^;]+;;;USER\)(S:|$)/);
  assert.match(described, /S:\w*\((ML)?;;\w*;;;(ME|S-1-16-8192)\)|\)$/);
});

desktopTest(
  "a pipe that never answers is unreachable; upstream's daemon and another version are named and get no calls",
  async (_person, step) => {
    const cli = new Cli();
    await step("a pipe that never answers is unreachable", async () => {
      const silent = `\\\\.\\pipe\\cua-test-${crypto.randomUUID()}`;
      impostor(silent, () => undefined);
      const status = await cli.run(["status", "--socket", silent]);
      assert.deepEqual([status.code, /unreachable/.test(status.stderr)], [1, true]);
    });

    const daemon = await startDaemon(cli);
    await daemon.kill();
    let metadata = { driver_version: "0.34.0", contract_version: "0.7.0" };
    const methods = impostor(daemon.pipe, () => metadata);
    await step("upstream's daemon is named, and calls run beside it", async () => {
      const beside = await cli.run(["list_windows"]);
      assert.deepEqual([beside.code, /trycua's cua-driver 0\.34\.0/.test(beside.stderr)], [0, true]);
      assert.match((await cli.run(["serve"])).stderr, /already running: trycua's/);
    });
    await step("another protocol version is refused", async () => {
      metadata = { driver_version: "9.0.0", implementation: "cua-driver-deno", protocol_version: 99 };
      assert.match((await cli.refused("daemon_incompatible", "list_windows")).next, /cua-driver stop/);
    });
    await step("neither was sent a call", () => {
      assert.deepEqual([...new Set(methods)], ["metadata"]);
    });
  },
);

wineOnly(WINE_ONLY.relay, () => {
  desktopTest("stop ends the daemon while a native call is stuck, and that call is not sent again", async (person) => {
    const app = await startWin32();
    await person.cover();
    const cli = new Cli(relay.env);
    await using daemon = await startDaemon(cli);
    relay.fault("hang", app);
    const stuck = cli.call("get_window_state", { ...app.target, include_screenshot: false, timeout_ms: 60_000 });
    await until("the call is stuck", () => relay.stats().hanging === 1);
    assert.equal((await cli.run(["stop"])).code, 0);
    assert.ok(!isRunning(daemon.pid));
    assert.match((await stuck).code, /^(cancelled|outcome_unknown)$/);
    relay.clearFaults();
  });
});
