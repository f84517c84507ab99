// Turns a tool's answer, or a refusal, into the result that every transport returns.
import type { Refusal } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { Answer } from "./tool.ts";

export type Content = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

/** What a call returns on every transport. */
export type ToolResult = {
  content: Content[];
  structuredContent: Record<string, unknown>;
  isError?: true;
};

/** A call that a result suggests, which can be sent as it is. */
export interface NextCall {
  tool: string;
  arguments: Record<string, unknown>;
}

export const LONGEST_HINT = 240;

export function clipHint(text: string): string {
  return text.length > LONGEST_HINT ? `${text.slice(0, LONGEST_HINT - 1).toWellFormed()}…` : text;
}

/** Whether something may have reached the app before the call failed. */
export function mayHaveSent({ code, details }: Refusal): boolean {
  return code === "outcome_unknown" || Boolean(details.input_sent);
}

/** An answer that carries a refusal has the refusal's fields, and the text of both. */
export function answered({ data, text, image, earlierImages = [], refusal }: Answer<object>): ToolResult {
  const failure = refusal && refused(refusal);
  const fullText = failure ? `${text}\n${textOf(failure)}` : text;
  const content: Content[] = [{ type: "text", text: fullText }];
  for (const { bytes, mimeType } of image ? [...earlierImages, image] : []) {
    content.push({ type: "image", data: bytes.toBase64(), mimeType });
  }
  if (failure) return { ...failure, content };
  return { structuredContent: { ...data }, content };
}

function effectOf({ code, details }: Refusal): "unverifiable" | "partial" | "refused" {
  if (code === "outcome_unknown") return "unverifiable";
  return details.ran || details.input_sent ? "partial" : "refused";
}

function candidateLine(candidate: object): string {
  const fields: string[] = [];
  for (const [name, value] of Object.entries(candidate)) {
    if (value === undefined) continue;
    const shown = typeof value === "string" ? quote(value, 80) : value;
    fields.push(`${name}=${shown}`);
  }
  return `- ${fields.join(" ")}`;
}

function refusalInWords({ code, message, next, details }: Refusal): string {
  const candidates = Array.isArray(details.candidates) ? details.candidates : [];
  const advice = next.endsWith("?") ? next : `${next}.`;
  return [`${code}: ${message}.`, ...candidates.map(candidateLine), `Next: ${advice}`].join("\n");
}

/** A refusal as a result. The code stands in both of the places where upstream's clients look for it. */
export function refused(refusal: Refusal): ToolResult {
  const { code, message, next, details } = refusal;
  const detail = typeof details.detail === "object" ? details.detail : undefined;
  return {
    content: [{ type: "text", text: refusalInWords(refusal) }],
    structuredContent: {
      status: "refused",
      effect: effectOf(refusal),
      code,
      refusal: { code, message, detail },
      next,
      ...details,
    },
    isError: true,
  };
}

export function textOf({ content }: ToolResult): string {
  const textParts = content.filter((part) => part.type === "text");
  return textParts.map(({ text }) => text).join("\n");
}

/** Adds what the caller must be told besides the answer, to both its text and its fields. */
export function withNotices(result: ToolResult, notices: string[]): ToolResult {
  if (notices.length === 0) return result;
  const content = result.content.map((part) => {
    if (part.type !== "text") return part;
    return { ...part, text: [part.text, ...notices].join("\n") };
  });
  return { ...result, content, structuredContent: { ...result.structuredContent, notices } };
}
