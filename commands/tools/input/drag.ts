import * as z from "zod";
import { parseModifiers } from "../../../platform/model/input/keys.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { DELIVERY, DESKTOP_TARGET, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";
import { givenPoint, SPACE } from "../../targets/points.ts";
import { actWithPointer, BUTTON, CLICKING } from "./pointing.ts";
import { PROOF } from "./proof.ts";

/** Hermes Agent sends rows' numbers without their snapshot, and in a later read they may be other elements. */
const BY_POINTS = "Drag between the middles of the elements' frames, with from_x, from_y, to_x and to_y";

export const tool = defineTool({
  name: "drag",
  summary: "Press at one point, move to another, and release.",
  example: { window: "Paint", from_x: 200, from_y: 300, to_x: 400, to_y: 350 },
  risk: "input",
  touches: "windows",
  input: z.object({
    from_x: z.number().describe("Where to press, from the left, in coordinate_space"),
    from_y: z.number().describe("Where to press, from the top"),
    to_x: z.number().describe("Where to release, from the left"),
    to_y: z.number().describe("Where to release, from the top"),
    ...SPACE,
    button: BUTTON,
    modifier: CLICKING.modifier,
    duration_ms: z.int().min(0).max(10_000).default(200).describe("How long the move takes"),
    steps: z.int().min(1).max(200).default(10).describe("How many mouse moves it is made of"),
    ...WINDOW_ACTION,
    ...DELIVERY,
    ...DESKTOP_TARGET,
    ...PROOF,
  }),
  refuses: { from_element: BY_POINTS, to_element: BY_POINTS },
  output: ACTION_RESULT,
  step: WINDOW_ACTION_STEP,
  cursor: "drag",
  run(call, args) {
    const { button, steps, duration_ms: durationMs } = args;
    const end = givenPoint({ ...args, x: args.to_x, y: args.to_y })!;
    const modifiers = parseModifiers(args.modifier);
    const target = { ...args, x: args.from_x, y: args.from_y, end };
    return actWithPointer(call, target, async (scene) => {
      const to = await scene.locate(end);
      return { kind: "drag", to, button, modifiers, steps, durationMs };
    });
  },
});
