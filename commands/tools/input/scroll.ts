import * as z from "zod";
import { DIRECTIONS } from "../../../platform/model/input/gesture.ts";
import { ACTION_RESULT, type ActionData, judgeAction } from "../../acting/action_result.ts";
import { WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import type { StepVerdict } from "../../runtime/step_behaviour.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithPointer, POINTER } from "./pointing.ts";

const DEFAULT_AMOUNTS = { line: 3, page: 1 };

/** A scroll that moves nothing is at its end, which is no reason to stop a batch. */
function judgeScroll(data: ActionData): StepVerdict {
  const verdict = judgeAction(data);
  return data.effect === "suspected_noop" ? { ...verdict, doubt: undefined, unfinished: undefined } : verdict;
}

export const tool = defineTool({
  name: "scroll",
  summary: "Scroll an element, or whatever is at a point or in the middle of a window.",
  example: { window: "Notepad", direction: "down", by: "page" },
  risk: "input",
  touches: "windows",
  input: z.object({
    direction: z.enum(DIRECTIONS).describe("down shows what is further down"),
    amount: z.int().min(1).max(50).optional().describe("How many lines or pages. Default: 3 lines or 1 page"),
    by: z.enum(["line", "page"]).default("line").describe("The unit of amount"),
    ...POINTER,
  }),
  output: ACTION_RESULT,
  step: { ...WINDOW_ACTION_STEP, shortForm: "direction", judge: judgeScroll },
  cursor: "scroll",
  run(call, args) {
    const { direction, by, amount = DEFAULT_AMOUNTS[by], ...target } = args;
    return actWithPointer(call, target, () => ({ kind: "scroll", direction, by, amount }));
  },
});
