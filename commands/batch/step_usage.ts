// Shows a caller whose step was refused how that step is written. A client may have no listing of the step's tool.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { parametersMarked } from "../runtime/marks.ts";
import type { Tool } from "../runtime/tool.ts";
import { withoutWindow } from "../runtime/window_arguments.ts";
import type { StepVerb } from "./step_verb.ts";

/** The next step for arguments that do not fit their schema. The usage follows it. */
export const CORRECT_STEP = "Correct the step";

function parametersInWords(tool: Tool): string {
  const legacy = parametersMarked(tool, "legacy");
  const names = Object.keys(withoutWindow(tool.input.shape)).filter((name) => !legacy.includes(name));
  return `It takes ${names.join(", ")}`;
}

/** A tool's example as a step. One that has an `action` of its own needs the longer form. */
function exampleStep({ name, example }: Tool): object {
  return "action" in example ? { tool: name, args: example } : { action: name, ...example };
}

export function toolUsage(tool: Tool): string {
  return `Example: ${JSON.stringify(exampleStep(tool))}. ${parametersInWords(tool)}`;
}

export function verbUsage(name: string, { example }: StepVerb): string {
  return `Example: ${JSON.stringify({ action: name, ...example })}`;
}

/** For an `if`, a `wait_for` or an `expect`, which that tool runs. */
export function checkUsage(tool: Tool): string {
  return `Example of a check: ${JSON.stringify(tool.example)}. ${parametersInWords(tool)}`;
}

/** Runs `read`, and adds the usage to its refusal of wrong arguments. */
export function showingUsage<T>(usage: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "invalid_arguments") throw error;
    const advice = error.next.endsWith("?") ? error.next : `${error.next}.`;
    throw new Refusal(error.code, { message: error.message, next: `${advice} ${usage}`, details: error.details });
  }
}
