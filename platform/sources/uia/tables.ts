// The rows of a list or grid, through the Grid and ItemContainer patterns.
import { variantOf } from "../../../ffi/com/variant.ts";
import * as id from "../../../ffi/constants/uia.ts";
import { NativeError } from "../../../ffi/errors.ts";
import { accessibilityCall } from "../../elements/accessibility_calls.ts";
import { WINFORMS_CLASS } from "../../model/input/quirks.ts";
import { cellText } from "../../model/tables/cells.ts";
import { MOST_ROWS_FOUND, type Table } from "../../model/tables/table.ts";
import { cellsOf } from "../../model/tables/tree_table.ts";
import type { TreeLimits, UiNode } from "../../model/tree/node.ts";
import { classOf } from "../../windows/handles.ts";
import { parentOf } from "./cells.ts";
import { elementsOf, uia, type UiaElement } from "./client.ts";
import { Collector } from "./collector.ts";
import { keepElements } from "./live_elements.ts";
import type { UiaLocator } from "./locator.ts";
import { countProperty, nextItem } from "./long_lists.ts";
import type { Subject } from "./operator.ts";
import { type Pattern, patternOf } from "./patterns.ts";
import { isQtWindow } from "./qt_state.ts";
import { cachedLabel, cachedState } from "./state.ts";
import { addCachedSubtree } from "./traversal.ts";

const ROW_LIMITS: TreeLimits = { maxElements: 5000, maxDepth: 10, wholeValues: true };
/** Each cell takes two round trips, and each row of a virtual list a layout. */
const BATCH_ROWS = 10;
/** A search visits every cell, and the app handles nothing else meanwhile. */
const LONGEST_GRID_SEARCHED = 2000;
/** What a WinForms grid gives as the value of an empty cell. */
const WINFORMS_EMPTY_CELL = "(null)";
/** The scroll position of a direction in which an element does not scroll. */
const NO_SCROLL = -1;

function callApp<T>({ window, deadline }: Subject, work: () => Promise<T>): Promise<T> {
  return accessibilityCall(window, deadline, "reading the rows", work);
}

/** Adds an element and all that it holds, and returns their nodes. */
async function collect(list: Subject, element: UiaElement | null, into: Collector): Promise<UiNode[]> {
  const before = into.tree.nodes.length;
  const cached = into.owner.use(await element?.BuildUpdatedCache(uia().wholeTree));
  if (cached) addCachedSubtree(cached, { depth: 0, host: list.host }, into);
  return into.tree.nodes.slice(before);
}

async function readNodes(list: Subject, element: UiaElement | null): Promise<UiNode[]> {
  using into = new Collector(ROW_LIMITS);
  return await collect(list, element, into);
}

/** As `readNodes`, and keeps the elements, since a search of the app's tree may not find one that is out of view. */
export async function keepNodes(list: Subject, elements: readonly (UiaElement | null)[]): Promise<UiNode[][]> {
  using into = new Collector(ROW_LIMITS);
  const subtrees: UiNode[][] = [];
  for (const element of elements) {
    if (element) await realize(element);
    subtrees.push(await collect(list, element, into));
  }
  keepElements(`rows in ${list.host}`, { elements: into.elements, owner: into.owner.move() });
  return subtrees.filter((nodes) => nodes.length > 0);
}

/** As `keepNodes` for a cell, which is tied to its row, since a virtual list passes its cells on to other rows. */
async function keepCell(list: Subject, cell: UiaElement): Promise<UiNode[]> {
  using into = new Collector(ROW_LIMITS);
  const row = into.owner.use(await parentOf(cell));
  const inRow = row && into.add(row, { depth: -1, host: list.host });
  const cached = into.owner.use(await cell.BuildUpdatedCache(uia().wholeTree));
  if (!inRow || !cached) return [];
  addCachedSubtree(cached, inRow, into);
  const [, own, ...inner] = into.tree.nodes;
  keepElements(`rows in ${list.host}`, { elements: into.elements, owner: into.owner.move() });
  return own ? [{ ...own, locator: { ...own.locator, isCell: true } as UiaLocator }, ...inner] : [];
}

/** Has a virtual list make the element of a row, which scrolls that row into view. */
async function realize(row: UiaElement): Promise<void> {
  using virtualized = await patternOf(row, "VirtualizedItem");
  await virtualized?.Realize();
}

