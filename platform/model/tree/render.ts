// Writes elements and the rows of a tree as text.
import { excerptAround, findFolded } from "../text/excerpt.ts";
import { quote, quoteIfNeeded } from "../text/text.ts";
import { boundedValue, type ElementState, ROW_ROLES, type UiNode, VALUE_PREVIEW_LENGTH } from "./node.ts";
import { type Row, withAncestors } from "./tree.ts";

/** `["a","b"]` */
export function quoteAll(texts: readonly string[]): string {
  return `[${texts.map((text) => quote(text)).join(",")}]`;
}

function stateWords(state: Row): string[] {
  const words: string[] = [];
  if (state.columns) words.push(`columns=${quoteAll(state.columns)}`);
  if (state.cells) words.push(`cells=${quoteAll(state.cells)}`);
  if (state.missingRows) words.push(`rows=${state.rowCount ?? "more"}`);
  if (state.itemCount !== undefined) words.push(`items=${state.itemCount}`);
  if (state.checked === "mixed") words.push("mixed");
  else if (state.checked) words.push("checked");
  if (state.selected) words.push("selected");
  if (state.expanded) words.push("expanded");
  if (state.focused) words.push("focused");
  if (!state.enabled) words.push("disabled");
  if (state.offscreen) words.push("offscreen");
  if (state.password) words.push("password");
  if (state.readOnly) words.push("readonly");
  if (state.valueCut) words.push("value_truncated");
  if (state.recognised) words.push("recognised");
  return words;
}

/** `Button "Save"`: how messages name an element. */
export function describe({ role, name, recognised }: ElementState): string {
  const kind = recognised ? `recognised ${role}` : role;
  return name ? `${kind} ${quote(name, 80)}` : kind;
}

function titleOf({ role, name }: Row): string {
  return name ? `${role} ${quote(name)}` : role;
}

/** All that is known of a child window that could not be read. The frame is in screen pixels. */
function unreadWords({ unreadClass, automationId, frame }: Row): string[] {
  if (!unreadClass) return [];
  const words = ["unreadable", `class=${quoteIfNeeded(unreadClass)}`];
  if (automationId) words.push(`id=${quoteIfNeeded(automationId)}`);
  if (frame) words.push(`frame=${frame.x},${frame.y},${frame.width}x${frame.height}`);
  return words;
}

/** `Text "Total" = "12" [offscreen]` */
function renderUnnumbered(row: Row): string {
  let text = titleOf(row);
  if (row.value && !row.cells) text += ` = ${quote(row.value)}`;
  const states = [...unreadWords(row), ...stateWords(row)];
  if (states.length > 0) text += ` [${states.join(" ")}]`;
  return text;
}

/** `[3] Edit "Name" [value="Ada" focused actions=[set_value]]` */
function renderNumbered(row: Row): string {
  const attributes: string[] = [];
  if (row.value && !row.cells) attributes.push(`value=${quote(row.value)}`);
  if (row.automationId) attributes.push(`id=${quoteIfNeeded(row.automationId)}`);
  if (row.help) attributes.push(`help=${quote(row.help)}`);
  const { min, max } = row.range ?? {};
  if ((min ?? max) !== undefined) attributes.push(`range=${min ?? ""}..${max ?? ""}`);
  attributes.push(...stateWords(row));
  if (!row.hidesActions) attributes.push(`actions=[${row.actions.join(",")}]`);
  const title = `[${row.index}] ${titleOf(row)}`;
  return attributes.length > 0 ? `${title} [${attributes.join(" ")}]` : title;
}

/** One row, without its indentation and bullet. */
export function renderRow(row: Row): string {
  return row.index === undefined ? renderUnnumbered(row) : renderNumbered(row);
}

/** The rows as a Markdown list, indented by depth. */
export function renderTree(rows: readonly Row[]): string {
  const lines = rows.map((row) => {
    const indent = "  ".repeat(row.depth);
    return `${indent}- ${renderRow(row)}\n`;
  });
  return lines.join("");
}

function foldCase(text: string): string {
  return text.normalize().toLowerCase();
}

function needlesOf(query: string): string[] {
  const alternatives = query.split("|").map((part) => part.trim());
  return [query, ...alternatives].filter((needle) => needle !== "");
}

/** How much of a long value is shown on each side of a match. */
const MATCH_CONTEXT = 200;

/** Cuts values that were read whole back to what a row carries: their start, or else the part that holds `query`. */
export function previewValues(nodes: readonly UiNode[], query: string): UiNode[] {
  return nodes.map((node) => {
    const { value = "" } = node;
    // A row's cells are part of what proves it to be the same row later.
    const isPlainRow = ROW_ROLES.has(node.role) && !node.actions.includes("set_value");
    if (value.length <= VALUE_PREVIEW_LENGTH || isPlainRow) return node;
    const match = findFolded(value, needlesOf(query), foldCase);
    if (!match || match.end <= VALUE_PREVIEW_LENGTH) return { ...node, ...boundedValue(value, VALUE_PREVIEW_LENGTH) };
    return { ...node, value: excerptAround(value, match, MATCH_CONTEXT), valueCut: true };
  });
}

/** The rows that hold `query`, in any case, with their ancestors. `a|b` matches either. */
export function filterRows(rows: readonly Row[], query: string): Row[] {
  const needles = needlesOf(query).map(foldCase);
  return withAncestors(rows, (row) => {
    // The rendered row has its texts escaped, so they are searched as they are too.
    const text = foldCase([renderRow(row), row.name, row.value, row.automationId].join("\n"));
    return needles.some((needle) => text.includes(needle));
  });
}
