// A user's project that has the library, and a driver on its PATH.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { startChild } from "../../e2e/harness/child.ts";
import { Cli } from "../../e2e/harness/driver.ts";
import { setting } from "../../e2e/harness/setting.ts";
import { CHECKOUT } from "../../lab/cache.ts";
import { driverExe } from "../sdk/driver_exe.ts";

let driverFolder: string | undefined;

export class Project {
  readonly #env = new Cli().env;

  constructor(readonly folder: string) {
    mkdirSync(join(folder, "journals"), { recursive: true });
  }

  write(name: string, content: string | object) {
    writeFileSync(join(this.folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Copies files of fixtures/runners into it. */
  add(...names: string[]) {
    for (const name of names) copyFileSync(join(CHECKOUT, "fixtures", "runners", name), join(this.folder, name));
  }

  async run(argv: string[]) {
    driverFolder ??= dirname(driverExe());
    const env = {
      ...this.#env,
      PATH: driverFolder + delimiter + Deno.env.get("PATH"),
      FORM: setting.programs["form.exe"],
      JOURNALS: join(this.folder, "journals"),
    };
    const child = startChild(argv, { cwd: this.folder, env, input: "" });
    const code = await child.exited;
    return { code, stdout: child.stdout(), output: child.stdout() + child.stderr() };
  }

  /** Runs a command that must succeed, and returns what it printed. */
  async ok(argv: string[]) {
    const { code, output } = await this.run(argv);
    assert.equal(code, 0, output);
    return output;
  }

  /** Checks that one form took this customer's order and no other's, and that it has been closed. */
  assertSavedOrder(customer: string) {
    const journal = this.read(join("journals", customer)).split(/\r?\n/);
    const order = journal.filter((line) => /^(text \w+=.|click )/.test(line));
    assert.deepEqual(order, [`text Name=${customer}`, "click Save"]);
    const [, windowId] = journal.find((line) => line.startsWith("ready ")).split(" ");
    assert.ok(!user32.IsWindow(Number(windowId)), `${customer}'s form is closed`);
  }
}
