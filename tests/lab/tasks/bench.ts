// Usage: deno task bench [part of a benchmark's name...]
import { join } from "node:path";
import { CHECKOUT } from "../cache.ts";
import { privateDesktop, windowsPath } from "../desktop.ts";
import { buildInstaller } from "../gallery_programs.ts";
import { ocrFiles } from "../ocr_files.ts";
import { peerPrograms } from "../peer_programs.ts";
import { javaHome } from "../provision.ts";
import { runnerPrograms } from "../runner_programs.ts";
import { prepareSetting } from "../setting.ts";
import { task, windowsDeno } from "../stage.ts";

await task(async () => {
  const scratch = await Deno.makeTempDir({ prefix: "cua-driver-bench-" });
  try {
    const programs = {
      jdk: await javaHome(),
      ocr: await ocrFiles(),
      "nsis_installer.exe": await buildInstaller(),
      ...await peerPrograms(),
      ...await runnerPrograms(scratch),
    };
    const env = await prepareSetting(scratch, {}, programs);
    await using desktop = await privateDesktop();
    const argv = [...await windowsDeno("run"), windowsPath(join(CHECKOUT, "tests", "bench", "main.ts")), ...Deno.args];
    return (await desktop.command(argv, { env, cwd: CHECKOUT, stdin: "null" }).spawn().status).code;
  } finally {
    await Deno.remove(scratch, { recursive: true }).catch(() => {});
  }
});
