import type { ToolResult } from "../runtime/result.ts";
import type { Listing } from "../runtime/schemas.ts";

/** How a client wants its calls answered. */
export interface AnswerStyle {
  /** The listing and the defaults of `--tools core`. */
  brief?: boolean;
  /** Pictures are fitted to a model's limits, as `--for-model` asks. */
  forModel?: boolean;
  /** Trees leave out what goes without saying, as `--terse` asks. */
  terse?: boolean;
}

/** Where the calls of an MCP connection or a script run: in this process, or in the daemon. */
export interface Backend extends AsyncDisposable {
  list(): Promise<Listing[]>;
  call(name: string, args: unknown, signal: AbortSignal): Promise<ToolResult>;
}
