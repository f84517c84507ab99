import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { plainDriver } from "./harness/forms.ts";
import { decodePng } from "./harness/pictures.ts";
import { setting, until } from "./harness/setting.ts";
import { installBrowsers, Site } from "./harness/web.ts";

const newFolder = () => join(Deno.makeTempDirSync(), "run");
const turnsIn = (folder: string) => readdirSync(folder).filter((name) => name.startsWith("turn-"));
const actionOf = (folder: string, turn: string) => JSON.parse(readFileSync(join(folder, turn, "action.json"), "utf8"));
const allText = (folder: string) =>
  readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".json")).map((name) =>
    readFileSync(join(folder, name), "utf8")
  ).join();

async function restarted(person, app, name = "form") {
  await app[Symbol.asyncDispose]();
  const again = await startWin32(name);
  await again.do("move 260 170");
  await person.cover();
  await again.events();
  return again;
}

desktopTest(
  "a form recorded over one-shot calls is filled the same by its replay and its export, elsewhere on the screen",
  async (person, step) => {
    let app = await startWin32();
    await person.cover();
    const cli = new Cli();
    const dir = newFolder();
    const session = "order";
    // On a busy machine a new process needs more than the default second for a tree.
    await cli.ok("start_recording", { output_dir: dir, state_timeout_ms: 20_000 });
    assert.equal((await cli.run(["recording", "start", dir])).code, 0);
    const form = await cli.read(app, { session });
    await cli.ok("type_text", { ...form.at("Edit", "Name"), text: "Ada", session });
    await cli.refused("element_disabled", "run_steps", {
      ...app.target,
      session,
      steps: [
        { click: form.at("Button", "Remove", 1) },
        { select: { name: "Size", option: "Large" } },
        { check: "Gift wrap" },
        { click: "Ask" },
        { click: { window: "Confirm order", name: "OK" } },
        { click: { ...app.target, name: "Save" } },
        { click: "Locked", timeout_ms: 0 },
      ],
    });
    assert.partialDeepStrictEqual(JSON.parse((await cli.run(["recording", "stop"])).stdout), {
      recording: false,
      next_turn: 9,
      last_error: null,
    });
    const journal = await app.events();
    await step("the calls reached the app", () => {
      assert.ok(
        ["click Remove Shipping", "dialog OK", "click Save"].every((line) => journal.includes(line)),
        journal.join(),
      );
    });
    await person.cover();

    await step("a recorded call has its pictures, states, diff and point", () => {
      assert.deepEqual(
        readdirSync(join(dir, "turn-00004")).sort().join(),
        "action.json,after.png,after_state.json,app_state.json,before.png,before_state.json,click.png,evidence.json,screenshot.png",
      );
      const { click_point, diff, action_truth } = actionOf(dir, "turn-00004");
      assert.match(diff, /^~ .*"Gift wrap".*checked/);
      assert.deepEqual([
        action_truth.effect,
        decodePng(readFileSync(join(dir, "turn-00004", "click.png"))).at(click_point.x, click_point.y),
      ], ["confirmed", 0xe0162b]);
    });
    await step("a folder that holds a recording is not recorded into", async () => {
      await cli.refused("file_error", "start_recording", { output_dir: dir });
    });
    await step("the report is written", async () => {
      assert.ok(existsSync((await cli.run(["recording", "report", dir])).stdout.trim()));
    });
    cpSync(dir, join(setting.results, "recording"), { recursive: true });

    await step("the replay does the same", async () => {
      app = await restarted(person, app);
      assert.partialDeepStrictEqual(await cli.ok("replay_trajectory", { dir, delay_ms: 0 }), {
        attempted: 7,
        succeeded: 7,
        failed: 0,
      });
      assert.deepEqual(await app.events(), journal);
    });
    await step("the exported batch does the same", async () => {
      app = await restarted(person, app);
      await cli.ok("run_steps", JSON.parse((await cli.run(["recording", "export", dir])).stdout));
      assert.deepEqual(await app.events(), journal);
    });

    await step("a replay does not choose between twin windows", async () => {
      const twin = await startWin32();
      await person.cover();
      const { first_failure } = await cli.refused("ambiguous_window_target", "replay_trajectory", { dir });
      assert.deepEqual([first_failure.turn, await app.events(), await twin.events()], ["turn-00001", [], []]);
    });
  },
);

