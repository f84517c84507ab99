// A turn's action.json, in upstream's format.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { REDACTED } from "../../platform/model/text/redact.ts";
import type { ActionFile } from "../../platform/recording/folder.ts";
import type { ActionTarget } from "../runtime/call_recording.ts";
import { argumentsMarked, parametersMarked } from "../runtime/marks.ts";
import { mayHaveSent } from "../runtime/result.ts";
import type { Answer, Arguments, Tool } from "../runtime/tool.ts";
import { withoutWindow } from "../runtime/window_arguments.ts";

export interface EndedCall {
  tool: Tool;
  args: Arguments;
  /** The names of the arguments that must not be written. */
  hidden: string[];
  replayArguments: Arguments;
  target?: ActionTarget;
  window?: ActionFile["window"];
  result: Answer<object> | Refusal;
  startedAt: number;
  recordingStartedAt: number;
}

/** The fields of an action's answer that a recording repeats. Other tools have none of them. */
interface ActionFacts {
  effect?: string;
  via?: string;
  route?: string;
  delivery?: { mode: string; delivered_count?: number };
  evidence?: unknown[];
  escalation?: unknown;
  summary?: string;
}

function factsOf({ result }: EndedCall): ActionFacts {
  return result instanceof Refusal ? {} : result.data;
}

function redactedArguments({ tool, args, hidden }: EndedCall): Arguments {
  const redacted = { ...args };
  for (const name of hidden) redacted[name] = REDACTED;
  for (const name of parametersMarked(tool, "omitted")) delete redacted[name];
  return redacted;
}

function shownArguments(ended: EndedCall): Arguments {
  const shown = redactedArguments(ended);
  for (const [name, list] of Object.entries(argumentsMarked(ended.tool, ended.args, "counted"))) {
    shown[name] = { count: (list as unknown[]).length };
  }
  return shown;
}

/** Arguments that do the same on a restarted app; null if nothing was sent. */
function replayOf(ended: EndedCall): Arguments | null {
  if (ended.result instanceof Refusal && !mayHaveSent(ended.result)) return null;
  const kept = withoutWindow(redactedArguments(ended));
  for (const name of parametersMarked(ended.tool, "transient")) delete kept[name];
  return { ...kept, ...ended.replayArguments };
}

function summaryOf(ended: EndedCall): string {
  const { result, hidden } = ended;
  const { effect = "done", summary } = factsOf(ended);
  const isRefusal = result instanceof Refusal;
  if (hidden.length === 0) return isRefusal ? result.message : summary ?? result.text;
  // An answer may repeat what was entered.
  const verdict = isRefusal ? result.code : effect;
  return `${verdict}; ${hidden.join(" and ")} not recorded`;
}

function truthOf(ended: EndedCall): ActionFile["action_truth"] {
  const { effect, via, route, delivery, evidence = [], escalation = null } = factsOf(ended);
  if (!effect) return undefined;
  // Even its length would say something about a password.
  const deliveredCount = ended.hidden.length > 0 ? undefined : delivery?.delivered_count;
  return {
    effect,
    transport: via,
    route,
    requested_delivery: ended.args.delivery_mode ?? "background",
    actual_delivery: delivery?.mode,
    delivered_count: deliveredCount ?? null,
    attempts: [],
    fallbacks: [],
    evidence,
    escalation,
    detail: null,
  };
}

export function actionFile(ended: EndedCall): ActionFile {
  const { tool, target, result, startedAt, recordingStartedAt } = ended;
  const refusal = result instanceof Refusal ? result : undefined;
  return {
    tool: tool.name,
    arguments: shownArguments(ended),
    result_summary: summaryOf(ended),
    result_error: refusal !== undefined,
    error_code: refusal?.code,
    timestamp: (Date.now() / 1000).toFixed(3),
    t_ms_from_session_start: Date.now() - recordingStartedAt,
    t_start_ms_from_session_start: startedAt - recordingStartedAt,
    click_point: target?.inPicture,
    screen_point: target?.onScreen,
    window: ended.window,
    action_truth: truthOf(ended),
    replay: replayOf(ended),
  };
}
