import type { Arguments } from "../../runtime/tool.ts";

export const FLOW_VERSION = 1;

/** The arguments of run_steps, in whose texts `{{Column}}` stands for a cell. */
export interface Flow extends Arguments {
  version?: number;
  steps: Arguments[];
  /** What brings the app back to its start after a row has failed. */
  recovery?: Arguments[];
}

export type StepList = "steps" | "recovery";

/** The keys and indexes that lead to a value of a flow. */
export type Path = readonly (string | number)[];

/** "step 3", "recovery step 1", or "the flow" for what stands outside the steps. */
export function placeInWords([list, index]: Path): string {
  if (typeof index !== "number") return "the flow";
  return list === "recovery" ? `recovery step ${index + 1}` : `step ${index + 1}`;
}
