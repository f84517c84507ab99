import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { setting } from "../../e2e/harness/setting.ts";

const REPLACED_IMPORT = "bcryptprimitives.dll";

/**
 * One exe that is the driver. Without a compiled one under test, it is a copy of deno.exe that runs the bundle in its
 * own process: see fixtures/stand_in/arguments.c.
 */
export function driverExe(): string {
  const [program, ...start] = setting.driver;
  if (start.length === 0) return program;
  const folder = Deno.makeTempDirSync({ dir: setting.shared, prefix: "stand-in-" });
  const exe = join(folder, "cua-driver.exe");
  const bytes = Buffer.from(Deno.readFileSync(program).buffer);
  const place = bytes.indexOf(REPLACED_IMPORT);
  assert.ok(place > 0 && place === bytes.lastIndexOf(REPLACED_IMPORT), "deno.exe names the library once");
  bytes.write("arguments.dll\0", place);
  Deno.writeFileSync(exe, bytes, { mode: 0o755 });
  Deno.copyFileSync(setting.programs["arguments.dll"], join(folder, "arguments.dll"));
  Deno.writeFileSync(`${exe}.arguments`, Buffer.from(start.map((word) => `"${word}"`).join(" "), "utf16le"));
  return exe;
}
