// Five fields of the order form: once, and for each row of a table.
import assert from "node:assert/strict";
import { startOurs } from "../e2e/harness/bare_driver.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import type { Fixture } from "../e2e/harness/fixture.ts";
import { FlowJob } from "../e2e/harness/flow_job.ts";
import { HAS_RELAY, Relay, startManaged } from "../e2e/harness/relay.ts";
import { until } from "../e2e/harness/setting.ts";
import { startFloor } from "./floor.ts";
import * as work from "./form_work.ts";
import { besidePeers, type Contender, interleaved, type LeftOut, perPart, type Row } from "./measure.ts";
import { startPywinauto, startUpstream } from "./peers.ts";
import { coverFixtures } from "./stage.ts";

const FORM_ROUNDS = 20;
const FLOW_ROUNDS = 4;
const FLOW_ROWS = 20;
const FLOW_PATIENCE_MS = 120_000;

let valuesMade = 0;

/** Short, since the field Code takes four characters. */
function newValue(): string {
  return `v${(valuesMade++).toString(36)}`;
}

/** Notes is left to the read-back: a classic edit of several lines does not tell its app of upstream's WM_SETTEXT. */
function assertEntered(events: string[], values: string[], ...afterEach: string[]) {
  const expected = values.flatMap((value) => [...work.FIELDS.map((name) => `text ${name}=${value}`), ...afterEach]);
  const withoutNotes = (lines: string[]) => lines.filter((line) => !line.startsWith("text Notes="));
  assert.deepEqual(withoutNotes(events), withoutNotes(expected));
}

function hasSaved({ journal }: Fixture, value: string): boolean {
  const entered = journal.lastIndexOf(`text Name=${value}`);
  return entered >= 0 && journal.includes("click Save", entered);
}

function filling(app: Fixture, server, fill, name = server.name): Contender {
  let value: string;
  return {
    name,
    async prepare() {
      value = newValue();
      await app.events();
    },
    run: () => fill(server, app.target, value),
    check: async () => assertEntered(await app.events(), [value]),
  };
}

function upstreamFilling(app: Fixture, upstream): Contender[] {
  return [
    filling(app, upstream, work.upstreamByLabel, `${upstream.name}, by label`),
    filling(app, upstream, work.upstreamByToken, `${upstream.name}, by token`),
  ];
}

export async function* wpfForm(): AsyncGenerator<Row | LeftOut> {
  using relay = new Relay();
  const app = await startManaged("wpf");
  await coverFixtures();
  await using driver = startOurs(relay.env), upstream = startUpstream(relay.env), bare = startFloor(relay.env);
  await using uia = startPywinauto("uia", relay.env);
  const [ours, afterLook, byRow, floor, ...peers] = await interleaved(FORM_ROUNDS, [
    filling(app, driver, work.fillByLabel),
    filling(app, driver, work.lookAndFillByLabel),
    filling(app, driver, work.lookAndFillByRow),
    filling(app, bare, work.fillAtFloor),
    ...upstreamFilling(app, upstream),
    filling(app, uia, work.pywinautoFill),
  ]);
  const unit = "ms";
  yield { work: "A five-field WPF form: a look, then a batch by label", unit, ours: afterLook, peer: floor, goal: 1.5 };
  yield { work: "The same, with steps by row number", unit, ours: byRow, peer: floor };
  yield* besidePeers({ work: "The batch by label alone", unit, ours, goal: 0.5 }, peers);
  yield { name: "pywinauto win32", reason: "WPF's controls are not windows, so that back end does not see them" };
  if (!HAS_RELAY) return;
  const before = relay.stats().roundTrips;
  await work.fillByLabel(driver, app.target, newValue());
  const requests = perPart({ median: relay.stats().roundTrips - before }, work.FIELDS.length);
  yield { work: "What each of its steps asks of the app", unit: "requests", ours: requests, goal: 4 };
}

export async function* win32Form(): AsyncGenerator<Row | LeftOut> {
  using relay = new Relay();
  const app = await startWin32();
  await coverFixtures();
  await using driver = startOurs(relay.env), upstream = startUpstream(relay.env);
  await using win32 = startPywinauto("win32", relay.env), uia = startPywinauto("uia", relay.env);
  const [ours, ...peers] = await interleaved(FORM_ROUNDS, [
    filling(app, driver, work.fillByLabel),
    ...upstreamFilling(app, upstream),
    filling(app, win32, work.pywinautoFill),
    filling(app, uia, work.pywinautoFill),
  ]);
  yield* besidePeers({ work: "A five-field Win32 form, in a batch by label", unit: "ms", ours, goal: 0.5 }, peers);
}

export async function* flowRow(): AsyncGenerator<Row | LeftOut> {
  using relay = new Relay();
  const app = await startWin32();
  const person = await coverFixtures();
  await using upstream = startUpstream(relay.env);
  await using win32 = startPywinauto("win32", relay.env), uia = startPywinauto("uia", relay.env);
  const flow = { steps: [...work.FIELDS.map((name) => ({ set: name, text: "{{Value}}" })), { click: "Save" }] };
  let values: string[];
  let running;
  async function prepare(count: number) {
    values = Array.from({ length: count }, newValue);
    // A peer's click may have activated the form.
    await person.cover();
    await app.events();
  }
  const check = async () => assertEntered(await app.events(), values, "click Save");
  const entering = (server, enter): Contender => ({
    name: server.name,
    prepare: () => prepare(FLOW_ROWS),
    run: () => enter(server, app.target, values),
    check,
  });
  const runningFlow: Contender = {
    // The peers are running already, and stay. So the clock starts after one more row, and stops before the flow ends.
    async prepare() {
      await prepare(FLOW_ROWS + 1);
      const job = new FlowJob(app, flow, ["Value", ...values]);
      Object.assign(job.cli.env, relay.env);
      running = job.run();
      await app.saw("click Save");
    },
    run: () => until("the last row is saved", () => hasSaved(app, values.at(-1)!), FLOW_PATIENCE_MS),
    async check() {
      const { code, output } = await running;
      assert.equal(code, 0, output);
      await check();
    },
  };
  const samples = await interleaved(FLOW_ROUNDS, [
    runningFlow,
    entering(upstream, work.upstreamRows),
    entering(win32, work.pywinautoRows),
    entering(uia, work.pywinautoRows),
  ]);
  const [ours, ...peers] = samples.map((sample) => perPart(sample, FLOW_ROWS));
  yield* besidePeers({ work: "A flow's row: those five fields, and Save", unit: "ms", ours, goal: 0.5 }, peers);
}
