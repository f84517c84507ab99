// The answer of a script. Its text holds all that a model needs, since some hosts pass on nothing else.
import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural, quote, quoteIfNeeded, safeJson } from "../../../platform/model/text/text.ts";
import { ERROR_KINDS, type ScriptEnd, type ScriptError } from "../../../platform/sandbox/protocol.ts";
import type { Answer } from "../../runtime/tool.ts";
import { CALL_STATUSES, type CallEntry, LAST_PICTURE, type ScriptCalls } from "./script_calls.ts";

/** Of more calls than this, the text of a script that ended well lists only those that are not done. */
const CALLS_LISTED = 20;

export const SCRIPT_RESULT = z.object({
  ok: z.boolean().describe("The script ran to its end. Whether its actions worked is in calls"),
  value: z.unknown().optional().describe("What it returned"),
  error: z.object({
    kind: z.enum(ERROR_KINDS),
    message: z.string(),
    line: z.int().optional(),
    call: z.int().optional(),
    op: z.string().optional(),
    code: z.string().optional(),
  }).optional(),
  elapsed_ms: z.int(),
  driver_calls: z.int(),
  max_calls: z.int(),
  console: z.array(z.string()),
  console_truncated: z.boolean(),
  calls: z.array(z.object({
    call: z.int().describe("From 1"),
    op: z.string(),
    line: z.int().optional(),
    ok: z.boolean().describe("It did not throw"),
    status: z.enum(CALL_STATUSES),
    ms: z.int(),
    detail: z.string(),
  })),
  unconfirmed_calls: z.array(z.int()).describe("Actions that were sent, but whose effect was not read back"),
  ...LAST_PICTURE.shape,
});
export type ScriptAnswer = Answer<z.input<typeof SCRIPT_RESULT>>;

export interface ScriptReport extends ScriptEnd {
  /** The refusal that ended the script, if it is one that the caller must answer. */
  stop?: Refusal;
  calls: ScriptCalls;
  maxCalls: number;
  console: string[];
  isConsoleTruncated: boolean;
  elapsedMs: number;
}

function callLine({ call, op, line, status, detail }: CallEntry): string {
  const place = line === undefined ? "" : ` (line ${line})`;
  return `${call}. ${quoteIfNeeded(op)}${place} ${status}: ${detail}`;
}

function callLines({ calls: { entries }, error }: ScriptReport): string[] {
  if (error || entries.length <= CALLS_LISTED) return entries.map(callLine);
  const notable = entries.filter(({ status }) => status !== "done" && status !== "already");
  return [...notable.map(callLine), `${plural(entries.length - notable.length, "call")} done and not listed.`];
}

function headline({ calls, error, elapsedMs }: ScriptReport): string {
  const count = (wanted: CallEntry["status"]) => calls.entries.filter(({ status }) => status === wanted).length;
  const parts = [plural(calls.entries.length, "call")];
  for (const status of ["unconfirmed", "unknown", "failed"] as const) {
    if (count(status) > 0) parts.push(`${count(status)} ${status}`);
  }
  return `The script ${error ? "stopped" : "ended"} after ${elapsedMs} ms: ${parts.join(", ")}.`;
}

function reportInWords(report: ScriptReport): string {
  const lines = [headline(report), ...callLines(report)];
  if (report.calls.hitLimit) lines.push(`Further calls were refused: max_calls is ${report.maxCalls}.`);
  for (const text of report.console) lines.push(`console: ${quote(text)}`);
  if (report.isConsoleTruncated) lines.push("Some console output is cut.");
  if (report.value !== undefined) lines.push(`Returned: ${safeJson(report.value)}`);
  return lines.join("\n");
}

function nextStep({ stop, calls }: ScriptReport, { kind }: ScriptError): string {
  if (stop?.code === "confirmation_required") {
    const { accord } = stop.details;
    const answer = accord ? `confirm: true and accord: "${accord}"` : "confirm: true";
    return `If the person asked for exactly this, send a script that starts at that action, with ${answer} beside it. ` +
      "Otherwise ask them";
  }
  if (stop) return stop.next;
  if (calls.hasActed) return "The calls listed were made. Look at the window, then send only what is still needed";
  if (kind === "timeout") return "No action was sent. Correct the script, or pass a larger timeout_ms";
  return "No action was sent. Correct the script and send it again";
}

function failure(report: ScriptReport, error: ScriptError, data: ScriptAnswer["data"]): Refusal {
  const { stop, calls } = report;
  const place = error.line === undefined ? "" : ` at line ${error.line}`;
  // What a script throws may be an app's text.
  const message = stop ? error.message : quote(error.message);
  return new Refusal(stop?.code ?? "script_failed", {
    message: `The script stopped${place} (${error.kind}): ${message}`,
    next: nextStep(report, error),
    details: { ...stop?.details, ...data, input_sent: calls.hasActed || undefined },
  });
}

export function scriptAnswer(report: ScriptReport): ScriptAnswer {
  const { value, error, calls: { entries, images } } = report;
  const unconfirmed = entries.filter(({ status }) => status === "unconfirmed" || status === "unknown");
  const data = {
    ok: !error,
    value,
    error,
    elapsed_ms: report.elapsedMs,
    driver_calls: entries.length,
    max_calls: report.maxCalls,
    console: report.console,
    console_truncated: report.isConsoleTruncated,
    calls: entries,
    unconfirmed_calls: unconfirmed.map(({ call }) => call),
    ...report.calls.imageFields,
  };
  return {
    text: reportInWords(report),
    data,
    image: images.at(-1),
    earlierImages: images.slice(0, -1),
    refusal: error && failure(report, error, data),
  };
}
