import { Refusal } from "../../platform/model/errors/refusal.ts";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import { clipHint, type NextCall, refused, type ToolResult } from "../runtime/result.ts";
import type { Listing } from "../runtime/schemas.ts";
import { isToolName, ownName, TOOL_NAMES } from "../tools/catalog.ts";
import type { Backend } from "./backend.ts";
import { adviceWithin, callWithin } from "./offered_advice.ts";

/** Enough for everything on a window, since every action is a step of run_steps. */
export const CORE_TOOLS = [
  "list_windows",
  "launch_app",
  "get_window_state",
  "find_elements",
  "run_steps",
  "wait_for",
  "zoom",
  "get_desktop_state",
];

export interface ToolSelection {
  names: string[];
  /** Trees default to markdown, and every action is observed. */
  brief: boolean;
}

function unknownSelection(word: string): Refusal {
  const [closest] = nearest(word, ["core", ...TOOL_NAMES]);
  return new Refusal("unknown_tool", {
    message: `--tools names no tool ${quote(word, 60)}`,
    next: `Did you mean "${closest}"?`,
  });
}

/** Reads `--tools`: "core", tool names, or both, separated by commas or, as PowerShell passes a list, by spaces. */
export function readSelection(given: readonly string[]): ToolSelection {
  const words = given.flatMap((part) => part.split(/[,\s]+/)).filter((word) => word !== "");
  if (words.length === 0) throw unknownSelection("");
  const names: string[] = [];
  for (const word of words) {
    if (word === "core") names.push(...CORE_TOOLS);
    else if (isToolName(word)) names.push(ownName(word));
    else throw unknownSelection(word);
  }
  return { names, brief: words.includes("core") };
}

/** These refusals of a batch explain how a step is written, so the names in them are steps. */
const ABOUT_STEPS: readonly unknown[] = ["invalid_arguments", "unknown_tool"];

/** The result of a call of `tool`, with a next step that needs none but the `offered` tools. */
function withOfferedAdvice(tool: string, result: ToolResult, offered: readonly string[]): ToolResult {
  const { next, code } = result.structuredContent;
  if (typeof next !== "string" || (tool === "run_steps" && ABOUT_STEPS.includes(code))) return result;
  const advice = adviceWithin(next, offered);
  const content = result.content.map((part) => {
    if (part.type !== "text") return part;
    return { ...part, text: part.text.replace(`\nNext: ${next}`, () => `\nNext: ${advice}`) };
  });
  return { ...result, content, structuredContent: { ...result.structuredContent, next: advice } };
}

/** The result, with a `hint` and a `next_call` that need none but the `offered` tools. */
function withOfferedNextCall(result: ToolResult, offered: readonly string[]): ToolResult {
  const { next_call: suggested, ...fields } = result.structuredContent;
  if (fields.hint === undefined) return result;
  const nextCall = suggested && callWithin(suggested as NextCall, offered);
  if (nextCall) fields.next_call = nextCall;
  // Such a hint speaks of the missing call, or repeats a `next` that has been reworded since.
  else if (typeof fields.next === "string") fields.hint = clipHint(fields.next);
  return { ...result, structuredContent: fields };
}

/** Offers only the selected tools, to shorten what a model reads. It is no restriction: run_steps has every action. */
export function withSelection(backend: Backend, { names }: ToolSelection): Backend {
  return {
    async list(): Promise<Listing[]> {
      const tools = await backend.list();
      return tools.filter((tool) => names.includes(tool.name));
    },
    async call(name, args, signal): Promise<ToolResult> {
      const tool = ownName(name);
      if (names.includes(tool)) {
        const result = await backend.call(name, args, signal);
        return withOfferedNextCall(withOfferedAdvice(tool, result, names), names);
      }
      const refusal = new Refusal("unknown_tool", {
        message: `${quote(name, 60)} is not offered on this connection`,
        next: `Use one of ${names.join(", ")}. The person can add more with --tools`,
      });
      return refused(refusal);
    },
    [Symbol.asyncDispose]: () => backend[Symbol.asyncDispose](),
  };
}
