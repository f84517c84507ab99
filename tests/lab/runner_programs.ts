// Node, and projects that have installed the library's tarball, for the tests of it under each test runner.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPackage, TYPESCRIPT } from "../../.ci/build_package.ts";
import manifest from "../../deno.json" with { type: "json" };
import { cached } from "./cache.ts";
import { run } from "./programs.ts";
import { condaPackage, NPM } from "./provision.ts";

const NODE_VERSION = "20.20.0";
const COMPILER = [TYPESCRIPT, "@types/node@20.19.43"];
/** Vitest 3 runs on Node 20. Installing Playwright downloads no browser. */
const RUNNERS = ["vitest@3.2.7", "vite@7.3.8", manifest.imports["@playwright/test"].replace("npm:", "")];

async function install(project: string, specs: string[]): Promise<void> {
  const flags = ["--prefer-offline", "--no-audit", "--ignore-scripts", "--os=win32", "--cpu=x64"];
  await run([...NPM, "install", ...flags, ...specs], { cwd: project });
}

/** A project in `folder` with these packages, and then the tarball. */
async function projectWith(folder: string, specs: string[], tarball: string): Promise<string> {
  const name = specs.join("-").replace(/[@/]+/g, "_");
  const packages = await cached(name, `downloading ${specs.join(", ")}`, async (into) => {
    writeFileSync(join(into, "package.json"), "{}");
    await install(into, ["--save-exact", ...specs]);
  });
  cpSync(packages, folder, { recursive: true, verbatimSymlinks: true });
  await install(folder, [tarball]);
  return folder;
}

/** Builds the tarball, and installs it in two new folders: one with only the compiler, and one with the runners too. */
export async function runnerPrograms(scratch: string): Promise<Record<string, string>> {
  const forWindows = ["--platform", "win-64", "--no-deps", `nodejs=${NODE_VERSION}`];
  const [node, tarball] = await Promise.all([condaPackage(`node-${NODE_VERSION}`, forWindows), buildPackage(scratch)]);
  const [plain, runners] = await Promise.all([
    projectWith(join(scratch, "plain project"), COMPILER, tarball),
    projectWith(join(scratch, "runners project"), [...COMPILER, ...RUNNERS], tarball),
  ]);
  return { "node.exe": join(node, "node.exe"), plain_project: plain, runners_project: runners };
}
