// Eight tests on eight copies of the order form, under Playwright Test.
import assert from "node:assert/strict";
import { join } from "node:path";
import { setting } from "../../e2e/harness/setting.ts";
import { Project } from "./project.ts";

const { "node.exe": NODE, runners_project: RUNNERS } = setting.programs;

export class EightTests {
  readonly #project = new Project(join(RUNNERS, `eight-${crypto.randomUUID()}`));

  readonly #customers: string[] = [];

  /** The runner is started once, and takes the eight tests `rounds` times in a row. */
  constructor(private readonly workers: number, rounds = 1) {
    for (let round = 1; round <= rounds; round++) {
      for (let test = 1; test <= 8; test++) this.#customers.push(`Customer ${test} of round ${round}`);
    }
    this.#project.write("customers.json", this.#customers);
    this.#project.add("side_by_side.spec.ts");
    const config = { workers, timeout: 180_000 };
    this.#project.write("playwright.config.mjs", `export default ${JSON.stringify(config)};`);
  }

  run() {
    return this.#project.run([
      NODE,
      join(RUNNERS, "node_modules/@playwright/test/cli.js"),
      "test",
      "--reporter",
      "json",
    ]);
  }

  /** Checks that all passed, on that many workers, and that each form took its own test's order and no other. */
  assertPassed({ code, stdout, output }) {
    assert.equal(code, 0, output);
    const { specs } = JSON.parse(stdout).suites[0];
    assert.deepEqual(specs.map(({ title }) => title), this.#customers);
    assert.equal(new Set(specs.map(({ tests }) => tests[0].results[0].workerIndex)).size, this.workers);
    for (const customer of this.#customers) this.#project.assertSavedOrder(customer);
  }
}
