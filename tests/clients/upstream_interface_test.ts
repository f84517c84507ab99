// The parts of upstream's interface that need a desktop: captures, advice, redaction and browser_select.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, sharedDriver, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { installBrowsers, Site } from "../e2e/harness/web.ts";

const driver = sharedDriver();

function follow(cua, { next_call }) {
  return cua.ok(next_call.tool, next_call.arguments);
}

function textFilesIn(folder: string): string {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile() && !path.endsWith(".png"));
  return files.map((path) => readFileSync(path, "utf8")).join("\n");
}

desktopTest("a form is worked by upstream's later parameters", async (person, step) => {
  const [app, cua] = await Promise.all([startWin32(), driver()]);
  await person.cover();
  await app.events();

  async function captureSave(by, max_image_dimension: number) {
    const form = await by.read(app, { include_screenshot: true, max_image_dimension, timeout_ms: 30_000 });
    const { x, y, w, h } = form.element("Button", "Save").screenshot_frame;
    return { capture_id: form.capture_id, x: x + w / 2, y: y + h / 2 };
  }

  await step("a capture is aimed by in another process, after a later picture, and only once", async () => {
    const cli = new Cli();
    const aim = await captureSave(cli, 300);
    await captureSave(cli, 0);
    await cli.ok("click", aim);
    assert.deepEqual(await app.events(), ["click Save"]);
    await cli.refused("capture_not_found", "click", aim);
  });

  await step("a refused click sends nothing, and leaves its capture", async () => {
    const aim = await captureSave(cua, 300);
    const desktop = await cua.ok("get_desktop_state", { max_image_dimension: 200 });
    await cua.refused("capture_target_mismatch", "click", { ...aim, ...person.app.target });
    await cua.refused("capture_target_mismatch", "click", { ...aim, scope: "desktop" });
    await cua.refused("capture_target_mismatch", "click", { capture_id: desktop.capture_id, x: 1, y: 1 });
    await cua.refused("capture_coordinate_invalid", "click", { ...aim, x: 300 });
    await cua.refused("capture_generation_mismatch", "click", { ...aim, session: "other" });
    await cua.refused("capture_action_refused", "click", { ...aim, coordinate_space: "client" });
    assert.deepEqual(await app.events(), []);
    await cua.ok("run_steps", { steps: [{ click: aim }] });
    assert.deepEqual(await app.events(), ["click Save"]);
  });

  await step("each next_call can be sent as it is", async () => {
    const form = await cua.read(app);
    const pressed = await cua.ok("click", form.at("Button", "Save"));
    assert.match((await follow(cua, pressed)).text, /^since /m);
    const stale = await cua.refused("stale_element_token", "click", { ...app.target, ...form.at("Button", "Save") });
    assert.equal((await follow(cua, stale)).window_id, app.window_id);
    const missing = await cua.refused("window_target_not_found", "get_window_state", { pid: app.pid, window_id: 4 });
    assert.deepEqual((await follow(cua, missing)).windows.map(({ window_id }) => window_id), [app.window_id]);
    const steps = [{ check: "Gift wrap", ...app.target }, { menu: "Nothing > Here" }];
    const stopped = await cua.refused("menu_path_unavailable", "run_actions", { steps, delivery_mode: "background" });
    assert.equal((await follow(cua, stopped)).window_id, app.window_id);
    assert.deepEqual(await app.events(), ["click Save", "check Gift wrap=1"]);
  });

  await step("windows are listed by a part of their app's name", async () => {
    const { windows } = await cua.ok("list_windows", { app: "ORM.e" });
    assert.deepEqual(windows.map(({ window_id }) => window_id), [app.window_id]);
  });

  await step("a redacted value reaches the app, and no file of the recording or its replay", async () => {
    const secret = 'sw"ord\\fish & kelp';
    const output_dir = join(Deno.makeTempDirSync(), "run");
    const start = { output_dir, redact_values: [secret], state_timeout_ms: 20_000 };
    await new Cli().refused("lasting_process_required", "start_recording", start);
    await cua.ok("start_recording", start);
    await cua.refused("invalid_arguments", "start_recording", { ...start, redact_values: ["another"] });
    const steps = [{ set: { name: "Name", text: secret }, expect: { name: "Name", value: secret } }, { click: "Save" }];
    await cua.ok("run_steps", { ...app.target, steps });
    await cua.ok("stop_recording");
    assert.deepEqual(await app.events(), [`text Name=${secret}`, "click Save"]);
    const written = textFilesIn(output_dir);
    assert.doesNotMatch(written, /fish|kelp/);
    assert.ok(written.includes('value=\\"[redacted]\\"'));
    const replay = await cua.ok("replay_trajectory", { dir: output_dir, delay_ms: 0 });
    assert.match(replay.notices.join(), /2 redacted turns/);
    assert.deepEqual(await app.events(), ["click Save"]);
  });

  await step("a capture of the desktop is aimed by, after a later picture of another size", async () => {
    const { windows: [{ bounds }] } = await cua.ok("list_windows", { pid: person.app.pid });
    const { capture_id, screenshot_width, screen_width } = await cua.ok("get_desktop_state", {
      max_image_dimension: 200,
    });
    await cua.ok("get_desktop_state", { max_image_dimension: 50 });
    const scale = screenshot_width / screen_width;
    const middle = { x: (bounds.x + bounds.width / 2) * scale, y: (bounds.y + bounds.height / 2) * scale };
    await cua.ok("click", { capture_id, scope: "desktop", ...middle });
    assert.ok((await person.disturbances()).some((line) => line.startsWith("mouse")));
    await person.cover();
  });

  await step("a capture is refused once its window has been resized", async () => {
    const aim = await captureSave(cua, 300);
    await app.do("resize 700 500");
    const refusal = await cua.refused("capture_frame_mismatch", "click", aim);
    assert.ok((await follow(cua, refusal)).capture_id);
  });
});

