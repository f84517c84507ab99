// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { limitExceeded, LIMITS } from "../../platform/model/errors/limits.ts";
import { OVERSIZED, readLines } from "../../platform/model/text/lines.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { mcpServer, type McpTools } from "./mcp_server.ts";
import { parseRpc } from "./rpc_json.ts";
// @ts-types="@modelcontextprotocol/sdk/types"

/** A script that pipes requests in and closes stdin still gets their answers, if they come this soon. */
const LAST_ANSWERS_MS = 10_000;

/** MCP over stdin and stdout. Unlike the SDK's own, this bounds a line, and answers one that it cannot read. */
class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #stdout = Deno.stdout.writable.getWriter();
  /** The ids of the requests that are still owed an answer. */
  readonly #unanswered = new Set<unknown>();

  start(): Promise<void> {
    return Promise.resolve();
  }

  async send(message: object): Promise<void> {
    const line = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
    try {
      await this.#stdout.write(line);
    } catch {
      // The client has stopped reading. The end of stdin ends the server.
    }
    const isAnswer = "id" in message && !("method" in message);
    if (isAnswer) this.#unanswered.delete(message.id);
  }

  close(): Promise<void> {
    return Promise.try(() => this.onclose?.());
  }

  async readToEnd(): Promise<void> {
    for await (const line of readLines(Deno.stdin.readable, LIMITS.requestBytes.max)) {
      if (line === OVERSIZED) {
        await this.#reject(ErrorCode.InvalidRequest, `limit_exceeded: ${limitExceeded("requestBytes").message}`);
      } else if (line.trim() !== "") {
        await this.#receive(line);
      }
    }
    await new Deadline(LAST_ANSWERS_MS).poll(() => this.#unanswered.size === 0);
  }

  async #receive(line: string): Promise<void> {
    let message: JSONRPCMessage;
    try {
      message = JSONRPCMessageSchema.parse(parseRpc(line));
    } catch (error) {
      const code = error instanceof SyntaxError ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
      await this.#reject(code, "The line is not a JSON-RPC message");
      return;
    }
    if ("method" in message) {
      if ("id" in message) this.#unanswered.add(message.id);
      if (message.method === "notifications/cancelled") this.#unanswered.delete(message.params?.requestId);
    }
    this.onmessage?.(message);
  }

  #reject(code: number, message: string): Promise<void> {
    return this.send({ jsonrpc: "2.0", id: null, error: { code, message } });
  }
}

/** Serves one MCP client until stdin closes, or Ctrl+C. Closing cancels what is still running. */
export async function serveStdio(tools: McpTools): Promise<void> {
  const server = mcpServer(tools);
  const transport = new StdioTransport();
  await server.connect(transport);
  const reading = transport.readToEnd();
  const interrupted = new Promise<void>((resolve) => Deno.addSignalListener("SIGINT", resolve));
  await Promise.race([reading, interrupted]);
  await server.close();
}
