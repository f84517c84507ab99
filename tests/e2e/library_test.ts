import assert from "node:assert/strict";
import { join } from "node:path";
import { expect } from "../../commands/client/mod.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { desktopTest } from "./harness/desktop.ts";
import { connectLibrary } from "./harness/library.ts";
import { setting } from "./harness/setting.ts";

desktopTest("the library launches a form, fills it in, waits for its answer and closes it", async (person) => {
  const journal = join(Deno.makeTempDirSync(), "journal.txt");
  await using driver = await connectLibrary();
  await using app = await driver.launch(setting.programs["form.exe"], { args: ["--status", "--journal", journal] });
  await person.hasFocusBack();

  const form = driver.window("Order form");
  await form.getByLabel("Name").fill("Ada");
  await form.getByRole("Button", { name: "Save" }).click();
  await expect(form.getByLabel("Status")).toHaveValue("Saved");
  assert.match(Deno.readTextFileSync(journal), /^text Name=Ada\s+click Save$/m);

  assert.deepEqual(driver.apps, [app]);
  await app.close();
  assert.deepEqual([isRunning(app.pid), driver.apps], [false, []]);
});
