import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, sharedDriver, startWin32, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { setting, until } from "../e2e/harness/setting.ts";

const driver = sharedDriver();

desktopTest("choose_file answers the system's file and folder dialogs", async (person, step) => {
  const cua = await driver();
  let app = await startWin32("dialogs");
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  const at = (...names: string[]) => join(folder, ...names);
  mkdirSync(at("sub folder"));
  for (const name of ["one.txt", "two é.txt"]) writeFileSync(at(name), "kept");
  await person.cover();

  const otherWindows = async () => {
    const { windows } = await cua.ok("list_windows", { pid: app.pid });
    return windows.filter((window) => window.window_id !== app.window_id && window.is_on_screen);
  };
  /** Opens a dialog, which takes the focus by itself, and gives that back to the person. */
  async function show(command: string) {
    // A step that has failed leaves its dialog open.
    if ((await otherWindows()).length > 0) {
      await app[Symbol.asyncDispose]();
      app = await startWin32("dialogs");
    }
    app.send(command);
    await until("the dialog is open", async () => (await otherWindows()).some(({ title }) => title));
    await app.idle();
    await person.cover();
    return (await otherWindows())[0];
  }
  async function chose(...paths: string[]) {
    const lines = [];
    await until("the app has its answer", async () => lines.push(...await app.events()) >= paths.length);
    assert.deepEqual(lines.map((line) => line.toLowerCase()), paths.map((path) => `chose ${path}`.toLowerCase()));
    await person.hasFocusBack();
  }
  const choose = (args: object) => cua.ok("choose_file", { ...app.target, ...args });
  const refused = (code: string, args: object) => cua.refused(code, "choose_file", { ...app.target, ...args });

  for (const style of ["old", "explorer", "item"]) {
    await step(`${style}: Open refuses what it cannot take, and can then be answered`, async () => {
      const dialog = await show(`${style} titled`);
      await refused("path_rejected", { path: at("sub folder") });
      await refused("path_rejected", { path: at("*.txt") });
      await refused("path_rejected", { paths: [at("one.txt"), at("two é.txt")] });
      // Wine's oldest dialog takes a file that is missing.
      if (style !== "old") {
        const { complaint } = await refused("path_rejected", { path: at("missing.txt") });
        assert.match(complaint, /not (exist|found)/i);
        assert.equal((await otherWindows()).length, 1, "the complaint is dismissed");
      }
      assert.equal((await choose({ window_id: dialog.window_id, path: at("two é.txt") })).effect, "confirmed");
      await chose(at("two é.txt"));
    });

    await step(`${style}: Save As replaces a file only with overwrite`, async () => {
      await show(`${style} save titled`);
      assert.ok(!(await refused("file_exists", { path: at("one.txt") })).input_sent);
      await refused("file_exists", { path: at("one") });
      const { complaint } = await refused("path_rejected", { path: at("missing", "new.txt") });
      if (style !== "old") assert.match(complaint, /not exist/i);
      await choose({ path: at("one.txt"), overwrite: true });
      await chose(at("one.txt"));
    });
  }

  await step("an extension that the dialog does not show is allowed for", async () => {
    await show("explorer save unlabelled");
    await refused("file_exists", { path: at("one") });
    await choose({ path: at("one"), overwrite: true });
    await chose(at("one.txt"));
  });

  await step("several files", async () => {
    for (const style of ["explorer", "item"]) {
      await show(`${style} several`);
      await choose({ paths: [at("one.txt"), at("two é.txt")] });
      await chose(at("one.txt"), at("two é.txt"));
    }
  });

  for (const command of ["tree", "tree edit resizable", "item folder", "item folder titled"]) {
    await step(`${command}: a folder`, async () => {
      await show(command);
      await refused("path_rejected", { path: at(command.startsWith("tree") ? "missing" : "one.txt") });
      await choose({ path: at("sub folder") });
      await chose(at("sub folder"));
    });
  }

  await step("a dialog that complains and closes all the same is neither confirmed nor said to be open", async () => {
    await show("item folder");
    await refused("outcome_unknown", { path: at("missing") });
    await chose(at("missing"));
  }, { wineOnly: "only Wine's dialog does that" });

  await step("the app's own questions are never answered", async () => {
    await show("explorer save ask-before ask-after");
    const { dialog } = await refused("window_blocked", { path: at("new.txt"), overwrite: true });
    assert.deepEqual(await app.events(), []);
    await cua.ok("click", { window_id: dialog.window_id, name: "No" });
    await app.saw(`chose ${at("new.txt")}`);
    await cua.ok("run_steps", { steps: [{ action: "click", window: "Question", name: "No" }] });
    await app.events();

    await show("item save ask-after");
    const { new_windows: [question], observation } = await choose({ path: at("new.txt"), observe: true });
    assert.equal(observation.window_id, question.window_id);
    await chose(at("new.txt"));
    await cua.ok("click", { window_id: question.window_id, name: "Yes" });
    assert.deepEqual(await app.events(), ["answered yes"]);
  });

  await step("it waits for the dialog, reads a path from the caller's folder, and observes the owner", async () => {
    const args = JSON.stringify({ app: "dialogs", path: "one.txt", observe: true });
    const running = new Cli().run(["choose_file"], args, { cwd: folder });
    app.send("item");
    assert.equal(JSON.parse((await running).stdout).observation.window_id, app.window_id);
    await person.cover();
    await chose(at("one.txt"));
  });

  const job = [{ click: "Choose" }, { action: "choose_file", path: at("step.txt") }, { click: "Done" }];
  async function didJob() {
    assert.deepEqual(await app.events(), [`chose ${at("step.txt")}`, "click Done"]);
    await person.hasFocusBack();
  }

  await step("a batch waits for a dialog that is late, and goes on in its owner", async () => {
    await app.do("item save on-click late");
    await cua.ok("run_steps", { app: "dialogs", steps: job });
    await didJob();
  });

  await step("so it does when the app is busy until the dialog opens", async () => {
    await app.do("explorer save on-click busy");
    await cua.ok("run_steps", { window_id: app.window_id, steps: job });
    await didJob();
  });

  await step("it is recorded, and replays on an app that is slower", async () => {
    const dir = at("recording");
    await app.do("explorer save on-click");
    await cua.ok("start_recording", { output_dir: dir });
    await cua.ok("run_steps", { window_id: app.window_id, steps: job });
    await cua.ok("stop_recording");
    await didJob();
    await app.do("explorer save on-click busy");
    await cua.ok("replay_trajectory", { dir, delay_ms: 0 });
    await didJob();
  });

  await step("bad arguments are refused, and so is a window with no dialog", async () => {
    await refused("invalid_arguments", {});
    await refused("invalid_arguments", { path: at("one.txt"), paths: [at("one.txt")] });
    await refused("window_target_not_found", { path: at("one.txt"), timeout_ms: 300 });
  });

  await step("a policy judges the path once it is resolved", async () => {
    const policy = at("policy.yaml");
    const pattern = `^${RegExp.escape(at("sub folder"))}`;
    writeFileSync(policy, JSON.stringify({ allow: [{ tool: "choose_file", constraints: { path: { pattern } } }] }));
    await using bounded = await Mcp.start({ CUA_DRIVER_POLICY_FILE: policy });
    await show("item save");
    for (const args of [{ path: `${at("sub folder")}\\..\\new.txt` }, { paths: [at("new.txt")] }]) {
      await bounded.refused("permission_denied", "choose_file", { ...app.target, ...args });
    }
    await bounded.ok("choose_file", { ...app.target, path: at("sub folder", "new.txt") });
    await chose(at("sub folder", "new.txt"));
  });

  await step("a manifest must grant the path, for writing in Save As, and with its extension", async () => {
    const manifest = at("manifest.yaml");
    const files = { read: [at("one.txt")], write: [at("bare"), at("granted.txt")] };
    const apps = [{ executable: setting.programs["dialogs.exe"], windows: "all" }];
    const grants = { allow: { tools: ["choose_file"] }, resources: { apps, files } };
    writeFileSync(manifest, JSON.stringify({ version: 3, ...grants }));
    await using bounded = await Mcp.start({}, ["--capability-manifest", manifest, "--approve-capability-manifest"]);
    await show("explorer save");
    for (const name of ["one.txt", "bare"]) {
      const args = { ...app.target, path: at(name), overwrite: true };
      await bounded.refused("bounded_resource_outside_manifest", "choose_file", args);
    }
    await bounded.ok("choose_file", { ...app.target, path: at("granted.txt") });
    await chose(at("granted.txt"));
  });
  await person.cover();
}, { needs: ["dialogs.exe"] });

