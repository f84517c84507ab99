// The library as its users get it: from the tarball under Node for Windows, and from a clone under Deno.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pngSize } from "../../platform/capture/png.ts";
import { desktopTest, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { setting } from "../e2e/harness/setting.ts";
import { CHECKOUT } from "../lab/cache.ts";
import { Project } from "./harness/project.ts";

const { "node.exe": NODE, plain_project: PLAIN, runners_project: RUNNERS } = setting.programs;
const GUIDE = readFileSync(join(CHECKOUT, "docs", "testing.md"), "utf8");
const EXAMPLE = /```(?:js|ts)\n(.*?)```/s.exec(GUIDE)[1];
const TSC = [NODE, join(PLAIN, "node_modules/typescript/lib/tsc.js"), "--strict", "--module", "nodenext"];
const PLAYWRIGHT = [NODE, join(RUNNERS, "node_modules/@playwright/test/cli.js"), "test", "--reporter", "json"];

wineOnly(WINE_ONLY.program, () => {
  desktopTest("the guide's first test passes under Node", async () => {
    const project = new Project(PLAIN);
    project.write("first.test.mjs", EXAMPLE);
    assert.match(await project.ok([NODE, "--test", "first.test.mjs"]), /# pass 1\s+# fail 0/);
  });
});

Deno.test("the guide's first test type-checks strictly, and a misspelt argument does not", async () => {
  const project = new Project(PLAIN);
  project.write("first.mts", EXAMPLE);
  const mistakes = [
    'driver.click({ window: "Orders", nmae: "Save" });',
    'driver.launch("orders.exe", { arguments: [] });',
    'error.code === "element_not_fuond";',
  ];
  const start = 'import { Driver, DriverError } from "cua-driver"; declare const driver: Driver, error: DriverError;';
  project.write("misspelt.ts", [start, ...mistakes].join("\n"));
  const { output } = await project.run([...TSC, "--noEmit", "first.mts", "misspelt.ts"]);
  const places = output.match(/^.*(?=,\d+\): error)/gm);
  assert.deepEqual(places, ["misspelt.ts(2", "misspelt.ts(3", "misspelt.ts(4"], output);
  assert.match(output, /'nmae' does not exist/);
});

desktopTest("TypeScript with `await using` runs under node --test once it is compiled", async () => {
  const project = new Project(join(PLAIN, "compiled"));
  project.add("node.mts", "order.ts");
  await project.ok([...TSC, "--target", "es2022", "--skipLibCheck", "node.mts"]);
  await project.ok([NODE, "--test", "node.mjs"]);
  project.assertSavedOrder("Node");
});

desktopTest("the library runs under deno test, from a clone", async () => {
  const project = new Project(join(setting.shared, "deno project"));
  project.add("deno.ts", "order.ts");
  const config = /```json\n(.*"links".*)\n```/.exec(GUIDE)[1];
  project.write("deno.json", config.replace("../cua-driver", pathToFileURL(CHECKOUT).href));
  // With these versions, nothing has to be downloaded.
  project.write("deno.lock", readFileSync(join(CHECKOUT, "deno.lock"), "utf8"));
  await project.ok([Deno.execPath(), "test", "-A", "--no-check", "--cached-only", "deno.ts"]);
  project.assertSavedOrder("Deno");
});

desktopTest("the library runs under Vitest", async () => {
  const project = new Project(join(RUNNERS, "vitest"));
  project.add("vitest.test.ts", "order.ts");
  await project.ok([NODE, join(RUNNERS, "node_modules/vitest/vitest.mjs"), "run"]);
  project.assertSavedOrder("Vitest");
});

function playwrightProject(type: "module" | "commonjs") {
  const project = new Project(join(RUNNERS, type));
  project.add("playwright.config.ts", "playwright.spec.ts", "order.ts");
  project.write("package.json", type === "module" ? { type } : {});
  return project;
}

/** Runs Playwright Test, and returns the result of each test by its title. */
async function playwrightResults(project: Project, args: string[]) {
  const { stdout, output } = await project.run([...PLAYWRIGHT, ...args]);
  const { suites, errors } = JSON.parse(stdout);
  assert.deepEqual(errors, [], output);
  const specs = suites.flatMap((suite) => suite.specs);
  return Object.fromEntries(specs.map(({ title, tests }) => [title, tests[0].results[0]]));
}

desktopTest("Playwright Test gives each test its own driver and apps, and reports a failure", async (_, step) => {
  const project = playwrightProject("commonjs");
  const { passes, fails, "runs out of time": late } = await playwrightResults(project, ["--project", "default"]);
  const attached = (result, name) => readFileSync(result.attachments.find((one) => one.name === name).path);

  await step("each form took one order, and is closed", () => {
    assert.deepEqual([passes.status, fails.status, late.status], ["passed", "failed", "timedOut"], passes.error?.stack);
    for (const customer of ["Ada", "Grace", "Alan"]) project.assertSavedOrder(customer);
  });
  await step("a test that passes leaves nothing", () => {
    assert.deepEqual(passes.attachments, []);
    assert.ok(!existsSync(join(project.folder, "test-results", "playwright-passes", "recording")));
  });
  await step("a failure is at the test's own line", () => {
    const { file, line } = fails.error.location;
    assert.match(readFileSync(file, "utf8").split("\n")[line - 1], /"Hopper"/);
    assert.match(fails.error.message, /Expected:.*Hopper.*Got:.*Grace/s);
  });
  await step("a failure and a timeout have the picture, the tree and the recording of their own form", () => {
    for (const [result, customer, other] of [[fails, "Grace", "Alan"], [late, "Alan", "Grace"]]) {
      assert.ok(pngSize(attached(result, "app-1-window-1.png")).width > 300);
      assert.match(attached(result, "app-1-window-1.txt").toString(), new RegExp(`Name.*"${customer}"`));
      const recording = attached(result, "recording.html").toString();
      assert.match(recording, /1\. launch_app.*data:image\/png.*\d\. click /s);
      assert.ok(recording.includes(`&#34;${customer}&#34;`) && !recording.includes(`&#34;${other}&#34;`));
    }
  });
});

desktopTest("a Playwright project of ES modules type-checks, and runs one shard through a command", async () => {
  const project = playwrightProject("module");
  await project.ok([...TSC, "--noEmit", "playwright.config.ts", "playwright.spec.ts"]);
  const results = await playwrightResults(project, ["--project", "command", "--shard", "1/2"]);
  assert.deepEqual(Object.keys(results), ["passes", "fails"]);
  assert.equal(results.passes.status, "passed", results.passes.error?.stack);
  project.assertSavedOrder("Ada");
  const ours = results.fails.attachments.map(({ name }) => name).filter((name) => name !== "error-context");
  assert.deepEqual(ours, ["app-1-window-1.png", "app-1-window-1.txt"], "such a driver is not asked to record");
});
