import * as z from "zod";
import { parseChord } from "../../../platform/model/input/keys.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { KEYBOARD, KEYBOARD_STEP, pressKeys } from "./keyboard.ts";

export const tool = defineTool({
  name: "hotkey",
  summary: "Press a keyboard shortcut in a window.",
  example: { window: "Notepad", keys: ["ctrl", "s"] },
  risk: "input",
  touches: "windows",
  input: z.object({
    keys: marked(z.array(z.string()).min(1).describe('Modifiers and one key, as in ["ctrl", "s"]'), "keys"),
    ...KEYBOARD,
  }),
  output: ACTION_RESULT,
  check: ({ keys }) => parseChord(keys),
  step: { ...KEYBOARD_STEP, shortForm: "keys" },
  cursor: "key",
  run: (call, args) => pressKeys(call, args, parseChord(args.keys)),
});
