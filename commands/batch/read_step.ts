// Reads the ways in which callers write a step into one form. Nothing here touches the desktop.
import * as z from "zod";
import { LIMITS } from "../../platform/model/errors/limits.ts";
import type { Refusal } from "../../platform/model/errors/refusal.ts";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import { invalidArguments, isRecord, readAs } from "../runtime/arguments.ts";
import type { Arguments, Tool } from "../runtime/tool.ts";
import { readWindow, type WindowArguments, withoutWindow } from "../runtime/window_arguments.ts";
import { CORRECT_STEP, showingUsage, toolUsage, verbUsage } from "./step_usage.ts";
import type { StepVerb, StepVocabulary, Work } from "./step_verb.ts";

const DEFAULT_FIND_MS = 3000;
const EXAMPLE = '{"action": "set", "target": "Name", "text": "Ada"}';

/** A step as it was written, in one form. */
export interface WrittenStep {
  /** The tool or the verb, as the caller named it. */
  name: string;
  /** Absent in a step that only checks. */
  work?: Work;
  /** How its work is written, for a refusal. */
  usage?: string;
  /** The window that the step names. */
  window: WindowArguments;
  /** A row of the window's last snapshot, written "#N". */
  row?: number;
  /** Its `if`: the check without which it is skipped. */
  condition?: Arguments;
  waitFor: Arguments[];
  expect: Arguments[];
  findMs: number;
  /** The name under which the answer gives what the step reads. */
  keep?: string;
  confirm?: boolean;
  accord?: string;
}

/** What any step may have beside its action. */
const OPTIONS = z.object({
  timeout_ms: z.int().min(0).max(LIMITS.timeoutMs.max).optional(),
  confirm: z.boolean().optional(),
  accord: z.string().optional(),
});

const KEEP = z.object({ keep: z.string().trim().min(1).max(200).optional() });

const TOOL_ARGUMENTS = z.looseObject({});

export function stepNames({ catalog, verbs }: StepVocabulary): string[] {
  return [...verbs.flatMap(({ names }) => names), ...catalog.stepNames];
}

/** A step's name, and what it stands for: a verb, or else a tool. */
type StepWord = { name: string; verb: StepVerb; tool?: never } | { name: string; verb?: never; tool: Tool };

function unknownStep(name: string, vocabulary: StepVocabulary): Refusal {
  const message = `${quote(name, 40)} is not a step`;
  const key = name.toLowerCase();
  if (key === "action" || key === "tool") return invalidArguments(message, `Write "${key}" in lower case: ${EXAMPLE}`);
  const [closest] = nearest(name, stepNames(vocabulary));
  return invalidArguments(message, `A step names its action, as in ${EXAMPLE}. Did you mean "${closest}"?`);
}

async function lookUp(name: string, vocabulary: StepVocabulary): Promise<StepWord> {
  const verb = vocabulary.verbs.find(({ names }) => names.includes(name));
  if (verb) return { name, verb };
  if (!vocabulary.catalog.stepNames.includes(name)) throw unknownStep(name, vocabulary);
  return { name, tool: await vocabulary.catalog.load(name) };
}

function fromShortForm({ verb, tool }: StepWord, given: unknown): Arguments {
  const shortForm = verb?.shortForm ?? tool?.step?.shortForm ?? "name";
  return typeof shortForm === "string" ? { [shortForm]: given } : shortForm(given);
}

interface NamedArguments {
  word: StepWord;
  args: Arguments;
  /** The arguments stand beside the name, not in an object of their own. */
  isFlat: boolean;
}

/** Splits an action into its name and its arguments, whichever of the three forms it has. */
async function splitAction(body: Arguments, vocabulary: StepVocabulary): Promise<NamedArguments> {
  if (body.tool !== undefined) {
    const { tool, args, ...beside } = body;
    const own = readAs(TOOL_ARGUMENTS, args ?? {}, "args is an object");
    return { word: await lookUp(nameIn(tool), vocabulary), args: { ...beside, ...own }, isFlat: args === undefined };
  }
  if (body.action !== undefined) {
    const { action, ...args } = body;
    return { word: await lookUp(nameIn(action), vocabulary), args, isFlat: true };
  }
  const known = stepNames(vocabulary);
  const keys = Object.keys(withoutWindow(body));
  const name = keys.find((key) => known.includes(key)) ?? keys[0]!;
  const word = await lookUp(name, vocabulary);
  const { [name]: inner, ...beside } = body;
  const own = isRecord(inner) ? inner : fromShortForm(word, inner);
  return { word, args: { ...beside, ...own }, isFlat: false };
}

function nameIn(given: unknown): string {
  return typeof given === "string" ? given : JSON.stringify(given);
}

