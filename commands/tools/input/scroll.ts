import * as z from "zod";
import { clamp } from "../../../platform/model/geometry/geometry.ts";
import { DIRECTIONS } from "../../../platform/model/input/gesture.ts";
import { ACTION_RESULT, type ActionData, judgeAction } from "../../acting/action_result.ts";
import { WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineAliases } from "../../runtime/aliases.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { StepVerdict } from "../../runtime/step_behaviour.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithPointer, POINTER } from "./pointing.ts";

const DEFAULT_AMOUNTS = { line: 3, page: 1 };
const MAX_AMOUNT = 50;
const PIXELS_PER_NOTCH = 100;

/** A distance is in notches of the wheel, unless it is too large for that. Then it is in pixels. */
function notchesOf(distance: number): number {
  const notches = distance > MAX_AMOUNT ? distance / PIXELS_PER_NOTCH : distance;
  return clamp(Math.round(notches), 1, MAX_AMOUNT);
}

function directionOf(dx: number, dy: number): typeof DIRECTIONS[number] {
  if (dx !== 0) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}

const DELTAS = defineAliases({
  input: z.object({ dx: z.number().optional(), dy: z.number().optional() }),
  resolve(deltas, listed) {
    if ((deltas.dx ?? deltas.dy) === undefined) return listed;
    const { dx = 0, dy = 0 } = deltas;
    const isAlongOneAxis = (dx === 0) !== (dy === 0);
    if (isAlongOneAxis) return { direction: directionOf(dx, dy), amount: notchesOf(Math.abs(dx + dy)), ...listed };
    if (listed.direction !== undefined) return listed;
    throw invalidArguments("Exactly one of dx and dy must differ from 0", "Scroll along one axis in each call");
  },
});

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
    amount: z.int().min(1).max(MAX_AMOUNT).optional().describe("How many lines or pages. Default: 3 lines or 1 page"),
    by: z.enum(["line", "page"]).default("line").describe("The unit of amount"),
    ...POINTER,
  }),
  aliases: DELTAS,
  output: ACTION_RESULT,
  step: { ...WINDOW_ACTION_STEP, shortForm: "direction", judge: judgeScroll },
  cursor: "scroll",
  run(call, args) {
    const { direction, by, amount = DEFAULT_AMOUNTS[by], ...target } = args;
    return actWithPointer(call, target, () => ({ kind: "scroll", direction, by, amount }));
  },
});
