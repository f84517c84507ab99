/** A tool's result, as MCP has it. */
export interface ToolResult {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  structuredContent: Record<string, unknown>;
  isError?: boolean;
}

/** How calls reach a driver. */
export interface Transport {
  /** A refusal is a result like any other. */
  call(tool: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<ToolResult>;
  close(): void | Promise<void>;
}
