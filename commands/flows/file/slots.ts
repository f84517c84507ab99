// Says what a text of a flow is for, by where it stands. A cell may go only where this file lists.
import { isSelector } from "../../../platform/model/selectors/selector.ts";
import { isRecord } from "../../runtime/arguments.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { CATALOG } from "../../tools/catalog.ts";
import { STEP_VERBS } from "../../tools/step_verbs.ts";
import type { Flow, Path } from "./flow.ts";

/**
 * A "value" is assigned or compared whole, and a "label" is looked for. "typed" may go in as keystrokes, and a "tick" is
 * the state of a check box.
 */
export type Slot = "value" | "label" | "target" | "title" | "typed" | "tick" | "menu" | "file" | "url";
type Slots = Record<string, Slot>;

function all(slot: Slot, keys: string): Slots {
  return Object.fromEntries(keys.split(" ").map((key) => [key, slot]));
}

const SELECTOR = all("label", "name label within row column automation_id has_text has_not_text");
const TITLE = all("title", "window tab_title");
const CHECK = {
  ...SELECTOR,
  ...TITLE,
  ...all("label", "text text_contains value_contains label_contains"),
  ...all("value", "value value_equals text_equals table[][]"),
};
const ANY_ACTION = { ...SELECTOR, ...TITLE, target: "target" } satisfies Slots;

/** An action's own parameters. "" is its short form, and "[]" marks an item of a list. */
const ACTIONS: [names: string, slots: Slots][] = [
  ["set set_value", { ...all("value", "value text option"), "": "label" }],
  ["select browser_select", all("label", " value text option")],
  ["type type_text", all("typed", " text")],
  ["browser_type", { text: "typed" }],
  ["menu invoke_menu", { ...all("menu", " path text name target"), ...all("label", "[] path[]") }],
  ["click double_click right_click hover press check uncheck clear expand collapse focus", { "": "label" }],
  ["browser_click read_text read_table read_elements", { "": "label", out_file: "file" }],
  ["select_text read", all("label", " text")],
  ["wait", CHECK],
  ["wait_for browser_wait_for verify_state", { ...CHECK, "": "label" }],
  ["choose_file browser_set_input_files", all("file", " path paths[] files[]")],
  ["browser_navigate", all("url", " url")],
  ["browser_dialog", { prompt_text: "value" }],
  ["clipboard_write", { text: "value" }],
];

const CHECK_KEYS = ["if", "wait_for", "expect"];
const WAITS = ["wait", "wait_for", "browser_wait_for"];
const KINDS: Slots = { checkable: "tick", chooser: "label" };
const STEP_NAMES = [...STEP_VERBS.flatMap(({ names }) => names), ...CATALOG.stepNames];

/** A step's action, the key that holds its arguments, and all of those, whichever of the three forms it has. */
export function actionOf(step: Arguments): { name: string; holder?: string; args: Arguments } {
  const named = step.tool ?? step.action;
  const shortKey = Object.keys(step).find((key) => STEP_NAMES.includes(key) && !CHECK_KEYS.includes(key));
  const holder = named === undefined ? shortKey : "args";
  const inner = holder && step[holder];
  return { name: String(named ?? shortKey), holder, args: isRecord(inner) ? { ...step, ...inner } : step };
}

/** The last key of a path, with "[]" for each index after it. */
function keyOf(path: Path): string {
  const last = path.findLastIndex((part) => typeof part === "string");
  return `${path[last] ?? ""}${"[]".repeat(path.length - 1 - last)}`;
}

function lookUp(slots: Slots, path: Path): Slot | undefined {
  const key = keyOf(path);
  return Object.hasOwn(slots, key) ? slots[key] : undefined;
}

function slotInAction(step: Arguments, path: Path): Slot | undefined {
  const { name, holder, args } = actionOf(step);
  const inner = path[0] === holder ? path.slice(1) : path;
  if (inner.includes("locator")) return lookUp({ ...SELECTOR, text: "label" }, inner);
  const own = ACTIONS.find(([names]) => names.split(" ").includes(name))?.[1];
  // Its name is the program that runs.
  if (name === "launch_app") return undefined;
  const slot = lookUp({ ...ANY_ACTION, ...own }, inner);
  return slot === "value" ? lookUp(KINDS, [String(args.kind)]) ?? slot : slot;
}

export function isInCheck([_list, _index, key]: Path): boolean {
  return CHECK_KEYS.includes(String(key));
}

/** Compared with no element in particular, an empty value would be met by any empty field. */
function comparesAnyElement(step: Arguments, path: Path): boolean {
  const check = path.slice(0, -1).reduce((outer, key) => outer[key] as Arguments, step);
  return ["value", "text_equals"].includes(keyOf(path)) && !isSelector(check) && check.target === undefined;
}

/** What the text at a path is for. Undefined where no cell may go. */
export function slotAt(flow: Flow, path: Path): Slot | undefined {
  const [list, index, ...inStep] = path;
  if (list !== "steps" && list !== "recovery") return path.length === 1 ? lookUp(TITLE, path) : undefined;
  const step = flow[list]![Number(index)]!;
  const { name } = actionOf(step);
  const isCheck = isInCheck(path) || WAITS.includes(name);
  if (isCheck && comparesAnyElement(step, inStep)) return "label";
  // The `expect` of verify_state is its own parameter, in which a text alone is read as JSON.
  if (!isInCheck(path) || name === "verify_state") return slotInAction(step, inStep);
  return lookUp({ ...CHECK, ...all("label", " []") }, inStep.slice(1));
}
