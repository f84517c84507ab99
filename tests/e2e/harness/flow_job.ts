import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { startChild } from "./child.ts";
import { Cli } from "./driver.ts";
import type { Fixture } from "./fixture.ts";
import { setting } from "./setting.ts";

/** A flow and a table of names in a folder of their own, and the command that runs them on the order form. */
export class FlowJob {
  readonly folder = Deno.makeTempDirSync({ prefix: "cua-flow-" });
  readonly cli = new Cli();

  constructor(private readonly app: Fixture, flow: object, table: string[]) {
    this.writeFlow(flow);
    writeFileSync(join(this.folder, "orders.csv"), table.join("\r\n"));
  }

  writeFlow(flow: object) {
    writeFileSync(join(this.folder, "order.json"), JSON.stringify({ ...this.app.target, ...flow }));
  }

  start(...flags: string[]) {
    const argv = [...setting.driver, "flow", "run", "order.json", "--rows", "orders.csv", ...flags];
    return startChild(argv, { cwd: this.folder, input: "", env: this.cli.env });
  }

  async run(...flags: string[]) {
    const child = this.start(...flags);
    return { code: await child.exited, output: child.stdout() + child.stderr() };
  }

  results(): Record<string, string>[] {
    const text = readFileSync(join(this.folder, "orders.results.csv"), "utf8");
    return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
  }

  /** By the app's journal: what Name held at each press of a button. */
  async entered(button = "Save"): Promise<string[]> {
    await this.app.idle();
    const names = [];
    let name = "";
    for (const line of this.app.journal) {
      if (line.startsWith("text Name=")) name = line.slice("text Name=".length);
      if (line === `click ${button}`) names.push(name);
    }
    return names;
  }
}
