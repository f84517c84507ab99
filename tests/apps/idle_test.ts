// IDLE is made with Tk, which exposes no text and ignores posted input.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { sharedDriver } from "../e2e/harness/desktop.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { jobTest } from "./harness/gallery.ts";
import { installOcr } from "./harness/ocr.ts";
import { pythonEnvironment } from "./harness/python.ts";

const profile = Deno.makeTempDirSync({ prefix: "idle-profile-" });
const driver = sharedDriver({ ...pythonEnvironment(), USERPROFILE: profile });

jobTest("IDLE: a setting is changed by its label", ["python.exe", "tkinter", "ocr"], async (job, step) => {
  const { cua, person } = job;
  installOcr(cua);
  const path = join(dirname(setting.programs["python.exe"]), "pythonw.exe");
  const shell = await job.launch({ path, additional_arguments: ["-m", "idlelib", "-n"] });
  const settings = { window: "Settings" };
  const inFront = { delivery_mode: "foreground" };

  await cua.ok("hotkey", { ...shell, keys: ["alt", "o"], ...inFront, hold: true });
  await cua.ok("press_key", { ...shell, key: "enter", ...inFront });
  await cua.ok("wait_for", { ...settings, name: "Windows", timeout_ms: 25_000 });
  await cua.ok("release_foreground");
  await person.cover();

  await step("in the background a click is refused, with the foreground as the next step", async () => {
    const { next } = await cua.refused("background_unavailable", "click", { ...settings, name: "Windows" });
    assert.match(next, /delivery_mode "foreground"/);
    assert.deepEqual(await person.disturbances(), []);
  });

  await step("in the foreground the tab is opened, the field set, and the file written", async () => {
    await cua.ok("click", { ...settings, name: "Windows", ...inFront });
    const width = { ...settings, name: "Width" };
    await cua.refused("background_unavailable", "set_value", { ...width, value: "97" });
    // Under Wine, Tk doubles a digit that is typed as text, so these are pressed as keys.
    await cua.ok("set_value", { ...width, value: "", ...inFront });
    for (const key of ["9", "7"]) await cua.ok("press_key", { ...width, key, ...inFront });
    await cua.ok("click", { ...settings, name: "Ok", ...inFront });
    await cua.ok("wait_for", { ...settings, gone: true });
    const file = join(profile, ".idlerc", "config-main.cfg");
    await until("IDLE has saved the width", () => /^width = 97\r?$/m.test(Deno.readTextFileSync(file)));
    await person.hasFocusBack();
  });
}, driver);
