import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import manifest from "../deno.json" with { type: "json" };
import { CHECKOUT } from "../tests/lab/cache.ts";
import { run } from "../tests/lab/programs.ts";
import { NPM } from "../tests/lab/provision.ts";

export const PACKAGE_FILE = `${manifest.name}-${manifest.version}.tgz`;
export const TYPESCRIPT = "typescript@5.9.3";
const SDK = "@modelcontextprotocol/sdk";

/** CommonJS, which `import` and `require` both load on every Node 20. So there is one copy of each class. */
const COMPILER_OPTIONS = {
  module: "node16",
  target: "es2022",
  lib: ["es2023", "esnext.disposable"],
  strict: true,
  declaration: true,
  rewriteRelativeImportExtensions: true,
  // `deno task check` does that, with the packages that are not installed here.
  noCheck: true,
  newLine: "lf",
  outDir: "lib",
};

function packageJson(): object {
  const exports = Object.entries(manifest.exports).map(([entry, file]) => [entry, `./lib/${basename(file, ".ts")}.js`]);
  return {
    name: manifest.name,
    version: manifest.version,
    description: "Operate and test Windows apps in the background, through cua-driver",
    license: manifest.license,
    type: "commonjs",
    exports: Object.fromEntries(exports),
    files: ["lib"],
    // The first with Symbol.asyncDispose.
    engines: { node: ">=20.5" },
    dependencies: { [SDK]: manifest.imports[SDK].split("@").at(-1) },
    peerDependencies: { "@playwright/test": "^1" },
    peerDependenciesMeta: { "@playwright/test": { optional: true } },
  };
}

async function compile(draft: string): Promise<void> {
  cpSync(join(CHECKOUT, "commands", "client"), join(draft, "source"), { recursive: true });
  const project = { compilerOptions: COMPILER_OPTIONS, include: ["source"] };
  writeFileSync(join(draft, "tsconfig.json"), JSON.stringify(project));
  await run([
    Deno.execPath(),
    "run",
    "-A",
    "--no-config",
    "--node-modules-dir=none",
    "--no-lock",
    `npm:${TYPESCRIPT}/tsc`,
  ], { cwd: draft });
  // This declares AsyncDisposable, whatever the user's own `lib` is.
  const entry = join(draft, "lib", "mod.d.ts");
  writeFileSync(entry, `/// <reference lib="esnext.disposable" />\n${readFileSync(entry, "utf8")}`);
}

/** Writes the library's npm tarball into a folder, and returns its path. It needs npm. */
export async function buildPackage(folder: string): Promise<string> {
  const draft = Deno.makeTempDirSync({ prefix: "cua-driver-package-" });
  using cleanup = new DisposableStack();
  cleanup.defer(() => rmSync(draft, { recursive: true }));
  writeFileSync(join(draft, "package.json"), JSON.stringify(packageJson(), null, 2));
  copyFileSync(join(CHECKOUT, "LICENSE"), join(draft, "LICENSE"));
  await compile(draft);
  await run([...NPM, "pack"], { cwd: draft });
  mkdirSync(folder, { recursive: true });
  const tarball = resolve(folder, PACKAGE_FILE);
  copyFileSync(join(draft, PACKAGE_FILE), tarball);
  return tarball;
}
