import * as z from "zod";
import { clipboardContent } from "../../../platform/clipboard/clipboard.ts";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { quote, quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

export const CLIPBOARD_RESULT = z.object({
  supported: z.boolean(),
  types: z.array(z.string()).describe("text, image, file_url, and the names of apps' own formats"),
  privacy_sensitive: z.boolean(),
  content_redacted_from_telemetry: z.boolean(),
});

/** The fixed fields of upstream's clipboard results. */
export const CLIPBOARD_FLAGS = { supported: true, privacy_sensitive: true, content_redacted_from_telemetry: true };

/** Makes an error handler that rethrows, adding the fields by which upstream's clients know a busy clipboard. */
export function rethrowWithClipboardFields(capability: string): (error: unknown) => never {
  return (error) => {
    if (!refusedAs(error, "clipboard_unavailable")) throw error;
    const details = { ...CLIPBOARD_FLAGS, supported: false, capability, error_code: error.code };
    throw new Refusal(error.code, { message: error.message, next: error.next, details });
  };
}

export const tool = defineTool({
  name: "clipboard_read",
  summary: "List what the clipboard holds and, if asked, give its text.",
  example: { include_text: true },
  risk: "read",
  touches: "nothing",
  timeoutMs: 10_000,
  input: z.object({
    include_text: z.boolean().default(false).describe("Give the text too, not only the formats"),
    ...SESSION,
  }),
  output: CLIPBOARD_RESULT.extend({ text: z.string().nullable() }),
  async run({ deadline }, { include_text }) {
    const { types, text } = await clipboardContent(include_text, deadline).catch(
      rethrowWithClipboardFields("clipboard.read"),
    );
    const typeList = types.map(quoteIfNeeded).join(", ") || "nothing";
    const lines = [`The clipboard holds ${typeList}.`];
    if (text !== null) lines.push(quote(text));
    return { text: lines.join("\n"), data: { ...CLIPBOARD_FLAGS, types, text } };
  },
});
