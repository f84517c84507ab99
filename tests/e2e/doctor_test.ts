import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { relay } from "./harness/forms.ts";
import { installBrowsers } from "./harness/web.ts";

desktopTest(
  "doctor finds nothing broken and changes nothing; a broken config is a fault with its fix",
  async (_person, step) => {
    const cli = new Cli();
    await step("nothing is broken, and nothing is written", async () => {
      const { ok, probes } = JSON.parse((await cli.run(["doctor", "--json"])).stdout);
      assert.ok(ok && probes.length > 15, JSON.stringify(probes.filter(({ status }) => status !== "ok")));
      assert.deepEqual(readdirSync(cli.home), []);
    });
    await step("a broken config is a fault, with its fix", async () => {
      Deno.writeTextFileSync(`${cli.home}/config.json`, "{");
      const broken = await cli.run(["doctor"]);
      assert.deepEqual([broken.code, /err +config.*\n.*config reset/.test(broken.stdout)], [1, true]);
    });
  },
);

desktopTest("the self-test passes by every route, and its report holds nothing of the user's", async (person) => {
  installBrowsers();
  const cli = new Cli(relay.env);
  const file = `${cli.home}/report.json`;
  const unwritable = await cli.run(["doctor", "--report", `${cli.home}/missing/report.json`]);
  assert.deepEqual([unwritable.code, unwritable.stdout, /folder that exists/.test(unwritable.stderr)], [1, "", true]);
  const { code, stdout, stderr } = await cli.run([
    "doctor",
    "--self-test",
    "--foreground",
    "--apps",
    "--json",
    "--report",
    file,
  ]);
  assert.equal(code, 0, stdout + stderr);
  const notPassed = JSON.parse(stdout).checks.filter(({ status }) => status !== "pass").map(({ name }) => name);
  const mayBeAbsent = /^(Calculator|Settings|WPF|Excel|Windows OCR|graphics capture.*)$/;
  assert.deepEqual(notPassed.filter((name) => !mayBeAbsent.test(name)), []);
  const report = Deno.readTextFileSync(file);
  const { checks, probes } = JSON.parse(report);
  assert.deepEqual(checks, JSON.parse(stdout).checks);
  assert.match(probes.find(({ label }) => label === "monitors").message, /\d+x\d+/);
  assert.doesNotMatch(stdout + report, /person's|[A-Z]:[\\/]|cua-home|cua-self-test/);
  await person.cover();
});

desktopTest("every command of the agent skill works", async (person, step) => {
  const app = await startWin32();
  await person.cover();
  const cli = new Cli();
  const commands = [...Deno.readTextFileSync("docs/skill/SKILL.md").matchAll(/^(?:'(.*)' \| )?cua-driver (.*)$/gm)];
  for (const [line, input, words] of commands) {
    await step(line, async () => {
      const args = words.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
      const { code, stdout, stderr } = await cli.run(args, input);
      assert.equal(code, 0, stdout + stderr);
    });
  }
  assert.deepEqual(await app.events(), ["text Name=Ada", "click Save"]);
});
