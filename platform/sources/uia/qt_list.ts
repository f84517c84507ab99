// The rows of a plain Qt list. It tells neither its length nor a row by its number, so it is paged through.
import { WM_MOUSEWHEEL } from "../../../ffi/constants/messages.ts";
import { packWords } from "../../../ffi/memory.ts";
import { centre, isEmpty } from "../../model/geometry/geometry.ts";
import type { Table } from "../../model/tables/table.ts";
import { waitUntilHandled } from "../../windows/message_wait.ts";
import { post } from "../../windows/messages.ts";
import type { Subject } from "./operator.ts";
import { type Item, itemsInView } from "./qt_picking.ts";
import { askQt, frameOf, shownPart } from "./qt_rows.ts";
import { isFilled } from "./qt_views.ts";
import { keepNodes } from "./tables.ts";

/** Each page takes a round trip and a layout. */
const MOST_ROWS = 2000;
/** The wheel's delta for one row, at Windows' default of three rows for a notch. */
const ROW_DELTA = 40;
/** More rows than any page has. Qt scrolls no further than a page for one message, so none is passed over. */
const PAGE = 500;

/** Scrolls a list, and keeps the rows that it has shown, in their order. */
class Pager {
  readonly rows: Item[];
  /** The list went out of reach, or has more rows than are read. */
  hasStoppedShort = false;

  constructor(private readonly list: Subject, public page: Item[]) {
    this.rows = [...page];
  }

  #indexOf(item: Item | undefined): number {
    return this.rows.findIndex(({ key }) => key === item?.key);
  }

  /** Pages to one end of the list. */
  async readTo(end: "top" | "bottom"): Promise<void> {
    while (this.rows.length < MOST_ROWS) {
      if (!await this.#scroll(end === "top" ? -PAGE : PAGE)) return;
      const unseen = this.page.filter((item) => this.#indexOf(item) < 0);
      if (end === "top") this.rows.unshift(...unseen);
      else this.rows.push(...unseen);
    }
    this.hasStoppedShort = true;
  }

  /** Scrolls until a row is the first in view, or it gets no nearer to that. */
  async returnTo(first: Item): Promise<void> {
    let before = Infinity;
    while (true) {
      const distance = this.#indexOf(first) - this.#indexOf(this.page[0]);
      if (distance === 0 || Math.abs(distance) >= before) return;
      before = Math.abs(distance);
      await this.#scroll(Math.sign(distance) * Math.min(before, PAGE));
    }
  }

  /** False if the list has not moved. */
  async #scroll(rowsDown: number): Promise<boolean> {
    const { list } = this;
    const { host, deadline } = list;
    const began = performance.now();
    // At the list's end the wheel scrolls what is around it, and another widget could come under the same point.
    const part = await askQt(list, () => shownPart(list));
    if (isEmpty(part)) {
      this.hasStoppedShort = true;
      return false;
    }
    const { x, y } = centre(part);
    await post(host, [WM_MOUSEWHEEL, packWords(0, -rowsDown * ROW_DELTA), packWords(x, y)], deadline);
    await waitUntilHandled(host, 1, deadline);
    const before = this.page.map(({ key }) => key).join();
    this.page = await itemsInView(list, list.owner);
    deadline.extend(performance.now() - began);
    return this.page.map(({ key }) => key).join() !== before;
  }
}

/** Whether the last row in view is cut off by the list's lower edge, which it is not at the list's end. */
async function isCutOff(list: Subject, page: readonly Item[]): Promise<boolean> {
  const last = page.at(-1)?.frame;
  const view = await askQt(list, () => frameOf(list.element));
  return last !== undefined && last.y + last.height > view.y + view.height;
}

/** Reads the list and scrolls it back. Undefined if all of its rows are in view, or if it would ignore the wheel. */
export async function openQtList(list: Subject): Promise<Table | undefined> {
  const { state, window } = list;
  if (!state.enabled || !window.enabled || window.minimized) return undefined;
  const page = await itemsInView(list, list.owner);
  if (!isFilled(state, page)) return undefined;

  const pager = new Pager(list, page);
  await pager.readTo("top");
  await pager.readTo("bottom");
  const isPartial = pager.hasStoppedShort || await isCutOff(list, pager.page);
  await pager.returnTo(page[0]!);
  const { rows } = pager;
  return {
    columns: [],
    rowCount: rows.length,
    shortfall: isPartial ? `the list was scrolled through only ${rows.length} of its rows` : undefined,
    batchSize: MOST_ROWS,
    readRows: (start, count) => Promise.resolve(rows.slice(start, start + count).map(({ name }) => [name])),
    async nodesAt(row) {
      const [nodes = []] = await askQt(list, () => keepNodes(list, [rows[row]?.element ?? null]));
      return nodes;
    },
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}
