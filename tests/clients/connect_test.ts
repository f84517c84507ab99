// `connect` and `mcp-config` in a profile of their own. Claude Code and Codex are stand-ins behind npm's kind of shim.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseJsonc } from "../../commands/setup/json_edit.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";

const SERVER_ARGS = ["mcp", "--tools", "core", "--for-model"];
const OTHER = { command: "C:/other/cua-driver.exe", args: ["mcp"] };

const SHIM = (script: string) =>
  `@ECHO off\r\nSET dp0=%~dp0\r\nECHO used > "%dp0%\\shell"\r\n"%_prog%"  "%dp0%\\node_modules\\${script}" %*\r\n`;

/** Each writes its host's file as the host does. Deno runs them, under the name node.exe. */
const STAND_INS = {
  claude: `const fs = process.getBuiltinModule("node:fs");
    const file = process.env.USERPROFILE + "/.claude.json";
    const settings = JSON.parse(fs.readFileSync(file, "utf8"));
    const [, verb, , scope, name, entry] = process.argv.slice(2);
    if (scope !== "user" || (verb === "add-json" && (settings.full || settings.mcpServers[name]))) process.exit(1);
    settings.mcpServers[name] = entry && JSON.parse(entry);
    fs.writeFileSync(file, JSON.stringify(settings));`,
  codex: `const [, , name, , command, ...args] = process.argv.slice(2);
    const lines = ["[mcp_servers." + name + "]", "command = " + JSON.stringify(command), "args = " + JSON.stringify(args)];
    process.getBuiltinModule("node:fs").appendFileSync(process.env.USERPROFILE + "/.codex/config.toml", lines.join("\\n"));`,
};

class Profile {
  readonly folder = Deno.makeTempDirSync({ prefix: "R&D 100% " });
  readonly cli = new Cli({
    USERPROFILE: this.folder,
    APPDATA: join(this.folder, "Roaming"),
    LOCALAPPDATA: join(this.folder, "Local"),
    PATH: join(this.folder, "npm"),
    ...{ CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "", XDG_CONFIG_HOME: "" },
  });

  write(path: string, content: string | Uint8Array | object) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content.constructor === Object ? JSON.stringify(content) : content);
  }

  read(path: string) {
    return readFileSync(join(this.folder, path), "utf8");
  }

  backupsOf(path: string) {
    const folder = dirname(path);
    const names = readdirSync(join(this.folder, folder)).filter((name) => name.endsWith(".bak"));
    return names.map((name) => this.read(join(folder, name)));
  }

  /** The report, with the status of each host that was found. */
  async connect(...flags: string[]) {
    const { code, stdout } = await this.cli.run(["connect", "--json", ...flags]);
    const report = JSON.parse(stdout);
    const found = report.agents.filter(({ status }) => status !== "not_installed");
    return { ...report, code, statuses: Object.fromEntries(found.map(({ agent, status }) => [agent, status])) };
  }
}