/** What `target` stands for: a row, a label, a selector, or upstream's own `target`, which has a kind. */
function readTarget(target: unknown): { row?: number; args: Arguments } {
  if (target === undefined) return { args: {} };
  if (isRecord(target)) return { args: "kind" in target ? { target } : target };
  const isRow = typeof target === "string" && /^#\d+$/.test(target);
  return isRow ? { row: Number(target.slice(1)), args: {} } : { args: { name: target } };
}

/** One check or several, each an object or a text to look for. */
function readChecks(given: unknown): Arguments[] {
  return [given ?? []].flat().map((check) => isRecord(check) ? check : { text: check });
}

function claimsSomething({ timeout_ms: _, gone, not, ...claim }: Arguments): boolean {
  return Boolean(gone || not) || Object.values(claim).some((value) => value !== null && value !== undefined);
}

/** An `expect` that claims nothing would pass for proof. */
function readExpectations(given: unknown): Arguments[] {
  const checks = readChecks(given);
  if (checks.every(claimsSomething)) return checks;
  throw invalidArguments("expect claims nothing", 'Say what must be so, as in {"text": "Saved"}');
}

export function nothingToKeep(): Refusal {
  return invalidArguments(
    "keep needs a step that reads one text",
    'Write it as {"action": "read", "target": "Total", "keep": "Order total"}',
  );
}

function withoutNulls(given: Arguments): Arguments {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
}

function readCheckOnlyStep({ wait_for, expect, timeout_ms, confirm, accord, ...window }: Arguments): WrittenStep {
  const options = readAs(OPTIONS, { timeout_ms, confirm, accord }, CORRECT_STEP);
  const timed = (check: Arguments) => ({ timeout_ms: options.timeout_ms, ...check });
  const waitFor = readChecks(wait_for).map(timed);
  const expected = readExpectations(expect).map(timed);
  if (waitFor.length + expected.length === 0) throw invalidArguments("The step is empty", `Write it as ${EXAMPLE}`);
  return {
    name: expected.length > 0 ? "expect" : "wait_for",
    window: readWindow(window),
    waitFor,
    expect: expected,
    findMs: options.timeout_ms ?? DEFAULT_FIND_MS,
  };
}

function workOf({ verb, tool }: StepWord, args: Arguments, timeoutMs: number | undefined): Work {
  if (verb) return verb.toWork(readAs(verb.input, args, CORRECT_STEP));
  const takesTimeout = tool.step?.waits && timeoutMs !== undefined;
  return { tool: tool.name, args: takesTimeout ? { timeout_ms: timeoutMs, ...args } : args };
}

async function readPlainStep(present: Arguments, vocabulary: StepVocabulary): Promise<WrittenStep> {
  const { wait_for, expect, timeout_ms, confirm, accord, keep, ...body } = present;
  if (Object.keys(withoutWindow(body)).length === 0) {
    if (keep !== undefined) throw nothingToKeep();
    return readCheckOnlyStep(present);
  }

  const { word, args: written, isFlat } = await splitAction(body, vocabulary);
  const { target, confirm: innerConfirm, accord: innerAccord, keep: innerKeep, ...own } = written;
  const options = readAs(
    OPTIONS,
    { timeout_ms, confirm: confirm ?? innerConfirm, accord: accord ?? innerAccord },
    CORRECT_STEP,
  );
  const { row, args: targetArgs } = readTarget(target);
  const args = { ...own, ...targetArgs };
  // A tool may have a parameter of this name itself.
  const toolTakesExpect = isFlat && word.tool !== undefined && "expect" in word.tool.input.shape;
  if (toolTakesExpect) args.expect = expect;

  const usage = word.verb ? verbUsage(word.name, word.verb) : toolUsage(word.tool);
  const work = showingUsage(usage, () => workOf(word, args, options.timeout_ms));
  return {
    name: word.name,
    work,
    usage,
    window: "pauseMs" in work ? work.window : readWindow(work.args),
    row,
    waitFor: readChecks(wait_for),
    expect: toolTakesExpect ? [] : readExpectations(expect),
    findMs: options.timeout_ms ?? DEFAULT_FIND_MS,
    ...readAs(KEEP, { keep: keep ?? innerKeep }, "keep takes a name for what the step reads"),
    confirm: options.confirm,
    accord: options.accord,
  };
}

function readCondition(given: unknown): Arguments {
  const condition = typeof given === "string" ? { text: given } : given;
  if (isRecord(condition) && claimsSomething(condition)) return condition;
  throw invalidArguments(
    "if takes one check",
    'Write it as {"text": "already exists"}, {"name": "Yes"} or {"window": "Confirm"}',
  );
}

export async function readStep(given: Arguments, vocabulary: StepVocabulary): Promise<WrittenStep> {
  const { if: condition, ...plain } = withoutNulls(given);
  const step = await readPlainStep(plain, vocabulary);
  return condition === undefined ? step : { ...step, condition: readCondition(condition) };
}
