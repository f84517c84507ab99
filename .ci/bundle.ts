import { resolve } from "node:path";
import { unicodeEscape } from "../platform/model/text/text.ts";
import { ENGINE_OPTION } from "../platform/process/self.ts";
import { run } from "../tests/lab/programs.ts";

const CHECKOUT = resolve(import.meta.dirname!, "..");

/**
 * Escapes every character outside ASCII, which only patterns and comments have. A single one would make the engine keep
 * a second copy of the source, twice as wide.
 */
function escapeNonAscii(code: string): string {
  return code.replace(/[^\0-\x7f]/g, unicodeEscape);
}

/** In CommonJS the bundler leaves `import.meta` empty, and QuickJS's loader fails without its `url`. */
function withModuleUrl(code: string): string {
  return code.replace(/\b(import_meta\d*) = \{\};/g, "$1 = { url: Deno.mainModule };");
}

/** Writes the whole program as one file. The end-to-end tests run this file, and the exe is compiled from it. */
export async function bundle(output: string): Promise<void> {
  // Not minified: the minifier inlines a `using` that is read once, and its resource is then never released.
  await run([Deno.execPath(), "bundle", "--format", "cjs", "--output", output, "main.ts"], { cwd: CHECKOUT });
  const file = resolve(CHECKOUT, output);
  const prelude = await Deno.readTextFile(resolve(CHECKOUT, ".ci/bundle_prelude.js"));
  const code = await Deno.readTextFile(file);
  await Deno.writeTextFile(file, prelude + escapeNonAscii(withModuleUrl(code)));
}

/** Compiles a bundle for 64-bit Windows and returns what the compiler printed. */
export async function compileExe(source: string, output: string, env: Record<string, string> = {}): Promise<string> {
  const flags = ["--allow-all", "--no-check", "--no-config", "--no-lock", "--target", "x86_64-pc-windows-msvc"];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["compile", ...flags, ENGINE_OPTION, "--output", output, source],
    env: { ...env, NO_COLOR: "1" },
  }).output();
  const log = new TextDecoder().decode(stderr);
  if (success) return log;
  const cause = /denort|download/i.test(log) ? "Deno could not download its Windows runtime (denort)" : "it failed";
  throw new Error(`Cannot compile ${output}: ${cause}.\n${log}`);
}