desktopTest("choose_file answers dialogs that are built as those of Windows 10 and 11", async (person, step) => {
  const cua = await driver();
  const app = await startWin32("shell_dialogs");
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  const file = join(folder, "one.txt");
  writeFileSync(file, "kept");
  await person.cover();
  async function chooses(args: object, journal: string[]) {
    await cua.ok("choose_file", { ...app.target, ...args });
    assert.deepEqual(await app.events(), journal);
    await person.hasFocusBack();
  }

  await step("Open: a task dialog's complaint is read and dismissed", async () => {
    await app.do("open");
    await person.cover();
    const refusal = await cua.refused("path_rejected", "choose_file", { ...app.target, path: join(folder, "no.txt") });
    assert.equal(refusal.complaint, "Nothing has that name.");
    await chooses({ path: file }, [`chose ${file}`]);
  });
  await step("Save As: a task dialog's question is answered, only with overwrite", async () => {
    await app.do("save");
    await person.cover();
    await cua.refused("file_exists", "choose_file", { ...app.target, path: join(folder, "one") });
    await chooses({ path: file, overwrite: true }, ["answered yes", `chose ${file}`]);
  });
  await step("a folder dialog that first goes into the folder", async () => {
    await app.do("folder");
    await person.cover();
    const refusal = await cua.refused("path_rejected", "choose_file", { ...app.target, path: join(folder, "no") });
    assert.equal(refusal.complaint, "Nothing has that name.");
    await chooses({ path: folder }, [`chose ${folder}`]);
  });
}, { needs: ["shell_dialogs.exe"] });

