import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../e2e/harness/setting.ts";
import { keys, wineJobTest } from "./harness/gallery.ts";

wineJobTest("Notepad: a file is opened, edited and saved over another", async (job, step) => {
  const draft = join(job.folder, "draft.txt");
  const letter = join(job.folder, "letter.txt");
  const original = "Dear NAME,\r\nThank you.";
  const edited = "Dear Ada,\r\nThank you very much.";
  writeFileSync(draft, original);
  writeFileSync(letter, "An older letter");
  const notepad = await job.launch({ name: "notepad.exe" });

  await step("the job", async () => {
    await job.run(notepad, [
      ...keys("ctrl+o"),
      { action: "choose_file", path: draft },
      { action: "select_text", text: "NAME" },
      { action: "type", text: "Ada" },
      { action: "select_text", text: "Thank you", caret: "after" },
      { action: "type", text: " very much" },
      ...keys("alt+f", "a"),
      { action: "choose_file", path: letter, overwrite: true },
    ]);
    await until("the letter is saved", () => readFileSync(letter, "utf8") === edited);
    assert.equal(readFileSync(draft, "utf8"), original);
  });

  await step("a menu that cannot be read is worked as its refusal says", async () => {
    await job.run(notepad, [{ action: "set", role: "Edit", text: "By the menu" }]);
    const { next } = await job.cua.refused("menu_path_unavailable", "invoke_menu", {
      ...notepad,
      path: ["File", "Save"],
    });
    const [, suggested] = next.match(/"(alt\+\w)"/);
    const { text, steps: [{ new_windows: [menu] }] } = await job.run(notepad, keys(suggested));
    assert.match(text, /opened a menu/);
    const { image } = await job.cua.ok("get_window_state", { window_id: menu.window_id });
    assert.ok(image, "the menu can be pictured");
    // As text, the item's letter would go into the document behind the menu.
    await job.cua.refused("window_blocked", "type_text", { ...notepad, text: "s" });
    await job.run(notepad, keys("s"));
    await until("the letter is saved", () => readFileSync(letter, "utf8") === "By the menu");
  });
});

wineJobTest("Notepad: a question that it asks as it starts is in the answer", async (job, step) => {
  const file = join(job.folder, "new.txt");
  const launch = { name: "notepad.exe", additional_arguments: [file] };

  await step("launch_app gives its text and buttons", async () => {
    const { text, windows: [box] } = await job.start(launch);
    assert.match(box.text, /new\.txt.*does not exist/s);
    assert.deepEqual(box.buttons.slice(0, 2), ["Yes", "No"]);
    assert.match(text, /says ".*does not exist.*buttons "Yes", "No"/);
    const { effect, window_closed } = await job.cua.ok("click", { window_id: box.window_id, name: "No" });
    assert.deepEqual([effect, window_closed], ["unverifiable", true]);
    await job.person.hasFocusBack();
  });

  await step("a key that a batch means for the app does not answer it", async () => {
    const steps = [{ action: "launch_app", ...launch, timeout_ms: 60_000 }, ...keys("enter")];
    const { dialog, steps: [started] } = await job.cua.refused("window_blocked", "run_steps", { steps });
    job.endWithTest(dialog.pid);
    assert.match(started.message, /does not exist/);
    assert.equal(existsSync(file), false);
    await job.person.hasFocusBack();
  });
});
