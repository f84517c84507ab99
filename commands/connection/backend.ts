import type { ToolResult } from "../runtime/result.ts";
import type { Listing } from "../runtime/schemas.ts";

/** Where the calls of an MCP connection or a script run: in this process, or in the daemon. */
export interface Backend extends AsyncDisposable {
  list(): Promise<Listing[]>;
  call(name: string, args: unknown, signal: AbortSignal): Promise<ToolResult>;
}
