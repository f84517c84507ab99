// Stored secrets: where they go, where they do not, and that nothing else ever holds one.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  deleteCredential,
  readCredential,
  targetsStartingWith,
  writeCredential,
} from "../../platform/secrets/credentials.ts";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { Fixture } from "../e2e/harness/fixture.ts";
import { MANAGED, relay } from "../e2e/harness/forms.ts";
import { connectLibrary } from "../e2e/harness/library.ts";
import { startManaged } from "../e2e/harness/relay.ts";
import { holdsPassword, PASSWORD, SecretsCli } from "../e2e/harness/secrets.ts";
import { setting } from "../e2e/harness/setting.ts";
import { installBrowsers, sharedFolder, Site } from "../e2e/harness/web.ts";

const FORM = setting.programs["form.exe"];
const FIELD = { name: "Password", role: "Edit" };
const ENTERED = `text Password=${PASSWORD}`;

Deno.test("the search for the password finds it in each encoding", () => {
  const text = `a ${JSON.stringify(PASSWORD)}.`;
  for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le")]) {
    assert.ok(holdsPassword(bytes) && holdsPassword(Buffer.from(bytes.toString("base64"))));
  }
});

desktopTest("a secret goes into its program's password field, and nowhere else", async (person, step) => {
  await using cli = new SecretsCli();
  await using app = await startWin32();
  await person.cover();
  await app.events();
  const field = { ...app.target, ...FIELD };
  const lastEvent = async () => (await app.events()).at(-1);

  await step("it is stored as PowerShell pipes it, and listed for this home only", async () => {
    const piped = Buffer.concat([Buffer.from(`\ufeff${PASSWORD}`, "utf16le"), Buffer.from("\r\n")]);
    await cli.store("Ledger", ["--app", FORM], piped);
    assert.match((await cli.run(["secret", "list"])).stdout, /^ledger: .*form\.exe\n$/);
    assert.equal((await new Cli().run(["secret", "list"])).stdout, "No secret is stored.\n");
  });

  await step("bad input leaves it as it was", async () => {
    for (
      const [args, input, message] of [
        [[PASSWORD, "--app", FORM], "x", /never an argument/],
        [["--app", FORM], "\r\n", /is empty/],
        [["--app", FORM], `${PASSWORD}\nmore`, /one line/],
        [["--app", FORM], "x".repeat(257), /limit is 256/],
        [["--app", "msedge"], "x", /--origin/],
        [["--origin", "example.com"], "x", /not the address/],
      ] as const
    ) {
      const { code, stderr } = await cli.run(["secret", "set", "ledger", ...args], input);
      assert.notEqual(code, 0);
      assert.match(stderr, message);
    }
  });

  await step("tools and steps enter it, and a recording replays it by its name", async () => {
    await cli.ok("start_recording", { output_dir: cli.recording });
    await cli.ok("set_value", { ...field, secret: "LEDGER" });
    assert.equal(await lastEvent(), ENTERED);
    await cli.ok("stop_recording");
    for (const action of ["set", "type"]) {
      const steps = [{ action: "set", ...FIELD, text: "old" }, { action, ...FIELD, secret: "ledger" }];
      await cli.ok("run_steps", { ...app.target, steps });
      assert.equal(await lastEvent(), ENTERED);
    }
    assert.equal(
      JSON.parse(readFileSync(join(cli.recording, "turn-00001", "action.json"), "utf8")).replay.secret,
      "LEDGER",
    );
    await cli.ok("replay_trajectory", { dir: cli.recording, delay_ms: 0 });
    assert.equal(await lastEvent(), ENTERED);
  });

  await step("a flow enters it, and does not start if a secret is missing", async () => {
    const run = (secret: string) => {
      const file = join(cli.home, `${secret}.json`);
      const steps = [{ action: "set", target: "City", text: "Ely" }, { action: "set", target: "Password", secret }];
      writeFileSync(file, JSON.stringify({ window: app.window_id, steps }));
      return cli.run(["flow", "run", file]);
    };
    assert.match((await run("missing")).stderr, /Cannot find the secret "missing"/);
    assert.deepEqual(await app.events(), []);
    const { code, stderr } = await run("ledger");
    assert.equal(code, 0, stderr);
    assert.equal(await lastEvent(), ENTERED);
  });

  await step("the library fills it in", async () => {
    await using driver = await connectLibrary(cli.env);
    await driver.window(app.window_id).getByLabel("Password").fillSecret("ledger");
    assert.equal(await lastEvent(), ENTERED);
  });

  await step("a plain field and an unknown name get nothing", async () => {
    await cli.refused("secret_target_refused", "type_text", { ...field, name: "Name", secret: "ledger" });
    await cli.refused("secret_not_found", "set_value", { ...field, secret: "other" });
    assert.deepEqual(await app.events(), []);
  });

  await step("a manifest must grant it by its name", async () => {
    const manifest = join(cli.home, "manifest.json");
    const exitCodeWith = async (secrets: string[]) => {
      const resources = { apps: [{ executable: FORM, windows: "all" }], secrets };
      writeFileSync(manifest, JSON.stringify({ version: 3, allow: { tools: ["set_value"] }, resources }));
      const flags = ["--capability-manifest", manifest, "--approve-capability-manifest"];
      return (await cli.run(["set_value", ...flags], JSON.stringify({ ...field, secret: "ledger" }))).code;
    };
    assert.deepEqual([await exitCodeWith(["other"]), await app.events()], [1, []]);
    assert.deepEqual([await exitCodeWith(["Ledger"]), await lastEvent()], [0, ENTERED]);
  });

  await step("a policy on typed text lets no secret by", async () => {
    const policy = join(cli.home, "policy.yaml");
    writeFileSync(policy, "allow: [{ tool: type_text, constraints: { text: { max_length: 80 } } }]");
    const call = JSON.stringify({ ...field, secret: "ledger" });
    const { stdout, stderr } = await cli.run(["type_text", "--policy-file", policy], call);
    assert.match(stdout + stderr, /does not allow this call of type_text/);
    assert.deepEqual(await app.events(), []);
  });

  await step("a program of the same name in another folder gets nothing", async () => {
    const copy = join(Deno.makeTempDirSync(), "form.exe");
    copyFileSync(FORM, copy);
    await using twin = await Fixture.start([copy]);
    await person.cover();
    await twin.events();
    await cli.refused("secret_target_refused", "set_value", { ...twin.target, ...FIELD, secret: "ledger" });
    assert.deepEqual(await twin.events(), []);
    assert.match((await cli.run(["secret", "set", "x", "--app", "form"], "x")).stderr, /several programs/);
    await twin[Symbol.asyncDispose]();
    await person.cover();
  });

  await step("an entry of a later release is neither used, replaced nor removed", async () => {
    const name = crypto.randomUUID();
    await cli.store(name, ["--app", FORM]);
    const target = targetsStartingWith("cua-driver-").find((one) => one.endsWith(name));
    writeCredential(target, Buffer.from('{"version":2}'));
    await cli.refused("stored_by_newer_driver", "set_value", { ...field, secret: name });
    await cli.run(["secret", "set", name, "--app", FORM], "x");
    await cli.run(["secret", "remove", name]);
    const kept = readCredential(target);
    deleteCredential(target);
    assert.equal(new TextDecoder().decode(kept), '{"version":2}');
  });

  await step("once removed it is gone", async () => {
    assert.equal((await cli.run(["secret", "remove", "ledger"])).code, 0);
    await cli.refused("secret_not_found", "set_value", { ...field, secret: "ledger" });
  });
  cli.assertNoLeak();
});

