// A tool call as `win` and `browser` make it: the library's, with a result that prints as its text, and errors of one line.
import type { Driver } from "../client/driver.ts";
import { DriverError } from "../client/driver_error.ts";
import type { ToolName } from "../client/tool_caller.ts";

export type Fields = Record<string, unknown>;

/** A tool's fields and its text. It also has `image`, the picture's bytes, and prints as its text. */
export type ScriptResult = Fields & { text: string };

export async function callFromScript(driver: Driver, tool: string, args: unknown): Promise<ScriptResult> {
  try {
    const answer = await driver.call(tool as ToolName, args as Fields);
    return Object.defineProperty(answer, "toString", { value: () => answer.text });
  } catch (error) {
    if (!(error instanceof DriverError)) throw error;
    throw Object.assign(error, { name: "ToolError", message: `${error.code}: ${error.reason}. ${error.next}` });
  }
}
