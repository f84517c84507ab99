// What a script can reach, and the limits that it is held to.
import assert from "node:assert/strict";
import { MOST_SANDBOXES } from "../../platform/sandbox/sandbox.ts";
import { fakeScripts } from "./fake_scripts.ts";

const { run, call } = fakeScripts();

/** A call that is cut off leaves its timers, and a killed process its pipes, for a moment. */
const test = (name: string, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

test("a script's value and console output are in the fields and in the text", async () => {
  const result = await run(
    'console.log("a\\0\\nb", { n: 1 });\nawait cua.sleep(1);\nreturn [cua.computer.target, "é😀"]',
  );
  assert.partialDeepStrictEqual(result, { ok: true, value: ["windows", "é😀"], driver_calls: 0, max_calls: 100 });
  assert.deepEqual(result.console, ['a\0\nb {"n":1}']);
  assert.deepEqual(result.text.split("\n").slice(1), [
    'console: "a\\u0000\\nb {\\"n\\":1}"',
    'Returned: ["windows","é😀"]',
  ]);
});

test("a script has no files, network, processes, timers, imports or environment", async () => {
  const { value } = await run(`
    const names = Object.getOwnPropertyNames(Function("return this")());
    const imports = await Promise.allSettled(["node:fs", "std", "os", "./main.ts"].map((name) => import(name)));
    return { names, imports: imports.map(({ status }) => status) };`);
  const standard =
    /^(parse(Int|Float)|is(NaN|Finite)|(de|en)codeURI(Component)?|(un)?escape|eval|undefined|globalThis)$/;
  assert.deepEqual(value.names.filter((name) => /^[^A-Z]/.test(name) && !standard.test(name)), ["console", "cua"]);
  assert.deepEqual(value.names.filter((name) => /Deno|Worker|Socket|Request|Assembly|Atomics/.test(name)), []);
  assert.deepEqual(value.imports, Array(4).fill("rejected"));
});

test("a failure has its kind and its line", async (t) => {
  const failures = {
    "let a = 1;\nlet b = ;": { kind: "syntax", line: 2 },
    "\n\nnull.x": { kind: "exception", line: 3 },
    "throw 'no'": { kind: "exception", message: "no" },
    "await new Promise(() => {})": { kind: "stalled" },
    "const f = () => f() + 1; f()": { kind: "exception", message: "InternalError: stack overflow" },
    "const all = []; for (;;) try { all.push({}) } catch {}": { kind: "memory" },
    "'x'.repeat(2 ** 29)": { kind: "memory" },
    "new Array(2 ** 32 - 1).fill(0)": { kind: "memory" },
    "return 'x'.repeat(32 * 1024)": { kind: "exception", code: "limit_exceeded" },
    "let a = []; for (let i = 0; i < 99; i++) a = [a]; return a": { kind: "exception", code: "limit_exceeded" },
    "await cua.call('press', { name: 'x'.repeat(8.1 * 2 ** 20) })": {},
  };
  for (const [script, error] of Object.entries(failures)) {
    await t.step(JSON.stringify(script), async () => {
      const result = await run(script);
      assert.partialDeepStrictEqual(result, {
        ok: false,
        isError: true,
        code: "script_failed",
        error,
        driver_calls: 0,
      });
      assert.equal(result.value, undefined);
    });
  }
});

test("the memory holds 30 MiB, and results that the script has dropped do not fill it", async () => {
  const { value } = await run(`
    for (let i = 0; i < 50; i++) await cua.call("look", { size: 2 ** 20 });
    return Array.from({ length: 30 }, () => new Uint8Array(2 ** 20)).length;`);
  assert.equal(value, 30);
});

test("work without an end is cut off at the deadline, and other calls are answered meanwhile", async (t) => {
  const endless = {
    "a loop that catches everything": "for (;;) try { for (;;); } catch {}",
    "a regular expression": "/(a+)+$/.test('a'.repeat(60) + 'b')",
    "a search of a huge array": "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
    "a chain of promises": "for (;;) await null",
    "a flood of requests": "for (;;) await cua.sleep(0)",
    "a sleep": "await cua.sleep(1e12)",
  };
  for (const [name, script] of Object.entries(endless)) {
    await t.step(name, async () => {
      let answers = 0;
      const asking = setInterval(() => call("look").then(() => answers++), 10);
      const result = await run(`console.log("began"); ${script}`, { timeout_ms: 400 });
      clearInterval(asking);
      assert.partialDeepStrictEqual(result, { code: "script_failed", error: { kind: "timeout" }, console: ["began"] });
      assert.ok(result.elapsed_ms >= 390 && result.elapsed_ms < 3000, `${result.elapsed_ms} ms`);
      assert.ok(answers > 3);
    });
  }
});

test("console output is cut at its limits, and says so", async () => {
  const lines = await run("for (let i = 0; i < 1e4; i++) console.log(i)");
  assert.deepEqual([lines.console.length, lines.console_truncated], [200, true]);
  const bytes = await run("for (let i = 0; i < 99; i++) console.log('x'.repeat(5000))");
  assert.deepEqual(bytes.console, Array(16).fill("x".repeat(2000)));
  assert.match(bytes.text, /Some console output is cut/);
});

test("one script too many is refused at once, and a place is free again when one has ended", async () => {
  const capacity = Math.min(MOST_SANDBOXES, navigator.hardwareConcurrency);
  const cancel = new AbortController();
  const runs = Array.from({ length: capacity + 1 }, (_, i) => run(`await cua.sleep(${9e4 + i})`, {}, cancel.signal));
  assert.partialDeepStrictEqual(await Promise.race(runs), { code: "limit_exceeded", max: capacity });
  cancel.abort();
  await Promise.all(runs);
  assert.equal((await run("return 1")).value, 1);
});

test("bad parameters are refused as invalid_script", async () => {
  const bad = [{}, { script: " " }, { script: "é".repeat(33_000) }, { script: "1", timeout_ms: 120_001 }];
  for (const args of [...bad, { script: "1", max_calls: 501 }]) {
    const result = await call("run_script", args);
    assert.partialDeepStrictEqual(result, { ok: false, code: "invalid_script" });
    assert.match(result.detail, /script|timeout_ms|max_calls/);
  }
});
