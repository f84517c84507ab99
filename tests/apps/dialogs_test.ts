// Dialogs of programs that we did not write. They are Wine's.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, sharedDriver, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { WORDPAD } from "./harness/gallery.ts";

const driver = sharedDriver();
const wineTest: typeof desktopTest = (...test) => wineOnly(WINE_ONLY.program, () => desktopTest(...test));

async function launch(cua, person, name: string) {
  const { pid, windows: [window] } = await cua.ok("launch_app", { name, timeout_ms: 60_000 });
  await person.cover();
  return { window_id: window.window_id, [Symbol.dispose]: () => Deno.kill(pid, "SIGKILL") };
}

wineTest("a batch finds its way through Notepad's and WordPad's dialogs", async (person, step) => {
  const cua = await driver();
  const folder = Deno.makeTempDirSync();
  using notepad = await launch(cua, person, "notepad.exe");
  using _wordpad = await launch(cua, person, WORDPAD);
  const { window_id } = notepad;

  await step("a modeless dialog is observed, and its owner once it has closed", async () => {
    const opened = await cua.ok("hotkey", { window_id, keys: ["ctrl", "f"], observe: true });
    assert.equal(opened.observation.window_title, "Find");
    const closed = await cua.ok("click", { window_id: opened.observation.window_id, name: "Cancel", observe: true });
    assert.equal(closed.observation.window_id, window_id);
  });
  await step("WordPad's batch does not write into Notepad's Save As", async () => {
    const { new_windows: [saveAs] } = await cua.ok("hotkey", { window_id, keys: ["ctrl", "s"] });
    const steps = [{ key: "f12" }, {
      window: "Save As",
      action: "set",
      target: "File name",
      text: "w.rtf",
      timeout_ms: 500,
    }];
    await cua.call("run_steps", { app: "wordpad", steps });
    assert.doesNotMatch((await cua.read(saveAs)).tree_markdown, /w\.rtf/);
  });
  await step("saving into a missing folder gives the message box's text", async () => {
    const steps = [{ set: "File name", text: join(folder, "missing", "a.txt") }, { click: "Save" }];
    const { steps: [, save] } = await cua.ok("run_steps", { app: "notepad", steps });
    assert.match(save.message, /says "Path does not exist.*buttons "OK"/);
    assert.deepEqual(save.new_windows[0].buttons, ["OK"]);
  });
  await step("app means that box, though it has no title", async () => {
    await cua.ok("run_steps", { app: "notepad", steps: [{ click: "OK" }] });
  });
  await step("after a dialog's own button, its owner is checked and observed", async () => {
    const file = join(folder, "a.txt");
    const { observation, status } = await cua.ok("run_steps", {
      app: "notepad",
      window: "Save As",
      steps: [{ set: "File name", text: file }, { click: "Save", expect: { role: "Window", text: "a.txt" } }],
      observe: true,
    });
    assert.deepEqual([status, observation.window_id, existsSync(file)], ["done", window_id, true]);
  });
  await person.hasFocusBack();
});

wineTest("a replay runs its checks, and fails at a question that the recording never saw", async (person, step) => {
  const cua = await driver();
  const folder = Deno.makeTempDirSync();
  const file = join(folder, "note.txt");
  const dir = join(folder, "recording");
  const replay = { dir, delay_ms: 0, wait_ms: 3000 };
  {
    using _notepad = await launch(cua, person, "notepad.exe");
    await cua.ok("start_recording", { output_dir: dir });
    await cua.ok("run_steps", {
      app: "notepad",
      steps: [
        { type: "hello" },
        { key: "ctrl+s" },
        { set: "File name", text: file },
        { click: "Save" },
        { if: { text: "already exists" }, click: "Yes" },
        { wait_for: { window: "note.txt" } },
        {
          tool: "verify_state",
          args: { expect: [{ element: { selector: { role: "Edit" }, value_equals: "hello" } }] },
        },
      ],
    });
    assert.equal((await cua.ok("stop_recording")).next_turn, 7);
  }
  await step("with the file there, it names the question", async () => {
    writeFileSync(file, "earlier");
    using _notepad = await launch(cua, person, "notepad.exe");
    const { first_failure, dialog } = await cua.refused("window_blocked", "replay_trajectory", replay);
    assert.equal(first_failure.turn, "turn-00004");
    assert.match(dialog.text, /already exists/);
    assert.equal(readFileSync(file, "utf8"), "earlier");
  });
  await step("without it, it saves the file and checks the title", async () => {
    rmSync(file);
    using _notepad = await launch(cua, person, "notepad.exe");
    const { turns } = await cua.ok("replay_trajectory", replay);
    assert.deepEqual(turns.slice(-2).map(({ tool }) => tool), ["wait_for", "verify_state"]);
    assert.equal(readFileSync(file, "utf8"), "hello");
  });
  await step("a check that does not hold fails it", async () => {
    const { code } = await cua.call("replay_trajectory", { ...replay, from_turn: 5 });
    assert.equal(code, "condition_not_met");
  });
  await person.cover();
});
