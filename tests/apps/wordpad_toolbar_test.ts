import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../e2e/harness/setting.ts";
import { wineJobTest, WORDPAD } from "./harness/gallery.ts";

wineJobTest("WordPad: the toolbar's boxes format the selection, and refuse a font that is missing", async (job) => {
  const file = join(job.folder, "sign.rtf");
  const wordpad = await job.open(WORDPAD);
  const text = wordpad.getByRole("Edit").last();
  // The boxes of the toolbar have no labels.
  const font = wordpad.getByAutomationId("2013");
  const size = wordpad.getByAutomationId("2014");
  await text.fill("Closed today");
  await text.selectText("Closed");
  await font.selectOption("Tahoma");
  await size.selectOption("24");
  await assert.rejects(font.selectOption("No Such Font"), /Cannot find the item "No Such Font"/);
  assert.deepEqual(await job.person.disturbances(), []);
  await wordpad.press("Control+S");
  await wordpad.chooseFile(file);
  await job.person.hasFocusBack();

  const rtf = await until("the document is saved", () => existsSync(file) && readFileSync(file, "utf8"));
  assert.match(rtf, /Tahoma/);
  // RTF counts half points.
  assert.match(rtf, /\\fs48[^ ]* Closed/);
  assert.doesNotMatch(rtf, /No Such Font/);
});
