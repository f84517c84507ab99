// What flows need of batches and replays: kept texts, and titles that change with the document.
import assert from "node:assert/strict";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Mcp } from "../e2e/harness/driver.ts";
import { openForm } from "../e2e/harness/forms.ts";
import { installBrowsers, Site } from "../e2e/harness/web.ts";

installBrowsers();

desktopTest("a batch keeps what it reads in a window and its dialog, and never a password", async (person) => {
  const { app, cua } = await openForm(person);
  const answer = await cua.refused("permission_denied", "run_steps", {
    ...app.target,
    steps: [
      { set: "Name", text: "007" },
      { read: "Name", keep: "Customer" },
      { read: "Email", keep: "Email" },
      { read: "Size", keep: "Size" },
      { read: "Gift wrap", keep: "Gift" },
      { read_text: "Name", keep: "Again" },
      { click: "Ask" },
      { read: { text: "Place this" }, keep: "Question" },
      { click: "OK" },
      { read: "Password", keep: "Password" },
    ],
  });
  assert.deepEqual(answer.kept, {
    Question: "Place this order?",
    Customer: "007",
    Email: "",
    Size: "Small",
    Gift: "no",
    Again: "007",
  });
  assert.doesNotMatch(JSON.stringify(answer), /hunter2/);
  assert.ok((await app.events()).includes("dialog OK"));
  // The message box activates itself.
  await person.hasFocusBack();
});

desktopTest("a batch keeps what it reads on a page, and never a password", async () => {
  const site = new Site({
    "/order": `<button onclick="out.textContent = 'Saved as order 0042'">Save</button><p id=out></p>
      <input aria-label=Town value=Ely><input aria-label=Key type=password value=hunter2>`,
  });
  await using cua = await Mcp.start();
  await cua.ok("browser_prepare", { allow_launch: true, profile: { mode: "isolated_new" } });
  const answer = await cua.refused("permission_denied", "run_steps", {
    steps: [
      { browser_navigate: `${site.url}/order` },
      { browser_click: "Save" },
      { read: { text: "Saved as" }, keep: "Order", expect: "0042" },
      { read: "Town", keep: "Town" },
      { read: "Key", keep: "Key" },
    ],
  });
  assert.deepEqual(answer.kept, { Order: "Saved as order 0042", Town: "Ely" });
  assert.doesNotMatch(JSON.stringify(answer), /hunter2/);
});

desktopTest("a title finds its window with another document, in a batch and in a replay", async (person, step) => {
  const window = "Order 17 - Shop";
  const other = await startWin32("form", ["--title", "*Order 18 - Shop"]);
  const { app: exact, cua } = await openForm(person, "win32", ["--title", window]);
  const dir = Deno.makeTempDirSync();
  const batch = { window, any_document: true, steps: [{ click: "Save" }, { click: "Payload", window }] };
  const replay = { dir, wait_ms: 1000, delay_ms: 0, any_document: true };
  const clicks = ["click Save", "click Payload"];

  await step("the exact title comes first", async () => {
    await cua.ok("start_recording", { output_dir: dir });
    await cua.ok("run_steps", batch);
    await cua.ok("stop_recording", {});
    await cua.ok("replay_trajectory", replay);
    assert.deepEqual(await exact.events(), [...clicks, ...clicks]);
    assert.deepEqual(await other.events(), []);
  });
  await exact[Symbol.asyncDispose]();
  await step("another document is left alone, unless it is asked for", async () => {
    const steps = [{ click: "Save", timeout_ms: 0 }];
    await cua.refused("window_target_not_found", "run_steps", { window, steps });
    await cua.refused("window_target_not_found", "run_steps", { window: "Order 1", any_document: false, steps });
    await cua.refused("window_target_not_found", "replay_trajectory", { ...replay, any_document: undefined });
    assert.deepEqual(await other.events(), []);
    await cua.ok("run_steps", { window: "Order 18", any_document: false, steps });
    assert.deepEqual(await other.events(), ["click Save"]);
  });
  await step("the only other document stands in", async () => {
    await cua.ok("run_steps", batch);
    await cua.ok("replay_trajectory", replay);
    assert.deepEqual(await other.events(), [...clicks, ...clicks]);
  });
  await step("but not for a dialog that has not opened", async () => {
    const steps = [{ click: "Save", window: "Confirm - Shop", timeout_ms: 0 }];
    await cua.refused("window_target_not_found", "run_steps", { ...batch, steps });
  });
  await step("two are refused", async () => {
    const third = await startWin32("form", ["--title", "Order 19 - Shop"]);
    await cua.refused("ambiguous_window_target", "run_steps", batch);
    await cua.refused("ambiguous_window_target", "replay_trajectory", replay);
    assert.deepEqual([...await other.events(), ...await third.events()], []);
  });
});
