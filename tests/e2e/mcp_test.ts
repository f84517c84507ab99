import assert from "node:assert/strict";
import { startDaemon } from "./harness/daemon.ts";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { until } from "./harness/setting.ts";
import { AUTHORIZED, HTTP, TOKEN, TRANSPORTS } from "./harness/transports.ts";

for (const [name, connect] of Object.entries(TRANSPORTS)) {
  desktopTest(
    `over ${name} the official client runs the loop, and two connections with one label stay apart`,
    async (person, step) => {
      const app = await startWin32();
      await person.cover();
      const cli = new Cli();
      await using daemon = await startDaemon(cli, { env: HTTP });
      await using mine = await connect(cli, daemon);
      await using theirs = await connect(cli, daemon);
      await step("the server gives instructions, and marks read-only tools", async () => {
        assert.match(mine.client.getInstructions(), /get_window_state/);
        const { tools } = await mine.client.listTools();
        assert.deepEqual(
          ["list_windows", "click"].map((tool) => tools.find(({ name }) => name === tool).annotations.readOnlyHint),
          [true, false],
        );
      });

      const session = "run";
      const form = await mine.read(app, { session, include_screenshot: true });
      await step("a read gives a text and an image", () => {
        assert.deepEqual(form.content.map(({ type }) => type), ["text", "image"]);
      });
      await step("another connection with the same label has another session", async () => {
        await theirs.refused("session_not_started", "get_session", { session });
        await theirs.refused("stale_element_token", "click", {
          ...form.at("Button", "Save"),
          session,
          _session_id: "mine",
        });
        await theirs.read(app, { session });
        await theirs.ok("end_session", { session });
        await cli.refused("stale_element_token", "click", { ...form.at("Button", "Save"), session });
      });
      await step("the first connection's tokens still work", async () => {
        assert.equal(
          (await mine.ok("type_text", { ...form.at("Edit", "Name"), text: "Zoë 🍒", session })).effect,
          "confirmed",
        );
        await mine.ok("click", { ...form.at("Button", "Save"), session });
        assert.deepEqual(await app.events(), ["text Name=Zoë 🍒", "click Save"]);
      });
      await step("it reports its health and permissions", async () => {
        assert.equal((await mine.ok("health_report")).overall, "ok");
        assert.equal((await mine.ok("check_permissions")).post_message, true);
      });
    },
  );
}

for (const name of ["stdio", "the bridge"]) {
  desktopTest(`over ${name} a long call reports progress, and cancelling stops its typing`, async (person) => {
    const app = await startWin32("canvas");
    await person.cover();
    const cli = new Cli();
    await using daemon = await startDaemon(cli);
    await using cua = await TRANSPORTS[name](cli, daemon);
    const cancel = new AbortController();
    const typing = { ...app.target, text: "x".repeat(1000), delay_ms: 50 };
    await assert.rejects(cua.call("type_text", typing, { signal: cancel.signal, onprogress: () => cancel.abort() }));
    // The window takes one action at a time, so this returns only once the typing has ended.
    await cua.ok("press_key", { ...app.target, key: "f5" });
    const typed = (await app.events()).filter((line) => line.startsWith("char")).length;
    assert.ok(typed > 0 && typed < 500, `${typed} characters`);
  });
}

desktopTest(
  "when the daemon restarts, the bridge's call in flight has an unknown outcome, and the next works",
  async (person, step) => {
    const app = await startWin32("canvas");
    await person.cover();
    const cli = new Cli();
    await using first = await startDaemon(cli);
    await using cua = await Mcp.start(cli.env, ["--socket", first.pipe]);
    await step("the call in flight has an unknown outcome", async () => {
      const typing = cua.refused("outcome_unknown", "type_text", {
        ...app.target,
        text: "x".repeat(1000),
        delay_ms: 50,
      });
      await app.saw("char 0078");
      await first.kill();
      await typing;
    });
    await step("without a daemon, a call is refused", async () => {
      await cua.refused("daemon_unavailable", "list_windows");
    });
    await step("the new daemon is used, and nothing is sent again", async () => {
      await using _second = await startDaemon(cli);
      await app.events();
      await cua.ok("list_windows");
      assert.deepEqual(await app.events(), []);
    });
  },
);

