import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLIENTS } from "../../commands/setup/mcp_config.ts";
import { requireTrusted } from "../../platform/install/download.ts";
import { isOwnTask, logonTaskAccess, logonTaskXml } from "../../platform/install/logon_task.ts";
import { encodePowerShellCommand } from "../../platform/model/programs/powershell.ts";
import { CHECKOUT } from "../lab/cache.ts";

const EXE = "C:\\Users\\Pat O'Brien & co\\cua-driver.exe";

Deno.test("the logon task is this user's, interactive, unlimited, without a console and without admin", () => {
  const xml = logonTaskXml("S-1-5-21-1", [EXE, "supervise"]);
  function field(path: string): string {
    let content = xml;
    for (const name of path.split("/")) {
      content = new RegExp(`<${name}(?: [^>]*)?>(.*?)</${name}>`, "s").exec(content)[1];
    }
    return content;
  }
  const expected = {
    "Triggers/LogonTrigger/UserId": "S-1-5-21-1",
    "Principal/UserId": "S-1-5-21-1",
    "Principal/LogonType": "InteractiveToken",
    "Principal/RunLevel": "LeastPrivilege",
    "Settings/ExecutionTimeLimit": "PT0S",
    "Settings/DisallowStartIfOnBatteries": "false",
    "Settings/StopIfGoingOnBatteries": "false",
    "Settings/Priority": "5",
    "Exec/Command": "%SystemRoot%\\System32\\conhost.exe",
    "Exec/Arguments": "--headless &#34;C:\\Users\\Pat O&#39;Brien &#38; co\\cua-driver.exe&#34; supervise",
  };
  for (const [path, value] of Object.entries(expected)) assert.equal(field(path), value, path);
});

Deno.test("a client's configuration carries an awkward path unchanged", () => {
  assert.equal(JSON.parse(CLIENTS.vscode.format([EXE, "mcp"])).servers["cua-driver"].command, EXE);
  assert.equal(JSON.parse(CLIENTS["claude-desktop"].format([EXE, "mcp"])).mcpServers["cua-driver"].command, EXE);
  assert.ok(CLIENTS.codex.format([EXE, "mcp"]).endsWith("'C:\\Users\\Pat O''Brien & co\\cua-driver.exe' mcp"));
});

Deno.test("a command for PowerShell doubles the curly single quotes, which it takes for quotes too", () => {
  for (const quote of ["'", "‘", "’", "‚", "‛"]) {
    const argv = [`C:\\O${quote}Brien\\cua-driver.exe`, "mcp"];
    const escaped = `C:\\O${quote}${quote}Brien\\cua-driver.exe`;
    assert.equal(CLIENTS.codex.format(argv), `codex mcp add cua-driver '--' '${escaped}' mcp`);
    assert.equal(CLIENTS["droid factory"].format(argv), `droid mcp add cua-driver '${escaped} mcp'`);
    for (const client of ["claude claude-code", "openclaw", "qwen qwen-code"]) {
      assert.ok(CLIENTS[client].format(argv).includes(`O${quote}${quote}Brien`), client);
    }
    assert.equal(JSON.parse(CLIENTS.generic.format(argv)).mcpServers["cua-driver"].command, argv[0]);
  }
});

Deno.test("an encoded PowerShell command is its UTF-16 in base64", () => {
  const script = "Write-Output 'O’’Brien 🍒'";
  assert.equal(encodePowerShellCommand(script), Buffer.from(script, "utf16le").toString("base64"));
});

Deno.test("the logon task can be changed by its user, the system and administrators, and by nobody else", () => {
  assert.equal(logonTaskAccess("S-1-5-21-1"), "D:(A;;FA;;;SY)(A;;FA;;;BA)(A;;FA;;;S-1-5-21-1)");
});

Deno.test("releases come only by HTTPS, from loopback or from a folder", () => {
  for (const url of ["https://example.com/", "http://127.0.0.1:8/", "file:///releases/"]) requireTrusted(new URL(url));
  for (const url of ["http://example.com/", "http://localhost.example/", "ftp://localhost/"]) {
    assert.throws(() => requireTrusted(new URL(url)));
  }
});

/** A user profile in a temporary folder, and the command line run as that user. */
function temporaryProfile() {
  const home = Deno.makeTempDirSync();
  const env = {
    ...Deno.env.toObject(),
    USERPROFILE: home,
    APPDATA: home,
    HERMES_HOME: join(home, "none"),
    CUA_DRIVER_HOME: home,
  };
  const main = join(CHECKOUT, "main.ts");
  return {
    home,
    cua: (...args: string[]) => spawnSync(Deno.execPath(), ["run", "-A", main, ...args], { env, encoding: "utf8" }),
    [Symbol.dispose]: () => Deno.removeSync(home, { recursive: true }),
  };
}

Deno.test("the skill goes to the agents that are there, and an edited one is kept", async (t) => {
  using profile = temporaryProfile();
  Deno.mkdirSync(join(profile.home, ".claude"));
  Deno.mkdirSync(join(profile.home, ".gemini"));
  const edited = join(profile.home, ".claude", "skills", "cua-driver", "SKILL.md");
  const untouched = join(profile.home, ".gemini", "skills", "cua-driver", "SKILL.md");

  await t.step("install writes one for each agent", () => {
    assert.equal(profile.cua("skills", "install").stdout.match(/wrote/g).length, 2);
  });
  await t.step("update keeps an edited one", () => {
    Deno.writeTextFileSync(edited, "mine");
    assert.match(profile.cua("skills", "update").stdout, /kept .*edited/);
  });
  await t.step("uninstall removes only the untouched one", () => {
    assert.match(profile.cua("skills", "uninstall").stdout, /kept .*edited/);
    assert.equal(Deno.readTextFileSync(edited), "mine");
    assert.equal(existsSync(untouched), false);
  });
});

Deno.test("no release source is invented", () => {
  using profile = temporaryProfile();
  assert.match(profile.cua("check-update").stderr, /config set release_source/);
});

Deno.test("only a known channel can be set", () => {
  using profile = temporaryProfile();
  assert.equal(profile.cua("channel", "set", "nightly").stdout, "nightly\n");
  assert.equal(profile.cua("channel", "set", "beta").status, 64);
});

Deno.test("another user's or another product's logon task is not taken for this one's", () => {
  const xml = logonTaskXml("S-1-5-21-1", [EXE, "supervise"]);
  const otherProduct = xml.replace(/<Description>.*</, "<Description>Another product</Description><");
  assert.equal(isOwnTask(xml, "S-1-5-21-1"), true);
  assert.equal(isOwnTask(xml, "S-1-5-21-2"), false);
  assert.equal(isOwnTask(otherProduct, "S-1-5-21-1"), false);
});
