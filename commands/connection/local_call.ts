import { startRecording } from "../recording/call_recorder.ts";
import { type Caller, callTool } from "../runtime/call.ts";
import type { ToolResult } from "../runtime/result.ts";
import type { Runtime } from "../runtime/tool.ts";
import { CATALOG } from "../tools/catalog.ts";
import { withNextCall } from "./next_call.ts";

const RUNTIME: Runtime = { catalog: CATALOG, startRecording };

/** Runs a call in this process. It never throws. */
export async function callLocally(name: string, args: unknown, caller: Caller): Promise<ToolResult> {
  const result = await callTool(RUNTIME, name, args, caller);
  return await withNextCall(name, args, result, caller);
}
