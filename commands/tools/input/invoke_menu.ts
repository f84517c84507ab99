import * as z from "zod";
import { invokeMenu } from "../../../platform/actions/invoke_menu.ts";
import { pathInWords } from "../../../platform/model/selectors/menu_path.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { CONFIRM, confirmCommand } from "../../acting/confirmation.ts";
import { act, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineTool } from "../../runtime/tool.ts";

export const tool = defineTool({
  name: "invoke_menu",
  summary: "Choose a command from a window's menu bar.",
  details: "A wrong name is refused with the items that exist there.",
  example: { window: "Notepad", path: ["File", "Save As"] },
  risk: "input",
  touches: "windows",
  timeoutMs: 10_000,
  input: z.object({
    path: z.array(z.string().min(1)).min(1).max(16).describe(
      'The labels from the menu bar down, as in ["File", "Save As"]',
    ),
    ...WINDOW_ACTION,
    ...CONFIRM,
  }),
  output: ACTION_RESULT,
  step: { ...WINDOW_ACTION_STEP, shortForm: "path" },
  cursor: "click",
  run(call, args) {
    const command = { label: args.path.at(-1)!, words: `Choosing ${pathInWords(args.path)}` };
    return act(call, args, async ({ action }) => {
      await confirmCommand(call, args, action.window, command);
      return invokeMenu(action, args.path);
    });
  },
});