async function searchContainer(list: Subject, name: string): Promise<UiNode[][] | undefined> {
  using owner = new DisposableStack();
  const container = owner.use(await patternOf(list.element, "ItemContainer"));
  if (!container) return undefined;
  const found: UiaElement[] = [];
  while (found.length < MOST_ROWS_FOUND) {
    using wanted = variantOf(name);
    const item = owner.use(await container.FindItemByProperty(found.at(-1) ?? null, id.UIA_NamePropertyId, wanted));
    if (!item) break;
    found.push(item);
  }
  return await keepNodes(list, found);
}

async function searchDescendants(list: Subject, name: string): Promise<UiNode[][] | undefined> {
  const rowCount = await countProperty(list.element, id.UIA_GridRowCountPropertyId) ?? 0;
  if (rowCount > LONGEST_GRID_SEARCHED) return undefined;
  using owner = new DisposableStack();
  const wanted = owner.use(uia().condition(id.UIA_NamePropertyId, name));
  const found = await list.element.FindAllBuildCache(id.TreeScope_Descendants, wanted, uia().oneElement);
  return await keepNodes(list, elementsOf(found, owner).slice(0, MOST_ROWS_FOUND));
}

/** The rows whose name is spelled exactly so. Undefined if the list cannot be searched. */
export function findUiaRows(list: Subject, name: string): Promise<UiNode[][] | undefined> {
  return callApp(list, async () => {
    try {
      return await searchContainer(list, name) ?? await searchDescendants(list, name);
    } catch (error) {
      if (error instanceof NativeError) return undefined;
      throw error;
    }
  });
}

async function readHeaders(list: Subject): Promise<string[]> {
  using owner = new DisposableStack();
  const table = owner.use(await patternOf(list.element, "Table"));
  const headers: string[] = [];
  for (const header of elementsOf(await table?.GetCurrentColumnHeaders() ?? null, owner)) {
    headers.push(String(await header.GetCurrentPropertyValueEx(id.UIA_NamePropertyId, true) ?? ""));
  }
  return headers;
}

/** What differs between a grid and a list. All of it runs inside an accessibility call. */
interface RowSource extends Pick<Table, "columns" | "rowCount"> {
  readRow(row: number): Promise<string[] | undefined>;
  elementAt(row: number, column: number | undefined, owner: DisposableStack): Promise<UiaElement | null>;
}

/** What stands for a row where rows have no element. A hidden column has no width, and an icon's cell no text. */
async function firstShownCell(
  grid: Pattern<"Grid">,
  row: number,
  width: number,
  owner: DisposableStack,
): Promise<UiaElement | null> {
  for (let column = 0; column < width; column++) {
    const cell = owner.use(await grid.GetItem(row, column));
    using cached = await cell?.BuildUpdatedCache(uia().oneElement);
    const state = cached && cachedState(cached, 0);
    if (state?.frame && state.name) return cell;
  }
  return owner.use(await grid.GetItem(row, 0));
}

async function gridRows(list: Subject): Promise<RowSource | undefined> {
  const grid = list.owner.use(await patternOf(list.element, "Grid"));
  if (!grid) return undefined;
  const width = await grid.get_CurrentColumnCount();
  const columns = await readHeaders(list);
  // Tiles and icons are laid out as a grid too, with one item in each place.
  if (columns.length === 0 && list.state.role === "List") return undefined;
  const isWinForms = WINFORMS_CLASS.test(classOf(list.host));
  return {
    columns,
    rowCount: await grid.get_CurrentRowCount(),
    async readRow(row): Promise<string[] | undefined> {
      if (row >= await grid.get_CurrentRowCount()) return undefined;
      const texts: string[] = [];
      for (let column = 0; column < width; column++) {
        using cell = await grid.GetItem(row, column);
        const text = cellText(await readNodes(list, cell));
        texts.push(isWinForms && text === WINFORMS_EMPTY_CELL ? "" : text);
      }
      return texts;
    },
    async elementAt(row, column, owner): Promise<UiaElement | null> {
      if (column === undefined && isQtWindow(list.host)) return await firstShownCell(grid, row, width, owner);
      const cell = owner.use(await grid.GetItem(row, column ?? 0));
      if (!cell || column !== undefined) return cell;
      return owner.use(await parentOf(cell));
    },
  };
}

