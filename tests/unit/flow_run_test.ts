import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { chooseRows } from "../../commands/flows/run/choose_rows.ts";
import { claimRun, type Intent } from "../../commands/flows/run/claim.ts";
import { Confirmations } from "../../commands/flows/run/confirmations.ts";
import { readHistory } from "../../commands/flows/run/history.ts";
import { readJob } from "../../commands/flows/run/job.ts";
import { RunFiles } from "../../commands/flows/run/run_files.ts";
import { runFlow } from "../../commands/flows/run/run_flow.ts";
import { runRows } from "../../commands/flows/run/run_rows.ts";

const FLOW = "window: Orders\nsteps:\n- type: '{{Name}}'\n  target: Name\nrecovery:\n- clear: Name\n";

/** A flow and its table in a folder. `enter` runs rows, each of which ends with the next of the given statuses. */
function scene(table = "Name,Note\nAda,1\nBob,2\nCy,3\nDi,4\n") {
  const folder = Deno.makeTempDirSync();
  const flow = join(folder, "order.yaml");
  const rows = join(folder, "orders.csv");
  writeFileSync(flow, FLOW);
  writeFileSync(rows, table);
  const stopSoon = new AbortController();
  const told: string[] = [];
  const person = { tell: (text) => told.push(text), progress() {}, ask() {}, stopSoon: stopSoon.signal };

  async function open(intent: Intent, shard?: string) {
    const job = await readJob(flow, { rows, shard });
    const files = new RunFiles(job);
    return { job, files, ...claimRun(job, files, intent) };
  }
  async function enter(intent: Intent, statuses: string[] = [], options = {}) {
    using run = await open(intent, options.shard);
    const sent: string[] = [];
    const driver = {
      run(batch, list) {
        sent.push(list === "recovery" ? list : batch.steps[0].type);
        const status = statuses.shift() ?? "done";
        if (status === "crash") throw new Error("crash");
        if (status === "ctrl+c") stopSoon.abort();
        return { outcome: { status: status === "ctrl+c" ? "done" : status } };
      },
    };
    await runRows({ ...run, driver, person }, chooseRows(run.job, run.journal, options), options);
    return sent;
  }
  const journal = join(folder, "orders.run", "1of1.journal");
  return {
    flow,
    rows,
    journal,
    open,
    enter,
    person,
    told,
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };
}

Deno.test("a resumed run recovers first, and repeats only what sent nothing or what is named", async () => {
  using run = scene();
  await assert.rejects(
    run.enter("start", ["unsent", "done", "partial", "done", "crash"], { keepGoing: true }),
    /crash/,
  );
  assert.deepEqual(await run.enter("resume", ["partial"]), ["recovery"]);
  assert.deepEqual(await run.enter("resume"), ["recovery", "Ada", "Di"]);
  assert.deepEqual(await run.enter("resume"), []);
  await assert.rejects(run.enter("resume", [], { again: ["2-3"] }), /Row 2 is done/);
  await assert.rejects(run.enter("resume", [], { again: ["9"] }), /no row of this run/);
  assert.deepEqual(await run.enter("resume", [], { again: ["4"], done: ["3"] }), ["Cy"]);
  assert.equal(readHistory(run.journal).history.doneCount, 4);
});

Deno.test("a run ends at a failed row, after ten with --keep-going, and after the row at Ctrl+C", async () => {
  using run = scene(`Name\n${"Ada\n".repeat(30)}`);
  assert.equal((await run.enter("start", ["unsent"])).length, 1);
  assert.equal((await run.enter("start", Array(10).fill(["unsent", "done"]).flat(), { keepGoing: true })).length, 19);
  assert.equal((await run.enter("start", ["done", "ctrl+c"])).length, 2);
});

Deno.test("a journal that is cut at any byte loses only its last line, and goes on", async () => {
  using run = scene("Name\nAda\nBob\n");
  await run.enter("start");
  const whole = readFileSync(run.journal, "utf8");
  for (let length = whole.indexOf("\n") + 1; length <= whole.length; length += 7) {
    const cut = whole.slice(0, length);
    writeFileSync(run.journal, `${cut}\0\0`);
    const begun = cut.match(/"started".*\n/g)?.length ?? 0;
    assert.deepEqual(await run.enter("resume", [], { skipRecovery: true }), ["Ada", "Bob"].slice(begun));
    assert.equal(readHistory(run.journal).history.outcomes.size, 2);
  }
});

