// The words that a step can use besides a tool's name. Each is turned into a call of one tool.
import * as z from "zod";
import { parseChord } from "../../platform/model/input/keys.ts";
import { quote } from "../../platform/model/text/text.ts";
import { CHECKABLE, CHOOSER } from "../../platform/model/tree/element_kinds.ts";
import { defineVerb, type StepVerb, type ToolWork, type Work } from "../batch/step_verb.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { namesWindow, readWindow, withoutWindow } from "../runtime/window_arguments.ts";

const TEXT = z.string().optional();
const LONGEST_PAUSE_MS = 120_000;

const type = defineVerb({
  names: ["type"],
  example: { target: "File name", text: "notes.txt" },
  shortForm: "text",
  input: z.looseObject({ text: TEXT }),
  toWork: ({ text, ...target }) => ({ tool: "type_text", args: { ...target, text } }),
});

const VALUE = z.looseObject({ value: TEXT, text: TEXT, option: TEXT });

function setValue({ value, text, option, ...target }: z.output<typeof VALUE>): ToolWork {
  return { tool: "set_value", args: { ...target, value: value ?? text ?? option } };
}

const set = defineVerb({
  names: ["set"],
  example: { target: "File name", text: "notes.txt" },
  input: VALUE,
  toWork: setValue,
});

const clear = defineVerb({
  names: ["clear"],
  example: { target: "File name" },
  input: z.looseObject({ value: z.literal("", { error: "clear takes no value. Use set" }).optional() }),
  toWork: (args) => setValue({ ...args, value: "" }),
});

/** `check` or `uncheck`. A value that contradicts the word is refused. */
function checkVerb(name: string, checked: boolean): StepVerb {
  const error = `${name} makes it ${checked}. Use check, uncheck, or set with a value`;
  return defineVerb({
    names: [name],
    example: { target: "Match case" },
    input: z.looseObject({ value: z.literal(checked, { error }).optional() }),
    toWork: (args) => ({ ...setValue({ ...args, value: String(checked) }), needs: CHECKABLE }),
  });
}

const select = defineVerb({
  names: ["select"],
  example: { target: "Encoding", option: "UTF-8" },
  input: VALUE,
  toWork(args): Work {
    const namesOption = (args.option ?? args.value ?? args.text) !== undefined;
    return namesOption ? { ...setValue(args), needs: CHOOSER } : { tool: "click", args: { ...args, action: "select" } };
  },
});

/** A verb that is one of click's actions. */
function clickVerb(action: string): StepVerb {
  return defineVerb({
    names: [action],
    example: { target: "Documents" },
    input: z.looseObject({ action: z.literal(action, { error: `${action} is the action already` }).optional() }),
    toWork: (target) => ({ tool: "click", args: { ...target, action } }),
  });
}

const PATH = z.union([z.string(), z.array(z.string())]).optional();

const menu = defineVerb({
  names: ["menu"],
  example: { path: "File > Save As" },
  shortForm: "path",
  input: z.looseObject({ path: PATH, text: PATH, name: PATH }),
  toWork: ({ text, name, path = text ?? name, ...window }) => ({ tool: "invoke_menu", args: { ...window, path } }),
});

const KEY_NAMES = z.union([z.string(), z.array(z.union([z.string(), z.int()]))]).optional();
const KEYS = z.looseObject({ key: KEY_NAMES, keys: KEY_NAMES, text: KEY_NAMES, modifiers: KEY_NAMES });

function pressKeys({ text, keys, key = keys ?? text, modifiers = [], ...target }: z.output<typeof KEYS>): ToolWork {
  return { tool: "hotkey", args: { ...target, keys: key === undefined ? undefined : [modifiers, key].flat() } };
}

const key = defineVerb({
  names: ["key", "keypress"],
  example: { keys: "ctrl+s" },
  shortForm: "key",
  input: KEYS,
  toWork: pressKeys,
});

function isKeyName(name: unknown): name is string {
  try {
    return typeof name === "string" && Boolean(parseChord([name]));
  } catch {
    return false;
  }
}

/** Presses keys, or without them a button, which may well be labelled "Delete" or "Home". */
const press = defineVerb({
  names: ["press"],
  example: { target: "Save" },
  input: KEYS,
  toWork(args): Work {
    if ((args.key ?? args.keys ?? args.text) !== undefined) return pressKeys(args);
    if (!isKeyName(args.name)) return { tool: "click", args };
    const ifNotFound = `press with a label alone means a button. For the key, write {"key": ${quote(args.name)}}`;
    return { tool: "click", args, ifNotFound };
  },
});

const wait = defineVerb({
  names: ["wait"],
  example: { seconds: 1 },
  shortForm: (given) => typeof given === "string" && Number.isNaN(Number(given)) ? { text: given } : { seconds: given },
  input: z.looseObject({
    seconds: z.number().min(0).max(LONGEST_PAUSE_MS / 1000).optional(),
    ms: z.number().min(0).max(LONGEST_PAUSE_MS).optional(),
  }),
  toWork({ seconds, ms, ...condition }): Work {
    const durationMs = seconds === undefined ? ms : ms ?? seconds * 1000;
    // Beside a duration, a window alone is what the step passes on, not something to wait for.
    const hasCondition = Object.keys(withoutWindow(condition)).length > 0;
    if (durationMs !== undefined && !hasCondition) return { pauseMs: durationMs, window: readWindow(condition) };
    if (!hasCondition && !namesWindow(condition)) {
      throw invalidArguments("wait has nothing to wait for", "Give it seconds or text");
    }
    return { tool: "wait_for", args: { timeout_ms: durationMs && Math.round(durationMs), ...condition } };
  },
});

/** Reads one element. A label or a message whose words change is named by the `text` that stays. */
const read = defineVerb({
  names: ["read"],
  example: { target: "Total", keep: "Order total" },
  input: z.looseObject({ text: z.string().min(1).optional() }),
  toWork({ text, ...target }): Work {
    if (text === undefined) return { tool: "read_elements", args: { ...target, single: true } };
    const { role, name, automation_id, nth, within, ...others } = target;
    const around = within === undefined ? [] : [{ name: within }];
    const locator = [...around, { text, role, name, automation_id, nth }];
    return { tool: "read_elements", args: { ...others, locator, single: true } };
  },
});

export const STEP_VERBS: readonly StepVerb[] = [
  type,
  set,
  clear,
  checkVerb("check", true),
  checkVerb("uncheck", false),
  select,
  clickVerb("expand"),
  clickVerb("collapse"),
  clickVerb("focus"),
  menu,
  key,
  press,
  wait,
  read,
];