/** Steps through a container's items. It keeps its place, so that reading them in order takes one step for each. */
class ItemCursor implements Disposable {
  #item: UiaElement | null = null;
  #index = -1;

  constructor(private readonly container: Pattern<"ItemContainer">) {}

  /** The item stays the cursor's own, until it moves again. */
  async moveTo(index: number): Promise<UiaElement | null> {
    if (index < this.#index) this[Symbol.dispose]();
    while (this.#index < index) {
      const next = await nextItem(this.container, this.#item);
      if (!next) return null;
      this.#item?.[Symbol.dispose]();
      this.#item = next;
      this.#index++;
    }
    return this.#item;
  }

  [Symbol.dispose](): void {
    this.#item?.[Symbol.dispose]();
    this.#item = null;
    this.#index = -1;
  }
}

async function containerRows(list: Subject): Promise<RowSource | undefined> {
  const container = list.owner.use(await patternOf(list.element, "ItemContainer"));
  if (!container) return undefined;
  const cursor = list.owner.use(new ItemCursor(container));
  const first = await cursor.moveTo(0);
  if (first) await realize(first);
  return {
    columns: [],
    rowCount: (first && await sizeOfWholeSet(first)) || await countItems(cursor),
    async readRow(row): Promise<string[] | undefined> {
      const item = await cursor.moveTo(row);
      if (!item) return undefined;
      await realize(item);
      return cellsOf(await readNodes(list, item)).map(cellText);
    },
    elementAt: (row) => cursor.moveTo(row),
  };
}

/** How many items a list has, by the word of one of them. An item in a group tells only the size of that group. */
async function sizeOfWholeSet(item: UiaElement): Promise<number | undefined> {
  using parent = await parentOf(item);
  if (parent && cachedLabel(parent).role === "Group") return undefined;
  return await countProperty(item, id.UIA_SizeOfSetPropertyId);
}

async function countItems(cursor: ItemCursor): Promise<number> {
  let count = 0;
  while (await cursor.moveTo(count)) count++;
  return count;
}

/** Notes how far the list is scrolled, and returns what scrolls it there again. */
async function noteScrolling(list: Subject): Promise<() => Promise<unknown>> {
  const scroll = list.owner.use(await patternOf(list.element, "Scroll"));
  const read = async (property: number) => await countProperty(list.element, property) ?? NO_SCROLL;
  const horizontal = await read(id.UIA_ScrollHorizontalScrollPercentPropertyId);
  const vertical = await read(id.UIA_ScrollVerticalScrollPercentPropertyId);
  return async () => {
    if (await read(id.UIA_ScrollVerticalScrollPercentPropertyId) === vertical) return;
    await scroll?.SetScrollPercent(horizontal, vertical);
  };
}

/** Reading a virtual list scrolls it. It is scrolled back, unless one of its rows was fetched to be used. */
export function openUiaTable(list: Subject): Promise<Table | undefined> {
  return callApp(list, async () => {
    let scrollBack: (() => Promise<unknown>) | undefined = await noteScrolling(list);
    const source = await gridRows(list) ?? await containerRows(list);
    if (!source) return undefined;
    return {
      columns: source.columns,
      rowCount: source.rowCount,
      batchSize: BATCH_ROWS,
      readRows: (start, count) =>
        callApp(list, async () => {
          const rows: string[][] = [];
          while (rows.length < count) {
            const cells = await source.readRow(start + rows.length);
            if (!cells) break;
            rows.push(cells);
          }
          return rows;
        }),
      nodesAt: (row, column) =>
        callApp(list, async () => {
          scrollBack = undefined;
          using owner = new DisposableStack();
          const element = await source.elementAt(row, column, owner);
          if (element && column !== undefined) return await keepCell(list, element);
          const [nodes = []] = await keepNodes(list, [element]);
          return nodes;
        }),
      async [Symbol.asyncDispose](): Promise<void> {
        try {
          if (scrollBack) await callApp(list, scrollBack);
        } catch {
          // The rows have been read, which counts for more than where the list stands.
        }
      },
    };
  });
}
