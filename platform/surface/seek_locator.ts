// Follows a locator step by step, fetches what the tree lacks for each, and notes what stays unknown.
import { requireKnownRoles } from "../model/selectors/known_roles.ts";
import { Locating } from "../model/selectors/locate.ts";
import { descends, filters, isTableStep, type LocatorStep, merged, readsText } from "../model/selectors/locator.ts";
import { mayMeanRow } from "../model/selectors/selector.ts";
import { type Gap, gapInWords, sourceGap } from "../model/tree/gap.ts";
import { isInRow, listInWords, partialLists } from "../model/tree/long_lists.ts";
import { ancestorsOf, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { addNamedRows, listsInScope } from "./hidden_rows.ts";
import { CellSeeker } from "./seek_cells.ts";
import type { Surface, SurfaceTree } from "./surface.ts";

function rowsMissing(list: TreeNode | undefined): Gap | undefined {
  return list && sourceGap("rows_missing", `${listInWords(list)}, and only some were read. Name one with name or row`);
}

function withoutFilters(
  { has: _, has_text: _text, has_not_text: _notText, nth: _nth, ...step }: LocatorStep,
): LocatorStep {
  return step;
}

class LocatorSearch {
  #nodes: TreeNode[];
  /** Why a step may have missed a match. */
  #gap?: Gap;
  #doubt?: string;
  #nearestRows?: string[];
  readonly #cells: CellSeeker;

  constructor(
    private readonly surface: Surface,
    private readonly tree: SurfaceTree,
    private readonly context: CallContext,
  ) {
    this.#nodes = tree.nodes;
    this.#cells = new CellSeeker(surface, tree.nodes, context);
  }

  async run(steps: readonly LocatorStep[]): Promise<SurfaceTree> {
    for (const [index, step] of steps.entries()) {
      const before = steps.slice(0, index);
      if (isTableStep(step)) await this.#fetchCells(before, step, steps.slice(index + 1).some(descends));
      else if (descends(step)) await this.#fetchRows(before, step);
      this.#weighNarrowing(before, step);
    }
    return {
      ...this.tree,
      nodes: this.#nodes,
      gap: this.#gap ?? this.tree.gap,
      doubt: this.#doubt,
      nearestRows: this.#nearestRows,
    };
  }

  #matches(steps: readonly LocatorStep[]): TreeNode[] {
    return new Locating(this.#nodes).follow(steps);
  }

  async #fetchCells(before: LocatorStep[], step: LocatorStep, keepsCell: boolean): Promise<void> {
    const holders = before.length > 0 ? this.#matches(before) : undefined;
    const { nodes, gap, nearestRows } = await this.#cells.seek({ step, holders, nodes: this.#nodes, keepsCell });
    this.#nodes = nodes;
    this.#gap ??= gap;
    this.#nearestRows ??= nearestRows;
  }

  async #fetchRows(before: LocatorStep[], step: LocatorStep): Promise<void> {
    if (partialLists(this.#nodes).length === 0) return;
    const holders = before.length > 0 ? this.#matches(before) : undefined;
    const inScope = () => listsInScope(this.#nodes, (nodes) => new Locating(nodes).inside(holders));
    const matches = this.#matches([...before, withoutFilters(step)]);
    const name = step.name ?? step.label;
    // A control outside the lists wins over a row that is out of view, so that a long list makes nothing ambiguous.
    const hasControl = matches.some((node) => node.actions.length > 0 && !isInRow(this.#nodes, node));
    if (name !== undefined && hasControl && step.nth === undefined) return;
    const mayBeRow = mayMeanRow(step);
    const partial = partialLists(this.#nodes);
    if (name !== undefined && mayBeRow) {
      this.#nodes = await addNamedRows(this.surface, this.#nodes, { lists: inScope(), name }, this.context);
    }
    const found = this.#matches([...before, withoutFilters(step)]);
    // Where the rows that were read have such a part, the others may have one too.
    this.#gap ??= rowsMissing(inScope().find((list) => mayBeRow || this.#hasRowAmong(list, found)));
    // A search for one name leaves a list partial for the next step, unless that step stays inside the rows found.
    const stillPartial = partial.filter((list) =>
      !this.#hasRowAmong(list, found) || found.some((node) => this.#holds(node, list))
    );
    this.#nodes = this.#nodes.map((node) => stillPartial.find(({ locator }) => locator === node.locator) ?? node);
  }

  /** Whether one node is the other, or an ancestor of it. */
  #holds(holder: TreeNode, node: TreeNode): boolean {
    return [node, ...ancestorsOf(this.#nodes, node)].some(({ locator }) => locator === holder.locator);
  }

  #hasRowAmong(list: TreeNode, matches: TreeNode[]): boolean {
    return matches.some((node) => isInRow(this.#nodes, node) && this.#holds(list, node));
  }

  /** A filter misses what was not read. Counting from the end, or asking for an absence, may then pick the wrong one. */
  #weighNarrowing(before: LocatorStep[], step: LocatorStep): void {
    if (filters(step)) this.#gap ??= this.#unreadPart(this.#matches([...before, withoutFilters(step)]), step);
    const countsBack = (step.nth ?? 0) < 0;
    if (!countsBack && step.has_not_text === undefined) return;
    const { gap, truncated } = this.tree;
    const isHarmless = gap?.kind === "controls_unreadable" && !readsText([step]);
    const ownGap = isHarmless ? undefined : gap;
    const missing = countsBack ? this.#gap ?? ownGap : ownGap;
    const unread = filters(step) ? this.#unreadPart(this.#matches([...before, step]), step) : undefined;
    const cause = unread ?? missing;
    if (cause) this.#doubt ??= gapInWords(cause);
    else if (truncated) this.#doubt ??= `the tree was cut short by ${truncated}`;
  }

  /** What the tree lacks of these elements, that a step's filters would look at. */
  #unreadPart(matches: TreeNode[], step: LocatorStep): Gap | undefined {
    const locating = new Locating(this.#nodes);
    const cut = readsText([step]) ? matches.map((node) => locating.whyTextIsCut(node)).find(Boolean) : undefined;
    if (cut) return sourceGap("text_cut", cut);
    return step.has && rowsMissing(partialLists([...matches, ...locating.inside(matches)])[0]);
  }
}

/** The tree on which to judge a locator. Its `gap` and `doubt` tell what the search could not prove. */
export function seekLocator(
  surface: Surface,
  tree: SurfaceTree,
  steps: readonly LocatorStep[],
  context: CallContext,
): Promise<SurfaceTree> {
  requireKnownRoles(steps, tree.nodes);
  return new LocatorSearch(surface, tree, context).run(merged(steps));
}
