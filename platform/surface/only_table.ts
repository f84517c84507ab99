import { Refusal } from "../model/errors/refusal.ts";
import { isSelector, selectNodes, type Selector, selectorInWords } from "../model/selectors/selector.ts";
import { tablesNamed } from "../model/tables/find_tables.ts";
import type { Table } from "../model/tables/table.ts";
import { gapInWords } from "../model/tree/gap.ts";
import type { TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { adviceForAmbiguity } from "./find.ts";
import { seek } from "./seek.ts";
import { tablesAmong } from "./seek_cells.ts";
import type { ReadingOptions, Surface, SurfaceTree } from "./surface.ts";

function candidatesOf(tables: readonly TreeNode[]): object[] {
  return tables.map(({ role, name, automationId, columns }, nth) => (
    { nth, role, name, automation_id: automationId, columns }
  ));
}

function notFound(surface: Surface, selector: Selector, { nodes, gap }: SurfaceTree): Refusal {
  const wanted = isSelector(selector) ? `the table ${selectorInWords(selector)}` : "a list or table";
  const caveat = gap ? `. The search was incomplete (${gapInWords(gap)})` : "";
  const others = tablesNamed(nodes, {});
  return new Refusal("element_not_found", {
    message: `Cannot find ${wanted} ${surface.place}${caveat}`,
    next: others.length > 0 ? "Name one of the candidates, or give only its nth" : `Read the ${surface.noun}`,
    details: { candidates: candidatesOf(others) },
  });
}

export const READING_FOR_TABLE: ReadingOptions = { wholeValues: true, fewRows: true };

/** The tables that a selector means. For a locator, the tree must be one that was sought for it. */
export function tablesMeant({ nodes, doubt }: SurfaceTree, selector: Selector): TreeNode[] {
  if (!selector.locator) return tablesNamed(nodes, selector);
  return doubt ? [] : tablesAmong(nodes, selectNodes(nodes, selector));
}

/** The table that a selector means, or the surface's only one if the selector is empty. It waits up to `waitMs`. */
export async function onlyTable(
  surface: Surface,
  selector: Selector & { nth?: number },
  context: CallContext,
  waitMs: number,
): Promise<{ node: TreeNode; tree: SurfaceTree }> {
  const start = performance.now();
  let tree: SurfaceTree = { nodes: [] };
  let tables: TreeNode[] = [];
  await context.deadline.within(waitMs).poll(async () => {
    tree = await surface.readTree(context, READING_FOR_TABLE);
    if (selector.locator) tree = await seek(surface, tree, selector, context);
    tables = tablesMeant(tree, selector);
    return tables.length > (selector.nth ?? 0) && tree.gap?.kind !== "page_loading";
  });
  context.deadline.extend(performance.now() - start);

  const node = tables[selector.nth ?? 0];
  if (!node) throw notFound(surface, selector, tree);
  if (tables.length === 1 || selector.nth !== undefined) return { node, tree };
  throw new Refusal("ambiguous_element", {
    message: `Cannot tell which table is meant: there are ${tables.length} ${surface.place}`,
    next: selector.locator ? adviceForAmbiguity(selector) : "Add name, automation_id or nth",
    details: { candidates: candidatesOf(tables) },
  });
}

/** Why a table may have rows that it does not give. `tree` is the one that it was found in. */
export function shortfallOf(table: Table, { gap, truncated }: SurfaceTree): string | undefined {
  if (table.shortfall || !table.isFromTree) return table.shortfall;
  if (truncated) return `the tree was cut short by ${truncated}`;
  return gap && gapInWords(gap);
}
