// A tool call as a script sees it: a result with plain fields, or a thrown ToolError.
import { textOf, type ToolResult } from "../runtime/result.ts";

export type Fields = Record<string, unknown>;

/** A tool's fields and its text. It also has `image`, the picture's bytes, and prints as its text. */
export type ScriptResult = Fields & { text: string };

export type SendCall = (tool: string, args: unknown) => Promise<ToolResult>;

/** What a script catches when a call is refused. */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly code: string;
  readonly next: string;

  /** `calledFrom` is the stack at the call, which holds the script's line. */
  constructor(readonly result: Fields, readonly calledFrom?: string) {
    const { code, next, refusal } = result as { code: string; next: string; refusal: { message: string } };
    super(`${code}: ${refusal.message}. ${next}`);
    this.code = code;
    this.next = next;
  }
}

function toScriptResult(result: ToolResult): ScriptResult {
  const text = textOf(result);
  const image = result.content.findLast((part) => part.type === "image");
  // These two are not enumerable, so they stay out of JSON and of printed objects.
  return Object.defineProperties({ text, ...result.structuredContent }, {
    image: { value: image && Uint8Array.fromBase64(image.data) },
    toString: { value: () => text },
  });
}

export async function callFromScript(send: SendCall, tool: string, args: unknown): Promise<ScriptResult> {
  // Taken before the first await, while the script's own line is still on the stack.
  const { stack } = new Error();
  const result = await send(tool, args);
  if (result.isError) throw new ToolError(result.structuredContent, stack);
  return toScriptResult(result);
}
