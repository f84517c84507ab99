// `mcp --for-model`. Given structured content, most hosts show the model that and drop the text or the picture.
// So here a result is text and pictures alone, and the text holds all that the next call needs.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import type { Backend } from "../connection/backend.ts";
import { readAs } from "../runtime/arguments.ts";
import { refused, textOf, type ToolResult } from "../runtime/result.ts";
import { jsonSchema, type Listing } from "../runtime/schemas.ts";
import { RISKS } from "../runtime/tool.ts";
import { LongAnswers, READ_MORE } from "./long_answers.ts";
import type { McpListing, McpResult, McpTools } from "./mcp_server.ts";
import { portableSchema } from "./portable_schema.ts";
import { untoldFields } from "./untold_fields.ts";

const READ_MORE_INPUT = z.object({ part: z.string().describe("As the cut names it") });

const READ_MORE_LISTING: McpListing = {
  name: READ_MORE,
  description: "Get the text that was cut from a long answer. It runs nothing again.",
  inputSchema: { ...jsonSchema(READ_MORE_INPUT), type: "object" },
  annotations: RISKS.read,
};

/** With an output schema listed, a client would refuse a result that has no structured content. */
function listingForModel({ outputSchema: _, ...listing }: Listing): McpListing {
  return { ...listing, inputSchema: { ...portableSchema(listing.inputSchema), type: "object" } };
}

function resultForModel(result: ToolResult, longAnswers: LongAnswers, terse = false): McpResult {
  const text = textOf(result);
  const untold = untoldFields(text, result.structuredContent, terse);
  const pictures = result.content.filter(({ type }) => type === "image");
  const lines = [text];
  // Each picture is within a host's limit, but two may not be.
  if (pictures.length > 1) lines.push("Only the last picture is attached.");
  if (untold.length > 0) lines.push(`[${untold.join(" ")}]`);
  const fitted = longAnswers.fit(lines.join("\n"));
  return { content: [{ type: "text", text: fitted }, ...pictures.slice(-1)], isError: result.isError };
}

function readMore(args: unknown, longAnswers: LongAnswers): McpResult {
  try {
    const { part } = readAs(READ_MORE_INPUT, args ?? {}, "Pass the part that the cut names");
    return { content: [{ type: "text", text: longAnswers.read(part) }] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return resultForModel(refused(error), longAnswers);
  }
}

/** A backend's tools as a model's host can pass them on whole, with at most `maxTextBytes` of text in an answer. */
export function toolsForModel(backend: Backend, maxTextBytes: number, terse = false): McpTools {
  const longAnswers = new LongAnswers(maxTextBytes);
  return {
    async list(): Promise<McpListing[]> {
      const tools = await backend.list();
      return [...tools.map(listingForModel), READ_MORE_LISTING];
    },
    async call(name, args, signal): Promise<McpResult> {
      if (name === READ_MORE) return readMore(args, longAnswers);
      return resultForModel(await backend.call(name, args, signal), longAnswers, terse);
    },
  };
}
