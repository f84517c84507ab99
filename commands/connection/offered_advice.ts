// Rewords a refusal's next step for a connection that offers only some tools.
import type { NextCall } from "../runtime/result.ts";
import { STEP_TOOLS, TOOL_NAMES } from "../tools/catalog.ts";

const BATCH_TOOL = "run_steps";
const NOTHING_OFFERED = "This connection has no tool for that. The person can add more with --tools";
/** Quoted text is an app's or the caller's, and names no tool whatever it says. */
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
/** A tool whose name is a plain word, such as zoom, is meant only in "Call zoom" and "the zoom tool". */
const MENTION = new RegExp(`${QUOTED}|\\bthe (\\w+) tool\\b|(?<=\\b[Cc]all )(\\w+)|\\b([a-z]+_\\w+)`, "g");
/** Where one piece of advice ends and another begins. */
const BREAK = new RegExp(`${QUOTED}|([,;] or |[.;?] )`, "g");

interface Clause {
  /** What joined it to the clause before. */
  joint: string;
  text: string;
}

function clausesOf(advice: string): Clause[] {
  const clauses: Clause[] = [];
  let joint = "";
  let start = 0;
  for (const { 1: found, index } of advice.matchAll(BREAK)) {
    if (!found) continue;
    clauses.push({ joint, text: advice.slice(start, index) });
    joint = found;
    start = index + found.length;
  }
  return [...clauses, { joint, text: advice.slice(start) }];
}

/** The clause with each missing tool turned into its step. Undefined if there is one that cannot be. */
function reworded(clause: string, offered: readonly string[]): string | undefined {
  let isPossible = true;
  const text = clause.replace(MENTION, (mention, described?: string, called?: string, named?: string) => {
    const tool = described ?? called ?? named;
    if (!tool || !TOOL_NAMES.includes(tool) || offered.includes(tool)) return mention;
    if (!offered.includes(BATCH_TOOL) || !STEP_TOOLS.includes(tool)) isPossible = false;
    return `${BATCH_TOOL} {"action":"${tool}"}`;
  });
  return isPossible ? text : undefined;
}

/** Advice that can be followed with the `offered` tools. A missing tool becomes a step, or its clause is left out. */
export function adviceWithin(advice: string, offered: readonly string[]): string {
  let kept = "";
  for (const clause of clausesOf(advice)) {
    const text = reworded(clause.text, offered);
    if (!text) continue;
    if (kept) kept += clause.joint + text;
    else kept = clause.joint ? text[0]!.toUpperCase() + text.slice(1) : text;
  }
  return kept || NOTHING_OFFERED;
}

/** The same call with the `offered` tools. A missing tool becomes a step. Undefined if it cannot. */
export function callWithin(call: NextCall, offered: readonly string[]): NextCall | undefined {
  if (offered.includes(call.tool)) return call;
  if (!offered.includes(BATCH_TOOL) || !STEP_TOOLS.includes(call.tool)) return undefined;
  const { session, ...args } = call.arguments;
  const steps = [{ action: call.tool, ...args }];
  return { tool: BATCH_TOOL, arguments: session === undefined ? { steps } : { steps, session } };
}
