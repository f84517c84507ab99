// The tool calls of one script. Each is checked, runs as a step of a batch does, and is noted for the result.
import * as z from "zod";
import { outcomeUnknown, Refusal, type RefusalCode } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { settlesWithin } from "../../../platform/model/time/deadline.ts";
import { asRefusal } from "../../../platform/process/failures.ts";
import { CONFIRM, type Confirming } from "../../acting/confirmation.ts";
import { runAsStep } from "../../batch/step_call.ts";
import { batchStop, verdictOf } from "../../batch/step_result.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { checkedArguments } from "../../runtime/call.ts";
import { argumentsMarked } from "../../runtime/marks.ts";
import { mayHaveSent } from "../../runtime/result.ts";
import type { Answer, Arguments, Call, Image, Tool } from "../../runtime/tool.ts";
import { CAPTURE_RESULT, PICTURE_RESULT } from "../pictures/picture.ts";

const DEFAULT_FIND_MS = 3000;
export const IMAGES_KEPT = 2;
/** How long a call that is cut off gets to release its keys and say what became of it. */
const WIND_UP_MS = 1000;
const LONGEST_DETAIL = 300;

export const CALL_STATUSES = ["already", "done", "unconfirmed", "unknown", "failed"] as const;

export const LAST_PICTURE = z.object({
  screenshot_width: z.int().optional().describe("Of the last picture"),
  screenshot_height: z.int().optional(),
  screenshot_warning: PICTURE_RESULT.screenshot_warning,
  ...CAPTURE_RESULT,
});

/** Only the caller or the person can answer these, so a script cannot catch them. */
const FINAL_CODES: RefusalCode[] = [
  "confirmation_required",
  "authorization_suspended",
  "authorization_expired",
  "session_ended",
];

/** Whether a failed call ends the script. One that may have reached the app does, or a loop would repeat it. */
export function endsScript(refusal: Refusal): boolean {
  return FINAL_CODES.includes(refusal.code) || mayHaveSent(refusal);
}

/** The failure of a method that never got to a tool, with a code that only scripts have. */
export class MethodError extends Error {
  constructor(readonly code: "not_allowed" | "call_limit", message: string) {
    super(message);
  }
}

/** The place in the script that makes a call. */
export interface CallSite {
  op: string;
  line?: number;
}

export interface CallEntry extends CallSite {
  /** From 1. */
  call: number;
  /** It did not throw. */
  ok: boolean;
  status: typeof CALL_STATUSES[number];
  ms: number;
  detail: string;
}

function firstLine(text: string): string {
  return text.split("\n", 1)[0]!.slice(0, LONGEST_DETAIL).toWellFormed();
}

export class ScriptCalls {
  readonly entries: CallEntry[] = [];
  images: Image[] = [];
  /** What is known of the last of them. */
  imageFields: z.output<typeof LAST_PICTURE> = {};
  /** Something may have reached an app. */
  hasActed = false;
  /** The script wanted more calls than it may make. */
  hitLimit = false;

  /** The deadline of `call` has a signal that aborts when the script's time is up. */
  constructor(private readonly call: Call, private readonly maxCalls: number, private readonly given: Confirming) {}

  async run(site: CallSite, name: string, given: Arguments, findMs = DEFAULT_FIND_MS): Promise<Answer<Arguments>> {
    this.call.deadline.check("running the script");
    if (this.entries.length >= this.maxCalls) {
      this.hitLimit = true;
      throw new MethodError("call_limit", `The script has made the ${this.maxCalls} calls that max_calls allows`);
    }
    const entry: CallEntry = { call: this.entries.length + 1, ...site, ok: false, status: "failed", ms: 0, detail: "" };
    this.entries.push(entry);
    const start = performance.now();
    let tool: Tool;
    let answer: Answer<object>;
    try {
      tool = await this.#load(name);
      answer = await this.#runInTime(tool, this.#checked(tool, given), findMs);
      if (answer.refusal) throw answer.refusal;
    } catch (error) {
      this.#noteFailure(entry, error);
      throw error;
    } finally {
      entry.ms = Math.round(performance.now() - start);
    }
    this.#noteAnswer(entry, tool, answer);
    return answer as Answer<Arguments>;
  }

  async #load(name: string): Promise<Tool> {
    const { catalog } = this.call.runtime;
    const tool = catalog.names.includes(name) ? await catalog.load(name) : undefined;
    if (tool?.step || tool?.inScripts) return tool;
    throw new MethodError("not_allowed", `${quote(name, 60)} is not a tool that a script can call`);
  }

  /** The call's arguments, with the confirmation that the script's caller gave. */
  #checked(tool: Tool, given: Arguments): Arguments {
    const { session, authority } = this.call;
    for (const [name, value] of Object.entries(given)) {
      if (name.startsWith("_")) throw invalidArguments(`${quote(name, 60)} is not for a script to set`, "Leave it out");
      if (name === "session" && value !== session.label) {
        throw invalidArguments("A script cannot name another session", "Pass session beside the script");
      }
      if (Object.hasOwn(CONFIRM, name)) {
        throw invalidArguments("A script cannot confirm its own action", `Pass ${name} beside the script`);
      }
    }
    const confirmation = Object.entries(this.given).filter(([name]) => name in tool.input.shape);
    const args = checkedArguments(tool, { ...given, ...Object.fromEntries(confirmation) }, authority);
    const [file] = Object.keys(argumentsMarked(tool, args, "path"));
    if (file && !tool.step) throw invalidArguments(`In a script, ${tool.name} takes no file`, `Leave ${file} out`);
    return args;
  }

  /** Runs the tool, but does not wait long for one that goes on when the script is cut off. */
  async #runInTime(tool: Tool, args: Arguments, findMs: number): Promise<Answer<object>> {
    const { deadline } = this.call;
    const work = runAsStep(this.call, { tool, args }, { findMs });
    try {
      return await deadline.race("running the script", work);
    } catch (error) {
      if (await settlesWithin(work, WIND_UP_MS)) return await work;
      throw tool.risk === "read" ? error : outcomeUnknown(error);
    }
  }

  #noteFailure(entry: CallEntry, error: unknown): void {
    const failure = error instanceof MethodError ? error : asRefusal(error);
    entry.detail = firstLine(`${failure.code}: ${failure.message}`);
    if (!(failure instanceof Refusal) || !mayHaveSent(failure)) return;
    entry.status = "unknown";
    this.hasActed = true;
  }

  #noteImage(image: Image, data: Arguments): void {
    this.images = [...this.images, image].slice(-IMAGES_KEPT);
    this.imageFields = LAST_PICTURE.parse(data.observation ?? data);
  }

  /** Throws where a batch would stop because the app did not do as it was asked. */
  #noteAnswer(entry: CallEntry, tool: Tool, answer: Answer<object>): void {
    const { status, message, doubt, asksFirst, unfinished } = verdictOf(tool, answer);
    // A tool that is no step has no judge, so its own word counts.
    const isUnproven = !tool.step && tool.risk !== "read" && (answer.data as Arguments).effect !== "confirmed";
    entry.status = isUnproven ? "unconfirmed" : status;
    entry.detail = firstLine(unfinished ? `${message}. ${unfinished}` : message);
    if (tool.risk !== "read" && status !== "already") this.hasActed = true;
    if (answer.image) this.#noteImage(answer.image, answer.data as Arguments);
    if (doubt && !asksFirst) throw batchStop("batch_stopped", doubt);
    entry.ok = true;
  }
}