Deno.test("a damaged journal, or one of a newer version, is refused and left as it is", async () => {
  using run = scene();
  await run.enter("start", ["done", "partial"]);
  const whole = readFileSync(run.journal, "utf8");
  const cases = [['"started":1', '"started":2', /Line 4 .* is damaged/], ['"version":1', '"version":2', /newer/]];
  for (const [before, after, message] of cases) {
    writeFileSync(run.journal, whole.replace(before, after));
    for (const intent of ["start", "resume", "start_over"]) await assert.rejects(run.enter(intent), message);
    assert.equal(readFileSync(run.journal, "utf8"), whole.replace(before, after));
  }
});

Deno.test("an earlier run is never silently run again", async () => {
  using run = scene();
  await assert.rejects(run.enter("resume"), /no run to resume/);
  await run.enter("start", ["done", "unsent"]);
  for (const intent of ["start", "start_over"]) await assert.rejects(run.enter(intent), /unfinished, with 1 of 4/);
  await run.enter("resume");
  await assert.rejects(run.enter("start"), /entered already/);
  await assert.rejects(run.enter("start", [], { shard: "1/2" }), /entered already/);
  assert.deepEqual(await run.enter("start_over"), ["Ada", "Bob", "Cy", "Di"]);
  assert.equal(readdirSync(join(run.journal, "..")).filter((name) => name.startsWith("earlier-")).length, 1);
});

Deno.test("changed rows cannot be resumed, but a table saved again and a mended flow can", async () => {
  using run = scene("Name\nAda\nBob\n");
  await run.enter("start", ["done", "unsent"]);
  for (const changed of ["Name\nBob\nAda\n", "Name\nAda\nBob\nCy\n", "Name\nBob\n", "Name\nAda\nBobby\n"]) {
    writeFileSync(run.rows, changed);
    await assert.rejects(run.enter("resume"), /rows have changed/);
  }
  writeFileSync(run.rows, '\ufeffChecked;NAME\r\n\r\nyes;"Ada"\r\n;Bob\r\n');
  writeFileSync(run.flow, FLOW.replace("target: Name", "target: Customer"));
  assert.deepEqual(await run.enter("resume"), ["Bob"]);
});

Deno.test("shards share out the rows, and none runs beside one that overlaps it", async () => {
  using run = scene();
  {
    using _first = await run.open("start", "1/2");
    for (const shard of ["1/2", "1/3", undefined]) await assert.rejects(run.open("start", shard), /Another cua-driver/);
    assert.deepEqual(await run.enter("start", [], { shard: "2/2" }), ["Bob", "Di"]);
  }
  await assert.rejects(run.enter("start", [], { shard: "1/3" }), /entered already/);
  assert.deepEqual(await run.enter("resume", [], { shard: "1/2" }), ["Ada", "Cy"]);
  for (const shard of ["0/2", "3/2", "2"]) await assert.rejects(run.open("start", shard), /is no shard/);
});

Deno.test("a dry run shows the first row, checks the last, and writes nothing", async () => {
  using run = scene();
  const dryRun = () => runFlow(run.flow, { rows: run.rows, dryRun: true }, authorityFrom({}), run.person);
  assert.ok(await dryRun());
  assert.match(run.told.at(-1), /type: Ada.*Checked 4 rows/s);
  writeFileSync(run.rows, 'Name\nAda\n"Bob\nB"\n');
  await assert.rejects(dryRun(), /Row 3: .*line break/);
  assert.deepEqual(readdirSync(join(run.rows, "..")).sort(), ["order.yaml", "orders.csv"]);
});

Deno.test("a yes is asked once, and holds for one step and label", async () => {
  const asked: string[] = [];
  const confirmations = new Confirmations(["2:pay NOW"], { ask: (question) => asked.push(question) === 1 });
  const allows = (list, step, label) => confirmations.allows({ list, step, label, message: label });
  assert.ok(await allows("steps", 2, "Pay now"));
  assert.ok(await allows("steps", 3, "Send") && await allows("steps", 3, "Send"));
  assert.equal(asked.length, 1);
  assert.ok(!await allows("steps", 3, "Pay now") && !await allows("recovery", 3, "Send"));
});

Deno.test("an --again that is left in the command does not enter its row twice", async () => {
  using run = scene("Name\nAda\nBob\n");
  await run.enter("start", ["unverified", "unsent"]);
  const options = { again: ["2"], skipRecovery: true };
  assert.deepEqual(await run.enter("resume", ["unverified", "unsent"], options), ["Ada", "Bob"]);
  await assert.rejects(run.enter("resume", [], options), /Row 2 has been entered again already/);
  assert.deepEqual(await run.enter("resume"), ["Bob"]);
});
