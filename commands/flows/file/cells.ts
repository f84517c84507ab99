// Puts cells into one text of a flow, so that each stays text whatever the text is for.
import { splitMenuPath } from "../../../platform/model/selectors/menu_path.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { Slot } from "./slots.ts";
import { filled } from "./template.ts";

export type CellOf = (column: string) => string;

const TICKED = ["yes", "y", "true", "on", "1", "x", "checked"];
const UNTICKED = ["no", "n", "false", "off", "0", "", "unchecked"];

/** What is wrong with a cell, and what to do about it. */
type Objection = [problem: string, next: string];

function objectionTo(cell: string, slot: Slot, before: string): Objection | undefined {
  if (slot === "value") return undefined;
  if (slot === "tick") {
    const isKnown = [...TICKED, ...UNTICKED].includes(cell.trim().toLowerCase());
    return isKnown ? undefined : [`holds ${quote(cell, 40)}, which is neither yes nor no`, "Write yes or no in it"];
  }
  if (slot === "typed") {
    if (!/\p{Cc}/u.test(cell)) return undefined;
    return [
      "holds a line break, a tab or another control character, which would be typed as a key",
      "Take that out of the cell, or fill the field with set",
    ];
  }
  // Every text contains the empty one, so a check for it would always hold.
  if (/^[\s\p{Cf}]*$/u.test(cell)) return ["is empty, so there is nothing to look for", "Fill the cell in"];
  const leavesFolder = slot === "file" && before !== "" && /[\\/:]|^[. ]+$/.test(cell);
  if (!leavesFolder) return undefined;
  return [`holds ${quote(cell, 40)}, which cannot be part of a file's name`, "Take \\, / and : out of the cell"];
}

/** What stands in a flow in place of `text`. `place` says where that is, for a refusal. */
export function withCells(text: string, slot: Slot, cellOf: CellOf, place: string): unknown {
  const textFor = (column: string, before: string) => {
    const cell = cellOf(column);
    const objection = objectionTo(cell, slot, before);
    if (objection) throw invalidArguments(`The cell ${quote(column, 60)}, for ${place}, ${objection[0]}`, objection[1]);
    if (slot === "tick") return String(TICKED.includes(cell.trim().toLowerCase()));
    return slot === "url" && before !== "" ? encodeURIComponent(cell.toWellFormed()) : cell;
  };
  // The levels are settled before a cell can add one.
  if (slot === "menu") return splitMenuPath(text).map((level) => filled(level, textFor));
  const result = filled(text, textFor);
  // As a target, "#3" would be a row of the last read.
  return slot === "target" && result.startsWith("#") ? { name: result } : result;
}
