// Qt's lists, trees and tables. Their cells are their direct children, and only those in view are in the tree.
import { UIA_GridRowCountPropertyId } from "../../../ffi/constants/uia.ts";
import { type ElementState, ROW_ROLES } from "../../model/tree/node.ts";
import { descendants } from "../../model/tree/tree.ts";
import type { Collector } from "./collector.ts";
import { keyOf } from "./locator.ts";
import { countProperty } from "./long_lists.ts";
import { SCROLL_BAR_PIXELS } from "./qt_rows.ts";
import { isQtWindow } from "./qt_state.ts";

const VIEW_ROLES = new Set(["List", "Tree", "Table", "DataGrid"]);

/** Whether there is no room for another row above the border and a scroll bar, so that more may be out of view. */
export function isFilled({ frame: view }: ElementState, cells: readonly ElementState[]): boolean {
  const last = cells.at(-1)?.frame;
  if (!view || !last) return false;
  return last.y + 2 * last.height + SCROLL_BAR_PIXELS > view.y + view.height;
}

/** Gives each tree that has columns its headers, and marks each view that has rows which the tree lacks. */
export async function describeQtViews({ tree, elements }: Collector): Promise<void> {
  for (const [position, view] of tree.nodes.entries()) {
    if (!VIEW_ROLES.has(view.role) || !isQtWindow(view.locator.host)) continue;
    const parts = descendants(tree.nodes, position);
    const headers = parts.filter(({ role }) => role === "HeaderItem");
    if (view.role === "Tree" && headers.length > 0) view.columns = headers.map(({ name }) => name);

    const cells = parts.filter(({ role }) => ROW_ROLES.has(role));
    const rowsInView = new Set(cells.map(({ frame }) => frame?.y)).size;
    const rowCount = await countProperty(elements.get(keyOf(view.locator)), UIA_GridRowCountPropertyId);
    // A list does not tell how many rows it has.
    const hasMore = rowCount === undefined ? isFilled(view, cells) : rowCount > rowsInView;
    if (hasMore) Object.assign(view, { missingRows: "virtual", rowCount });
  }
}
