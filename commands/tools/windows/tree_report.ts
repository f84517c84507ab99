// The tree of a read: its snapshot, and how it is given, whole or as a diff.
import * as z from "zod";
import type { PictureMapping } from "../../../platform/model/geometry/coordinates.ts";
import { rowsWithin } from "../../../platform/model/selectors/subtree.ts";
import { foldComboBoxes } from "../../../platform/model/tree/combo_boxes.ts";
import { hasCutList, listInWords, partialLists } from "../../../platform/model/tree/long_lists.ts";
import type { Tree } from "../../../platform/model/tree/node.ts";
import { filterRows, previewValues, renderRow, renderTree } from "../../../platform/model/tree/render.ts";
import { terseRows } from "../../../platform/model/tree/terse.ts";
import { countNumbered, numberRows, type Row } from "../../../platform/model/tree/tree.ts";
import type { Snapshot } from "../../../platform/store/records.ts";
import { newSnapshotId } from "../../../platform/store/snapshot_ids.ts";
import { type Change, diffRows, keepNumbers, type NumberedRows, renderDiff } from "../../../platform/surface/diff.ts";
import { WINDOW_IDENTITY } from "../../../platform/surface/window_surface.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { TREE_FORMATS } from "../../runtime/config.ts";
import type { Call } from "../../runtime/tool.ts";
import { ELEMENT_ROW, elementRows } from "./element_rows.ts";

/** Past this share of the tree a diff is harder to read than the tree. */
const MAX_CHANGED_SHARE = 0.6;
const MAX_CHANGES = 1000;
/** What callers pass as `since` when they mean none. */
const NO_BASELINE = ["", "null", "none"];

export interface TreeRequest {
  query?: string;
  within?: string;
  since?: string;
  max_elements: number;
  max_depth: number;
  tree_format: typeof TREE_FORMATS[number];
  /** The picture of the same read, in which rows are then placed too. */
  picture?: PictureMapping;
  terse?: boolean;
}

export const TREE_RESULT = {
  snapshot_id: z.string().optional(),
  reader: z.string().optional(),
  tree_format: z.enum(TREE_FORMATS).optional(),
  tree_markdown: z.string().optional(),
  elements: z.array(ELEMENT_ROW).optional(),
  observations: z.array(z.string()).optional().describe("The rows without a number, with tree_format elements"),
  element_count: z.int().optional(),
  total_element_count: z.int().optional(),
  returned_element_count: z.int().optional(),
  elements_complete: z.boolean().optional(),
  truncated: z.boolean().optional(),
  truncation_reason: z.string().optional(),
  lists: z.array(z.object({
    role: z.string(),
    label: z.string().optional(),
    columns: z.array(z.string()).optional(),
    total_rows: z.int().optional().describe("Given when the tree has only some of them"),
  })).optional().describe("The lists that have columns, or more rows than the tree shows"),
  since: z.string().optional(),
  since_status: z.enum([
    "diff",
    "no_change",
    "no_baseline",
    "unknown_snapshot",
    "other_window",
    "view_changed",
    "too_much_changed",
    "diff_too_large",
  ]).optional(),
  tree_diff: z.string().optional(),
  diff_counts: z.object({ added: z.int(), changed: z.int(), removed: z.int() }).optional(),
};
type TreeData = z.input<z.ZodObject<typeof TREE_RESULT>>;

export interface TreeReport {
  snapshot: Snapshot;
  /** The rows that were asked for. */
  shown: Row[];
  data: TreeData;
  text: string;
}

export function wantsDiff(since: string | undefined): boolean {
  return since !== undefined && !NO_BASELINE.includes(since.toLowerCase());
}

/** The snapshot to compare with, or why there is none. It has neither when no diff is asked for. */
interface Baseline {
  snapshot?: Snapshot;
  status?: TreeData["since_status"];
}

/** The part of a report that differs between a diff and a whole tree. */
type Rendering = Pick<TreeReport, "text" | "data">;

/** The stored snapshot that `since` names, if it can still be read. */
async function namedSnapshot({ session }: Call, window: Window, since: string): Promise<Snapshot | undefined> {
  const id = since === "latest" ? (await session.window(window.id))?.snapshotId : since;
  if (id === undefined) return undefined;
  try {
    return await session.snapshot(id);
  } catch {
    return undefined;
  }
}

async function findBaseline(call: Call, window: Window, since: string | undefined, view: string): Promise<Baseline> {
  if (since === undefined || !wantsDiff(since)) return {};
  const snapshot = await namedSnapshot(call, window, since);
  if (!snapshot) return { status: since === "latest" ? "no_baseline" : "unknown_snapshot" };
  if (JSON.stringify(snapshot.window) !== JSON.stringify(window.identity)) return { status: "other_window" };
  if (snapshot.view !== view) return { status: "view_changed" };
  return { snapshot };
}

/** Numbers a tree's rows. Those that the baseline has keep their numbers. */
function numberTree(tree: Tree, query: string | undefined, baseline: Snapshot | undefined): NumberedRows {
  const rows = numberRows(query ? previewValues(tree.nodes, query) : tree.nodes);
  if (baseline) return keepNumbers(WINDOW_IDENTITY, baseline, rows);
  return { rows, firstUnused: countNumbered(rows) };
}

