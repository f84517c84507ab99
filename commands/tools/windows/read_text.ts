import * as z from "zod";
import { requireNoPassword } from "../../../platform/actions/selection.ts";
import { readWholeText } from "../../../platform/elements/whole_text.ts";
import { LIMITS } from "../../../platform/model/errors/limits.ts";
import { pageOf, printable } from "../../../platform/model/text/excerpt.ts";
import type { Span } from "../../../platform/model/text/phrase.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { describe } from "../../../platform/model/tree/render.ts";
import { findAgain } from "../../../platform/sources/find_again.ts";
import { onlyDocument } from "../../../platform/sources/only_document.ts";
import { requireReadable } from "../../../platform/sources/read_tree.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { ELEMENT, namedTarget } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { wholeText } from "./kept_text.ts";

const DEFAULT_LIMIT = 20_000;

function extentInWords({ start, end }: Span, total: number): string {
  if (start === 0 && end === total) return plural(total, "character");
  const extent = `characters ${start} to ${end} of ${total}`;
  return end < total ? `${extent}; go on with offset ${end}` : extent;
}

export const tool = defineTool({
  name: "read_text",
  summary: "Read the whole text of a document, field or other element, a page at a time.",
  details: "With no element named, it is the window's only document or text field. A password is never read.",
  example: { window: "Notepad", offset: 0, limit: 5000 },
  risk: "read",
  touches: "windows",
  looks: true,
  input: z.object({
    ...WINDOW,
    ...ELEMENT,
    offset: z.int().min(0).default(0).describe("Where to start, in UTF-16 code units"),
    limit: z.int().min(1).max(LIMITS.textLength.max).default(DEFAULT_LIMIT).describe("How many code units to give"),
    ...SESSION,
    ...TIMEOUT,
  }),
  output: z.object({
    window_id: z.int(),
    role: z.string(),
    label: z.string().optional(),
    text: z.string().describe("With the app's own line breaks. An element that has no value gives its name"),
    offset: z.int(),
    limit: z.int(),
    total_length: z.int(),
    next_offset: z.int().optional().describe("Where the next page starts; absent on the last"),
    truncated: z.boolean().optional().describe("The text goes on past total_length, where it cannot be read"),
  }),
  step: {
    carriesTarget: ({ element_token, snapshot_id }) => (element_token ?? snapshot_id) !== undefined,
    kept: ({ text, next_offset, truncated }) => wholeText(text, truncated || next_offset !== undefined),
  },
  async run(call, args) {
    const { window, node: named } = await namedTarget(call, args);
    await requireReadable(window, call);
    using element = await findAgain(window, named ?? await onlyDocument(window, call), call.deadline);
    const { state } = element;
    requireNoPassword(state);
    const { value: whole = state.name, valueCut } = await readWholeText(element);
    if (args.offset > whole.length) {
      const length = plural(whole.length, "character");
      throw invalidArguments(`offset is past the end of the text, which has ${length}`, "Pass a smaller offset");
    }

    const page = pageOf(whole, args.offset, args.limit);
    const text = whole.slice(page.start, page.end);
    const caveat = valueCut ? ". The text goes on past what can be read" : "";
    return {
      text: `${describe(state)}: ${extentInWords(page, whole.length)}${caveat}\n${printable(text)}`,
      data: {
        window_id: window.id,
        role: state.role,
        label: state.name || undefined,
        text,
        offset: page.start,
        limit: args.limit,
        total_length: whole.length,
        next_offset: page.end < whole.length ? page.end : undefined,
        truncated: valueCut,
      },
    };
  },
});
