import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { VERSION } from "../commands/runtime/version.ts";
import { messageOf } from "../platform/model/errors/refusal.ts";
import { run } from "../tests/lab/programs.ts";
import { bundle, compileExe } from "./bundle.ts";

export interface BuildOptions {
  /** Where the built driver looks for updates. */
  releaseSource?: string;
  /** Makes the exe from the bundle. */
  compile?: (bundleFile: string, exe: string) => Promise<void>;
}

/** Replaces a text that must be there exactly once. */
export function replaceOnce(text: string, from: string, to: string): string {
  const parts = text.split(from);
  if (parts.length !== 2) throw new Error(`Cannot fill in ${from}: it occurs ${parts.length - 1} times.`);
  return parts.join(to);
}

/** Starts a build of the driver. Listing the tools loads each of them. */
export async function requireStarts(command: string[]): Promise<void> {
  const version = await run([...command, "--version"]);
  if (version.trim() !== `cua-driver ${VERSION}`) throw new Error(`${command.at(-1)} says that it is ${version}`);
  await run([...command, "list-tools"]);
}

async function compileAndStart(bundleFile: string, exe: string): Promise<void> {
  if (Deno.env.has("DENORT_BIN")) throw new Error("Unset DENORT_BIN: an exe with another runtime is not the product.");
  await compileExe(bundleFile, exe);
  if (Deno.build.os !== "windows") return;
  try {
    await requireStarts([exe]);
  } catch (error) {
    throw new Error(
      `The exe does not start: ${messageOf(error)}\n` +
        'If an Application Control policy has blocked it, see "An unsigned exe" in docs/install.md.',
    );
  }
}

/** Writes cua-driver.js and cua-driver.exe into a folder, and starts each that this machine can. A failure leaves no exe. */
export async function buildDriver(folder: string, options: BuildOptions = {}): Promise<void> {
  const { releaseSource, compile = compileAndStart } = options;
  const bundleFile = resolve(folder, "cua-driver.js");
  const exe = resolve(folder, "cua-driver.exe");
  rmSync(exe, { force: true });
  await bundle(bundleFile);
  if (releaseSource) {
    const code = await Deno.readTextFile(bundleFile);
    const filled = `RELEASE_SOURCE=${JSON.stringify(releaseSource)}`;
    await Deno.writeTextFile(bundleFile, replaceOnce(code, 'RELEASE_SOURCE=""', filled));
  }
  await requireStarts([Deno.execPath(), "run", "-A", "--no-config", "--no-lock", bundleFile]);
  console.error(`Bundled ${bundleFile}, which \`deno run -A\` runs`);
  try {
    await compile(bundleFile, exe);
  } catch (error) {
    rmSync(exe, { force: true });
    throw error;
  }
  console.error(`Compiled ${exe}`);
}
