// What a launch does under a host that starts the driver with few variables, and with a secret among them.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { killWithJob } from "../../platform/process/job.ts";
import { isRunning, listProcesses, processInfo } from "../../platform/process/processes.ts";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { HTTP } from "../e2e/harness/transports.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { Cli, type Driver, Mcp } from "../e2e/harness/driver.ts";
import { PipeTransport } from "../e2e/harness/pipe_transport.ts";
import { setting, until } from "../e2e/harness/setting.ts";

/** What upstream's embedded mode leaves, which is less than any MCP host does. */
const KEPT = ["PATH", "PATHEXT", "COMSPEC", "SYSTEMROOT", "WINDIR", "TEMP", "TMP", "APPDATA", "LOCALAPPDATA"];
const FORM = setting.programs["form.exe"];

// The lab sets this for the stand-in browser, and these tests are about its default.
Deno.env.delete("CUA_DRIVER_APP_VARIABLES");

function startUnderHost(variables: Record<string, string>): Promise<Mcp> {
  const cli = new Cli();
  delete cli.env.CUA_DRIVER_APP_VARIABLES;
  const env = { ...Object.fromEntries(KEPT.map((name) => [name, Deno.env.get(name)])), ...variables };
  return Mcp.over(new PipeTransport(cli.spawn(["mcp"], { env, clearEnv: true, stderr: "inherit" })));
}

/** A journal for the form, and the variables with which it last started. */
function environmentJournal() {
  const file = join(Deno.makeTempDirSync(), "journal.txt");
  const flags = ["--journal", file, "--environment"];
  async function variablesAfter(cua: Driver, args: object): Promise<Record<string, string>> {
    rmSync(file, { force: true });
    const { pid } = await cua.ok("launch_app", args);
    const lines = [...readFileSync(file, "utf8").matchAll(/^variable ([^=\n]+)=(.*)/gm)];
    Deno.kill(pid, "SIGKILL");
    await until("the form has ended", () => !isRunning(pid));
    return Object.fromEntries(lines.map(([, name, value]) => [name.toUpperCase(), value]));
  }
  return { flags, variablesAfter };
}

function assertUsersOwn(variables: Record<string, string>): void {
  assert.equal(variables.HOST_SECRET, undefined);
  assert.equal(variables.CUA_DRIVER_HOME, undefined);
  for (const name of ["PROGRAMDATA", "PROGRAMFILES(X86)", "USERPROFILE", "SYSTEMDRIVE", "PROCESSOR_IDENTIFIER"]) {
    assert.equal(variables[name], Deno.env.get(name), name);
  }
}

async function runInstaller(...args: string[]): Promise<void> {
  const { success } = await new Deno.Command(setting.programs["installer.exe"], { args }).output();
  assert.ok(success);
}

desktopTest("a server's apps get the user's environment, and a shell's apps get the shell's", async (_person, step) => {
  const { flags, variablesAfter } = environmentJournal();
  const program = { path: FORM, additional_arguments: flags };
  const webView = { WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS: "--lang=en" };
  await using cua = await startUnderHost({ HOST_SECRET: "hunter2", ...webView });

  await step("a program", async () => {
    const variables = await variablesAfter(cua, program);
    assertUsersOwn(variables);
    assert.equal(variables.WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS, "--lang=en");
  });
  await step("a path is expanded with the user's variables", async () => {
    const { text } = await cua.refused("app_not_found", "launch_app", { path: "%ProgramData%\\%HOST_SECRET%.exe" });
    assert.doesNotMatch(text, /hunter2|%ProgramData%/);
  });
  await step("a URL, also from inside a job", async () => {
    await runInstaller("register", `"${FORM}" --journal "${flags[1]}" --environment "%1"`);
    try {
      assertUsersOwn(await variablesAfter(cua, { urls: ["cuatest:page"] }));
      await using confined = await startUnderHost({ HOST_SECRET: "hunter2" });
      using _job = killWithJob(confined.pid);
      assertUsersOwn(await variablesAfter(confined, { urls: ["cuatest:page"] }));
    } finally {
      await runInstaller("unregister");
    }
  });
  await step("a variable that is named is passed on", async () => {
    await using naming = await startUnderHost({ HOST_SECRET: "x", WANTED: "Zoë", CUA_DRIVER_APP_VARIABLES: "wanted" });
    const variables = await variablesAfter(naming, program);
    assertUsersOwn(variables);
    assert.equal(variables.WANTED, "Zoë");
  });
  await step("a daemon passes on its own but for its token, unless it is embedded", async () => {
    const client = new Cli();
    delete client.env.CUA_DRIVER_APP_VARIABLES;
    const env = { HOST_SECRET: "x", ...HTTP };
    {
      await using _daemon = await startDaemon(client, { env });
      const variables = await variablesAfter(client, program);
      assert.deepEqual([variables.HOST_SECRET, variables.CUA_DRIVER_RS_MCP_HTTP_TOKEN], ["x", undefined]);
    }
    await using _embedded = await startDaemon(client, { env, flags: ["--embedded"] });
    assertUsersOwn(await variablesAfter(client, program));
  });
  await step("a one-shot call passes on its shell's", async () => {
    const shell = new Cli({ FROM_SHELL: "yes" });
    delete shell.env.CUA_DRIVER_APP_VARIABLES;
    assert.equal((await variablesAfter(shell, program)).FROM_SHELL, "yes");
  });
});

