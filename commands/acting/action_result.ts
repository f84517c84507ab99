import * as z from "zod";
import type { Report } from "../../platform/input/run_action.ts";
import { EFFECTS, ROUTES } from "../../platform/model/input/outcome.ts";
import { dialogSummaryInWords } from "../../platform/surface/dialog_summary.ts";
import { ADVICE } from "../runtime/schemas.ts";
import type { StepVerdict } from "../runtime/step_behaviour.ts";
import type { Answer } from "../runtime/tool.ts";
import { FOREGROUND_VERDICT } from "../targets/fields.ts";
import { DIALOG_MENTION, type DialogMention } from "./dialogs.ts";
import { OBSERVED } from "./observe_after.ts";

export const ACTION_RESULT = z.object({
  effect: z.enum(EFFECTS).describe("confirmed only after a read-back"),
  route: z.enum([...new Set(Object.values(ROUTES))]),
  via: z.string().describe("The exact route"),
  delivery: z.object({
    mode: z.enum(["background", "foreground", "not_applicable"]),
    delivered_count: z.int().optional(),
  }),
  evidence: z.array(z.object({ kind: z.enum(["value_readback", "window_change"]) })).optional(),
  escalation: z.object({ target: z.string(), reason: z.string() }).optional(),
  summary: z.string(),
  window_id: z.int().optional(),
  already: z.boolean().optional().describe("It was so already, and nothing was sent"),
  disagrees: z.boolean().optional().describe("It was read back, and is not what was asked for"),
  pending: z.boolean().optional().describe("The app is still handling the action"),
  window_closed: z.boolean().optional().describe("The window is gone after an action that has no read-back"),
  new_windows: z.array(DIALOG_MENTION).optional(),
  foreground: FOREGROUND_VERDICT,
  proof: z.object({ path: z.string().optional(), error: z.string().optional() }).optional(),
  ...OBSERVED,
  ...ADVICE,
});

export type ActionData = z.input<typeof ACTION_RESULT>;
export type ActionAnswer = Answer<ActionData>;

function openedInWords(window: DialogMention): string {
  return `${dialogSummaryInWords(window)} [window_id: ${window.window_id}]`;
}

/** `opened` describes the report's new windows. */
export function actionAnswer(report: Report, windowId?: number, opened: DialogMention[] = []): ActionAnswer {
  const { effect, via, mode, summary, evidence, escalation, already, disagrees, pending, foreground } = report;
  const lines = [`${effect}: ${summary}.`];
  if (pending && opened.length === 0) lines.push("The app is still handling it. Do not repeat it.");
  const hasClosed = report.hasClosed && effect === "unverifiable";
  if (hasClosed) lines.push("The window has closed.");
  for (const window of opened) lines.push(`Opened ${openedInWords(window)}`);
  if (foreground === "lost") lines.push("Windows would not give the foreground back to the person's window.");
  if (foreground === "held") lines.push("The window stays in front until release_foreground.");
  return {
    text: lines.join("\n"),
    data: {
      effect,
      route: ROUTES[via],
      via,
      delivery: {
        mode: mode === "desktop" || via === "system" ? "not_applicable" : mode,
        delivered_count: report.deliveredCount,
      },
      evidence: evidence && [{ kind: evidence }],
      escalation,
      summary,
      window_id: mode === "desktop" ? undefined : windowId,
      already,
      disagrees,
      pending: pending || undefined,
      window_closed: hasClosed || undefined,
      new_windows: opened.length > 0 ? opened : undefined,
      foreground,
    },
  };
}

/** What an action's answer means for a batch. */
export function judgeAction(data: ActionData): StepVerdict {
  const { effect, summary, already, disagrees, pending, new_windows: opened = [], window_id: actedOn } = data;
  const parts = [data.delivery.mode === "foreground" ? `${summary}, in the foreground` : summary];
  if (data.window_closed) parts.push("the window closed");
  for (const window of opened) parts.push(`opened ${openedInWords(window)}`);
  const verdict: StepVerdict = {
    status: "unconfirmed",
    message: parts.join("; "),
    actedOn,
    newWindows: data.new_windows,
  };
  if (pending && opened.length === 0) verdict.unfinished = "The app is still handling the step";
  if (disagrees || effect === "partial" || effect === "suspected_noop") verdict.doubt = summary;
  if (effect === "confirmed") verdict.status = already ? "already" : "done";
  return verdict;
}
