// Matches a locator against one reading of a tree.
import { listInWords, partialLists } from "../tree/long_lists.ts";
import { describe } from "../tree/render.ts";
import { shownTexts, showsOnlyValue, showsPart, singleSpaced } from "../tree/shown_text.ts";
import { prunedNodes, type TreeNode } from "../tree/tree.ts";
import { contentsOf, matchFields, preferringContent } from "./fields.ts";
import { descends, isTableStep, type LocatorStep, merged } from "./locator.ts";
import { isStaticText, isTable, isTableWord } from "./roles.ts";

/** Roles of a page whose name is the text of a caption. */
const PAGE_CAPTIONS = new Set(["labeltext", "legend", "caption", "heading", "cell", "columnheader", "rowheader"]);

/** Whether a node's name is a text that it shows, and so labels something else if anything. */
export function isCaption(node: TreeNode): boolean {
  return isStaticText(node) || PAGE_CAPTIONS.has(node.role);
}

/** The nodes of a tree that have something to show, and the searches over them. */
export class Locating {
  readonly nodes: TreeNode[];
  readonly #positions: Map<TreeNode["locator"], number>;
  #texts?: string[];

  constructor(private readonly tree: readonly TreeNode[]) {
    this.nodes = prunedNodes(tree);
    this.#positions = new Map(this.nodes.map(({ locator }, position) => [locator, position]));
  }

  /** What lies inside any of the holders, in tree order. With no holders it is all but the root. */
  inside(holders?: readonly TreeNode[]): TreeNode[] {
    if (!holders) return this.nodes.slice(1);
    const held = new Set(holders.flatMap((holder) => contentsOf(this.nodes, this.#positionOf(holder))));
    return this.nodes.filter((node) => held.has(node));
  }

  textOf(node: TreeNode): string {
    this.#texts ??= shownTexts(this.nodes);
    const own = this.#texts[this.#positionOf(node)] ?? "";
    const next = this.nodes[this.#positionOf(node) + 1];
    if (node.role !== "Group" || (next && next.depth > node.depth)) return own;
    // A classic group box has no children, and shows what lies on it.
    const framed = this.inside([node]).filter(({ depth }) => depth === node.depth);
    return [own, ...framed.map((part) => this.#texts![this.#positionOf(part)])].filter(Boolean).join(" ");
  }

  /** Why `textOf` may give only a part of what an element shows. */
  whyTextIsCut(node: TreeNode): string | undefined {
    const cutValue = ({ valueCut, value }: TreeNode) => valueCut && value !== undefined;
    const parts = showsOnlyValue(node) ? [] : [node, ...this.inside([node])];
    const cut = [node, ...parts].find(cutValue);
    if (cut) return `${describe(cut)} was not read to its end`;
    const list = partialLists(parts).find((part) => !showsOnlyValue(part));
    return list && `${listInWords(list)}, and only some were read`;
  }

  /** The matches of the steps, starting inside `holders`. A table's rows and cells must have been sought before. */
  follow(steps: readonly LocatorStep[], holders?: TreeNode[]): TreeNode[] {
    let matches = holders;
    const plain = merged(steps);
    for (const step of plain.slice(Math.max(0, plain.findLastIndex(isTableStep)))) {
      matches = this.#narrow(this.#candidates(step, matches), step);
    }
    return matches ?? [];
  }

  /** The matches of a step before its filters and its `nth`. */
  #candidates(step: LocatorStep, holders?: TreeNode[]): TreeNode[] {
    if (isTableStep(step)) return this.nodes.filter(({ isSoughtCell }) => isSoughtCell);
    if (!descends(step)) return holders ?? this.inside();
    const { label, name = label, text } = step;
    // As a flat selector can, a first step may mean the window itself, but not by the text that it holds.
    const scope = holders || (label ?? text) !== undefined ? this.inside(holders) : this.nodes;
    const inside = scope.filter((node) => label === undefined || !isCaption(node));
    const matches = step.role !== undefined && isTableWord(step.role)
      ? matchFields(this.tree, inside.filter(isTable), { ...step, name, role: undefined })
      : matchFields(this.tree, inside, { ...step, name });
    if (text === undefined) return matches;
    const showing = matches.filter((node) => this.#shows(node, text, step.exact));
    return preferringContent(this.tree, this.#innermost(showing));
  }

  #positionOf({ locator }: TreeNode): number {
    return this.#positions.get(locator)!;
  }

  #shows(node: TreeNode, text: string, exact = false): boolean {
    const shown = this.textOf(node);
    if (!exact) return showsPart(shown, text);
    const wholes = node.valueCut ? [] : [shown, ...node.cells ?? []];
    return wholes.some((whole) => singleSpaced(whole) === singleSpaced(text));
  }

  #innermost(matches: TreeNode[]): TreeNode[] {
    const all = new Set(matches);
    return matches.filter((match) => !contentsOf(this.nodes, this.#positionOf(match)).some((inner) => all.has(inner)));
  }

  #narrow(matches: TreeNode[], { has_text, has_not_text, has, nth }: LocatorStep): TreeNode[] {
    let kept = matches;
    if (has_text !== undefined) kept = kept.filter((node) => this.#shows(node, has_text));
    if (has_not_text !== undefined) kept = kept.filter((node) => !this.#shows(node, has_not_text));
    if (has) kept = kept.filter((node) => this.follow(has, [node]).length > 0);
    if (nth === undefined) return kept;
    const chosen = kept.at(nth);
    return chosen ? [chosen] : [];
  }
}

/** The elements that a locator means, in tree order. */
export function locate(tree: readonly TreeNode[], steps: readonly LocatorStep[]): TreeNode[] {
  return new Locating(tree).follow(steps);
}
