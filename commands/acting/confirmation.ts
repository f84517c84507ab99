// A guard against slips: what pays, sends or destroys needs a second word. It reads the element, not the caller's words.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { type Consequence, consequenceOf } from "../../platform/surface/consequences.ts";
import type { Window } from "../../platform/windows/window.ts";
import { marked } from "../runtime/marks.ts";
import type { Call } from "../runtime/tool.ts";

export const CONFIRM = {
  confirm: marked(z.boolean().optional().describe("Only after the refusal confirmation_required"), "transient"),
  accord: marked(z.string().optional().describe("The token that came with that refusal"), "omitted"),
};
export type Confirming = z.output<z.ZodObject<typeof CONFIRM>>;

/** A command that an action is about to run, on a window or on a page. */
export interface PendingCommand {
  /** The text of the button, link or menu item. */
  label: string;
  /** What is about to be done: `Pressing Button "Pay now"`. */
  words: string;
  /** Tells this command from any other in the same window. It is asked only if the command has a consequence. */
  identify?(): string | Promise<string>;
  /** Given where the label does not say it. */
  consequence?: Consequence;
}

export function needsConfirmations(call: Call): boolean {
  const { confirmations } = call.config();
  return confirmations === "all" || (confirmations === "batches" && call.step !== undefined);
}

export function consequenceOfLabel(call: Call, label: string): Consequence | undefined {
  const { confirm_outward_words: outward, confirm_destructive_words: destructive } = call.config();
  return consequenceOf(label, { outward, destructive });
}

/**
 * Spends the caller's token if it is the one for this action, and otherwise returns the token that would be.
 * It is checked and used up in one step, so that two callers cannot both spend it.
 */
async function spendToken(call: Call, given: Confirming, action: string): Promise<string | undefined> {
  let token = "";
  let isSpent = false;
  await call.session.change(({ settings }) => {
    const offered = settings.accord?.action === action ? settings.accord.token : undefined;
    isSpent = given.confirm === true && offered !== undefined && given.accord === offered;
    token = offered ?? crypto.randomUUID().slice(0, 8);
    return { settings: { ...settings, accord: isSpent ? undefined : { token, action } } };
  });
  if (!isSpent) return token;
  call.ifNothingSent.push(() => call.session.set({ accord: { token, action } }));
}

function confirmationRequired({ label, words }: PendingCommand, window: Window, accord?: string): Refusal {
  const description = `${words} in ${window.label}`;
  const consequence = accord ? "pays, sends or publishes" : "destroys something";
  const answer = accord ? `confirm: true and accord: "${accord}"` : "confirm: true";
  return new Refusal("confirmation_required", {
    message: `${description} ${consequence}, so it needs a confirmation`,
    next: `If the person asked for exactly this, send the same again with ${answer}. Otherwise ask them`,
    details: { description, label: label || words, accord },
  });
}

/** Refuses a command with a consequence, unless the caller has confirmed it. Call it last before sending. */
export async function confirmCommand(
  call: Call,
  given: Confirming,
  window: Window,
  command: PendingCommand,
): Promise<void> {
  if (!needsConfirmations(call)) return;
  const consequence = command.consequence ?? consequenceOfLabel(call, command.label);
  if (consequence === "destructive" && !given.confirm) throw confirmationRequired(command, window);
  if (consequence !== "outward") return;
  const identity = await command.identify?.() ?? "";
  const wanted = await spendToken(call, given, JSON.stringify([window.identity, identity, command.words]));
  if (wanted) throw confirmationRequired(command, window, wanted);
}
