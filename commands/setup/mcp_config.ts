// How to add the driver to each MCP client: a PowerShell command to run, or a configuration to paste.
import { powerShellArgument } from "../../platform/model/programs/powershell.ts";
import { hostNamed, plainEntry, SERVER_NAME, type ServerEntry, typedEntry } from "./hosts.ts";

interface McpClient {
  /** What to run or paste. `argv` is the command that starts our MCP server, and `quote` writes a command's argument. */
  format(argv: string[], quote?: (word: string) => string): string;
  /** The file to paste it into. */
  where?(): string;
}

function serversJson(section: string, entry: ServerEntry): string {
  return JSON.stringify({ [section]: { [SERVER_NAME]: entry } }, null, 2);
}

/** A client that has a file of the shape that `connect` writes. */
function pasted(id: string): McpClient {
  const host = hostNamed(id)!;
  return { format: (argv) => serversJson(host.section, host.entry(argv)), where: host.file };
}

/** A client that has a command for it. `wordsOf` gives the arguments that follow `start`. */
function command(start: string, wordsOf = (argv: string[]) => argv): McpClient {
  return { format: (argv, quote = powerShellArgument) => [start, ...wordsOf(argv).map(quote)].join(" ") };
}

function hermesYaml([program, ...args]: string[]): string {
  return [
    "mcp_servers:",
    `  ${SERVER_NAME}:`,
    `    command: ${JSON.stringify(program)}`,
    `    args: ${JSON.stringify(args)}`,
  ].join("\n");
}

/** Droid takes the server's whole command line as one argument. */
function droidWords(argv: string[]): string[] {
  const words = argv.map((word) => /\s/.test(word) ? `"${word}"` : word);
  return [words.join(" ")];
}

/** The known clients. A key is a client's names, separated by spaces. */
export const CLIENTS: Record<string, McpClient> = {
  "generic": { format: (argv) => serversJson("mcpServers", plainEntry(argv)) },
  "claude claude-code": command("claude mcp add --scope user cua-driver '--'"),
  "claude-desktop": pasted("claude-desktop"),
  "cursor": pasted("cursor"),
  "vscode": pasted("vscode"),
  "codex": command("codex mcp add cua-driver '--'"),
  "openclaw": command("openclaw mcp set cua-driver", (argv) => [JSON.stringify(plainEntry(argv))]),
  "qwen qwen-code": command("qwen mcp add cua-driver"),
  "droid factory": command("droid mcp add cua-driver", droidWords),
  "opencode": pasted("opencode"),
  "hermes": { format: hermesYaml, where: () => "~/.hermes/config.yaml" },
  "gemini gemini-cli": pasted("gemini"),
  "antigravity": pasted("antigravity"),
  "zcode": { format: (argv) => serversJson("mcpServers", typedEntry(argv)) },
  "pi prime-agent": {
    format: () => "This agent calls the command line itself. Teach it how with: cua-driver skills install",
  },
};
