// `flow run` on the order form: failures, confirmations, stops and locks.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { FlowJob } from "../e2e/harness/flow_job.ts";
import { until } from "../e2e/harness/setting.ts";

const SET_NAME = { set: "Name", text: "{{Name}}" };
const statusesOf = (job: FlowJob) => job.results().map(({ Status }) => Status);

desktopTest("flow run tells failures apart, and repeats only what sent nothing", async (person) => {
  const app = await startWin32();
  await person.cover();
  const steps = [
    { set: "{{Field}}", text: "{{Name}}", timeout_ms: 200 },
    { select: "Size", option: "{{Size}}" },
    { click: "Save", expect: { name: "Name", value: "{{Name}}" } },
  ];
  const rows = [
    "Ada,Name,Large",
    "Bob,Name,Huge",
    "Bob,Name,Huge",
    "Cy,Surname,Small",
    "Di,Name,Small",
    "Di,Name,Small",
  ];
  const job = new FlowJob(app, { steps, recovery: [{ clear: "Name" }] }, ["Name,Field,Size", ...rows]);

  const first = await job.run("--keep-going");
  assert.equal(first.code, 1, first.output);
  const partial = "failed, partly entered";
  assert.deepEqual(statusesOf(job), ["done", partial, partial, "failed, nothing entered", "done", "done"]);
  const [, bob, sameBob] = job.results();
  assert.match(bob.Reason, /^Step 2: .*Huge/);
  assert.equal(sameBob.Reason, bob.Reason);
  assert.equal(readFileSync(bob.Picture).toString("latin1", 1, 4), "PNG");
  assert.deepEqual(await job.entered(), ["Ada", "Di", "Di"]);

  job.writeFlow({ steps: [SET_NAME, { click: "Save" }] });
  // A folder in its place can no more be replaced than a file that Excel has open.
  rmSync(join(job.folder, "orders.results.csv"));
  mkdirSync(join(job.folder, "orders.results.csv", "held"), { recursive: true });
  const second = await job.run("--resume");
  const [, spare] = /Results: (.*)\n.*out of date/.exec(second.output);
  assert.match(readFileSync(spare, "utf8"), /done, not verified.*Cy/);
  assert.match(second.output, /Row 5: done, not verified.*step 2 did. Give it an expect.*by themselves: 3-4/s);
  assert.deepEqual(await job.entered(), ["Ada", "Di", "Di", "Cy"]);
});

desktopTest("flow run confirms one step and label for the whole run", async (person) => {
  const app = await startWin32();
  await person.cover();
  const job = new FlowJob(app, { steps: [SET_NAME, { click: "Pay now" }] }, ["Name", "Ada", "Bob", "Bob"]);

  const refused = await job.run("--keep-going", "--confirm", "1:Pay now", "--confirm", "2:Send");
  assert.match(refused.output, /add: --confirm "2:Pay now"/);
  assert.deepEqual(statusesOf(job), ["failed, partly entered", "not run", "not run"]);
  assert.deepEqual(await job.entered("Pay now"), []);

  const allowed = await job.run("--again", "2", "--confirm", "2:Pay now");
  assert.equal(allowed.code, 0, allowed.output);
  assert.deepEqual(await job.entered("Pay now"), ["Ada", "Bob", "Bob"]);
});

desktopTest("flow run keeps a second run out, and ends at the emergency stop", async (person) => {
  const app = await startWin32();
  await person.cover();
  const flow = { steps: [SET_NAME, { wait: 100 }, { click: "Save" }], recovery: [{ clear: "Name" }] };
  const job = new FlowJob(app, flow, ["Name", "Ada", "Bob"]);
  // A stop is kept in the user's folder, where it would reach other tests.
  job.cli.env.LOCALAPPDATA = job.folder;
  const running = job.start("--keep-going");
  try {
    await until("the first row has begun", () => app.journal.includes("text Name=Ada"), 60_000);
    assert.match((await job.run("--shard", "2/2")).output, /Another cua-driver is running these rows/);
    await job.cli.run(["pause"]);
    assert.equal(await running.exited, 1);
  } finally {
    running.process.kill();
  }
  assert.match(running.stdout(), /The driver has been stopped/);
  assert.deepEqual(statusesOf(job), ["failed, partly entered", "not run"]);
  assert.deepEqual(await app.events(), ["text Name=Ada"]);
});

desktopTest("flow run gives back a focus that the app takes after the last step", async (person) => {
  const app = await startWin32();
  await person.cover();
  await app.do("grab-late 1500");
  const { code, output } = await new FlowJob(app, { steps: [SET_NAME, { click: "Grab" }] }, ["Name", "Ada"]).run();
  assert.equal(code, 0, output);
  await app.saw("grabbed");
  await person.hasFocusBack();
});
