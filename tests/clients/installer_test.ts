// install.ps1 as the README and a release page have a person run it. It installs into a folder of the test's own.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describeRelease } from "../../.ci/build_release.ts";
import { powerShellString } from "../../platform/model/programs/powershell.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { runPowerShell, standInExe } from "../e2e/harness/powershell.ts";
import { setting } from "../e2e/harness/setting.ts";

function newProfile() {
  const local = Deno.makeTempDirSync({ prefix: "Ada L " });
  return { env: new Cli({ LOCALAPPDATA: local }).env, exe: join(local, "Programs", "cua-driver", "cua-driver.exe") };
}

/** Runs a command, and prints a failure's message on one line. */
async function printedBy(command: string, env: object): Promise<string> {
  const { output } = await runPowerShell(`try { ${command} } catch { [Console]::WriteLine("$_") }`, env);
  return output;
}

desktopTest("the installer works from a checkout and from a release, and says what stops it", async (person, step) => {
  const checkout = Deno.makeTempDirSync({ prefix: "a clone [1] " });
  for (const name of ["install.ps1", "deno.json"]) copyFileSync(name, join(checkout, name));
  const install = `& ${powerShellString(join(checkout, "install.ps1"))} -NoPath`;
  const dist = join(checkout, "dist");
  const built = join(checkout, "built.exe");
  Deno.writeFileSync(built, standInExe());
  mkdirSync(dist);

  await step("without Deno it says how to get it", async () => {
    const output = await printedBy(install, { ...newProfile().env, PATH: checkout });
    assert.match(output, /winget install DenoLand\.Deno/);
  });
  await step("in a checkout it builds, and installs what was built", async () => {
    const { env, exe } = newProfile();
    // Compiling needs a download that not every machine can make, so this checkout's build task only copies.
    const tasks = { build: "cp built.exe dist/cua-driver.exe" };
    Deno.writeTextFileSync(join(checkout, "deno.json"), JSON.stringify({ tasks }));
    const output = await printedBy(install, { ...env, PATH: join(Deno.execPath(), "..") });
    assert.match(output, /Installed cua-driver/);
    assert.ok(existsSync(exe));
  });
  await step("a release's own installer needs no source", async () => {
    const { env, exe } = newProfile();
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
      return new Response(Deno.readFileSync(join(dist, basename(url))), { headers: { "content-type": "text/plain" } });
    });
    const source = `http://127.0.0.1:${server.addr.port}/releases`;
    copyFileSync(setting.driver.at(-1), join(dist, "cua-driver.js"));
    describeRelease(dist, source);
    const oneLine = `& ([scriptblock]::Create((irm ${source}/latest/download/install.ps1))) -NoPath`;
    assert.match(await printedBy(oneLine, env), /Installed cua-driver/);
    assert.ok(existsSync(exe));
  });
  await step("an exe that Windows does not start points to the manual", async () => {
    const { env, exe } = newProfile();
    Deno.writeTextFileSync(built, "not a program");
    const output = await printedBy(`${install} -Source ${powerShellString(built)}`, env);
    assert.match(output, /Windows does not start [^]*An unsigned exe/);
    assert.equal(existsSync(exe), false);
  });
  // The stand-in exe starts Deno as a second process, for which Wine opens a console window.
  await person.cover();
}, { needs: ["pwsh.exe"] });