const WINE_EDITORS = [
  { name: "Notepad", path: "C:\\windows\\notepad.exe", extension: "txt" },
  { name: "WordPad", path: "C:\\Program Files\\Windows NT\\Accessories\\wordpad.exe", extension: "rtf" },
];

wineOnly(WINE_ONLY.program, () => {
  for (const { name, path, extension } of WINE_EDITORS) {
    desktopTest(`choose_file saves and opens in Wine's ${name}`, async (person, step) => {
      const cua = await driver();
      const { pid, windows: [{ window_id }] } = await cua.ok("launch_app", { path, timeout_ms: 60_000 });
      using _app = { [Symbol.dispose]: () => Deno.kill(pid, "SIGKILL") };
      const folder = Deno.makeTempDirSync();
      const file = join(folder, `old.${extension}`);
      writeFileSync(file, "earlier");
      await person.cover();

      await step("a file is replaced only with overwrite", async () => {
        const steps = [{ type: "written" }, { key: "ctrl+s" }, { choose_file: file }];
        await cua.refused("file_exists", "run_steps", { window_id, steps });
        assert.equal(readFileSync(file, "utf8"), "earlier");
        await cua.ok("choose_file", { window_id, path: file, overwrite: true });
        await until("the file is saved", () => readFileSync(file, "utf8").includes("written"));
        await person.hasFocusBack();
      });
      await step("another is opened, and the batch goes on in the editor", async () => {
        const other = join(folder, "other.txt");
        writeFileSync(other, "opened");
        const steps = [{ key: "ctrl+o" }, { choose_file: other }, { wait_for: { role: "Edit", text: "opened" } }];
        await cua.ok("run_steps", { window_id, steps });
        await person.hasFocusBack();
      });
    });
  }
});
