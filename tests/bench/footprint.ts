// What the driver costs beyond Deno itself, and how soon it stops.
import assert from "node:assert/strict";
import { join } from "node:path";
import { sleep } from "../../platform/model/time/deadline.ts";
import { listProcesses } from "../../platform/process/processes.ts";
import { addStop, clearStops } from "../../platform/store/stops.ts";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { startChild } from "../e2e/harness/child.ts";
import { rawClient, startDaemon } from "../e2e/harness/daemon.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { usageOf } from "../e2e/harness/usage.ts";
import { interleaved, type Row, sampleOf } from "./measure.ts";
import { coverFixtures } from "./stage.ts";

/** Long enough for the cursor to fade and its process to end, and for the engine to give back what it no longer needs. */
const SETTLE_MS = 40_000;
const IDLE_MS = 10_000;

function denoScript(source: string) {
  const file = join(Deno.makeTempDirSync(), "script.js");
  Deno.writeTextFileSync(file, source);
  return [Deno.execPath(), "run", "-A", "--no-check", "--no-config", "--no-lock", file];
}

export async function* startUp(): AsyncGenerator<Row> {
  const cli = new Cli();
  await using daemon = await startDaemon(cli);
  await cli.ok("start_session");
  const running = (argv: string[], printed: RegExp) => ({
    async run() {
      const child = startChild(argv, { input: "" });
      return [await child.exited, child.stdout()];
    },
    check: ([code, stdout]) => assert.ok(code === 0 && printed.test(stdout), stdout),
  });
  const [peer, version, call] = await interleaved(100, [
    running(denoScript(""), /^$/),
    running([...setting.driver, "--version"], /^cua-driver \d/),
    running([...setting.driver, "get_session", "--socket", daemon.pipe], /"transport": "daemon"/),
  ]);
  yield { work: "`--version`, beside an empty Deno script", unit: "ms", ours: version, peer, goal: 1.25 };
  yield { work: "A one-shot call through the daemon, beside the same", unit: "ms", ours: call, peer, goal: 1.25 };
}

export async function* idleDaemon(): AsyncGenerator<Row> {
  const app = await startWin32();
  await coverFixtures();
  // At a file's first run Deno parses it for imports, and the process keeps 60 MB of that. The exe has no such step.
  await new Cli().ok("list_windows");
  const empty = startChild(denoScript("setInterval(() => {}, 1e9)"), { input: "" });
  await using daemon = await startDaemon(new Cli({ CUA_DRIVER_NO_OVERLAY: "" }));
  const work = [
    ["list_windows", {}],
    ["get_window_state", app.target],
    ["set_value", { ...app.target, name: "Name", value: "Ada" }],
    ["click", { ...app.target, name: "Save" }],
    ...Array(3).fill([["press_key", { ...app.target, key: "f5" }], ["list_windows", {}]]).flat(),
  ];
  {
    using client = await rawClient(daemon.pipe);
    const call = async (name, args) => succeeded((await client.ask({ method: "call", name, args })).result);
    for (let i = 0; i < 1000; i++) await call(...work[i % work.length]);
    // The helper process starts when it is first needed.
    await call("clipboard_read", {});
  }
  await sleep(SETTLE_MS);
  const children = listProcesses().filter(({ parent, name }) => parent === daemon.pid && !/conhost/i.test(name)).map((
    { pid },
  ) => pid);
  const cpuMs = () => [daemon.pid, ...children].reduce((sum, pid) => sum + usageOf(pid).cpuMs, 0);
  const before = cpuMs();
  await sleep(IDLE_MS);
  const above = (pid: number) => (usageOf(pid).memory - usageOf(empty.process.pid).memory) / 1e6;
  yield {
    work: "Idle daemon after 1,000 calls, above an empty Deno",
    unit: "MB",
    ours: { median: above(daemon.pid) },
    goal: 40,
  };
  yield {
    work: `Each of its ${children.length} helper processes, above the same`,
    unit: "MB",
    ours: sampleOf(children.map(above)),
  };
  yield { work: `An empty Deno`, unit: "MB", ours: { median: usageOf(empty.process.pid).memory / 1e6 } };
  yield {
    work: `CPU time of them all in ${IDLE_MS / 1000} idle seconds`,
    unit: "ms",
    ours: { median: cpuMs() - before },
    goal: 0,
  };
  empty.process.kill();
}

export async function* stopping(): AsyncGenerator<Row> {
  const app = await startWin32("canvas");
  await coverFixtures();
  // A stop reaches every driver of the user, so this one gets a profile of its own.
  using restore = new DisposableStack();
  restore.adopt(Deno.env.get("LOCALAPPDATA"), (before) => Deno.env.set("LOCALAPPDATA", before));
  Deno.env.set("LOCALAPPDATA", Deno.makeTempDirSync());
  await using driver = startOurs();
  let typing;
  const [ours] = await interleaved(15, [{
    async prepare(round) {
      clearStops();
      await app.events();
      const seen = app.journal.length;
      typing = driver.call("type_text", { ...app.target, text: "x".repeat(2000), delay_ms: 20 });
      await until("it is typing", () => app.journal.length > seen + round % 3);
    },
    run: () => {
      addStop();
      return typing;
    },
    check: (result) => assert.match(result.content[0].text, /stopped the driver/),
  }]);
  yield { work: "From a stop to the end of a typing run", unit: "ms", ours, goal: 200 };
}
