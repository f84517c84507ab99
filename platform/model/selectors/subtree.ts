// The part of a tree that one container holds.
import { Refusal } from "../errors/refusal.ts";
import { nearest } from "../text/nearest.ts";
import { labelKey, quote } from "../text/text.ts";
import { descendants, parentPositions, type Row } from "../tree/tree.ts";
import { contentsOf } from "./fields.ts";

const CANDIDATES_SHOWN = 20;
const NEAREST_SHOWN = 5;

/** A container, followed by what it holds. */
type Subtree = [Row, ...Row[]];

/** The subtrees that a label or automation id can mean. A mere label gives way, and so does a part to its whole. */
function subtreesNamed(rows: readonly Row[], within: string): Subtree[] {
  const key = labelKey(within);
  const named: Subtree[] = [];
  const held = new Set<Row>();
  for (const [position, row] of rows.entries()) {
    if (held.has(row) || (labelKey(row.name) !== key && row.automationId !== within)) continue;
    named.push([row, ...contentsOf(rows, position)]);
    // The window often shares its title with a group in it, and is then not what is meant.
    if (position > 0) descendants(rows, position).forEach((part) => held.add(part));
  }
  const inner = named.filter(([container]) => container !== rows[0]);
  const holders = inner.filter((subtree) => subtree.length > 1);
  const controls = inner.filter(([container]) => container.actions.length > 0);
  return [holders, controls, named].find((subtrees) => subtrees.length > 0) ?? [];
}

/** The rows with the container at depth 0. */
function rooted([container, ...contents]: Subtree): Row[] {
  const parents = parentPositions(contents);
  const moved: Row[] = [];
  for (const [position, row] of contents.entries()) {
    const parentDepth = moved[parents[position]!]?.depth ?? 0;
    moved.push({ ...row, depth: parentDepth + 1 });
  }
  return [{ ...container, depth: 0 }, ...moved];
}

function notFound(rows: readonly Row[], within: string, isComplete: boolean): Refusal {
  const containers = rows.filter((row, position) => {
    const hasChildren = (rows[position + 1]?.depth ?? 0) > row.depth;
    return position > 0 && row.name && (hasChildren || row.role === "Group");
  });
  const names = nearest(within, containers.map(({ name }) => name), NEAREST_SHOWN);
  const listed = names.map((name) => quote(name, 60)).join(", ");
  const caveat = isComplete ? "" : ". The search was incomplete";
  return new Refusal("element_not_found", {
    message: `Cannot find ${quote(within, 80)} to read within${caveat}`,
    next: listed ? `The nearest names are ${listed}` : "Read the window without within",
    details: { nearest: names, elements_complete: isComplete },
  });
}

function ambiguous(subtrees: readonly Subtree[], within: string): Refusal {
  const candidates = subtrees.slice(0, CANDIDATES_SHOWN).map(([{ role, name, automationId }]) => (
    { role, name, automation_id: automationId }
  ));
  return new Refusal("ambiguous_element", {
    message: `Cannot tell which ${quote(within, 80)} to read within: ${subtrees.length} elements match`,
    next: "Give its automation id, or the label of something that holds it",
    details: { candidates },
  });
}

/** The rows of the one container that `within` names, with it at depth 0. `isComplete` is said of the tree. */
export function rowsWithin(rows: readonly Row[], within: string, isComplete: boolean): Row[] {
  const subtrees = subtreesNamed(rows, within);
  if (subtrees.length === 0) throw notFound(rows, within, isComplete);
  if (subtrees.length > 1) throw ambiguous(subtrees, within);
  return rooted(subtrees[0]!);
}
