import * as z from "zod";
import { type Chord, parseChord } from "../../../platform/model/input/keys.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { KEYBOARD, KEYBOARD_STEP, pressKeys } from "./keyboard.ts";

function chordOf({ key, modifiers = [] }: { key: string; modifiers?: string[] }): Chord {
  return parseChord([...modifiers, key]);
}

export const tool = defineTool({
  name: "press_key",
  summary: "Press one key in an element or a window.",
  example: { window: "Save As", key: "escape" },
  risk: "input",
  touches: "windows",
  input: z.object({
    key: marked(
      z.string().describe(
        "enter, tab, escape, space, backspace, delete, home, end, pageup, pagedown, up, down, left, right, f1-f24, or one character",
      ),
      "keys",
    ),
    modifiers: marked(z.array(z.string()).optional().describe("Keys to hold: ctrl, shift, alt"), "modifiers"),
    ...KEYBOARD,
  }),
  output: ACTION_RESULT,
  check: (args) => chordOf(args),
  step: { ...KEYBOARD_STEP, shortForm: "key" },
  cursor: "key",
  run: (call, args) => pressKeys(call, args, chordOf(args)),
});
