import { Document, isNode, type ScalarTag, visit } from "yaml";
import { type Flow, FLOW_VERSION } from "./flow.ts";
import { hasStrayBackslash } from "./flow_text.ts";

export interface FlowComments {
  /** Above the whole flow. */
  top?: string;
  /** Above a step, by its index from 0. */
  steps?: Record<number, string | undefined>;
}

/** Whether `\n` in it would be taken for a slip in a Windows path, or a block would lose its first line's spaces. */
function needsNumberedEscapes(text: string): boolean {
  return /\p{Cc}/u.test(text) && (hasStrayBackslash(JSON.stringify(text)) || /^\s/.test(text));
}

const NUMBERED_ESCAPES: ScalarTag = {
  tag: "tag:yaml.org,2002:str",
  default: true,
  identify: (value) => typeof value === "string" && needsNumberedEscapes(value),
  resolve: (text) => text,
  stringify({ value }): string {
    const numbered = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return `"${String(value).replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, numbered)}"`;
  },
};

function asComment(text: string): string {
  return text.split(/[\r\n]+/).map((line) => ` ${line}`).join("\n");
}

/** A flow as YAML that `readFlow` reads back. Pass a text that holds no placeholder through `asLiteral` first. */
export function writeFlow(flow: Flow, comments: FlowComments = {}): string {
  const { version = FLOW_VERSION, steps, recovery, ...options } = flow;
  const document = new Document({ version, ...options, steps, recovery }, {
    aliasDuplicateObjects: false,
    customTags: (tags) => [NUMBERED_ESCAPES, ...tags],
  });
  visit(document, {
    Scalar(_, scalar): void {
      if (typeof scalar.value !== "string" || scalar.value.includes("\n")) return;
      // In single quotes a backslash is only a backslash.
      if (!/^\p{L}[\p{L}\d _.+>-]*$/u.test(scalar.value)) scalar.type = "QUOTE_SINGLE";
    },
  });
  if (comments.top) document.commentBefore = asComment(comments.top);
  for (const [index, comment] of Object.entries(comments.steps ?? {})) {
    const step = document.getIn(["steps", Number(index)]);
    if (comment && isNode(step)) step.commentBefore = asComment(comment);
  }
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
