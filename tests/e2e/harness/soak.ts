// Many mixed calls to one daemon from several clients, while an app hangs and crashes.
import assert from "node:assert/strict";
import { isRunning, listProcesses } from "../../../platform/process/processes.ts";
import { rawClient } from "./daemon.ts";
import { type Bystander, startWin32 } from "./desktop.ts";
import { usageOf } from "./usage.ts";

export const CLIENTS = 8;
/** Caches and threads come and go. In the long soak this is less than one handle for each call of the rarest work. */
export const HANDLE_SLACK = 20;
/** The victim freezes, thaws or crashes once in this many calls. */
const MISCHIEF_EVERY = 100;

/** Calls a tool, and returns whether it succeeded. Any refusal will do, but for an internal error. */
export type Ask = (name: string, args: Record<string, unknown>) => Promise<boolean>;

export interface Soak {
  daemon: { pid: number; pipe: string };
  calls: number;
  /** An even number. Usage is read after each, while no call is running. */
  rounds?: number;
  /** Work that is too slow for every turn. Each is done once in `every` calls. */
  rarely?: { every: number; run(ask: Ask): Promise<void> }[];
  /** The pids of the apps under which the driver starts helper processes. */
  helperParents?: number[];
  /** More arguments for the keys and the reads that go to the healthy app. */
  keyArguments?: object;
  readArguments?: object;
}

/** What the children of some processes hold together. */
function usageOfChildren(parents: number[]) {
  const children = listProcesses()
    .filter(({ pid, parent, name }) => parents.includes(parent) && !/conhost/i.test(name) && isRunning(pid))
    .map(({ pid }) => usageOf(pid));
  const total = (what: "handles" | "memory") => children.reduce((sum, usage) => sum + usage[what], 0);
  return { count: children.length, handles: total("handles"), memory: total("memory") };
}

/** Returns the usage halfway and at the end, and the refusals of calls that were not aimed at the victim. */
export async function soak(person: Bystander, options: Soak) {
  const { daemon, calls, rounds = 2, rarely = [], helperParents = [], keyArguments, readArguments } = options;
  const steady = await startWin32("canvas");
  let victim = await startWin32("canvas");
  await person.cover();
  const mischief = [() => victim.send("freeze"), () => victim.send("thaw"), async () => {
    await victim[Symbol.asyncDispose]();
    victim = await startWin32("canvas");
  }];
  let delivered = 0;
  const work: ((ask: Ask, askVictim: Ask) => Promise<unknown>)[] = [
    async (ask) => {
      if (await ask("press_key", { ...steady.target, ...keyArguments, key: "f5" })) delivered++;
    },
    (ask) => ask("list_windows", {}),
    (_, askVictim) => askVictim("get_window_state", { max_image_dimension: 64, include_accessibility_tree: false }),
    (_, askVictim) => askVictim("press_key", { key: "f6" }),
    (ask) => ask("get_session", {}),
    (ask) => ask("get_window_state", { ...steady.target, ...readArguments, include_screenshot: false }),
    (ask) => ask("get_cursor_position", {}),
  ];
  const refusals: string[] = [];
  let made = 0;

  async function callUpTo(total: number, session: string): Promise<void> {
    using connection = await rawClient(daemon.pipe);
    const refusalOf = async (name: string, args: object) => {
      const { ok, result } = await connection.ask({ method: "call", name, args: { ...args, session } });
      assert.ok(ok && result.structuredContent.code !== "internal_error", result.content[0].text);
      return result.structuredContent.refusal;
    };
    const ask: Ask = async (name, args) => {
      const refusal = await refusalOf(name, args);
      if (!refusal) return true;
      refusals.push(`${name}: ${refusal.code}: ${refusal.message}`);
      console.log(refusals.at(-1));
      return false;
    };
    const askVictim: Ask = async (name, args) => !await refusalOf(name, { ...victim.target, ...args });
    await ask("start_session", {});
    while (made < total) {
      const turn = made++;
      if (turn % MISCHIEF_EVERY === MISCHIEF_EVERY - 1) {
        await mischief[Math.floor(turn / MISCHIEF_EVERY) % mischief.length]();
      }
      const rare = rarely.find(({ every }, position) => turn % every === position);
      await (rare?.run ?? work[turn % work.length])(ask, askVictim);
    }
  }

  // A first call loads code and may start a process. All at once, these outlast a deadline on a small machine.
  await callUpTo(rarely.length + work.length, "c0");
  const usage = [];
  for (let round = 1; round <= rounds; round++) {
    await Promise.all(Array.from({ length: CLIENTS }, (_, client) => callUpTo(calls * round / rounds, `c${client}`)));
    await steady.idle();
    usage.push({ daemon: usageOf(daemon.pid), helpers: usageOfChildren([daemon.pid, ...helperParents]) });
    console.log(JSON.stringify({ calls: made, refused: refusals.length, ...usage.at(-1) }));
  }
  assert.ok(delivered > calls / 10);
  assert.equal((await steady.events()).filter((line) => line === "keydown 74").length, delivered);
  const warm = usage[rounds / 2 - 1];
  const end = usage[rounds - 1];
  assert.ok(end.daemon.handles <= warm.daemon.handles + HANDLE_SLACK, "handles are flat");
  assert.ok(end.daemon.threads <= warm.daemon.threads + 4, "threads are flat");
  assert.ok(end.daemon.gdiAndUser <= warm.daemon.gdiAndUser + 8, "GDI and USER objects are flat");
  assert.ok(end.helpers.count <= warm.helpers.count, "helper processes are flat");
  assert.ok(end.helpers.handles <= warm.helpers.handles + HANDLE_SLACK, "the handles of helper processes are flat");
  return { warm, end, refusals };
}
