import * as z from "zod";
import { setState, WINDOW_STATES } from "../../../platform/actions/placement.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { act, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";

/** A state can also be named by the verb that leads to it. */
const STATE_OF_VERB = { minimize: "minimized", restore: "normal", maximize: "maximized" } as const;

function isVerb(word: string): word is keyof typeof STATE_OF_VERB {
  return Object.hasOwn(STATE_OF_VERB, word);
}

export const tool = defineTool({
  name: "set_window_state",
  summary: "Minimise, restore or maximise a window.",
  details: "Windows activates a window that is maximised, so the focus is given back afterwards.",
  example: { window: "Notepad", state: "minimized" },
  risk: "state",
  touches: "windows",
  input: z.object({
    state: z.enum([...WINDOW_STATES, "minimize", "restore", "maximize"]).describe(
      "The state, or the verb that leads to it",
    ),
    ...WINDOW_ACTION,
  }),
  output: ACTION_RESULT,
  step: { ...WINDOW_ACTION_STEP, shortForm: "state" },
  cursor: "app",
  run(call, { state, ...args }) {
    const wanted = isVerb(state) ? STATE_OF_VERB[state] : state;
    return act(call, args, ({ action }) => setState(action, wanted), { evenIfBlocked: true });
  },
});
