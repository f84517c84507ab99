// Finds what a selector means and a tree does not hold: a row of a long list, or a cell of a table.
import { Refusal } from "../model/errors/refusal.ts";
import { descends, filters, isTableStep, type LocatorStep, readsText } from "../model/selectors/locator.ts";
import { isTableWord, meansRole } from "../model/selectors/roles.ts";
import { mayMeanRow, requireOneForm, selectNodes, type Selector } from "../model/selectors/selector.ts";
import { cellTarget } from "../model/tables/cells.ts";
import { tablesNamed } from "../model/tables/find_tables.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { isInRow, partialLists } from "../model/tree/long_lists.ts";
import { ancestorsOf, content, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { addNamedRows, asSearched, listsInScope } from "./hidden_rows.ts";
import { seekLocator } from "./seek_locator.ts";
import type { ReadingOptions, Surface, SurfaceTree } from "./surface.ts";
import { columnIndex, findParts, gapOfSearch, missingColumn } from "./table_search.ts";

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

async function withNamedRows({ surface, tree, selector, context }: Search): Promise<SurfaceTree> {
  const { name, within } = selector;
  const inScope = (nodes: TreeNode[]) => within === undefined ? nodes : selectNodes(nodes, { within });
  const lists = listsInScope(tree.nodes, inScope);
  const nodes = asSearched(tree.nodes, partialLists(tree.nodes).filter((list) => !lists.includes(list)));
  return { ...tree, nodes: await addNamedRows(surface, nodes, { lists, name: name! }, context) };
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
    const { found, hasChanged } = await findParts(table, request, context.deadline);
    const targets = found.map((part) => column === undefined ? part.nodes[0]! : cellTarget(part.nodes)!);
    nodes.push(...targets.map((target) => ({ ...target, depth: node.depth + 1, isSoughtCell: true as const })));
    gap ??= gapOfSearch(table, hasChanged);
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
  requireOneForm(selector);
  if (selector.locator) return await seekLocator(surface, tree, selector.locator, context);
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

function readingToLocate(locator: readonly LocatorStep[]): ReadingOptions {
  const isNamed = ({ name, label, automation_id }: LocatorStep) => (name ?? label ?? automation_id) !== undefined;
  const rowStep = locator.findIndex(({ row }) => row !== undefined);
  const beforeRows = rowStep < 0 ? locator : locator.slice(0, rowStep);
  const hasTableStep = locator.some(isTableStep);
  const { label, name = label, text, ...last } = locator.findLast(descends) ?? {};
  const mayBeDrawn = !hasTableStep && mayBeRecognised({ ...last, name: name ?? text });
  return {
    fewRows: beforeRows.every((step) =>
      !filters(step) && (isNamed(step) || isTableWord(step.role ?? "") || !descends(step))
    ),
    withSentences: readsText(locator),
    wholeValues: hasTableStep || readsText(locator),
    recognition: mayBeDrawn ? { isNeeded: ({ nodes }) => !isInContent(nodes, { locator }) } : undefined,
  };
}

/** What a surface must read before `seek`. Rows that can be searched by name or text need not be read first. */
export function readingToSeek(selector: Selector): ReadingOptions {
  if (selector.locator) return readingToLocate(selector.locator);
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
