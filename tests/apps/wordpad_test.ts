import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../e2e/harness/setting.ts";
import { wineJobTest, WORDPAD } from "./harness/gallery.ts";

wineJobTest("WordPad: its name is refused with the path to give", async (job) => {
  const { next } = await job.cua.refused("app_not_found", "launch_app", { name: "WordPad" });
  assert.equal(next, `If you mean ${JSON.stringify(WORDPAD)}, give that as path`);
});

wineJobTest("WordPad: words are replaced and formatted, and the document is saved", async (job) => {
  const file = join(job.folder, "report.rtf");
  const wordpad = await job.open(WORDPAD);
  const text = wordpad.getByRole("Edit").last();
  await text.fill("Harvest report\nThe pears are ripe. Pick the pears by Friday at noon.");
  await wordpad.press("Control+H");
  const replace = wordpad.dialog("Replace");
  await replace.getByLabel("Find what").fill("pears");
  await replace.getByLabel("Replace with").fill("plums");
  await replace.getByLabel("Replace All").click();
  await wordpad.dialog("Wine Wordpad").getByLabel("OK").click();
  await replace.getByLabel("Cancel").click();
  await text.selectText("by Friday");
  await wordpad.press("Control+B");
  await text.selectText("Harvest report");
  for (const keys of ["Alt+O", "f"]) await wordpad.press(keys);
  const font = wordpad.dialog("Font");
  await font.getByRole("ComboBox", { name: "Font" }).selectOption("Tahoma");
  await font.getByRole("ComboBox", { name: "Size" }).selectOption("24");
  await font.getByLabel("OK").click();
  await text.selectText("noon");
  // The toolbar's size box, which has no label.
  await wordpad.getByAutomationId("2014").selectOption("16");
  await wordpad.press("Control+S");
  await wordpad.chooseFile(file);
  await job.person.hasFocusBack();
  const rtf = await until("the document is saved", () => {
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    return text.includes("noon") && text;
  });
  assert.match(rtf, /The plums are ripe\. Pick the plums \\b by Friday\\b0 /);
  // RTF counts a font's size in half points.
  assert.match(rtf, /\\f0\\fcharset0 Tahoma;.*\\fs48\\f0 Harvest report\\/s);
  assert.match(rtf, /\\fs32 noon\\/);
});
