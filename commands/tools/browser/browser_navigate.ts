import * as z from "zod";
import { navigableUrl, navigate } from "../../../platform/browser/navigation.ts";
import { withFocusGuard } from "../../../platform/browser/page_action.ts";
import { dialogInWords, type Tab } from "../../../platform/browser/tab.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { changeTab, PAGE_STEP, stillLoading } from "../../acting/page_action.ts";
import { defineTool } from "../../runtime/tool.ts";
import { FOREGROUND_VERDICT } from "../../targets/fields.ts";
import { DIALOG, PAGE_STATE, TAB, TAB_IDS } from "../../targets/tabs.ts";

const FIRST_HTTP_ERROR = 400;

function navigationInWords(page: z.input<z.ZodObject<typeof PAGE_STATE>>, dialog: Tab["dialog"]): string {
  const state = page.loaded ? "Loaded" : "Still loading";
  const parts = [`${state} ${quote(page.title, 80)} at ${quote(page.url, 200)}`];
  const status = page.http_status ?? 0;
  if (status >= FIRST_HTTP_ERROR) parts.push(`the server answered ${status}`);
  if (dialog) parts.push(`it opened ${dialogInWords(dialog)}`);
  return parts.join("; ");
}

export const tool = defineTool({
  name: "browser_navigate",
  summary: "Load an http, https or about address in a tab, and wait for it.",
  example: { url: "https://example.com" },
  risk: "input",
  touches: "browser",
  timeoutMs: 30_000,
  input: z.object({ url: z.string().describe("The whole address, with its scheme"), ...TAB }),
  output: z.object({
    status: z.literal("ok"),
    ...TAB_IDS,
    ...PAGE_STATE,
    refs_invalidated: z.literal(true),
    dialog: DIALOG.optional(),
    foreground: FOREGROUND_VERDICT,
  }),
  check: ({ url }) => navigableUrl(url),
  step: {
    ...PAGE_STEP,
    shortForm: "url",
    waits: true,
    judge: (page) => ({ status: page.loaded ? "done" : "unconfirmed", unfinished: stillLoading(page, page.dialog) }),
  },
  cursor: "navigate",
  run: (call, args) =>
    changeTab(call, args, async ({ lease, binding, ids }) => {
      const url = navigableUrl(args.url);
      const { result: page, foreground } = await withFocusGuard(lease, binding, () => navigate(lease, url));
      const { dialog } = lease.tab;
      return {
        text: navigationInWords(page, dialog),
        data: { status: "ok" as const, ...ids, ...page, refs_invalidated: true as const, dialog, foreground },
      };
    }),
});