desktopTest("points are replayed on a window that has moved", async (person, step) => {
  let app = await startWin32("canvas");
  await person.cover();
  const cua = await plainDriver();
  const dir = newFolder();
  await cua.ok("start_recording", { output_dir: dir, include_accessibility_tree: false });
  await cua.ok("click", { ...app.target, x: 90, y: 120 });
  assert.match((await cua.ok("get_recording_state")).text, /, 1 turn so far/);
  await cua.ok("drag", {
    ...app.target,
    coordinate_space: "client",
    from_x: 5,
    from_y: 6,
    to_x: 70,
    to_y: 80,
    duration_ms: 0,
  });
  await cua.ok("stop_recording");
  const presses = async () => (await app.events()).filter((line) => /^(down|up) /.test(line));
  const journal = await presses();
  await step("the same points are pressed", async () => {
    app = await restarted(person, app, "canvas");
    await cua.ok("replay_trajectory", { dir, delay_ms: 0 });
    assert.deepEqual([await presses(), journal.length], [journal, 4]);
  });

  await step("a window whose title only contains the recorded one is not used", async () => {
    const action = actionOf(dir, "turn-00001");
    action.replay.window = action.replay.window.slice(0, -1);
    writeFileSync(join(dir, "turn-00001", "action.json"), JSON.stringify(action));
    await cua.refused("window_target_not_found", "replay_trajectory", { dir, wait_ms: 0 });
    assert.deepEqual(await presses(), []);
  });
});

