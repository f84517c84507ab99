// Upstream's SDKs throw at any field of an action's answer that they do not know, after the action has run.
import type { ActionData } from "../acting/action_result.ts";
import type { ToolResult } from "../runtime/result.ts";
import { ownName } from "../tools/catalog.ts";

/** The tools whose successes the SDKs read strictly. */
const STRICT_TOOLS = [
  "click",
  "double_click",
  "right_click",
  "drag",
  "scroll",
  "move_cursor",
  "type_text",
  "press_key",
  "hotkey",
  "set_value",
  "set_window_frame",
  "invoke_menu",
  "browser_click",
  "browser_pointer",
  "browser_type",
];

/** The fields that every SDK from 0.20 on knows. `summary` is none of them: 0.28 has the same contract version as 0.37. */
type StrictAction = Pick<ActionData, "effect" | "route" | "delivery" | "evidence" | "escalation">;

/** The SDKs reject `confirmed` without evidence, and `partial` without a count. */
function strictEffect({ effect, evidence, delivery, disagrees }: ActionData): ActionData["effect"] {
  if (effect === "confirmed" && (disagrees || !evidence?.length)) return "unverifiable";
  if (effect === "partial" && delivery.delivered_count === undefined) return "unverifiable";
  return effect;
}

function strictFields(data: ActionData): StrictAction {
  const { route, delivery, evidence, escalation } = data;
  return {
    effect: strictEffect(data),
    route,
    delivery: { mode: delivery.mode, delivered_count: delivery.delivered_count },
    evidence: evidence?.map(({ kind }) => ({ kind })),
    escalation: escalation && { target: escalation.target, reason: escalation.reason },
  };
}

/** What only the dropped fields say. The text already tells of new windows, a lost focus and notices. */
function droppedInWords({ disagrees, foreground }: ActionData): string[] {
  const lines: string[] = [];
  if (disagrees) lines.push("It was read back, and is not what was asked for.");
  if (foreground === "restored") lines.push("The app took the focus. The person's window is in front again.");
  return lines;
}

/** The result of a call of `tool`, as an SDK can read it. Refusals and the results of other tools stay whole. */
export function answerForSdk(tool: string, result: ToolResult): ToolResult {
  if (result.isError || !STRICT_TOOLS.includes(ownName(tool))) return result;
  const data = result.structuredContent as ActionData;
  const content = result.content.map((part) => {
    if (part.type !== "text") return part;
    return { ...part, text: [part.text, ...droppedInWords(data)].join("\n") };
  });
  return { content, structuredContent: strictFields(data) };
}
