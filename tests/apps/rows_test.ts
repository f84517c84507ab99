// Rows, toolbars and boxes for renaming, in Wine's own programs.
import assert from "node:assert/strict";
import { expect } from "../../commands/client/mod.ts";
import { wineJobTest, WORDPAD } from "./harness/gallery.ts";
import { registryValues } from "./harness/registry.ts";

// This WordPad has no texts for its tooltips, so its buttons are known only by their commands.
const BOLD = "1400";
const ITALIC = "1401";

wineJobTest("WordPad: the toolbar shows which of its buttons are pressed", async (job) => {
  const wordpad = await job.open(WORDPAD);
  await wordpad.getByAutomationId(BOLD).click();
  await wordpad.getByRole("Edit").last().pressSequentially("loud");
  await expect(wordpad.getByAutomationId(BOLD)).toBeChecked();
  await assert.rejects(expect(wordpad.getByAutomationId(ITALIC)).toBeChecked({ timeout: 0 }), /selected=unknown/);
});

wineJobTest("regedit: a new value is named in the box that opens in its row", async (job) => {
  const regedit = await job.open("regedit.exe");
  await regedit.getByLabel("HKEY_CURRENT_USER").expand();
  await regedit.getByLabel("Environment").click();
  for (const keys of ["Alt+E", "n", "s"]) await regedit.press(keys);
  await regedit.getByRole("Edit").fill("Named in place");
  await regedit.getByRole("Edit").press("Enter");
  assert.equal((await registryValues("HKCU\\Environment"))["Named in place"], "");
});

wineJobTest("winefile: the tree says that the rows cannot be read", async (job) => {
  const tree = await job.cua.read(await job.launch({ name: "winefile.exe" }));
  assert.equal(tree.elements_complete, false);
  assert.match(tree.degraded_reason, /rows_owner_drawn/);
});
