// The long soak, which only `deno task soak` runs. It adds Java, text recognition, scripts and a flow to the short one.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, sharedDriver, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import type { Fixture } from "../e2e/harness/fixture.ts";
import { FlowJob } from "../e2e/harness/flow_job.ts";
import { setting } from "../e2e/harness/setting.ts";
import { type Ask, HANDLE_SLACK, soak } from "../e2e/harness/soak.ts";
import { usageOf } from "../e2e/harness/usage.ts";
import { startSwing } from "./harness/java.ts";
import { installOcr } from "./harness/ocr.ts";
import { startPython } from "./harness/python.ts";

const CALLS = 20_000;
const FLOW_ROWS = 300;
const FLOW = { steps: [{ set: "Name", text: "{{Name}}" }, { click: "Save" }] };
const FLOW_POLL_MS = 250;
/** The clients keep the daemon busy without a pause, so work of many messages takes many times as long as alone. */
const PATIENT = { timeout_ms: 60_000 };
const SCRIPT = `await (await cua.getApp("Scripted form")).click("Save", ${JSON.stringify(PATIENT)});`;
/** How much memory may grow in the second half. It swings by some of this with the garbage collector. */
const MEMORY_SLACK = 1.1;

/** Work of which one call runs at a time. `nth` gives a call's arguments, and the line that the app journals for it. */
function journalled(app: Fixture, every: number, tool: string, nth: (n: number) => { args: object; line: string }) {
  const lines: string[] = [];
  let running: Promise<unknown> = Promise.resolve();
  return {
    every,
    async run(ask: Ask) {
      const { args, line } = nth(lines.length + 1);
      lines.push(line);
      running = running.then(() => ask(tool, { ...args, ...PATIENT }));
      await running;
    },
    async check() {
      await app.idle();
      assert.equal(lines.length, CALLS / every);
      assert.deepEqual(app.journal.filter((line) => lines.includes(line)), lines);
    },
  };
}

/** A flow runs in a process of its own, whose usage is read halfway and just before its end. */
async function runLongFlow(app: Fixture): Promise<void> {
  const names = Array.from({ length: FLOW_ROWS }, (_, i) => `Customer ${i + 1}`);
  const job = new FlowJob(app, FLOW, ["Name", ...names]);
  const flow = job.start();
  const output = () => flow.stdout() + flow.stderr();
  const usageAfter = async (rows: number) => {
    while (app.journal.filter((line) => line === "click Save").length < rows) {
      assert.equal(flow.process.exitCode, null, output());
      await pause(FLOW_POLL_MS);
    }
    const usage = usageOf(flow.process.pid);
    console.log(JSON.stringify({ rows, flow: usage }));
    return usage;
  };
  const warm = await usageAfter(FLOW_ROWS / 2);
  const end = await usageAfter(FLOW_ROWS * 0.95);
  assert.equal(await flow.exited, 0, output());
  assert.deepEqual(await job.entered(), names);
  assert.ok(end.handles <= warm.handles + HANDLE_SLACK, "the flow's handles are flat");
  assert.ok(end.memory <= warm.memory * MEMORY_SLACK, "the flow's memory is flat");
}

// Outside the soak the test is not declared, since the whole gate fails on one that is skipped.
if (setting.soak) {
  const driver = sharedDriver();

  desktopTest(
    `${CALLS} calls with Java, recognition, scripts and a flow: all answered, none doubled, and nothing piles up`,
    async (person) => {
      const swing = await startSwing(await driver(), "Swing form");
      const drawn = await startPython("imgui_form.py");
      const scripted = await startWin32("form", ["--title", "Scripted form"]);
      const filled = await startWin32();
      const cli = new Cli();
      installOcr(cli);
      await using daemon = await startDaemon(cli);
      const rarely = [
        journalled(swing, 50, "click", () => ({
          args: { ...swing.target, role: "Button", name: "Save" },
          line: "click Save",
        })),
        journalled(scripted, 200, "run_script", () => ({ args: { script: SCRIPT }, line: "click Save" })),
        journalled(drawn, 200, "click", () => ({
          args: { ...drawn.target, name: "Open door" },
          line: "press Open door",
        })),
        // Recognition remembers what it has read, so only new text keeps its networks at work.
        journalled(drawn, 400, "set_value", (n) => ({
          args: { ...drawn.target, name: "Pilot", value: `Crew ${n} of many` },
          line: `Pilot=Crew ${n} of many`,
        })),
      ];
      await person.cover();

      const flow = runLongFlow(filled);
      // A failure of the flow is reported once the calls have ended.
      flow.catch(() => {});
      const { warm, end, refusals } = await soak(person, {
        daemon,
        calls: CALLS,
        rounds: 10,
        rarely,
        helperParents: [swing.pid],
        keyArguments: PATIENT,
        readArguments: { ...PATIENT, ocr: false },
      });

      await flow;
      assert.deepEqual(refusals, [], "only the app that hangs and crashes has calls refused");
      for (const work of rarely) await work.check();
      // At any one moment up to 40 MB of it are pictures that wait to be collected.
      assert.ok(end.daemon.peakMemory <= warm.daemon.peakMemory * MEMORY_SLACK, "the daemon's memory is flat");
      assert.ok(end.helpers.memory <= warm.helpers.memory * MEMORY_SLACK, "the memory of helper processes is flat");
    },
    { needs: ["jdk", "python.exe", "imgui", "ocr"], timeLimitMs: 3_000_000 },
  );
}