const SELECTS = `<title>Selects</title>
  <select aria-label=Size oninput="say('input')" onchange="say('change ' + value)">
    <option value=s>Small<option value=l>Large<option value=x disabled>Huge
    <option value=a>Twin<option value=b>Twin<option value=d>Delete permanently
  </select>
  <select aria-label=Firm onchange="setTimeout(() => value = 'One')"><option>One<option>Two</select>
  <select aria-label=Shut disabled><option>One<option>Two</select>
  <select aria-label=Many multiple><option>One<option>Two</select>
  <input aria-label=Line>`;

desktopTest("browser_select chooses exactly one option", async (_person, step) => {
  installBrowsers();
  using site = new Site({ "/": SELECTS });
  const cua = await driver();
  const { target_id, tab_id } = await cua.ok("browser_prepare", { allow_launch: true, delivery_mode: "background" });
  await cua.ok("browser_navigate", { url: site.url });
  const refOfSize = ({ refs }) => refs.find(({ name }) => name === "Size").ref;
  const ref = refOfSize(await cua.ok("get_browser_state", { snapshot_format: "semantic_v2" }));

  await step("the page gets events only for a change", async () => {
    const chosen = await cua.ok("browser_select", { target_id, tab_id, ref, label: "Large" });
    assert.partialDeepStrictEqual(chosen, { status: "ok", effect: "confirmed", ref, changed: true, value: "l" });
    const again = await cua.ok("browser_select", { ref, value: "l" });
    assert.partialDeepStrictEqual(again, { changed: false, label: "Large" });
    assert.deepEqual(await site.events("change l"), ["input", "change l"]);
  });

  await step("anything but one enabled option of a plain select is refused", async () => {
    const wrong = [["Size", "large"], ["Size", "Twin"], ["Size", "Huge"], ["Many", "Two"], ["Line", "Two"]];
    for (const [name, label] of [...wrong, ["Shut", "Two"]]) {
      await cua.refused("browser_action_unavailable", "browser_select", { name, label });
    }
    await cua.refused("invalid_arguments", "browser_select", { ref, label: "Small", value: "s" });
    assert.deepEqual(await site.events(), []);
  });

  await step("a choice that the page undoes is no success", async () => {
    const undone = await cua.refused("value_rejected", "browser_select", { name: "Firm", label: "Two" });
    assert.equal(undone.input_sent, true);
  });

  await step("as a step, a destructive choice needs a confirmation", async () => {
    const steps = [{ action: "browser_select", target: "Size", value: "d" }];
    await cua.refused("confirmation_required", "run_steps", { steps });
    assert.deepEqual(await site.events(), []);
    assert.equal((await cua.ok("run_steps", { steps, confirm: true })).status, "done");
    assert.deepEqual(await site.events("change d"), ["input", "change d"]);
  });

  await step("the next_call of a stale ref gives a new one, and that of a missing tab lists the tabs", async () => {
    await cua.ok("browser_navigate", { url: site.url });
    const stale = await cua.refused("browser_ref_stale", "browser_select", { target_id, tab_id, ref, value: "b" });
    await cua.ok("browser_select", { ref: refOfSize(await follow(cua, stale)), value: "b" });
    assert.deepEqual(await site.events("change b"), ["input", "change b"]);
    const missing = await cua.refused("browser_tab_not_found", "get_browser_state", { target_id, tab_id: "t0" });
    assert.deepEqual((await follow(cua, missing)).tabs.map((tab) => tab.tab_id), [tab_id]);
  });
  await cua.ok("end_session");
});
