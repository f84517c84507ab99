// Fetches the rows and cells that one step of a locator means.
import { Locating } from "../model/selectors/locate.ts";
import { filters, type LocatorStep } from "../model/selectors/locator.ts";
import { cellTarget } from "../model/tables/cells.ts";
import { isTable } from "../model/selectors/roles.ts";
import { tablesNamed } from "../model/tables/find_tables.ts";
import { batchesOf, MOST_ROWS_FOUND, type Table } from "../model/tables/table.ts";
import { rowsOf } from "../model/tables/tree_table.ts";
import { nearest } from "../model/text/nearest.ts";
import { type Gap, sourceGap } from "../model/tree/gap.ts";
import { ancestorsOf, subtreeOf, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { Surface } from "./surface.ts";
import { columnIndex, findParts, gapOfSearch, missingColumn, type TablePart } from "./table_search.ts";

/** A table's own rows start after at most this many rows of headers. */
const MOST_HEADER_ROWS = 4;
/** A row that is missing is compared with this many of a table's first rows. */
const ROWS_COMPARED = 50;
const NEAREST_SHOWN = 5;

export interface CellSearch {
  step: LocatorStep;
  /** The matches of the steps before, if there are any such steps. */
  holders?: TreeNode[];
  /** The tree that they are in. */
  nodes: TreeNode[];
  /** A later step looks inside the cell, so its only control must not stand for it. */
  keepsCell: boolean;
}

/** The tables that are matches, or lie inside them. */
export function tablesAmong(nodes: readonly TreeNode[], holders?: readonly TreeNode[]): TreeNode[] {
  if (!holders) return tablesNamed(nodes, {});
  const own = new Set(holders.map(({ locator }) => locator));
  const inside = new Set(new Locating(nodes).inside(holders).map(({ locator }) => locator));
  const isList = ({ role }: TreeNode) => role === "list" || role === "listbox";
  const matched = nodes.filter((node) => own.has(node.locator) && (isTable(node) || isList(node)));
  return matched.length > 0 ? matched : tablesNamed(nodes, {}).filter(({ locator }) => inside.has(locator));
}

/** Seeks the table steps of one locator, in one reading of a surface. */
export class CellSeeker {
  /** The number in its table of each row that was fetched. */
  readonly #rowNumbers = new Map<TreeNode["locator"], number>();

  constructor(
    private readonly surface: Surface,
    private readonly read: TreeNode[],
    private readonly context: CallContext,
  ) {}

  /** A tree of only the tables that were searched, each with its ancestors and what was found in it. */
  async seek(search: CellSearch): Promise<{ nodes: TreeNode[]; gap?: Gap; nearestRows?: string[] }> {
    const { step, holders = [] } = search;
    const otherTexts: string[] = [];
    const nodes: TreeNode[] = [];
    let gap: Gap | undefined;
    const tableOf = (row: TreeNode) => ancestorsOf(search.nodes, row).find(isTable);
    const tables = step.row === undefined
      ? new Set(holders.flatMap((row) => tableOf(row) ?? []))
      : tablesAmong(search.nodes, search.holders);
    for (const node of tables) {
      // After an earlier table step, the tree at hand no longer has all of the table.
      const whole = this.read.some(({ locator }) => locator === node.locator) ? this.read : search.nodes;
      const original = whole.find(({ locator }) => locator === node.locator)!;
      await using table = await this.surface.openTable(original, whole, this.context);
      const ancestors = ancestorsOf(search.nodes, node).filter((one) =>
        !nodes.some(({ locator }) => locator === one.locator)
      );
      nodes.push(...ancestors.reverse().map(unmarked), { ...unmarked(node), columns: [...table.columns] });
      const column = step.column === undefined ? undefined : columnIndex(table, step.column);
      if (step.column !== undefined && column === undefined) continue;
      const rows = holders.filter((row) => step.row === undefined && tableOf(row) === node);
      const result = step.row === undefined
        ? await this.#cellsOf(table, subtreeOf(whole, original), rows, column!)
        : await this.#search(table, step, column);
      gap ??= result.gap;
      if (step.row !== undefined && result.found.length === 0) otherTexts.push(...await this.#firstTexts(table));
      for (const part of result.found) nodes.push(...this.#placed(part, search, node.depth + 1));
    }
    const isMissing = step.row !== undefined && !nodes.some(({ isSoughtCell }) => isSoughtCell);
    const nearestRows = isMissing ? nearest(step.row!, otherTexts, NEAREST_SHOWN) : undefined;
    return { nodes, gap: gap ?? missingColumn(nodes, step.column), nearestRows };
  }

  async #firstTexts(table: Table): Promise<string[]> {
    const texts: string[] = [];
    const range = { start: 0, end: Math.min(table.rowCount, ROWS_COMPARED) };
    for await (const { rows } of batchesOf(table, range, this.context.deadline)) texts.push(...rows.flat());
    return texts.filter(Boolean);
  }

  async #search(table: Table, step: LocatorStep, column?: number): Promise<{ found: TablePart[]; gap?: Gap }> {
    const endsEarly = step.nth !== undefined && step.nth >= 0 && !filters(step);
    const request = { text: step.row!, column, nth: endsEarly ? step.nth : undefined };
    const { found, hasChanged } = await findParts(table, request, this.context.deadline);
    const isCut = !endsEarly && found.length >= MOST_ROWS_FOUND;
    const cut = sourceGap("rows_missing", `only the first ${MOST_ROWS_FOUND} rows with that text were taken`);
    return { found, gap: isCut ? cut : gapOfSearch(table, hasChanged) };
  }

  async #cellsOf(
    table: Table,
    subtree: TreeNode[],
    rows: TreeNode[],
    column: number,
  ): Promise<{ found: TablePart[]; gap?: Gap }> {
    const found: TablePart[] = [];
    const inTree = rowsOf(subtree).map(({ row }) => row[0]!.locator);
    for (const node of rows) {
      const row = await this.#numberOf(table, node, this.#rowNumbers.get(node.locator) ?? inTree.indexOf(node.locator));
      const nodes = row === undefined ? [] : await table.nodesAt(row, column);
      if (row === undefined || nodes.length === 0) {
        return {
          found: [],
          gap: sourceGap("row_unknown", "a match cannot be placed among the table's rows. Name it with row"),
        };
      }
      found.push({ row, nodes });
    }
    return { found };
  }

  /** The number under which the table gives this very row. It is `highest`, less the rows of headers. */
  async #numberOf(table: Table, node: TreeNode, highest: number): Promise<number | undefined> {
    for (let row = Math.min(highest, table.rowCount - 1); row >= Math.max(0, highest - MOST_HEADER_ROWS); row--) {
      const [there] = await table.nodesAt(row);
      if (there?.name === node.name && this.surface.keyOf(there) === this.surface.keyOf(node)) return row;
    }
  }

  #placed({ row, nodes }: TablePart, { step, keepsCell }: CellSearch, depth: number): TreeNode[] {
    const isRow = step.column === undefined;
    if (isRow) this.#rowNumbers.set(nodes[0]!.locator, row);
    const [top, ...held] = isRow || keepsCell ? nodes : [{ ...cellTarget(nodes)!, depth: 0 }];
    return [{ ...top!, isSoughtCell: true as const }, ...held].map((node) => ({ ...node, depth: node.depth + depth }));
  }
}

function unmarked(node: TreeNode): TreeNode {
  return { ...node, isSoughtCell: undefined, missingRows: undefined };
}
