// Installing changes the user's PATH and logon task, so it runs only in Wine's throwaway profile.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { fromWide, wide } from "../../ffi/memory.ts";
import { powerShellString } from "../../platform/model/programs/powershell.ts";
import { startChild } from "./harness/child.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { runPowerShell, standInExe } from "./harness/powershell.ts";
import { setting, until } from "./harness/setting.ts";

const USER_HIVE = -0x7fffffff;
const EXPANDABLE = 2;
const RAW_TEXT = 0x10000006;
const PWSH = { needs: ["pwsh.exe"] };

async function run(argv: string[], env: object) {
  const child = startChild(argv, { env, input: "" });
  return { code: await child.exited, output: child.stdout() + child.stderr() };
}

/** An exe that runs the real bundle, which reports `version`. */
function payload(version: string) {
  const bundle = Deno.makeTempFileSync({ suffix: ".js" });
  const code = Deno.readTextFileSync(setting.driver.at(-1));
  Deno.writeTextFileSync(bundle, code.replace("VERSION=deno_default.version", `VERSION="${version}"`));
  return standInExe([...setting.driver.slice(0, -1), bundle]);
}

function userPath() {
  const text = new Uint16Array(10_000);
  advapi32.RegGetValueW(USER_HIVE, "Environment", "Path", RAW_TEXT, null, text, Uint32Array.of(text.byteLength));
  return fromWide(text);
}

desktopTest("PowerShell pipes JSON in, parses the answer with its emoji, and completes flags", async (person) => {
  const app = await startWin32("form", ["--title", "Zoë 🍒"]);
  await person.cover();
  const cua = `& ${setting.driver.map(powerShellString).join(" ")}`;
  const { output } = await runPowerShell(
    `
    $typed = '{"window":"Zoë 🍒","name":"Name","text":"🍒"}' | ${cua} type_text | ConvertFrom-Json
    $typed.effect, ((${cua} list_windows --pid ${app.pid} | ConvertFrom-Json).windows[0].title -ceq 'Zoë 🍒')
    ${cua} completions powershell | Out-String | Invoke-Expression
    (TabExpansion2 'cua-driver click --elem' 23).CompletionMatches.CompletionText`,
    new Cli().env,
  );
  assert.match(output, /confirmed\s+True\s+--element-index\s+--element-token/);
  assert.deepEqual(await app.events(), ["text Name=🍒"]);
}, PWSH);

wineOnly(WINE_ONLY.profile, () => {
  desktopTest(
    "install, again, update under a daemon, bad checksum, cut download, rollback and uninstall",
    async (person, step) => {
      const local = Deno.makeTempDirSync({ prefix: "o'brien local " });
      const env = { LOCALAPPDATA: local, ...new Cli().env };
      const folder = join(local, "Programs", "cua-driver");
      const script = resolve("install.ps1");
      const cua = (...args: string[]) => run([join(folder, "cua-driver.exe"), ...args], env);
      const before = `%SystemRoot%\\x;${"C:\\long;".repeat(300)}`;
      advapi32.RegSetKeyValueW(USER_HIVE, "Environment", "Path", EXPANDABLE, wide(before), 2 * before.length + 2);

      let release;
      const publish = (version: string, fault = "") => release = { version, fault, exe: payload(version) };
      await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
        const { version, fault, exe } = release;
        const sha256 = createHash("sha256").update(fault === "checksum" ? "other" : exe).digest("hex");
        if (url.endsWith("release.json")) return Response.json({ format: 1, version, sha256 });
        return new Response(fault === "cut" ? exe.subarray(0, 1000) : exe);
      });
      const source = `http://127.0.0.1:${server.addr.port}`;

      await step("the script installs it", async () => {
        publish("1.0.0");
        const first = await runPowerShell(`& '${script}' -Source ${source} -AutoStart`, env);
        assert.match(first.output, /Installed cua-driver 1\.0\.0[^]*finds it on the PATH[^]*at each logon/);
        assert.ok(existsSync(join(local, "cua-driver")), "the driver's folder exists before any host could make it");
      });
      await step("installing again adds it to the PATH only once", async () => {
        const again = await runPowerShell(`Get-Content -Raw '${script}' | Invoke-Expression`, {
          ...env,
          CUA_DRIVER_SOURCE: source,
        });
        assert.deepEqual([again.code, userPath()], [0, `${before};${folder}`], again.output);
        assert.match((await cua("autostart", "status")).output, /^registered \(not running\)/);
      });

      const daemon = startChild([join(folder, "cua-driver.exe"), "supervise"], { env, input: "" });
      await until("the daemon listens", () => daemon.stderr().includes("listening"));
      assert.match((await cua("autostart", "status")).output, /^registered \(running\)/);
      await step("a bad checksum or a cut download changes nothing", async () => {
        for (const fault of ["checksum", "cut"]) {
          publish("2.0.0", fault);
          const failed = await cua("update", "--apply");
          assert.deepEqual([failed.code, /SHA-256/.test(failed.output), (await cua("--version")).output], [
            1,
            true,
            "cua-driver 1.0.0\n",
          ]);
        }
      });
      await step("an update restarts the daemon as the new version", async () => {
        publish("2.0.0");
        assert.equal(JSON.parse((await cua("check-update", "--json")).output).update_available, true);
        assert.match((await cua("update", "--apply")).output, /Installed cua-driver 2\.0\.0[^]*restarted as 2\.0\.0/);
      });
      await step("a rollback restarts it as the old one", async () => {
        assert.match(
          (await cua("update", "--rollback")).output,
          /Installed cua-driver 1\.0\.0[^]*restarted as 1\.0\.0/,
        );
      });

      await step("uninstalling removes the folder, the PATH entry, the daemon and the task", async () => {
        const gone = await runPowerShell(`& '${script}' -Uninstall`, env);
        assert.deepEqual([gone.code, existsSync(folder), userPath()], [0, false, before], gone.output);
        assert.deepEqual(
          await Promise.all(
            [["status"], ["autostart", "status"]].map(async (args) => (await new Cli(env).run(args)).stdout),
          ),
          ["", "not-registered\n"],
        );
      });

      await step("another product's exe is not overwritten", async () => {
        Deno.mkdirSync(folder, { recursive: true });
        Deno.writeTextFileSync(join(folder, "cua-driver.exe"), "another product");
        assert.match((await new Cli(env).run(["install", "--from", script])).stderr, /another product's/);
      });
      // The stand-in exe starts Deno as a second process, for which Wine opens a console window.
      await person.cover();
    },
    PWSH,
  );
});
