import { Document, isNode, visit } from "yaml";
import { type Flow, FLOW_VERSION } from "./flow.ts";

export interface FlowComments {
  /** Above the whole flow. */
  top?: string;
  /** Above a step, by its index from 0. */
  steps?: Record<number, string | undefined>;
}

function asComment(text: string): string {
  return text.split(/[\r\n]+/).map((line) => ` ${line}`).join("\n");
}

/** A flow as YAML that `readFlow` reads back. Pass a text that holds no placeholder through `asLiteral` first. */
export function writeFlow(flow: Flow, comments: FlowComments = {}): string {
  const { version = FLOW_VERSION, steps, recovery, ...options } = flow;
  const document = new Document({ version, ...options, steps, recovery }, { aliasDuplicateObjects: false });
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