desktopTest("connect adds the server to the hosts that are there", async (_person, step) => {
  const profile = new Profile();
  const msix = "Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json";
  const vsCode = '\ufeff// Mine\r\n{\r\n\t"servers": {\r\n\t\t"notes": { "command": "Zoë" }, // kept\r\n\t},\r\n}\r\n';
  const files = {
    ".claude.json": '{"mcpServers":{}}',
    ".claude/settings.json": "{}",
    ".codex/config.toml": 'approval_policy = "untrusted"\n',
    [msix]: "",
    "Roaming/Claude/claude_desktop_config.json": "{}",
    "Roaming/Code/User/mcp.json": vsCode,
    ".cursor/mcp.json": '{"mcpServers": {"notes": ',
    ".factory/settings.json": "{}",
  };
  for (const [path, content] of Object.entries(files)) profile.write(path, content);
  for (const [name, script] of Object.entries(STAND_INS)) {
    profile.write(`npm/${name}.cmd`, SHIM(`${name}.js`));
    profile.write(`npm/node_modules/${name}.js`, script);
  }
  Deno.copyFileSync(Deno.execPath(), join(profile.folder, "npm", "node.exe"));
  const changed = () => Object.keys(files).filter((path) => profile.read(path) !== files[path]);
  const all = (status: string) => {
    const hosts = ["claude", "claude-desktop", "codex", "vscode", "droid"];
    return { ...Object.fromEntries(hosts.map((host) => [host, status])), cursor: "failed" };
  };

  await step("a dry run changes nothing", async () => {
    assert.deepEqual((await profile.connect("--dry-run")).statuses, all("would_connect"));
    assert.deepEqual([changed(), existsSync(join(profile.folder, ".claude", "skills"))], [[], false]);
  });
  await step("only the lists of servers change, and no file that cannot be parsed", async () => {
    const { statuses, code, agents } = await profile.connect();
    assert.deepEqual([statuses, code], [all("connected"), 0], JSON.stringify(agents));
    assert.deepEqual(changed(), [".claude.json", ".codex/config.toml", msix, "Roaming/Code/User/mcp.json"]);
    assert.deepEqual(
      JSON.parse(profile.read(".factory/mcp.json")).mcpServers["cua-driver"].args.slice(-4),
      SERVER_ARGS,
    );
    assert.equal(agents[0].skills, "installed");
    assert.match(profile.read(".claude/skills/cua-driver/SKILL.md"), /cua-driver/);
  });
  await step("a shim's program gets its JSON whole, with no shell between", () => {
    assert.deepEqual(JSON.parse(profile.read(".claude.json")).mcpServers["cua-driver"].args.slice(-4), SERVER_ARGS);
    assert.equal(existsSync(join(profile.folder, "npm", "shell")), false);
  });
  await step("a file keeps its byte order mark, line breaks and comments, and is backed up", () => {
    const merged = profile.read("Roaming/Code/User/mcp.json");
    assert.equal(merged.replace(/\r\n\t\t"cua-driver": [^}]*\},/, ""), vsCode);
    assert.doesNotMatch(merged, /[^\r]\n/);
    assert.equal(parseJsonc(merged.slice(1)).servers["cua-driver"].args.at(-1), "--for-model=8000");
    assert.deepEqual(profile.backupsOf("Roaming/Code/User/mcp.json"), [vsCode]);
  });
  await step("a second run finds them connected", async () => {
    assert.deepEqual((await profile.connect("--replace")).statuses, all("already_connected"));
  });
  await step("mcp-config names the file that the Claude Desktop package reads", async () => {
    const { stderr } = await profile.cli.run(["mcp-config", "--client", "claude-desktop"]);
    assert.equal(stderr.trim(), `cua-driver: Add this to ${join(profile.folder, msix)}`);
  });

  const theirs = { mcpServers: { "cua-driver": OTHER } };
  const restricted = {
    ".codex/config.toml": '[mcp_servers.cua-driver]\ncommand = "other"\ndisabled_tools = ["kill_app"]\n',
    ".factory/mcp.json": JSON.stringify(theirs),
    ".gemini/settings.json": JSON.stringify({ mcpServers: { "cua-computer-use": OTHER } }),
    [msix]: JSON.stringify({ mcpServers: { "cua-driver": { ...OTHER, args: ["mcp", "--no-foreground"] } } }),
  };
  await step("another driver stays unless it is to be replaced, and then its settings do", async () => {
    const cursor = { mcpServers: { "cua-driver": { ...OTHER, env: { CUA_DRIVER_POLICY_FILE: "policy.yaml" } } } };
    profile.write(".cursor/mcp.json", cursor);
    profile.write(".claude.json", theirs);
    const hosts = ["--client", "cursor", "--client", "claude-code"];
    assert.deepEqual((await profile.connect(...hosts)).statuses, { cursor: "other_driver", claude: "other_driver" });
    assert.deepEqual((await profile.connect("--replace", ...hosts)).statuses, {
      cursor: "replaced",
      claude: "replaced",
    });
    const { args, env } = JSON.parse(profile.read(".cursor/mcp.json")).mcpServers["cua-driver"];
    assert.deepEqual([args.slice(-4), env], [SERVER_ARGS, { CUA_DRIVER_POLICY_FILE: "policy.yaml" }]);
    assert.deepEqual(profile.backupsOf(".cursor/mcp.json"), [JSON.stringify(cursor)]);
  });
  await step(
    "an entry stays whose restrictions would be lost, as does one that its host will not replace",
    async () => {
      const kept = { ...restricted, ".claude.json": JSON.stringify({ ...theirs, full: true }) };
      for (const [path, content] of Object.entries(kept)) profile.write(path, content);
      const { statuses } = await profile.connect("--replace");
      const failed = { claude: "failed", "claude-desktop": "failed", codex: "failed" };
      assert.partialDeepStrictEqual(statuses, { ...failed, droid: "other_driver", gemini: "other_driver" });
      for (const [path, content] of Object.entries(kept)) assert.equal(profile.read(path), content);
    },
  );
  await step("it exits 1 when every host fails, and 2 for an unknown one", async () => {
    profile.write(".cursor/mcp.json", Uint8Array.of(0xff, 0xfe, 0x7b, 0, 0x7d, 0));
    const { code, ok, agents } = await profile.connect("--client", "cursor");
    assert.deepEqual([code, ok], [1, false]);
    assert.match(agents[0].detail, /not UTF-8/);
    assert.equal((await profile.cli.run(["connect", "--client", "curser"])).code, 2);
  });
  Deno.removeSync(profile.folder, { recursive: true });
});
