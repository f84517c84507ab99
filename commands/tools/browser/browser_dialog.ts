import * as z from "zod";
import { outsideScope } from "../../../platform/browser/browser.ts";
import { listFrames } from "../../../platform/browser/frames.ts";
import { withFocusGuard } from "../../../platform/browser/page_action.ts";
import { dialogInWords, type Tab } from "../../../platform/browser/tab.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { announceOnPage } from "../../acting/action_listeners.ts";
import { PAGE_DELIVERY, PAGE_STEP } from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { DIALOG, type OnTab, onTab, TAB, TAB_IDS } from "../../targets/tabs.ts";

const INPUT = z.object({
  action: z.enum(["inspect", "accept", "dismiss"]).describe("inspect only reads it"),
  dialog_id: marked(z.string().optional().describe("Answer only this one"), "transient"),
  prompt_text: marked(z.string().optional().describe("With accept: the answer to a prompt"), "secret"),
  ...TAB,
  ...PAGE_DELIVERY,
});

const OUTPUT = DIALOG.partial().extend({
  status: z.literal("ok"),
  ...TAB_IDS,
  present: z.boolean().optional(),
  action: z.string().optional(),
});

type Arguments = z.output<typeof INPUT>;
type DialogAnswer = Answer<z.input<typeof OUTPUT>>;

function checkPromptText({ action, prompt_text }: Arguments, { dialog }: Tab): void {
  if (prompt_text === undefined) return;
  const isOtherKind = dialog && dialog.kind !== "prompt";
  if (action !== "accept" || isOtherKind) {
    throw invalidArguments("prompt_text is only for accepting a prompt", "Leave it out");
  }
}

/** The dialog of a frame that is not granted may be dismissed, as that is the only way back to a page that is. */
async function checkForeignDialog(call: Call, tab: Tab, action: Arguments["action"]): Promise<void> {
  const { browser, targetId } = tab;
  const { targetInfo } = await browser.connection.ask(call.deadline, "Target.getTargetInfo", { targetId });
  browser.requireOrigin(targetInfo.url);
  if (action === "accept") throw outsideScope("The dialog's origin");
}

async function inspectDialog({ lease, ids }: OnTab, dialog: Tab["dialog"]): Promise<DialogAnswer> {
  if (dialog) {
    return {
      text: `The page shows ${dialogInWords(dialog)}`,
      data: { status: "ok", ...ids, ...dialog, present: true },
    };
  }
  // A dialog that opened before the tab was watched is not known, but it keeps the page from answering.
  await listFrames(lease);
  return { text: "No dialog is open", data: { status: "ok", ...ids, present: false } };
}

async function answerDialog(call: Call, on: OnTab, dialog: Tab["dialog"], args: Arguments): Promise<DialogAnswer> {
  const { lease, binding, ids } = on;
  const { tab } = lease;
  const isAnother = args.dialog_id !== undefined && args.dialog_id !== dialog?.dialog_id;
  if (!dialog || isAnother) {
    throw new Refusal("browser_action_unavailable", {
      message: dialog ? `Another dialog is open now: ${dialogInWords(dialog)}` : "No dialog is open",
      next: 'Look with action "inspect"',
      details: { dialog },
    });
  }
  const answer = { accept: args.action === "accept", promptText: args.prompt_text ?? dialog.default_prompt };
  await withFocusGuard(lease, binding, () => {
    lease.sent = true;
    const reply = tab.browser.connection.send("Page.handleJavaScriptDialog", answer, tab.sessionId);
    return call.deadline.race("answering the dialog", reply);
  });
  const verb = answer.accept ? "Accepted" : "Dismissed";
  return { text: `${verb} ${dialogInWords(dialog)}`, data: { status: "ok", ...ids, ...dialog, action: args.action } };
}

export const tool = defineTool({
  name: "browser_dialog",
  summary: "Read, accept or dismiss a web page's alert, confirm or prompt.",
  example: { action: "accept" },
  risk: "input",
  touches: "browser",
  input: INPUT,
  output: OUTPUT,
  step: { ...PAGE_STEP, shortForm: "action" },
  cursor: "click",
  run(call, args) {
    const onlyReads = args.action === "inspect";
    return onTab(call, args, onlyReads ? "read" : "change", async (on) => {
      if (!onlyReads) await announceOnPage(call, on);
      const { tab } = on.lease;
      const { dialog } = tab;
      checkPromptText(args, tab);
      if (dialog && tab.dialogIsForeign) await checkForeignDialog(call, tab, args.action);
      return onlyReads ? inspectDialog(on, dialog) : answerDialog(call, on, dialog, args);
    });
  },
});