desktopTest("a manifest's paths may name a folder whose variable the host has removed", async () => {
  const cli = new Cli();
  const manifest = join(cli.home, "manifest.json");
  const resources = { files: { read: ["%USERPROFILE%\\a", "%ProgramFiles(x86)%\\b", "%ProgramData%\\c"] } };
  const limits = { expires_after: "1h", idle_timeout: "1h" };
  Deno.writeTextFileSync(
    manifest,
    JSON.stringify({ version: 3, ...limits, allow: { tools: ["get_config"] }, resources }),
  );
  const args = ["get_config", "{}", "--capability-manifest", manifest, "--approve-capability-manifest"];
  const env = { SYSTEMROOT: Deno.env.get("SYSTEMROOT") };
  const { success, stderr } = await cli.spawn(args, { env, clearEnv: true, stdin: "null" }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
});

wineOnly(WINE_ONLY.profile, () => {
  desktopTest("Edge is found in the 32-bit Program Files without its variable", async (person) => {
    const edge = "Microsoft\\Edge\\Application\\msedge.exe";
    const exe = join(Deno.env.get("ProgramFiles(x86)"), edge);
    // Other tests put the stand-in browser where it would be found first, and put it back when they need it.
    for (const other of [edge, "Google\\Chrome\\Application\\chrome.exe"]) {
      rmSync(join(Deno.env.get("ProgramFiles"), other), { force: true });
    }
    mkdirSync(dirname(exe), { recursive: true });
    if (!existsSync(exe)) copyFileSync(setting.programs["chrome.exe"], exe);
    const broker = { CUA_LAB_BROKER: Deno.env.get("CUA_LAB_BROKER"), CUA_DRIVER_APP_VARIABLES: "CUA_LAB_BROKER" };
    await using cua = await startUnderHost(broker);
    await cua.ok("browser_prepare", { allow_launch: true, profile: { mode: "isolated_new" } });
    const { windows } = await cua.ok("list_windows");
    assert.ok(windows.some(({ pid }) => processInfo(pid).path === exe));
    await person.hasFocusBack();
  });
});

desktopTest("a console's window in Windows Terminal is the launch's, and gives the focus back", async (person) => {
  const consoleHost = join(Deno.makeTempDirSync(), "conhost.exe");
  copyFileSync(FORM, consoleHost);
  const findHost = () => listProcesses().find(({ pid }) => processInfo(pid).path === consoleHost);
  await using cua = await Mcp.start();
  const launching = cua.ok("launch_app", {
    path: setting.programs["installer.exe"],
    // As a word of its own, the flag would apply to the installer itself.
    additional_arguments: ["start", consoleHost, "--no-window --title", "unused"],
  });
  const host = await until("the console host runs", findHost);
  try {
    const terminal = await startWin32("canvas", ["--class", "CASCADIA_HOSTING_WINDOW_CLASS", "--grab"]);
    const { windows } = await launching;
    assert.deepEqual(windows.map(({ window_id }) => window_id), [terminal.window_id]);
    await person.hasFocusBack();
    // One process has all of the person's terminals.
    assert.equal((await cua.call("kill_app", { pid: terminal.pid })).status, "refused");
  } finally {
    Deno.kill(host.pid, "SIGKILL");
  }
});
