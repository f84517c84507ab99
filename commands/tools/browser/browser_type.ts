import * as z from "zod";
import { type PageElement, requireEnabled } from "../../../platform/browser/elements.ts";
import { typeInto } from "../../../platform/browser/keyboard.ts";
import { enterSecretOnPage } from "../../../platform/browser/secret_entry.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { actOnPage, PAGE_ACTION, PAGE_ACTION_RESULT, PAGE_ACTION_STEP } from "../../acting/page_action.ts";
import { checkSecret, withSecret } from "../../acting/secret_parameter.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { checkNaming, PAGE_TIMEOUT_MS } from "../../targets/tabs.ts";

/** Whether typing the text can submit the element's form: by Enter, or by a key on the button that a Tab leads to. */
function maySubmit(element: PageElement, text: string, keystrokes: boolean): boolean {
  const firstTab = text.indexOf("\t");
  const afterTab = firstTab < 0 ? "" : text.slice(firstTab + 1);
  // In a field of several lines a line break is only text, and so is a Tab unless it is sent as a key.
  if (element.field === "text") return keystrokes && /[\r\n ]/.test(afterTab);
  return /[\r\n]/.test(text) || afterTab.includes(" ");
}

export const tool = defineTool({
  name: "browser_type",
  summary: "Type into a field of a web page, or choose in a select, and read it back.",
  details: "In a field of one line, a line break at the end presses Enter.",
  example: { name: "Search", text: "opening hours", replace: true },
  risk: "input",
  touches: "browser",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: withSecret("text", {
    text: marked(z.string().optional().describe("What to type; for a select, the option to choose"), "typed_text"),
    replace: z.boolean().default(false).describe("Replace what the field holds"),
    mode: z.enum(["insert_text", "keystrokes"]).default("insert_text").describe(
      "insert_text enters it at once; keystrokes also sends key events",
    ),
    ...PAGE_ACTION,
  }),
  output: PAGE_ACTION_RESULT,
  check(args, authority): void {
    checkNaming(args);
    const { text, secret, mode } = args;
    checkSecret(secret, authority, { text, mode: mode === "keystrokes" ? mode : undefined });
    enforceLimit(mode === "keystrokes" ? "keystrokes" : "textLength", text?.length ?? 0);
  },
  step: PAGE_ACTION_STEP,
  cursor: "text",
  run(call, args) {
    const { text = "", secret, replace, mode, ...target } = args;
    const keystrokes = mode === "keystrokes";
    return actOnPage(call, target, async ({ lease, element, confirm }) => {
      requireEnabled(element);
      if (secret) return await enterSecretOnPage(lease, call.permissions, element, secret);
      if (maySubmit(element, text, keystrokes)) await confirm(element.submits);
      return await typeInto(lease, element, { text, replace, keystrokes });
    });
  },
});
