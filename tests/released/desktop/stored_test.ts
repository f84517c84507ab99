import assert from "node:assert/strict";
import { cpSync, existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startDaemon } from "../../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../../e2e/harness/driver.ts";
import { setting, until } from "../../e2e/harness/setting.ts";
import { installBrowsers } from "../../e2e/harness/web.ts";
import { copySamples, makeNewer, NO_EXPIRY, ORDER_FOLDER, PROOF_NAME, SNAPSHOT_ID } from "../release.ts";
import { rebindSession, saveButtonDepth } from "./rebind.ts";

/** Where the samples were written. A proof and the recorder store absolute paths. */
const ROOT = "C:\\cua-released-sample";
const HOME = join(ROOT, "cua-driver");
const SKILL = join(ROOT, "profile", ".claude", "skills", "cua-driver");
const FORM_RECORDING = join(ROOT, "recordings", "form");
/** The port of the page that was recorded. */
const PAGE_PORT = 28417;
const PAGE = `<!doctype html><title>Greeting</title><input aria-label=Name>
<button onclick="fetch('/say', { method: 'POST', body: document.querySelector('input').value })">Go</button>`;
const SAVE_TOKEN = `${SNAPSHOT_ID}:86`;
const session = "order";

/** A command line whose folders hold a fresh copy of the samples. */
class SampleCli extends Cli implements Disposable {
  constructor() {
    const profile = join(ROOT, "profile");
    super({ ...NO_EXPIRY, CUA_DRIVER_HOME: HOME, LOCALAPPDATA: ROOT, APPDATA: ROOT, USERPROFILE: profile });
    this.env.HERMES_HOME = "";
    this[Symbol.dispose]();
    copySamples(ROOT);
    cpSync(join(ROOT, "skill"), SKILL, { recursive: true });
    renameSync(join(SKILL, "SKILL.md.sample"), join(SKILL, "SKILL.md"));
  }

  [Symbol.dispose]() {
    rmSync(ROOT, { recursive: true, force: true });
  }
}

async function coveredForm(person) {
  const app = await startWin32();
  await person.cover();
  await app.events();
  return app;
}

desktopTest("a token of the released session never reaches another run of its app", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  const { code } = await cli.call("click", { session, element_token: SAVE_TOKEN });
  assert.match(code, /^(stale_element_token|window_target_not_found)$/);
  assert.deepEqual(await app.events(), []);
});

desktopTest("the released session's snapshot, picture and mapping serve their window", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  rebindSession(join(HOME, ORDER_FOLDER), app);
  await cli.ok("verify_change", { session, ...app.target, wait_ms: 0 });
  await cli.ok("click", { session, element_token: SAVE_TOKEN });
  // The stored picture is 150 high and the window 580, so only its mapping puts this point on the button.
  await cli.ok("click", { session, ...app.target, x: 90, y: Math.round(saveButtonDepth(app.window_id) * 150 / 580) });
  assert.deepEqual(await app.events(), ["click Save", "click Save"]);
  const { snapshot_id, invalidated_snapshot_ids } = await cli.read(app, { session });
  assert.deepEqual(invalidated_snapshot_ids, [SNAPSHOT_ID]);
  assert.ok(snapshot_id > SNAPSHOT_ID);
});

desktopTest("the released session keeps its stopped batch and its cursor", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  const steps = [{ click: "Save" }, { click: "Locked", timeout_ms: 0 }];
  await cli.refused("batch_repeated", "run_steps", { session, window: "Order form", steps });
  assert.deepEqual(await app.events(), []);
  await using _daemon = await startDaemon(cli, { env: { CUA_DRIVER_NO_OVERLAY: "" } });
  assert.partialDeepStrictEqual(await cli.ok("get_agent_cursor_state", { session }), {
    theme: { id: "green", reduced_motion: "on", fallback: null },
    motion: { glide_duration_ms: 321 },
  });
});

desktopTest("the released noted drops, proof, launches and marks open", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  assert.partialDeepStrictEqual((await cli.ok("note_drop")).drops, [
    { app: "notepad.exe", kind: "mouse_scroll" },
    { app: "form.exe", kind: "key_combo" },
  ]);
  await cli.refused("background_unavailable", "hotkey", { ...app.target, keys: ["ctrl", "q"] });
  assert.partialDeepStrictEqual((await cli.ok("list_proofs")).proofs, [
    { path: join(HOME, "proofs", `${PROOF_NAME}.png`), kind: "click", app: "form.exe", title: "Order form" },
  ]);
  assert.match((await cli.run(["skills", "update"])).stdout, /^wrote /);
  assert.doesNotMatch((await cli.run(["update", "--rollback"])).stderr, /not installed|another product/);

  const launches = join(HOME, "launched.json");
  const [released] = JSON.parse(Deno.readTextFileSync(launches)).data;
  const { pid } = await cli.ok("launch_app", {
    path: setting.programs["canvas.exe"],
    additional_arguments: ["--journal", Deno.makeTempFileSync()],
  });
  await cli.ok("kill_app", { pid });
  assert.ok(Deno.readTextFileSync(launches).includes(released), "a new launch keeps the released one");
  await person.cover();
});