desktopTest(
  "HTTP turns away pages, other hosts, wrong tokens and big bodies, and never prints the token",
  async (_person, step) => {
    const cli = new Cli();
    await using daemon = await startDaemon(cli, { env: HTTP });
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "list_windows" } });
    const post = (headers: object, more = {}, url = daemon.url) =>
      fetch(url, { method: "POST", body, headers: { ...AUTHORIZED, ...headers }, ...more });
    await step("a client without an MCP session is served", async () => {
      assert.ok(
        (await (await post({})).json()).result.structuredContent.windows,
      );
    });
    await step("a web page is turned away", async () => {
      assert.equal((await post({ origin: "http://localhost" })).status, 403);
    });
    await step("a wrong token is turned away", async () => {
      assert.equal((await post({ authorization: `Bearer ${TOKEN}x` })).status, 401);
    });
    await step("another path or method is turned away", async () => {
      assert.equal((await post({}, {}, daemon.url.replace("/mcp", "/other"))).status, 404);
      assert.equal((await post({}, { method: "PUT" })).status, 405);
    });
    await step("a body that is malformed or too big is turned away", async () => {
      assert.equal((await (await post({}, { body: "{" })).json()).error.code, -32700);
      assert.equal(await post({}, { body: " ".repeat(9_000_000) }).then(({ status }) => status, () => 413), 413);
    });
    await step("the token is never printed", async () => {
      assert.doesNotMatch(daemon.stderr() + (await cli.run(["status"])).stdout, /t0k3n/);
    });
    await step("a short token is refused at start-up", async () => {
      const weak = await new Cli({ ...HTTP, CUA_DRIVER_RS_MCP_HTTP_TOKEN: "sh0rt" }).run(["serve"]);
      assert.deepEqual([weak.code, /32 to 4096/.test(weak.stderr), /sh0rt/.test(weak.stderr)], [1, true, false]);
    });
  },
);

desktopTest("an idle session expires, and its label works again at once", async (person, step) => {
  const app = await startWin32();
  await person.cover();
  await using cua = await Mcp.start({ CUA_DRIVER_RS_SESSION_IDLE_TTL_SECS: "1" });
  const form = await cua.read(app, { session: "a" });
  await step("a call that outlasts the limit keeps the session", async () => {
    const steps = [{ wait: 1.5 }, { click: form.at("Button", "Save") }];
    await cua.ok("run_steps", { session: "a", steps });
    assert.deepEqual(await app.events(), ["click Save"]);
  });
  await step("the idle session expires, with its tokens", async () => {
    await until(
      "it has expired",
      async () => (await cua.call("get_session", { session: "a" })).code === "session_not_started",
    );
    await cua.refused("stale_element_token", "click", { ...form.at("Button", "Save"), session: "a" });
  });
  await step("its label works again", async () => {
    assert.equal((await cua.ok("get_session", { session: "a" })).state, "active");
  });
});

desktopTest("--terse shortens the trees of its own connection, also through the daemon", async (person) => {
  const app = await startWin32();
  await person.cover();
  const cli = new Cli();
  await using daemon = await startDaemon(cli);
  await using terse = await Mcp.start(cli.env, ["--socket", daemon.pipe, "--terse"]);
  const { tree_markdown, snapshot_id } = await terse.read(app);
  const [, row] = /\[(\d+)\] Button "Save"$/m.exec(tree_markdown);
  await terse.ok("click", { element_token: `${snapshot_id}:${row}` });
  await app.saw("click Save");
  const inFull = await cli.ok("get_window_state", { ...app.target, include_screenshot: false });
  assert.match(inFull.tree_markdown, /Button "Save" \[id=\d+ actions=\[invoke\]\]/);
});
