import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sharedDriver } from "../e2e/harness/desktop.ts";
import { relay } from "../e2e/harness/forms.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { jobTest } from "./harness/gallery.ts";
import { pythonEnvironment } from "./harness/python.ts";

const driver = sharedDriver({ ...relay.env, ...pythonEnvironment() });

jobTest("wxWidgets: a script is added to in PyAlaCarte, and saved", ["python.exe", "wx"], async (job) => {
  const file = join(job.folder, "prices.py");
  writeFileSync(file, "apple = 1");
  const pythonw = join(dirname(setting.programs["python.exe"]), "pythonw.exe");
  const editor = await job.open(pythonw, ["-m", "wx.py.PyAlaCarte", file]);
  await editor.getByLabel("stcwindow").click();
  await editor.press("Control+End");
  await editor.getByLabel("stcwindow").pressSequentially("0\npear = 5");
  await editor.press("Control+S");
  await until("the file is saved", () => readFileSync(file, "utf8").length > "apple = 1".length);
  assert.deepEqual(readFileSync(file, "utf8").split(/\r?\n/), ["apple = 10", "pear = 5"]);
}, driver);
