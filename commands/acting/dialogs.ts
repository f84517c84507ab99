// Dialogs as answers and refusals describe them.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { MENU_CLASS } from "../../platform/model/input/quirks.ts";
import {
  type DialogSummary,
  dialogSummaryInWords,
  readMessageBox,
  summarizeDialog,
} from "../../platform/surface/dialog_summary.ts";
import { describeWindow, type WindowMention } from "../../platform/windows/resolve.ts";
import type { Window } from "../../platform/windows/window.ts";
import type { Call } from "../runtime/tool.ts";
import { WINDOW_MENTION } from "../targets/fields.ts";

export const DIALOG_MENTION = WINDOW_MENTION.extend({
  text: z.string().optional().describe("What a message box says"),
  buttons: z.array(z.string()).optional(),
  is_menu: z.boolean().optional(),
});
export type DialogMention = WindowMention & Partial<DialogSummary> & { is_menu?: boolean };

/** A window that has appeared, with its text and buttons if it is a message box. */
export async function describeNewWindow(call: Call, window: Window): Promise<DialogMention> {
  if (window.className === MENU_CLASS) return { ...describeWindow(window), is_menu: true };
  return { ...describeWindow(window), ...await readMessageBox(window, call) };
}

/** A dialog that stands in the way, with all that a caller needs to answer it. */
export async function describeDialog(call: Call, window: Window): Promise<DialogMention> {
  return { ...describeWindow(window), ...await summarizeDialog(window, call) };
}

/** A refusal, with the dialog that caused it described. */
export function withDialog(refusal: Refusal, dialog: DialogMention): Refusal {
  return new Refusal(refusal.code, {
    message: `${refusal.message}. In front is ${dialogSummaryInWords(dialog)} [window_id: ${dialog.window_id}]`,
    next: refusal.next,
    details: { ...refusal.details, dialog },
  });
}
