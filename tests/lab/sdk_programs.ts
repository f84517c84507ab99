// Upstream's SDKs, which the tests in tests/clients use as clients.
import { join } from "node:path";
import { cached } from "./cache.ts";
import { ocrFiles } from "./ocr_files.ts";
import { run } from "./programs.ts";
import { NPM, pythonExe, wheels } from "./provision.ts";

const SDK_VERSION = "0.37.0";
/** One with today's contract version that knows fewer fields, and the newest with the one before. */
const OLDER_VERSIONS = ["0.28.2", "0.24.0"];

/** Installs the TypeScript SDK for Windows, and returns its folder. It pins all that it depends on. */
async function typeScriptSdk(version: string): Promise<string> {
  const spec = `@trycua/cua-driver@${version}`;
  const folder = await cached(`typescript-sdk-${version}`, `downloading ${spec}`, async (into) => {
    await Deno.writeTextFile(join(into, "package.json"), "{}");
    await run([...NPM, "install", "--force", "--ignore-scripts", "--os=win32", "--cpu=x64", spec], { cwd: into });
  });
  return join(folder, "node_modules", "@trycua", "cua-driver");
}

function pythonSdk(): Promise<string> {
  return wheels(`python-sdk-${SDK_VERSION}`, [`cua-driver==${SDK_VERSION}`]);
}

/** Upstream's driver, which its Python SDK brings. */
export async function upstreamExe(): Promise<string> {
  return join(await pythonSdk(), "cua_driver", "bin", "cua-driver.exe");
}

/** Provisions the SDKs, and returns the path of each. */
export async function sdkPrograms(): Promise<Record<string, string | undefined>> {
  const programs = {
    "python.exe": await pythonExe(),
    ocr: await ocrFiles(),
    python_sdk: await pythonSdk(),
    typescript_sdk: await typeScriptSdk(SDK_VERSION),
    "upstream.exe": await upstreamExe(),
  };
  for (const version of OLDER_VERSIONS) programs[`typescript_sdk_${version}`] = await typeScriptSdk(version);
  return programs;
}