/** The rows that a request asks for, and the limit that left some out, if one did. */
function chooseRows(rows: Row[], request: TreeRequest, isComplete = true): { shown: Row[]; cutBy?: Tree["truncated"] } {
  const { query, within, max_elements, max_depth } = request;
  const subtree = within === undefined ? rows : rowsWithin(rows, within, isComplete);
  const shallow = subtree.filter(({ depth }) => depth <= max_depth);
  const matches = query ? filterRows(shallow, query) : shallow;
  const shown = matches.slice(0, max_elements);
  if (shown.length < matches.length) return { shown, cutBy: "max_elements" };
  return { shown, cutBy: shallow.length < subtree.length ? "max_depth" : undefined };
}

/** The rows that are written out. What a query has matched is never folded away. */
function rowsForText(shown: Row[], { query, terse }: TreeRequest): Row[] {
  if (query) return shown;
  const rows = foldComboBoxes(shown);
  return terse ? terseRows(rows) : rows;
}

/** Why the whole tree is given in place of these changes, if it is. */
function reasonAgainstDiff(changes: Change[], shown: Row[]): TreeData["since_status"] {
  if (changes.length > MAX_CHANGES) return "diff_too_large";
  if (changes.length > MAX_CHANGED_SHARE * shown.length) return "too_much_changed";
  return undefined;
}

function renderChanges(changes: Change[], baselineId: string): Rendering {
  const count = (mark: Change["mark"]) => changes.filter((change) => change.mark === mark).length;
  const added = count("+");
  const changed = count("~");
  const removed = count("-");
  const diff = renderDiff(changes);
  return {
    text:
      `since ${baselineId}: ${added} added, ${changed} changed, ${removed} removed. Rows keep their numbers.\n${diff}`,
    data: {
      since: baselineId,
      since_status: diff ? "diff" : "no_change",
      tree_diff: diff,
      diff_counts: { added, changed, removed },
    },
  };
}

/** `status` says why this is no diff, where one was asked for. */
function renderWhole(
  snapshot: Snapshot,
  shown: Row[],
  request: TreeRequest,
  status: TreeData["since_status"],
): Rendering {
  const format = request.tree_format;
  const markdown = renderTree(rowsForText(shown, request));
  const data: TreeData = {
    reader: snapshot.reader,
    tree_format: format,
    since_status: status,
    total_element_count: countNumbered(snapshot.rows),
    returned_element_count: countNumbered(shown),
  };
  if (format !== "elements") data.tree_markdown = markdown;
  if (format !== "markdown") data.elements = elementRows(shown, snapshot.id, request.picture);
  if (format === "elements") {
    const unnumbered = shown.filter(({ index }) => index === undefined);
    data.observations = unnumbered.map(renderRow);
  }
  return { text: `\n${markdown}`, data };
}

/** Gives the rows as a diff where there is a baseline and little has changed, and whole otherwise. */
function renderRows(snapshot: Snapshot, shown: Row[], request: TreeRequest, baseline: Baseline): Rendering {
  if (!baseline.snapshot) return renderWhole(snapshot, shown, request, baseline.status);
  const shownBefore = chooseRows(baseline.snapshot.rows, request).shown;
  const changes = diffRows(WINDOW_IDENTITY, rowsForText(shownBefore, request), rowsForText(shown, request));
  const reason = reasonAgainstDiff(changes, shown);
  if (reason) return renderWhole(snapshot, shown, request, reason);
  return renderChanges(changes, baseline.snapshot.id);
}

function adviceForList(list: Row): string {
  return `${
    listInWords(list)
  }, and only some are here. For the others use read_table, or a selector with name or row.\n`;
}

function listsIn(rows: readonly Row[]): TreeData["lists"] {
  const lists = rows.filter(({ columns, missingRows }) => columns || missingRows);
  if (lists.length === 0) return undefined;
  return lists.map(({ role, name, columns, missingRows, rowCount }) => (
    { role, label: name || undefined, columns, total_rows: missingRows && rowCount }
  ));
}

/** Makes a snapshot of a tree, and the answer's part about it. The caller stores the snapshot. */
export async function reportTree(call: Call, window: Window, tree: Tree, request: TreeRequest): Promise<TreeReport> {
  const { query, within, since, max_elements, max_depth } = request;
  // Only reads with the same view can be compared.
  const view = JSON.stringify([query || "", max_elements, max_depth, ...within === undefined ? [] : [within]]);
  const baseline = await findBaseline(call, window, since, view);
  const { rows, firstUnused } = numberTree(tree, query, baseline.snapshot);
  const id = await newSnapshotId();
  const snapshot = { id, window: window.identity, reader: tree.reader, view, rows, firstUnused };

  const { shown, cutBy } = chooseRows(rows, request, !tree.truncated && !tree.gap);
  const limit = tree.truncated ?? cutBy;
  // A query may have left out a list that holds more matches.
  const partial = partialLists(within === undefined ? rows : shown);
  const truncatedBy = limit ?? (hasCutList(partial) ? "max_elements" : undefined);
  const warning = (limit ? `The tree is cut short by ${limit}.\n` : "") + partial.map(adviceForList).join("");
  const rendering = renderRows(snapshot, shown, request, baseline);
  return {
    snapshot,
    shown,
    text: warning + rendering.text,
    data: {
      snapshot_id: id,
      element_count: countNumbered(rows),
      elements_complete: !truncatedBy && !tree.gap && partial.length === 0 && tree.recognition?.status !== "read",
      lists: listsIn([...new Set([...shown, ...partial])]),
      truncated: truncatedBy !== undefined,
      truncation_reason: truncatedBy,
      ...rendering.data,
    },
  };
}
