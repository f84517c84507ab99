// Finds, checks and fills the placeholders of a flow.
import { isSelector } from "../../../platform/model/selectors/selector.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { invalidArguments, isRecord } from "../../runtime/arguments.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { type CellOf, withCells } from "./cells.ts";
import { type Flow, type Path, placeInWords, type StepList } from "./flow.ts";
import { actionOf, isInCheck, type Slot, slotAt } from "./slots.ts";
import { columnsIn, filled, withoutPlaceholders } from "./template.ts";

export interface Placeholder {
  column: string;
  /** Where it is used, as in "step 3" or "recovery step 1". */
  steps: string[];
}

interface Text {
  text: string;
  path: Path;
}

/** A copy in which each text is replaced. Keys stay as they are. */
function mapTexts(value: unknown, replace: (text: Text) => unknown, path: Path = []): unknown {
  if (typeof value === "string") return replace({ text: value, path });
  if (Array.isArray(value)) return value.map((item, i) => mapTexts(item, replace, [...path, i]));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, replace, [...path, key])]);
  return Object.fromEntries(entries);
}

export function textsOf(flow: Flow): Text[] {
  const texts: Text[] = [];
  mapTexts(flow, (text) => texts.push(text));
  return texts;
}

/** The columns that a flow needs, in the order of their first use. */
export function placeholdersOf(flow: Flow): Placeholder[] {
  const uses = textsOf(flow).flatMap(({ text, path }) => columnsIn(text).map((column) => ({ column, path })));
  return [...Map.groupBy(uses, ({ column }) => column)].map(([column, own]) => ({
    column,
    steps: [...new Set(own.map(({ path }) => placeInWords(path)))],
  }));
}

/** Typed at the focus, a cell's space or letter could press whichever button has that. */
function requireField(step: Arguments, text: string): void {
  const { args } = actionOf(step);
  if (!isSelector(args) && (args.target ?? args.x ?? args.ref) === undefined) {
    throw invalidArguments("A cell can only be typed into a field that the step names", "Add target, or role: Edit");
  }
  if (/\p{Cc}.*\{\{/su.test(text)) {
    throw invalidArguments("A cell cannot be typed after a tab or a line break", "Give each field a step, or use set");
  }
}

/** What a text with placeholders is for; undefined if it has none. Refuses one in which a cell would be more than text. */
export function checkedSlot(flow: Flow, { text, path }: Text): Slot | undefined {
  const fixed = withoutPlaceholders(text);
  if (fixed.includes("{{")) {
    throw invalidArguments(
      `${quote(text, 60)} has a {{ that is not closed`,
      "Write a placeholder as {{Column}}. For the two braces themselves, write {{}}",
    );
  }
  const [column] = columnsIn(text);
  if (column === undefined) return undefined;
  const slot = slotAt(flow, path);
  if (!slot) {
    throw invalidArguments(
      `{{${column}}} cannot stand in ${quote(String(path.findLast((part) => typeof part === "string")), 40)}`,
      "A cell can be a text to enter, a label or a text to check. For a check box, use set with kind: checkable",
    );
  }
  if (slot === "typed") requireField(flow[path[0] as "steps"][Number(path[1])]!, text);
  if (slot === "title" && !/\p{L}/u.test(fixed)) {
    throw invalidArguments(
      "A cell alone cannot name a window, since it could name any program",
      `Write the rest of the title too, as in 'Order {{${column}}}'`,
    );
  }
  return slot;
}

function argumentsOf(flow: Flow, list: StepList, fill: (text: Text, slot: Slot) => unknown): Arguments {
  const { version: _version, steps: _steps, recovery: _recovery, ...options } = flow;
  const replace = (text: Text) => {
    const slot = checkedSlot(flow, text);
    return slot ? fill(text, slot) : filled(text.text, () => "");
  };
  // A title that holds a cell says which document is meant.
  const namesDocument = textsOf(flow).some((text) => !isInCheck(text.path) && checkedSlot(flow, text) === "title");
  const steps = mapTexts(flow[list] ?? [], replace, [list]);
  return { ...namesDocument && { any_document: false }, ...mapTexts(options, replace) as Arguments, steps };
}

/** The arguments of run_steps for one row. Refuses a cell that does not fit its place. */
export function fillFlow(flow: Flow, cellOf: CellOf, list: StepList = "steps"): Arguments {
  return argumentsOf(flow, list, ({ text, path }, slot) => withCells(text, slot, cellOf, placeInWords(path)));
}

const SAMPLES: Partial<Record<Slot, string>> = { url: "https://example.com", file: "C:\\sample.csv" };

/** Arguments that are wrong only if the flow is, whatever its rows hold. */
export function withSampleCells(flow: Flow, list: StepList): Arguments {
  return argumentsOf(flow, list, (_, slot) => SAMPLES[slot] ?? "sample");
}
