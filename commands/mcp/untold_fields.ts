// Finds what a result's fields hold for the caller's next call, and its text does not say.
import { printable } from "../../platform/model/text/excerpt.ts";
import { quoteIfNeeded } from "../../platform/model/text/text.ts";
import { isRecord } from "../runtime/arguments.ts";

/** Names of what is passed to a later call: ids, tokens, files, and where to go on. */
const HANDLE = /_(id|pid|token|path)$|^next_|^continuation$/;

/** Other fields that a model acts on: how far a call got, what is missing, and what there is to choose from. */
const NEEDED = [
  ...["effect", "input_sent", "delivered_count"],
  ...["truncated", "incomplete", "degraded_reason", "screenshot_warning"],
  ...["window", "new_windows", "dialog", "tabs", "displays", "processes"],
  ...["window_bounds", "diagnostics", "theme", "motion", "video_active"],
];

function mentions(text: string, value: string | number): boolean {
  const spellings = [String(value), JSON.stringify(String(value)).slice(1, -1)];
  return spellings.some((spelling) => new RegExp(`(?<!\\w)${RegExp.escape(spelling)}(?!\\w)`).test(text));
}

/** Whether a value would add nothing to the text. A thing that has an id is told of if its id is. */
function isTold(text: string, value: unknown): boolean {
  if (typeof value === "string" || typeof value === "number") return mentions(text, value);
  if (Array.isArray(value)) return value.every((item) => isTold(text, item));
  if (!isRecord(value)) return value !== true;
  const id = Object.keys(value).find((name) => name.endsWith("_id") || name === "pid");
  return id !== undefined && isTold(text, value[id]);
}

function valueInWords(value: unknown): string {
  return typeof value === "string" ? quoteIfNeeded(value) : printable(JSON.stringify(value));
}

/**
 * The needed fields that the text lacks, each as `name=value`, those of an action's observation included. A `terse`
 * answer does not say where the window is, since points are given in its picture.
 */
export function untoldFields(text: string, fields: Record<string, unknown>, terse = false): string[] {
  const untold: string[] = [];
  if (fields.screenshot_width) untold.push(`picture=${fields.screenshot_width}x${fields.screenshot_height}`);
  for (const [name, value] of Object.entries(fields)) {
    if (terse && name === "window_bounds") continue;
    const isNeeded = HANDLE.test(name) || NEEDED.includes(name);
    if (isNeeded && !isTold(text, value)) untold.push(`${name}=${valueInWords(value)}`);
  }
  if (isRecord(fields.observation)) untold.push(...untoldFields(text, fields.observation, terse));
  return untold;
}