desktopTest("WPF's password box takes a secret", async (person) => {
  await using cli = new SecretsCli(relay.env);
  await using app = await startManaged("wpf");
  await person.cover();
  const { stderr } = await cli.store("ledger", ["--app", setting.programs["pwsh.exe"]]);
  assert.match(stderr, /runs other programs/);
  await cli.ok("start_recording", { output_dir: cli.recording });
  await cli.ok("type_text", { ...app.target, ...FIELD, secret: "ledger", timeout_ms: 30_000 });
  await app.saw(ENTERED);
  await cli.read(app, { timeout_ms: 30_000 });
  await cli.ok("stop_recording");
  cli.assertNoLeak();
}, MANAGED);

const input = (label: string, more = "type=password") =>
  `<input aria-label=${label} ${more} oninput="say('${label}=' + value); setAttribute('value', value)">`;

desktopTest("a secret goes into a password field of its origin, whichever page holds the frame", async (_, step) => {
  using site = new Site({
    "/login": `${input("Own")}${input("Plain", "")}${input("Turncoat", `type=password onfocus="type = 'text'"`)}
      ${input("Restless", `type=password onfocus="document.querySelector('[aria-label=Plain]').focus()"`)}
      <iframe src="OTHER/framed"></iframe>`,
    "/framed": input("Framed"),
  });
  installBrowsers();
  await using cli = new SecretsCli({ CUA_DRIVER_BROWSER_PROFILE_ROOT: sharedFolder() });
  await cli.store("site", ["--origin", `${site.url}/login`]);
  await cli.store("other", ["--origin", site.other]);
  await using daemon = await startDaemon(cli);
  await cli.ok("browser_prepare", { allow_launch: true, profile: { mode: "isolated_new" } });
  await cli.ok("browser_navigate", { url: `${site.url}/login` });
  await cli.ok("start_recording", { output_dir: cli.recording });

  for (const [name, secret] of [["Own", "site"], ["Restless", "site"], ["Framed", "other"]]) {
    await step(`${name} gets it`, async () => {
      await cli.ok("browser_type", { name, secret });
      assert.deepEqual(await site.events(`${name}=${PASSWORD}`), [`${name}=${PASSWORD}`]);
    });
  }
  await step("another origin, a plain field and one that turns plain get nothing", async () => {
    for (const [name, secret] of [["Own", "other"], ["Framed", "site"], ["Plain", "site"], ["Turncoat", "site"]]) {
      await cli.refused("secret_target_refused", "browser_type", { name, secret });
    }
    assert.deepEqual(await site.events(), []);
  });
  await cli.ok("get_browser_state");
  await cli.ok("get_browser_state", { snapshot_format: "semantic_v2" });
  await cli.ok("stop_recording");
  await cli.run(["stop"]);
  await daemon.exited;
  cli.printed.push(daemon.stdout(), daemon.stderr());
  cli.assertNoLeak();
});
