import assert from "node:assert/strict";
import { join } from "node:path";
import { isRunning } from "../../platform/process/processes.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { setting } from "../e2e/harness/setting.ts";

const ORDER = `import { expect, type Window } from "cua-driver";

export async function order(form: Window, name: string): Promise<void> {
  await form.getByLabel("Name").fill(name);
  await form.getByRole("Button", { name: "Save" }).click();
  await expect(form.getByLabel("Status")).toHaveValue("Saved");
  await expect(form.getByLabel("Name")).toHaveValue("Grace", { timeout: 200 });
}`;
const TASK = `import { order } from "./order.ts";

const app = await driver.launch(args[0], { args: ["--status", "--journal", args[1]] });
console.log(String(app.pid));
await order(app.window(), "Ada");`;

desktopTest("a script uses the library until an assertion fails at its line, and its app is closed", async (person) => {
  const cli = new Cli();
  const journal = join(cli.home, "journal.txt");
  const task = join(cli.home, "task.ts");
  Deno.writeTextFileSync(join(cli.home, "order.ts"), ORDER);
  Deno.writeTextFileSync(task, TASK);
  const { code, stdout, stderr } = await cli.run(["run", task, setting.programs["form.exe"], journal]);
  assert.match(stderr, /order\.ts:7: condition_not_met: [^]*Expected: .*Grace[^]*Got: .*Ada/);
  assert.equal(code, 1);
  assert.match(Deno.readTextFileSync(journal), /^text Name=Ada\s+click Save$/m);
  assert.match(stdout, /^\d+\s*$/);
  assert.equal(isRunning(Number(stdout)), false);
  await person.hasFocusBack();
});