desktopTest(
  "no password or clipboard text is recorded, and a replay stops there, at a confirmation and at a policy",
  async (person, step) => {
    const app = await startWin32();
    await person.cover();
    const cua = await plainDriver();
    const dir = newFolder();
    await step("without ffmpeg, it records with no video", async () => {
      const { last_error, recording } = await cua.ok("start_recording", { output_dir: dir, record_video: true });
      const { installed, ran } = await cua.ok("install_ffmpeg");
      assert.deepEqual([recording, ran, /no video.*install_ffmpeg/.test(last_error)], [true, false, !installed]);
    });
    await step("no secret is in the recording", async () => {
      await cua.ok("type_text", { ...app.target, name: "Password", text: "swordfish" });
      await cua.ok("click", { ...app.target, name: "Pay now" });
      await cua.ok("set_value", { ...app.target, name: "Password", value: "swordfish" });
      await cua.ok("type_text", { ...app.target, name: "Password", text: "x" });
      await cua.ok("type_text", { ...app.target, text: "swordfish" });
      await cua.ok("press_key", { ...app.target, name: "Password", key: "~" });
      await cua.refused("window_target_not_found", "type_text", { window: "mistyped", text: "swordfish" });
      await cua.ok("clipboard_write", { text: "swordfish" });
      await cua.ok("hotkey", { ...app.target, name: "Password", keys: ["shift + ~"] });
      await cua.ok("end_session");
      assert.deepEqual([turnsIn(dir).length, (await cua.ok("get_recording_state")).recording], [9, false]);
      assert.doesNotMatch(allText(dir), /swordfish|hunter2|~"/);
    });
    await app.events();

    await step("a replay stops at a secret", async () => {
      await cua.refused("recording_invalid", "replay_trajectory", { dir });
    });
    const { accord } = await cua.refused("confirmation_required", "replay_trajectory", { dir, from_turn: 2 });
    await step("a replay stops at a policy", async () => {
      const policy = join(dir, "policy.yaml");
      writeFileSync(policy, "allow: [replay_trajectory]");
      await new Cli({ CUA_DRIVER_POLICY_FILE: policy }).refused("permission_denied", "replay_trajectory", {
        dir,
        from_turn: 2,
      });
      assert.deepEqual(await app.events(), []);
    });
    await step("a confirmed call is replayed, up to the next secret", async () => {
      await cua.refused("recording_invalid", "replay_trajectory", {
        dir,
        from_turn: 2,
        confirm: true,
        accord,
        delay_ms: 0,
      });
      assert.deepEqual(await app.events(), ["click Pay now"]);
    });
  },
);

desktopTest(
  "a killed driver leaves whole turns, and a turn that cannot be written stops only the recording",
  async (person, step) => {
    const app = await startWin32();
    await person.cover();
    const first = newFolder();
    const second = newFolder();
    await step("a killed driver leaves whole turns", async () => {
      await using doomed = await Mcp.start();
      await doomed.ok("start_recording", { output_dir: first, state_timeout_ms: 20_000 });
      doomed.call("run_steps", { ...app.target, steps: Array(50).fill({ click: "Save" }) }).catch(() => {});
      await until("it is writing a later turn", () => turnsIn(first).length >= 2);
      Deno.kill(doomed.pid);
      for (const turn of turnsIn(first)) {
        assert.deepEqual([
          actionOf(first, turn).tool,
          statSync(join(first, turn, "after.png")).size > 0,
          readdirSync(join(first, turn)).length,
        ], ["click", true, 9]);
      }
    });

    await step("a turn that cannot be written stops the recording, and not the call", async () => {
      const cua = await plainDriver();
      await cua.ok("start_recording", { output_dir: second });
      renameSync(second, `${second}-moved`);
      const { text } = await cua.ok("click", { ...app.target, name: "Payload" });
      assert.match(text, /recording has stopped/);
      assert.ok((await app.events()).includes("click Payload"));
      const { recording, last_error } = await cua.ok("get_recording_state");
      assert.deepEqual([recording, /could not be written/.test(last_error)], [false, true]);
    });
  },
);

desktopTest("work on a web page is replayed in a new browser, by name", async (_person, step) => {
  installBrowsers();
  using site = new Site({
    "/":
      `<input placeholder=Name><input aria-label=Secret type=password><button onclick="say('other')">Go</button><button onclick="say(document.querySelector('input').value)">Go</button>`,
  });
  const cua = await plainDriver();
  const dir = newFolder();
  await cua.ok("start_recording", { output_dir: dir, state_timeout_ms: 5000 });
  await cua.ok("run_steps", { steps: [{ browser_prepare: { allow_launch: true } }, { browser_navigate: site.url }] });
  // In this format a field that has only a placeholder has no text.
  const { refs: [name] } = await cua.ok("get_browser_state", { snapshot_format: "dom_refs_v1" });
  await cua.ok("browser_type", { ref: name.ref, text: "Ada" });
  const { refs: [, secret, , go] } = await cua.ok("get_browser_state", { snapshot_format: "semantic_v2" });
  await cua.ok("browser_click", { ref: go.ref });
  await cua.ok("browser_type", { ref: secret.ref, text: "swordfish" });
  await cua.ok("end_session");
  await step("the recording has the diff and the click, and no password", () => {
    assert.doesNotMatch(allText(dir), /swordfish/);
    assert.match(actionOf(dir, "turn-00003").diff, /~ .*textbox "Name" \[value="Ada"/);
    assert.ok(decodePng(readFileSync(join(dir, "turn-00004", "click.png"))).find(0xe0162b).count > 100);
  });
  await step("the replay runs up to the password", async () => {
    assert.equal((await cua.refused("recording_invalid", "replay_trajectory", { dir, delay_ms: 0 })).succeeded, 4);
    assert.deepEqual(await site.events(), ["Ada", "Ada"]);
  });
  await cua.ok("end_session");
});