desktopTest("the released recording of a form is replayed up to its secret, and on from there", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  const replay = { dir: FORM_RECORDING, delay_ms: 0 };
  const { first_failure } = await cli.refused("recording_invalid", "replay_trajectory", replay);
  assert.equal(first_failure.turn, "turn-00004");
  await cli.ok("replay_trajectory", { ...replay, from_turn: 5 });
  assert.deepEqual(await app.events(), ["text Name=Zoë", "click Remove Shipping", "select Size=Large"]);
});

desktopTest("the released recording's export fills the form, once its secret is filled in", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  const { stdout } = await cli.run(["recording", "export", FORM_RECORDING]);
  await cli.ok("run_steps", JSON.parse(stdout.replace(/"text": ?null/, '"text": "swordfish"')));
  assert.deepEqual(await app.events(), [
    "text Name=Zoë",
    "click Remove Shipping",
    "text Password=hunter2-secretswordfish",
    "select Size=Large",
  ]);
});

desktopTest("the released recording of a web page is replayed", async () => {
  installBrowsers();
  using _samples = new SampleCli();
  const said: string[] = [];
  await using _server = Deno.serve({ hostname: "127.0.0.1", port: PAGE_PORT, onListen() {} }, async (request) => {
    if (request.method === "POST") said.push(await request.text());
    return new Response(PAGE, { headers: { "content-type": "text/html" } });
  });
  await using driver = await Mcp.start();
  const { succeeded } = await driver.ok("replay_trajectory", { dir: join(ROOT, "recordings", "page"), delay_ms: 0 });
  await until("the page reports", () => said.length > 0);
  await driver.ok("end_session");
  assert.equal(succeeded, 4);
  assert.deepEqual(said, ["Ada"]);
});

desktopTest("a file of a newer version that desktop work needs is reported, and left untouched", async (person) => {
  const app = await coveredForm(person);
  const needs: [string, string[]][] = [
    [join(HOME, ORDER_FOLDER, `${SNAPSHOT_ID}.json`), ["click", "--session", session, "--element-token", SAVE_TOKEN]],
    [join(HOME, "sessions", "counter.json"), ["get_window_state", "--pid", String(app.pid)]],
    [join(HOME, "noted_drops.json"), ["note_drop", "--pid", String(app.pid), "--kind", "keystroke"]],
    [join(HOME, "launched.json"), ["kill_app", "--pid", String(app.pid)]],
    [join(FORM_RECORDING, "session.json"), ["replay_trajectory", "--dir", FORM_RECORDING]],
    [join(SKILL, ".installed.json"), ["skills", "update"]],
    [join(ROOT, "Programs", "cua-driver", "cua-driver-install.json"), ["update", "--rollback"]],
  ];
  for (const [path, command] of needs) {
    using cli = new SampleCli();
    const text = makeNewer(path);
    const { code, stdout, stderr } = await cli.run(command);
    assert.equal(code, 1, path);
    assert.match(stdout + stderr, /a newer cua-driver wrote it[^]*Update cua-driver/, path);
    assert.equal(Deno.readTextFileSync(path), text);
  }
  assert.deepEqual(await app.events(), []);
});

desktopTest("an old proof of a newer version is not pruned with the others", async (person) => {
  const app = await coveredForm(person);
  using cli = new SampleCli();
  // A proof's age is in its name.
  const oldProof = (name: string, extension: string) => join(HOME, "proofs", `1-${name}.${extension}`);
  for (const name of ["known", "newer"]) {
    for (const extension of ["json", "png"]) {
      cpSync(join(HOME, "proofs", `${PROOF_NAME}.${extension}`), oldProof(name, extension));
    }
  }
  const text = makeNewer(oldProof("newer", "json"));
  await cli.read(app, { include_screenshot: true });
  await cli.ok("click", { ...app.target, x: 90, y: 124, proof: true });
  assert.equal(existsSync(oldProof("known", "png")), false);
  assert.equal(existsSync(oldProof("newer", "png")), true);
  assert.equal(Deno.readTextFileSync(oldProof("newer", "json")), text);
});
