import * as z from "zod";
import { perform, SIMPLE_VERBS } from "../../../platform/actions/operate.ts";
import { focus } from "../../../platform/actions/receiver.ts";
import { isPlainClick } from "../../../platform/model/input/gesture.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { act, required, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { confirmPress } from "../../acting/window_commands.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { actWithPointer, BUTTON, checkPointerArguments, CLICKING, clickOf } from "./pointing.ts";

export const tool = defineTool({
  name: "click",
  summary: "Click an element or a point, in the background.",
  details: "A button is pressed, a check box toggled, a row or tab selected.",
  example: { window: "Save As", name: "Save", role: "Button" },
  risk: "input",
  touches: "windows",
  input: z.object({
    ...CLICKING,
    button: BUTTON,
    count: z.int().min(1).max(3).default(1).describe("2 is a double click"),
    action: z.enum(["press", "focus", ...SIMPLE_VERBS]).optional().describe(
      "Do exactly this to the element; press is a plain click",
    ),
  }),
  refuses: { capture_id: "Aim by the last screenshot, with x and y" },
  output: ACTION_RESULT,
  check: checkPointerArguments,
  step: WINDOW_ACTION_STEP,
  cursor: "click",
  run(call, args) {
    const { action: verb, ...target } = args;
    const click = clickOf(args, args.button, args.count);
    if (!verb || verb === "press") return actWithPointer(call, target, () => click);
    if (!isPlainClick(click)) {
      throw invalidArguments("action cannot have a button, count or modifier", "Leave one of them out");
    }
    return act(call, target, async (scene) => {
      const element = required(scene.element);
      if (verb === "focus") {
        scene.aimAt(element);
        return focus(scene.action, element);
      }
      if (verb === "invoke" || verb === "default_action") await confirmPress(call, scene, target);
      return perform(scene.action, element, verb);
    });
  },
});
