// Finds what a selector means and a tree does not hold: a row of a long list, or a cell of a table.
import { Refusal } from "../model/errors/refusal.ts";
import { meansRole } from "../model/selectors/roles.ts";
import { mayMeanRow, selectNodes, type Selector } from "../model/selectors/selector.ts";
import { cellTarget } from "../model/tables/cells.ts";
import { tablesNamed } from "../model/tables/find_tables.ts";
import { batchesToSearch, MOST_ROWS_FOUND, type Table } from "../model/tables/table.ts";
import { labelKey, quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { type Gap, sourceGap } from "../model/tree/gap.ts";
import { isInRow, partialLists, withRowsAdded } from "../model/tree/long_lists.ts";
import { quoteAll } from "../model/tree/render.ts";
import { ancestorsOf, content, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { ReadingOptions, Surface, SurfaceTree } from "./surface.ts";

export type NthSelector = Selector & { nth?: number };

/** One search, in one reading of a surface. */
interface Search {
  surface: Surface;
  tree: SurfaceTree;
  selector: NthSelector;
  context: CallContext;
}

/** A control outside the lists wins over a row that is out of view, so that a long list makes nothing ambiguous. */
function needsHiddenRows({ tree: { nodes }, selector }: Search): boolean {
  if (selector.name === undefined || !mayMeanRow(selector) || partialLists(nodes).length === 0) return false;
  if (selector.nth !== undefined) return true;
  return !selectNodes(nodes, selector).some((node) => node.actions.length > 0 && !isInRow(nodes, node));
}

/** Whether the selector's `within` leaves room for a row of this list. */
function isInScope(nodes: readonly TreeNode[], list: TreeNode, { within }: Selector): boolean {
  if (within === undefined) return true;
  const probe: TreeNode = {
    role: "ListItem",
    name: "row",
    enabled: true,
    actions: [],
    depth: 0,
    locator: { reader: "" },
  };
  return selectNodes(withRowsAdded(nodes, list, [probe]), { within }).some(({ locator }) => locator === probe.locator);
}

async function withNamedRows({ surface, tree, selector, context }: Search): Promise<SurfaceTree> {
  let { nodes } = tree;
  for (const list of partialLists(tree.nodes)) {
    const rows = isInScope(nodes, list, selector) ? await surface.findRows?.(list, selector.name!, context) : [];
    if (!rows) continue;
    const known = new Set(nodes.map((node) => surface.keyOf(node)));
    const unseen = rows.filter(([row]) => !known.has(surface.keyOf(row!)));
    const searched = nodes.map((node) => node === list ? { ...list, missingRows: undefined } : node);
    nodes = withRowsAdded(searched, list, unseen.flat());
  }
  return { ...tree, nodes };
}

function columnIndex(table: Table, header: string): number | undefined {
  const key = labelKey(header);
  const indices = [...table.columns.keys()].filter((index) => labelKey(table.columns[index]!) === key);
  if (indices.length <= 1) return indices[0];
  throw new Refusal("ambiguous_element", {
    message: `Cannot tell which column is ${quote(header, 80)}: ${indices.length} have that header`,
    next: "Name the row alone, or read the window and use the cell's token",
  });
}

function holdsText(cells: readonly string[], text: string): boolean {
  return cells.some((cell) => labelKey(cell) === labelKey(text));
}

/** What a search of one table has found. */
interface Findings<T> {
  found: T[];
  /** The table changed meanwhile, so a row may have been missed. */
  hasChanged: boolean;
}

/**
 * The rows that have a cell with this text. Cells are data, so those spelled exactly so win over look-alikes. The search
 * ends once there are `enough` of those.
 */
async function rowsHolding(table: Table, text: string, enough: number, deadline: Deadline): Promise<Findings<number>> {
  const exact: number[] = [];
  const alike: number[] = [];
  let searched = 0;
  for await (const { start, rows } of batchesToSearch(table, deadline)) {
    for (const [offset, cells] of rows.entries()) {
      if (cells.includes(text)) exact.push(start + offset);
      else if (holdsText(cells, text)) alike.push(start + offset);
    }
    if (exact.length >= enough) return { found: exact, hasChanged: false };
    searched += rows.length;
  }
  return { found: exact.length > 0 ? exact : alike, hasChanged: searched < table.rowCount };
}

/** The cells that a selector asks for in one table. */
interface CellRequest {
  text: string;
  /** Undefined for the row itself. */
  column?: number;
  /** Which of the table's matches is wanted, if the selector says. */
  nth?: number;
}

async function findTargets(table: Table, request: CellRequest, deadline: Deadline): Promise<Findings<TreeNode>> {
  const { text, column, nth } = request;
  const enough = nth === undefined ? MOST_ROWS_FOUND : nth + 1;
  const search = await rowsHolding(table, text, enough, deadline);
  const rows = search.found.slice(0, enough);
  const targets: TreeNode[] = [];
  // A virtual list keeps only the elements that it made last, and the last of these rows is the one that can be used.
  for (const row of rows) {
    const nodes = await table.nodesAt(row, column);
    const target = column === undefined ? nodes[0] : cellTarget(nodes);
    // A list that sorts itself may have put another row there since the search.
    const [cells = []] = await table.readRows(row, 1);
    if (!target || !holdsText(cells, text)) return { found: [], hasChanged: true };
    targets.push(target);
  }
  return { found: targets, hasChanged: search.hasChanged };
}

/** Says so if tables were searched and none has the column, since a mistyped header must not prove a cell absent. */
function missingColumn(searched: readonly TreeNode[], header: string | undefined): Gap | undefined {
  const tables = searched.filter(({ columns }) => columns);
  const headers = tables.flatMap(({ columns = [] }) => columns);
  if (header === undefined || tables.length === 0 || holdsText(headers, header)) return undefined;
  return sourceGap("no_such_column", `the columns are ${quoteAll(headers)}`);
}

/** A tree of only the tables that were searched, each with its ancestors and the cells that were found in it. */
async function withCells({ surface, tree, selector, context }: Search): Promise<SurfaceTree> {
  const { row, column: header, nth } = selector;
  const nodes: TreeNode[] = [];
  let matchCount = 0;
  let { gap } = tree;
  for (const node of tablesNamed(tree.nodes, selector)) {
    await using table = await surface.openTable(node, tree.nodes, context);
    const ancestors = ancestorsOf(tree.nodes, node).filter((ancestor) => !nodes.includes(ancestor));
    nodes.push(...ancestors.reverse(), { ...node, missingRows: undefined, columns: [...table.columns] });
    const column = header === undefined ? undefined : columnIndex(table, header);
    if (header !== undefined && column === undefined) continue;
    const request = { text: row!, column, nth: nth === undefined ? undefined : nth - matchCount };
    const { found, hasChanged } = await findTargets(table, request, context.deadline);
    nodes.push(...found.map((target) => ({ ...target, depth: node.depth + 1, isSoughtCell: true as const })));
    if (hasChanged) gap ??= sourceGap("table_changed", "a table changed while it was searched");
    if (table.shortfall) gap ??= sourceGap("rows_missing", table.shortfall);
    matchCount += found.length;
    if (nth !== undefined && matchCount > nth) break;
  }
  return { ...tree, nodes, gap: gap ?? missingColumn(nodes, header) };
}

/**
 * The tree on which to judge one selector. A search of a list takes as long as the list is, and the deadline is
 * extended by that.
 */
export async function seek(
  surface: Surface,
  tree: SurfaceTree,
  selector: NthSelector,
  context: CallContext,
): Promise<SurfaceTree> {
  const search = { surface, tree, selector, context };
  if (selector.row !== undefined) return await withCells(search);
  if (selector.column !== undefined) {
    throw new Refusal("invalid_arguments", {
      message: "column has no row",
      next: "Add row: the text of any cell of the row",
    });
  }
  return needsHiddenRows(search) ? await withNamedRows(search) : tree;
}

/** Whether a selector means something other than the window itself and its title bar. */
function isInContent(nodes: readonly TreeNode[], selector: Selector): boolean {
  const own = new Set(content(nodes).map(({ locator }) => locator));
  return selectNodes(nodes, selector).some(({ locator }) => own.has(locator));
}

/** Whether recognised rows, which are Text or Edit, bear on a selector. A name may be drawn whatever its role. */
function mayBeRecognised({ name, role, row, automation_id }: Selector): boolean {
  if ((row ?? automation_id) !== undefined) return false;
  return name !== undefined || role === undefined || meansRole(role, "Text") || meansRole(role, "Edit");
}

/** What a surface must read before `seek`. Rows that can be searched by name or text need not be read first. */
export function readingToSeek(selector: Selector): ReadingOptions {
  const { name, row, automation_id } = selector;
  return {
    fewRows: (name ?? row ?? automation_id) !== undefined,
    wholeValues: row !== undefined,
    recognition: mayBeRecognised(selector) ? { isNeeded: ({ nodes }) => !isInContent(nodes, selector) } : undefined,
  };
}

/** Seeks one selector again and again. The first search is not counted as waiting, so a slow one leaves a second look. */
export class Seeker {
  #hasSought = false;

  constructor(
    private readonly selector: NthSelector,
    private readonly context: CallContext,
    private readonly patience: Deadline,
  ) {}

  async seek(surface: Surface, tree: SurfaceTree): Promise<SurfaceTree> {
    const mayWait = this.patience.remaining > 0;
    const start = performance.now();
    const sought = await seek(surface, tree, this.selector, this.context);
    if (mayWait && !this.#hasSought) this.patience.extend(performance.now() - start);
    this.#hasSought = true;
    return sought;
  }
}
