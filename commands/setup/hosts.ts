// The MCP hosts that `connect` knows: where each keeps its servers, and how one is added.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { selfCommand } from "../../platform/process/self.ts";
import { namesIn } from "../../platform/store/files.ts";

export const SERVER_NAME = "cua-driver";

export type ServerEntry = Record<string, unknown>;

export interface Host {
  /** What `--client` calls it. The first is its id in reports. */
  ids: string[];
  name: string;
  /** Its command on the PATH. */
  program?: string;
  /** The user's configuration, which may not exist yet. */
  file(): string;
  /** The key under which that file lists servers. */
  section: string;
  /** `argv` starts the server. */
  entry(argv: string[]): ServerEntry;
  /** For a host whose own command writes the file: the arguments that add the server, and that remove it. */
  commands?: { add(argv: string[]): string[]; remove?: string[] };
  /** The most text that it passes on in one result, if that is less than `--for-model` gives. */
  textBytes?: number;
  /** The folder that holds its `skills`, as `skills install` knows it. */
  agentFolder?(): string;
  /** Why another program's entry is never replaced. */
  keepsEntry?: string;
}

function inProfile(...path: string[]): string {
  return join(Deno.env.get("USERPROFILE") || Deno.env.get("HOME") || "", ...path);
}

/** A path in the folder that a variable names, or else in the folder that it stands for. */
function under(variable: string, usual: string, ...path: string[]): string {
  return join(Deno.env.get(variable) || inProfile(usual), ...path);
}

function inAppData(...path: string[]): string {
  return under("APPDATA", join("AppData", "Roaming"), ...path);
}

function firstExisting(files: string[]): string {
  return files.find((file) => existsSync(file)) ?? files[0]!;
}

/** As an MSIX package, Claude Desktop has a private copy of AppData. A file there hides the one in the real AppData. */
function claudeDesktopFile(): string {
  const packages = under("LOCALAPPDATA", join("AppData", "Local"), "Packages");
  const installed = namesIn(packages).filter((name) => name.startsWith("Claude_"));
  const folders = [...installed.map((name) => join(packages, name, "LocalCache", "Roaming")), inAppData()];
  return firstExisting(folders.map((folder) => join(folder, "Claude", "claude_desktop_config.json")));
}

function openCodeFolder(): string {
  return under("XDG_CONFIG_HOME", ".config", "opencode");
}

function openCodeFile(): string {
  const folder = openCodeFolder();
  return firstExisting([join(folder, "opencode.json"), join(folder, "opencode.jsonc")]);
}

export function plainEntry([command, ...args]: string[]): ServerEntry {
  return { command, args };
}

export function typedEntry(argv: string[]): ServerEntry {
  return { type: "stdio", ...plainEntry(argv) };
}

export const HOSTS: Host[] = [
  {
    ids: ["claude", "claude-code"],
    name: "Claude Code",
    program: "claude",
    file: () => under("CLAUDE_CONFIG_DIR", "", ".claude.json"),
    section: "mcpServers",
    entry: typedEntry,
    commands: {
      add: (argv) => ["mcp", "add-json", "--scope", "user", SERVER_NAME, JSON.stringify(typedEntry(argv))],
      remove: ["mcp", "remove", "--scope", "user", SERVER_NAME],
    },
    agentFolder: () => inProfile(".claude"),
  },
  {
    ids: ["claude-desktop"],
    name: "Claude Desktop",
    file: claudeDesktopFile,
    section: "mcpServers",
    entry: plainEntry,
  },
  {
    ids: ["codex"],
    name: "Codex",
    program: "codex",
    file: () => under("CODEX_HOME", ".codex", "config.toml"),
    section: "mcp_servers",
    entry: plainEntry,
    commands: { add: (argv) => ["mcp", "add", SERVER_NAME, "--", ...argv] },
    // For some models it cuts the middle out of a result past 10,000 bytes.
    textBytes: 9500,
    agentFolder: () => inProfile(".agents"),
  },
  {
    ids: ["cursor"],
    name: "Cursor",
    program: "cursor",
    file: () => inProfile(".cursor", "mcp.json"),
    section: "mcpServers",
    entry: typedEntry,
  },
  {
    ids: ["vscode"],
    name: "VS Code",
    program: "code",
    file: () => inAppData("Code", "User", "mcp.json"),
    section: "servers",
    entry: typedEntry,
    // Past 8 KiB, the model gets the path of a file in place of the text.
    textBytes: 8000,
  },
  {
    ids: ["gemini", "gemini-cli"],
    name: "Gemini CLI",
    program: "gemini",
    file: () => under("GEMINI_CLI_HOME", "", ".gemini", "settings.json"),
    section: "mcpServers",
    entry: plainEntry,
    agentFolder: () => inProfile(".gemini"),
  },
  {
    ids: ["antigravity"],
    name: "Antigravity",
    file: () => inProfile(".gemini", "config", "mcp_config.json"),
    section: "mcpServers",
    entry: plainEntry,
    agentFolder: () => inProfile(".gemini"),
  },
  {
    ids: ["opencode"],
    name: "opencode",
    program: "opencode",
    file: openCodeFile,
    section: "mcp",
    entry: (argv) => ({ type: "local", command: argv }),
    agentFolder: openCodeFolder,
  },
  {
    ids: ["droid", "factory"],
    name: "Droid",
    program: "droid",
    file: () => inProfile(".factory", "mcp.json"),
    section: "mcpServers",
    entry: typedEntry,
    keepsEntry: "Droid's autonomy settings for that name would pass to this driver",
  },
];

export function hostNamed(id: string): Host | undefined {
  return HOSTS.find(({ ids }) => ids.includes(id));
}

/** The command that a host starts the server with. */
export function serverCommand(host?: Host): string[] {
  const forModel = host?.textBytes ? `--for-model=${host.textBytes}` : "--for-model";
  return selfCommand("mcp", "--tools", "core", forModel);
}
