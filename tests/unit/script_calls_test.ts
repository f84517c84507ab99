// The calls that a script makes: what may be called, what ends the script, and what its result says of them.
import assert from "node:assert/strict";
import { readAuthority } from "../../commands/authority/settings.ts";
import { admitConfigChange } from "../../commands/authority/grants.ts";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { changeConfig, configPath } from "../../commands/runtime/config.ts";
import { isOffered } from "../../commands/runtime/gate.ts";
import { tool } from "../../commands/tools/script/run_script.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { fakeScripts } from "./fake_scripts.ts";

/** Each test has a folder of its own, and so the default settings. */
function test(name: string, body: () => Promise<void>) {
  Deno.test({ name, sanitizeOps: false, sanitizeResources: false }, async () => {
    const before = Deno.env.get("CUA_DRIVER_HOME");
    const home = Deno.makeTempDirSync();
    Deno.env.set("CUA_DRIVER_HOME", home);
    try {
      await body();
    } finally {
      if (before) Deno.env.set("CUA_DRIVER_HOME", before);
      else Deno.env.delete("CUA_DRIVER_HOME");
      Deno.removeSync(home, { recursive: true });
    }
  });
}

const press = (name: string) => `await cua.call("press", { name: "${name}" });`;
const statuses = ({ calls }) => calls.map(({ status }) => status);

test("a failed call throws an error that the script can catch, and is listed all the same", async () => {
  const result = await fakeScripts().run(`${press("One")}\ntry { ${press("Missing")} } catch (e) { return { ...e } }`);
  assert.deepEqual(result.value, { name: "CuaError", op: "call", code: "element_not_found", call: 2, line: 2 });
  assert.deepEqual(statuses(result), ["done", "failed"]);
  assert.match(
    result.text,
    /2 calls, 1 failed\.\n1\. press \(line 1\) done: Pressed One\n2\. press \(line 2\) failed: /,
  );
});

test("a script reaches no other tool, session or file, and cannot confirm for itself", async () => {
  const { run, journal } = fakeScripts();
  const { value } = await run(
    `const calls = [
      ["wipe"], ["run_script", { script: "1" }], ["constructor"],
      ["press", { name: "One", session: "other" }], ["press", { name: "One", _session_id: "other" }],
      ["press", { name: "Delete", confirm: true }], ["press", { name: "Pay now", accord: "1" }], ["look", { file: "a" }],
      ["press", { name: "Own", session: "mine", file: "a" }],
    ];
    return Promise.all(calls.map((one) => cua.call(...one).then(() => "ran", (error) => error.code)));`,
    { session: "mine" },
  );
  assert.deepEqual(value, [...Array(3).fill("not_allowed"), ...Array(5).fill("invalid_args"), "ran"]);
  assert.deepEqual(journal, ["Own"]);
});

test("max_calls holds, also for a script that catches the error", async () => {
  const { run, journal } = fakeScripts();
  const result = await run(`for (let i = 0; i < 9; i++) try { ${press("One")} } catch (e) { console.log(e.code) }`, {
    max_calls: 3,
  });
  assert.deepEqual([journal.length, result.driver_calls, result.console], [3, 3, Array(6).fill("call_limit")]);
  assert.match(result.text, /Further calls were refused: max_calls is 3/);
});

test("an unconfirmed action is named, however many calls there are", async () => {
  const result = await fakeScripts().run(`${press("Blind")} for (let i = 0; i < 30; i++) ${press("One")}`);
  assert.partialDeepStrictEqual(result, { ok: true, unconfirmed_calls: [1], driver_calls: 31 });
  assert.match(result.text, /31 calls, 1 unconfirmed\.\n1\. press \(line 1\) unconfirmed: .*\n30 calls done/);
});

test("an action that reads back otherwise throws", async () => {
  const { run, journal } = fakeScripts();
  const result = await run(press("Wrong") + press("One"));
  assert.partialDeepStrictEqual(result, { effect: "partial", error: { code: "batch_stopped", call: 1 } });
  assert.deepEqual(journal, ["Wrong"]);
});

