import * as z from "zod";
import { invokeMenu } from "../../../platform/actions/invoke_menu.ts";
import { pathInWords, splitMenuPath } from "../../../platform/model/selectors/menu_path.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { CONFIRM, confirmCommand } from "../../acting/confirmation.ts";
import { act, IGNORED_DELIVERY, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { defineAliases } from "../../runtime/aliases.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { FIND_TIME } from "../../targets/locator.ts";

const PATH = z.union([z.string(), z.array(z.string())]).optional();

/** The path under other names, or as one text. */
const PATH_ALIASES = defineAliases({
  input: z.object({ menu_path: PATH, menu: PATH, items: PATH }),
  resolve({ menu_path, menu, items }, listed) {
    const path = listed.path ?? menu_path ?? menu ?? items;
    // Text that starts with a bracket is a list in JSON, which is read later.
    const isOneText = typeof path === "string" && !path.trimStart().startsWith("[");
    return { ...listed, path: isOneText ? splitMenuPath(path) : path };
  },
});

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
    find_timeout_ms: marked(
      FIND_TIME.find_timeout_ms.describe("Wait for a dialog that blocks the window to close"),
      "for_code",
    ),
    ...IGNORED_DELIVERY,
    ...CONFIRM,
  }),
  aliases: PATH_ALIASES,
  output: ACTION_RESULT,
  step: { ...WINDOW_ACTION_STEP, shortForm: "path" },
  cursor: "click",
  run(call, { delivery_mode: _ignored, ...args }) {
    const command = { label: args.path.at(-1)!, words: `Choosing ${pathInWords(args.path)}` };
    return act(call, args, async ({ action }) => {
      await confirmCommand(call, args, action.window, command);
      return invokeMenu(action, args.path);
    });
  },
});
