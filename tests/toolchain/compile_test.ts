import assert from "node:assert/strict";
import { join } from "node:path";
import { bundle, compileExe } from "../../.ci/bundle.ts";
import { denoExe } from "../lab/provision.ts";

/** Each megabyte costs every process of the driver two of memory, and every start some milliseconds. */
const MOST_BUNDLE_BYTES = 3_200_000;

// With deno.exe standing in for the runtime the compiler runs to its end, but the result is plain Deno, not the product.
Deno.test("the bundle is small, needs no package or neighbouring file, and compiles into a Windows program", async () => {
  const folder = await Deno.makeTempDir();
  try {
    const source = join(folder, "cua-driver.js");
    const exe = join(folder, "cua-driver.exe");
    await bundle(source);
    const code = await Deno.readTextFile(source);
    assert.ok(!/(^|[;}])import([{*"]| \w+ from")/m.test(code), "nothing is loaded before it is needed");
    assert.ok(!/__(esm|commonJS)\(\{/.test(code), "no module is wrapped in an object");
    assert.ok(code.length <= MOST_BUNDLE_BYTES, `the bundle has grown to ${code.length} bytes`);
    assert.equal((await Deno.stat(source)).size, code.length, "it is ASCII");
    const log = await compileExe(source, exe, { DENORT_BIN: await denoExe() });
    assert.match(log, /cua-driver\.js/);
    assert.doesNotMatch(log, /node_modules|npm/);
    const program = await Deno.readFile(exe);
    assert.equal(new TextDecoder().decode(program.subarray(0, 2)), "MZ");
    assert.ok(program.length > (await Deno.stat(source)).size + 10_000_000);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});