test("an unknown outcome ends the script, which can neither catch it nor be sent again unseen", async () => {
  const { run, call, journal } = fakeScripts();
  const script = `for (;;) try { ${press("Lost")} } catch {}`;
  assert.partialDeepStrictEqual(await run(script), { code: "outcome_unknown", calls: [{ status: "unknown" }] });
  assert.partialDeepStrictEqual(await run(script), { code: "batch_repeated" });
  assert.deepEqual(journal, ["Lost"]);
  await call("look");
  await run(script);
  assert.deepEqual(journal, ["Lost", "Lost"]);
});

test("a script that is cut off in a call lists its calls, and that one as unknown", async () => {
  const result = await fakeScripts().run(`${press("One")}\n${press("Stuck")}`, { timeout_ms: 1500 });
  assert.partialDeepStrictEqual(result, { code: "outcome_unknown", error: { kind: "timeout", line: 2, call: 2 } });
  assert.match(result.text, /\n1\. press \(line 1\) done: .*\n2\. press \(line 2\) unknown: /);
});

test("the caller can cancel an endless loop", async () => {
  const { run, journal } = fakeScripts();
  const cancel = new AbortController();
  const running = run(`${press("One")} for (;;);`, {}, cancel.signal);
  await new Deadline(20_000).poll(() => journal.length > 0);
  cancel.abort();
  assert.partialDeepStrictEqual(await running, { error: { kind: "cancelled" }, calls: [{ status: "done" }] });
});

test("a confirmation ends the script, and the caller's token pays once", async () => {
  const { run, journal } = fakeScripts();
  const script = `for (let i = 0; i < 2; i++) try { ${press("Pay now")} } catch {}`;
  const { code, accord, text } = await run(script, { confirm: true });
  assert.deepEqual([code, journal], ["confirmation_required", []]);
  assert.ok(text.includes(`accord: "${accord}"`));
  const second = await run(script, { confirm: true, accord });
  assert.deepEqual([second.code, journal], ["confirmation_required", ["Pay now"]]);
  assert.equal((await run(press("One"), { confirm: true, accord })).code, "confirmation_invalid");
});

test("calls that are not awaited are still made, in order, and the last two pictures are returned", async () => {
  const { content } = await fakeScripts().run('for (const shade of [1, 2, 3]) cua.call("look", { shade });');
  assert.deepEqual(content.slice(1).map(({ data }) => Uint8Array.fromBase64(data)[0]), [2, 3]);
});

test("the last picture comes with its own id and warning", async () => {
  const blank = await fakeScripts().run('for (const shade of [1, 0]) await cua.call("look", { shade });');
  assert.deepEqual([blank.capture_id, blank.screenshot_warning], ["capture_0", "blank"]);
  const good = await fakeScripts().run('for (const shade of [0, 1]) await cua.call("look", { shade });');
  assert.deepEqual([good.capture_id, good.screenshot_warning], ["capture_1", undefined]);
});

test("either variable removes the tool", async () => {
  const disabling = ["1", "disabled"].map((value) => ["CUA_DRIVER_DISABLE_RUN_SCRIPT", value]);
  for (const [name, value] of [...disabling, ["CUA_DRIVER_EXPERIMENTAL_SCRIPT", "0"]]) {
    Deno.env.set(name, value);
    const authority = await readAuthority(new Map(), {}).finally(() => Deno.env.delete(name));
    assert.deepEqual([isOffered(authority, tool), authority.restrictions], [false, ["no scripts"]]);
    const passedOn = await readAuthority(new Map(authority.flags.map((flag) => flag.split("="))), {});
    assert.equal(passedOn.scripts, false, "a process that is started with its flags has no scripts either");
    assert.equal((await fakeScripts({ scripts: authority.scripts }).run("return 1")).code, "permission_denied");
  }
});

test("the setting removes the tool, no tool can change it, and a broken file runs no script", async () => {
  const authority = authorityFrom({});
  assert.ok(isOffered(authority, tool));
  await changeConfig({ disable_run_script: true });
  assert.ok(!isOffered(authority, tool));
  assert.equal((await fakeScripts().run("return 1")).code, "permission_denied");
  assert.throws(() => admitConfigChange(authority, "disable_run_script", false), { code: "permission_denied" });
  Deno.writeTextFileSync(configPath(), "{");
  assert.ok(isOffered(authority, tool));
  assert.equal((await fakeScripts().run("return 1")).code, "config_invalid");
});
