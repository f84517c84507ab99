// Calls over MCP, to a program that serves it on stdin and stdout.
import { Client } from "@modelcontextprotocol/sdk/client";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { DriverError } from "./driver_error.ts";
import type { ToolResult, Transport } from "./transport.ts";

/** The driver reports progress each second, so this bounds its silence, and not a call. */
const SILENCE_MS = 60_000;
/** The SDK's own limit of 10 MB is less than a long table or a large picture. */
const LONGEST_ANSWER_BYTES = 256 * 1024 * 1024;

export interface Server {
  program: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function notStarted({ program }: Server, error: unknown): DriverError {
  const code = "daemon_unavailable";
  if ((error as { code?: unknown }).code === "ENOENT") {
    const next = "Install cua-driver on the PATH, set CUA_DRIVER_PATH to its exe, or pass a command that exists";
    return new DriverError({ code, reason: `Cannot find the program "${program}"`, next });
  }
  const reason = `"${program}" did not start serving MCP: ${messageOf(error)}`;
  return new DriverError({ code, reason, next: "Read what it wrote to stderr, and check that it is installed" });
}

function unanswered(tool: string, error: unknown): DriverError {
  const reason = `The driver did not answer ${tool}, which may have run: ${messageOf(error)}`;
  return new DriverError({ code: "outcome_unknown", reason, next: "Look at the app before you repeat the call" });
}

class McpTransport implements Transport {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  async call(tool: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolResult> {
    if (!this.#client.transport) {
      const reason = "The connection to the driver has ended, and nothing was sent";
      throw new DriverError({ code: "daemon_unavailable", reason, next: "Connect again" });
    }
    if (signal?.aborted) {
      throw new DriverError({ code: "cancelled", reason: "The call was cancelled", next: "Nothing was sent" });
    }
    const options = { signal, timeout: SILENCE_MS, resetTimeoutOnProgress: true, onprogress: () => {} };
    const result = await this.#client.callTool({ name: tool, arguments: args }, undefined, options).catch((error) => {
      throw unanswered(tool, error);
    });
    if (result.structuredContent) return result as ToolResult;
    throw new DriverError({
      code: "daemon_incompatible",
      reason: `The server answered ${tool} without fields`,
      next: "Connect to `cua-driver mcp`, without --for-model",
    });
  }

  async close(): Promise<void> {
    // The SDK kills a server that takes 2 s to end, and closing a browser can take longer.
    await this.call("end_session", {}).catch(() => {});
    await this.#client.close();
  }
}

/** Starts the server, and waits until it has greeted. */
export async function startMcp(server: Server): Promise<Transport> {
  const { program: command, args, env, cwd } = server;
  const client = new Client({ name: "cua-driver-library", version: "1" });
  try {
    await client.connect(new StdioClientTransport({ command, args, env, cwd, maxBufferSize: LONGEST_ANSWER_BYTES }));
  } catch (error) {
    await client.close();
    throw notStarted(server, error);
  }
  return new McpTransport(client);
}
