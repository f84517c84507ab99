// A table whose rows are all in a tree that has been read.
import { ROW_ROLES } from "../tree/node.ts";
import { descendants, type TreeNode } from "../tree/tree.ts";
import { cellText } from "./cells.ts";
import type { Table } from "./table.ts";
import { isTable } from "../selectors/roles.ts";

/** A node, followed by all that it holds. */
type Subtree = TreeNode[];

/** How many columns and rows a cell covers. */
export interface CellSpan {
  columns: number;
  rows: number;
}

const PAGE_ROW_ROLES = new Set(["row", "option", "listitem"]);
/** The header row has a role of its own, and the rows of an older WinForms grid have none. */
const OTHER_ROW_ROLES = new Set(["Header", "Custom"]);
const HEADER_ROLES = new Set(["HeaderItem", "Header", "columnheader"]);
const NO_CELL_ROLES = new Set(["Image", "ScrollBar", "Thumb"]);

function isRow({ role }: TreeNode): boolean {
  return ROW_ROLES.has(role) || PAGE_ROW_ROLES.has(role) || OTHER_ROW_ROLES.has(role);
}

/** The outermost subtrees below the root whose top passes `test`. A table inside the root is not looked into. */
function outermost(subtree: Subtree, test: (node: TreeNode) => boolean): Subtree[] {
  const found: Subtree[] = [];
  for (let position = 1; position < subtree.length; position++) {
    const node = subtree[position]!;
    if (!test(node) && !isTable(node)) continue;
    const below = descendants(subtree, position);
    if (test(node)) found.push([node, ...below]);
    position += below.length;
  }
  return found;
}

/** The cells of a row. A row that has no parts is its own only cell. */
export function cellsOf(row: Subtree): Subtree[] {
  const isOneCell = row[0]!.role === "option" || row[0]!.role === "listitem";
  const cells = isOneCell ? [] : outermost(row, ({ role }) => !NO_CELL_ROLES.has(role));
  return cells.length > 0 ? cells : [row];
}

/** The rows of a table, each as its cells. */
export function rowsOf(table: Subtree): { row: Subtree; cells: Subtree[] }[] {
  return outermost(table, isRow).map((row) => ({ row, cells: cellsOf(row) }));
}

/** Puts each cell into every place of the grid that it covers. */
function layOut(rows: readonly Subtree[][], spanOf: (cell: TreeNode) => CellSpan | undefined): Subtree[][] {
  const grid: Subtree[][] = rows.map(() => []);
  for (const [rowIndex, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[rowIndex]![column]) column++;
      const span = spanOf(cell[0]!) ?? { columns: 1, rows: 1 };
      for (const covered of grid.slice(rowIndex, rowIndex + span.rows)) {
        for (let offset = 0; offset < span.columns; offset++) covered[column + offset] = cell;
      }
      column += span.columns;
    }
  }
  return grid;
}

/** The corner above the rows' own headers is often an empty plain cell. */
function isHeaderRow(cells: readonly Subtree[]): boolean {
  const isHeader = (cell: Subtree) => HEADER_ROLES.has(cell[0]!.role);
  return cells.some(isHeader) && cells.every((cell) => isHeader(cell) || cellText(cell) === "");
}

/** The header of each column. Those that stand above each other are joined. */
function headersOf(headerRows: readonly Subtree[][], width: number): string[] {
  if (headerRows.length === 0) return [];
  return Array.from({ length: width }, (_, column) => {
    const stacked = new Set(headerRows.map((cells) => cells[column]));
    return [...stacked].map((cell) => cell?.[0]?.name ?? "").join(" ").trim();
  });
}

function atDepthZero(subtree: Subtree = []): Subtree {
  return subtree.map((node) => ({ ...node, depth: node.depth - subtree[0]!.depth }));
}

/** `table` is the table's node and all that it holds. */
export function treeTable(table: Subtree, spanOf: (cell: TreeNode) => CellSpan | undefined = () => undefined): Table {
  const rows = rowsOf(table);
  const grid = layOut(rows.map(({ cells }) => cells), spanOf);
  const width = grid.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const firstBodyRow = grid.findIndex((cells) => !isHeaderRow(cells));
  const headerCount = firstBodyRow < 0 ? grid.length : firstBodyRow;
  const body = grid.slice(headerCount);
  const textsOf = (cells: Subtree[]) => Array.from({ length: width }, (_, column) => cellText(cells[column] ?? []));
  return {
    columns: headersOf(grid.slice(0, headerCount), width),
    rowCount: body.length,
    isFromTree: true,
    batchSize: 1000,
    readRows: (start, count) => Promise.resolve(body.slice(start, start + count).map(textsOf)),
    nodesAt(row, column): Promise<TreeNode[]> {
      const subtree = column === undefined ? rows[headerCount + row]?.row : body[row]?.[column];
      return Promise.resolve(atDepthZero(subtree));
    },
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}
