import { Buffer } from "node:buffer";
import { DriverError, type Entry, fromCaller } from "./driver_error.ts";
import type { RefusalCode, ToolArguments, ToolFields } from "./tool_types.ts";
import type { ToolResult, Transport } from "./transport.ts";

/** The name of any tool. */
export type ToolName = keyof ToolArguments;

/** A tool's fields, and what every answer has besides. */
export type Answer<Name extends ToolName> = ToolFields[Name] & {
  /** The answer in words, unless the tool has a field of this name. */
  text: string;
  /** The bytes of the picture, if there is one. */
  image?: Uint8Array;
  /** What else the driver has to tell, such as that an app took the focus. */
  notices?: string[];
};

export interface CallOptions {
  /** Cancels the call. What has been sent to an app by then stays sent. */
  signal?: AbortSignal;
}

function refusalOf({ structuredContent: result }: ToolResult): DriverError {
  const { code, next, refusal } = result as { code: RefusalCode; next: string; refusal: { message: string } };
  return new DriverError({ code, reason: refusal.message, next, result });
}

function answerOf({ content, structuredContent }: ToolResult): object {
  const text = content.filter((part) => part.type === "text").map((part) => part.text).join("\n");
  const picture = content.findLast((part) => part.type === "image");
  const image = picture && new Uint8Array(Buffer.from(picture.data, "base64"));
  // Not enumerable, so that it stays out of JSON and of printed objects.
  return Object.defineProperty({ text, ...structuredContent }, "image", { value: image });
}

/** Calls tools over a transport. */
export class ToolCaller {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** Calls a tool by its name. A refusal is thrown as a `DriverError`; an action's `effect` is for the caller to read. */
  call<Name extends ToolName>(tool: Name, args: ToolArguments[Name], options?: CallOptions): Promise<Answer<Name>> {
    return this.callFrom(this.call, tool, args, options);
  }

  protected callFrom<Name extends ToolName>(
    entry: Entry,
    tool: Name,
    args: ToolArguments[Name],
    options: CallOptions = {},
  ): Promise<Answer<Name>> {
    return fromCaller(entry, `${tool}()`, async () => {
      const result = await this.#transport.call(tool, args, options.signal);
      if (result.isError) throw refusalOf(result);
      return answerOf(result) as Answer<Name>;
    });
  }
}
