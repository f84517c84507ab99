import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect } from "../../commands/client/mod.ts";
import { startChild } from "../e2e/harness/child.ts";
import { startManaged } from "../e2e/harness/relay.ts";
import { MANAGED, uiaDriver } from "../e2e/harness/forms.ts";
import { jobTest, wineJobTest } from "./harness/gallery.ts";

const VALUES = { Formula: "=1+1", Mixed: '=a, "b" | c', Plain: "a | b | c" };

async function addToRegistry(key: string, name: string, data: string) {
  await startChild(["reg.exe", "add", key, "/v", name, "/d", data, "/f"], { input: "" }).exited;
}

wineJobTest("regedit: a key's values are exported, and parse back whole", async (job, step) => {
  for (const [name, data] of Object.entries(VALUES)) await addToRegistry("HKCU\\Exported", name, data);
  const regedit = await job.launch({ name: "regedit.exe" });
  const csv = join(job.folder, "values.csv");
  const json = join(job.folder, "values.json");
  await job.run(regedit, [
    { action: "expand", target: "HKEY_CURRENT_USER" },
    { action: "click", target: "Exported", expect: { row: "Plain" } },
    { action: "read_table", out_file: csv },
    { action: "read_table", out_file: json },
  ]);
  const rows = Object.entries(VALUES).map(([name, data]) => [name, "REG_SZ", data]);

  await step("JSON has them as they are", () => {
    const table = JSON.parse(readFileSync(json, "utf8"));
    assert.deepEqual([table.columns, table.rows.slice(1)], [["Name", "Type", "Data"], rows]);
  });

  await step("CSV has an apostrophe before a formula", () => {
    const { data } = Papa.parse(readFileSync(csv, "utf8"), { skipEmptyLines: true });
    assert.deepEqual(data.slice(2), rows.map((cells) => cells.map((cell) => cell.replace(/^=/, "'="))));
  });

  await step("the tree has each row's cells, in a list with headers", async () => {
    const { tree_markdown } = await job.cua.read(regedit);
    assert.match(tree_markdown, /- List.* \[columns=\["Name","Type","Data"\]\]/);
    assert.ok(tree_markdown.includes('cells=["Plain","REG_SZ","a | b | c"]'), tree_markdown);
  });
});

wineJobTest("taskmgr: the processes are read under their headers", async (job) => {
  const taskmgr = await job.open("taskmgr.exe");
  await taskmgr.getByLabel("Processes").click();
  const bystander = taskmgr.row("bystander.exe");
  await expect(bystander.cell("Image Name")).toHaveText("bystander.exe");
  await expect(bystander.cell("PID")).toHaveText(String(job.person.app.pid));
});

jobTest("WinForms' DataGridView: cells are edited by row and column", MANAGED.needs, async ({ driver, person }) => {
  const app = await startManaged("winforms", ["--rows", "25"]);
  await person.cover();
  await app.events();
  const form = driver.window(app.window_id);
  await form.row("Part 20").cell("Price").fill("9.99");
  await form.row("9.99").cell("Note").fill("cheap");
  await form.row("Part 2").cell("In stock").check();
  assert.deepEqual(await app.events(), [
    "cell Part 20 Price=9.99",
    "cell Part 20 Note=cheap",
    "cell Part 2 In stock=True",
  ]);
  await person.hasFocusBack();
}, uiaDriver);
