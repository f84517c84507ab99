// Models of MCP hosts: how each is configured, and what it passes on to its model. docs/mcp.md lists their rules.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { parse as parseYaml } from "yaml";
import type { Cli } from "../../e2e/harness/driver.ts";
import { PipeTransport } from "../../e2e/harness/pipe_transport.ts";

interface Rules {
  /** What it drops from a result that has structured content. */
  drops?: ("text" | "image")[];
  textBytes?: number;
  lines?: number;
  resultBytes?: number;
  /** Reads the server's command from what `mcp-config` prints. */
  commandIn(printed: string): string[];
}

const argvOf = ({ command, args = [] }) => [command, ...args].flat();
const inJson = (section: string) => (printed: string) => argvOf(JSON.parse(printed)[section]["cua-driver"]);

/** The words of a PowerShell command that follow the server's name. */
function inCommand(printed: string): string[] {
  const words = printed.match(/'(?:[^']|'')*'|\S+/g).map((word) => word.replace(/^'|'$/g, "").replaceAll("''", "'"));
  return words.slice(words.indexOf("cua-driver") + 1).filter((word) => word !== "--");
}

/** A host whose own limits are not published is held to those of Claude Code and Claude Desktop together. */
const UNKNOWN = { drops: ["text"], textBytes: 50_000, resultBytes: 1_000_000 };

export const HOST_RULES: Record<string, Rules> = {
  "claude-code": { drops: ["text"], textBytes: 50_000, commandIn: inCommand },
  "claude-desktop": { resultBytes: 1_000_000, commandIn: inJson("mcpServers") },
  "codex": { drops: ["text", "image"], textBytes: 10_000, commandIn: inCommand },
  "vscode": { drops: ["text"], textBytes: 8192, commandIn: inJson("servers") },
  "gemini": { textBytes: 40_000, commandIn: inJson("mcpServers") },
  "qwen": { textBytes: 25_000, lines: 1000, commandIn: inCommand },
  "opencode": { textBytes: 50_000, lines: 2000, commandIn: inJson("mcp") },
  "cursor": { ...UNKNOWN, commandIn: inJson("mcpServers") },
  "antigravity": { ...UNKNOWN, commandIn: inJson("mcpServers") },
  "zcode": { ...UNKNOWN, commandIn: inJson("mcpServers") },
  "generic": { ...UNKNOWN, commandIn: inJson("mcpServers") },
  "hermes": { ...UNKNOWN, commandIn: (printed) => argvOf(parseYaml(printed).mcp_servers["cua-driver"]) },
  "openclaw": { ...UNKNOWN, commandIn: (printed) => argvOf(JSON.parse(inCommand(printed)[0])) },
  "droid": {
    ...UNKNOWN,
    commandIn: (printed) => inCommand(printed)[0].match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', "")),
  },
};

/** The official client, on the server that a command starts. */
export async function startServer(cli: Cli, [program, ...args]: string[]) {
  const child = new Deno.Command(program, { args, env: cli.env, stdin: "piped", stdout: "piped" }).spawn();
  const client = new Client({ name: "host", version: "1" });
  await client.connect(new PipeTransport(child));
  await client.listTools();
  return {
    call: (name: string, args: object) => client.callTool({ name, arguments: args }),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** What a host's model gets of a result. It fails where the host would cut the result, or refuse it. */
export function shownBy(host: string, result) {
  const { drops = [], textBytes = Infinity, lines = Infinity, resultBytes = Infinity } = HOST_RULES[host];
  const structured = result.structuredContent;
  const parts = result.content.filter(({ type }) => !(structured && drops.includes(type)));
  const texts = parts.filter(({ type }) => type === "text").map(({ text }) => text);
  if (structured && drops.length > 0) texts.push(JSON.stringify(structured));
  const text = texts.join("\n");
  assert.ok(Buffer.byteLength(text) <= textBytes && text.split("\n").length <= lines, `${host} cuts the text`);
  assert.ok(Buffer.byteLength(JSON.stringify(result)) <= resultBytes, `${host} refuses the result`);
  const pictures = parts.filter(({ type }) => type === "image").map(({ data }) => Uint8Array.fromBase64(data));
  return { text, pictures };
}
