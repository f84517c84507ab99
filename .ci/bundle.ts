import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { unicodeEscape } from "../platform/model/text/text.ts";
import { ENGINE_OPTION } from "../platform/process/self.ts";
import { run } from "../tests/lab/programs.ts";

const CHECKOUT = resolve(import.meta.dirname!, "..");
/** The version that `deno bundle` itself runs, and whose options it does not pass on. */
const ESBUILD = "npm:esbuild@0.25.5";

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

/** A module as the bundler wraps it: `__esm({ "path"() { … } })`, or the same with `__commonJS` and parameters. */
const WRAPPED_MODULE = /\b(__esm|__commonJS)\(\{\n {2}"[^"\n]+"(\([^)]*\)) \{\n([^]*?)^ {2}\}\n\}\);/gm;

/**
 * Takes each module's function out of the object that the bundler puts around it. No two of those objects have the same
 * key, so the engine would make a new class for each at every start.
 */
function withBareModules(code: string): string {
  return code
    .replace(WRAPPED_MODULE, "$1(function $2 {\n$3});")
    .replace(/\(0, (fn|cb)\[__getOwnPropNames\(\1\)\[0\]\]\)/g, "$1");
}

/** Compresses what is imported as bytes, which is WebAssembly. The prelude has `inflateBytes`. */
function withDeflatedBytes(code: string): string {
  return code.replace(/\b__toBinary\("([^"]*)"\)/g, (_call, base64: string) => {
    const deflated = deflateRawSync(Buffer.from(base64, "base64"), { level: 9 });
    return `inflateBytes("${deflated.toString("base64")}")`;
  });
}

/**
 * Takes out white space and comments, but for licences, and shortens local names. Top-level names stay, for stacks.
 * The syntax is not minified: that inlines a `using` that is read once, and its resource is then never released.
 */
async function shorten(file: string): Promise<void> {
  const deno = [Deno.execPath(), "run", "-A", "--no-config", "--no-lock", "--node-modules-dir=none"];
  const options = ["--minify-whitespace", "--minify-identifiers", "--allow-overwrite", `--outfile=${file}`];
  await run([...deno, ESBUILD, file, ...options]);
}

/**
 * Writes the whole program as one file. The end-to-end tests run this file, and the exe is compiled from it. Each of
 * the driver's processes reads all of it at its start and keeps two copies, so its size counts.
 */
export async function bundle(output: string): Promise<void> {
  const file = resolve(CHECKOUT, output);
  await run([Deno.execPath(), "bundle", "--format", "cjs", "--output", file, "main.ts"], { cwd: CHECKOUT });
  const code = await Deno.readTextFile(file);
  await Deno.writeTextFile(file, withDeflatedBytes(withModuleUrl(withBareModules(code))));
  await shorten(file);
  const prelude = await Deno.readTextFile(resolve(CHECKOUT, ".ci/bundle_prelude.js"));
  await Deno.writeTextFile(file, prelude + escapeNonAscii(await Deno.readTextFile(file)));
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
