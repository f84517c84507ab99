// IDLE is made with Tk, which exposes no text and ignores posted input.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { expect } from "../../commands/client/mod.ts";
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
  const shell = await job.open(join(dirname(setting.programs["python.exe"]), "pythonw.exe"), ["-m", "idlelib", "-n"]);
  const settings = shell.dialog("Settings");
  const tab = settings.getByText("Windows", { exact: true });
  const inFront = { foreground: true };

  await job.driver.hotkey({ window: await shell.title(), keys: ["alt", "o"], delivery_mode: "foreground", hold: true });
  await shell.press("Enter", inFront);
  await expect(tab).toBeVisible();
  await job.driver.release_foreground();
  await person.cover();

  await step("in the background a click is refused, with the foreground as the next step", async () => {
    await assert.rejects(tab.click(), { code: "background_unavailable", next: /delivery_mode "foreground"/ });
    assert.deepEqual(await person.disturbances(), []);
  });

  await step("in the foreground the tab is opened, the field set, and the file written", async () => {
    await tab.click(inFront);
    const width = settings.getByLabel("Width");
    await assert.rejects(width.fill("97"), { code: "background_unavailable" });
    // Under Wine, Tk doubles a digit that is typed as text, so these are pressed as keys.
    await width.clear(inFront);
    for (const key of ["9", "7"]) await width.press(key, inFront);
    await settings.getByText("Ok", { exact: true }).click(inFront);
    await expect(settings).toBeHidden();
    const file = join(profile, ".idlerc", "config-main.cfg");
    await until("IDLE has saved the width", () => /^width = 97\r?$/m.test(Deno.readTextFileSync(file)));
    await person.hasFocusBack();
  });
}, driver);
