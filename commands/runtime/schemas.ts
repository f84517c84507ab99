// The JSON Schemas of a tool, as MCP and the manual give them.
import * as z from "zod";
import { LONGEST_HINT } from "./result.ts";
import { RISKS, type Tool } from "./tool.ts";

export interface JsonSchema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  [keyword: string]: unknown;
}

/** The fields of a refusal, and of an action whose effect is in doubt. */
export const ADVICE = {
  hint: z.string().max(LONGEST_HINT).optional(),
  next_call: z.object({ tool: z.string(), arguments: z.looseObject({}) }).optional(),
};

const REFUSAL = z.object({
  status: z.literal("refused"),
  code: z.string(),
  refusal: z.object({ code: z.string(), message: z.string() }),
  next: z.string(),
  ...ADVICE,
});

const converted = new WeakMap<z.ZodType, JsonSchema>();

/** A type's JSON Schema, without what only costs a model tokens: the dialect, and the bounds of every safe integer. */
export function jsonSchema(type: z.ZodType): JsonSchema {
  const cached = converted.get(type);
  if (cached) return cached;
  const { $schema: _, ...schema } = z.toJSONSchema(type, {
    io: "input",
    override({ jsonSchema }): void {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  converted.set(type, schema as JsonSchema);
  return schema as JsonSchema;
}

/** A tool as clients see it. */
export interface Listing {
  name: string;
  description: string;
  inputSchema: JsonSchema & { type: "object" };
  outputSchema: JsonSchema & { type: "object" };
  annotations: Record<keyof typeof RISKS["read"], boolean>;
  /** Upstream's words for what the tool can do. */
  capabilities?: string[];
}

export function listing({ name, summary, details, risk, usesNetwork, input, output }: Tool): Listing {
  return {
    name,
    description: details ? `${summary} ${details}` : summary,
    inputSchema: { ...jsonSchema(input), type: "object" },
    outputSchema: { type: "object", anyOf: [jsonSchema(output), jsonSchema(REFUSAL)] },
    annotations: usesNetwork ? { ...RISKS[risk], openWorldHint: true } : RISKS[risk],
  };
}
