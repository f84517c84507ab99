// Turns a selector into the one element that it means.
import { Refusal } from "../model/errors/refusal.ts";
import { isCaption } from "../model/selectors/locate.ts";
import { filters, picksOne, readsText, soughtWords } from "../model/selectors/locator.ts";
import {
  mayMeanRow,
  requireOneForm,
  selectNodes,
  type Selector,
  selectorInWords,
} from "../model/selectors/selector.ts";
import { isTable } from "../model/selectors/roles.ts";
import { nearest } from "../model/text/nearest.ts";
import { quote } from "../model/text/text.ts";
import { gapInWords } from "../model/tree/gap.ts";
import { hasCutList, isInRow, listInWords, partialLists } from "../model/tree/long_lists.ts";
import { recognitionInWords } from "../model/tree/recognition.ts";
import { ancestorsOf, prunedNodes, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { type NthSelector, readingToSeek, Seeker } from "./seek.ts";
import type { FoundNode, ReadingOptions, Surface, SurfaceTree } from "./surface.ts";
import { nthBeyondMatches, whyUncertain } from "./unchosen.ts";

const CANDIDATES_SHOWN = 20;
const NEAREST_SHOWN = 5;

/** The name of a container that tells this match from the others. */
function containerName(nodes: TreeNode[], node: TreeNode): string | undefined {
  const ancestor = ancestorsOf(nodes, node).find(({ name, depth }) => name && depth > 0);
  if (ancestor) return ancestor.name;
  const frames = (group: TreeNode) =>
    selectNodes(nodes, { within: group.name }).some(({ locator }) => locator === node.locator);
  return nodes.find((other) => other.role === "Group" && frames(other))?.name;
}

export function adviceForAmbiguity({ locator }: Selector): string {
  return locator ? "Add a step, a filter or nth to the locator" : "Add nth, within or role";
}

/** The matches as a refusal lists them. */
export function candidatesOf(matches: TreeNode[], nodes: TreeNode[]): object[] {
  return matches.slice(0, CANDIDATES_SHOWN).map((node, nth) => ({
    nth,
    role: node.role,
    name: node.name,
    within: containerName(nodes, node),
    automation_id: node.automationId,
    frame: node.frameKind,
    recognised: node.recognised,
  }));
}

function ambiguous(selector: Selector, matches: TreeNode[], { nodes }: SurfaceTree): Refusal {
  const state = matches.length > 1
    ? `${matches.length} elements match`
    : "one element matches, but the tree could not be read to its end";
  return new Refusal("ambiguous_element", {
    message: `Cannot tell which is ${selectorInWords(selector)}: ${state}`,
    next: adviceForAmbiguity(selector),
    details: { candidates: candidatesOf(matches, nodes) },
  });
}

/** Why a search of this tree may have missed an element, if it may have. */
function incompleteness({ gap, truncated, nodes, doubt }: SurfaceTree, selector: Selector): string | undefined {
  if (doubt) return doubt;
  if (gap) return gapInWords(gap);
  if (truncated) return `the tree was cut short by ${truncated}`;
  const [unsearched] = mayMeanRow(selector) ? partialLists(nodes) : [];
  if (!unsearched) return undefined;
  const advice = isTable(unsearched) ? "name one of them with row" : "scroll it to see others";
  return `${listInWords(unsearched)}; ${advice}`;
}

/** Why the matches in this tree may not be all that there are. */
export function whyUncounted(tree: SurfaceTree, selector: Selector): string | undefined {
  if (tree.recognition?.status === "read") return "recognition can miss a text";
  if (tree.recognition?.status === "failed") return recognitionInWords(tree.recognition);
  // A pane that draws itself holds no elements, so none can be hidden in it. A text can.
  const isHarmless = tree.gap?.kind === "controls_unreadable" && !readsText(selector.locator ?? []);
  return incompleteness(isHarmless ? { ...tree, gap: undefined } : tree, selector);
}

/** The names in a tree that are most like the one that a selector asks for. */
export function nearestNames(tree: SurfaceTree, { name, locator }: Selector): string[] {
  const { nodes, nearestRows } = tree;
  if (nearestRows) return nearestRows;
  if (nthBeyondMatches(tree, locator)) return [];
  const byText = readsText(locator ?? []);
  const usable = prunedNodes(nodes).filter((node) => node.name && (byText || node.actions.length > 0));
  return nearest(name ?? soughtWords(locator ?? []) ?? "", usable.map((node) => node.name), NEAREST_SHOWN);
}

/** What to try when no table has the cell. `nodes` holds the tables that were searched. */
function adviceForCell(nodes: readonly TreeNode[]): string {
  if (nodes.some(({ columns }) => columns)) {
    return "Give the whole text of one of the row's cells, and a header as column";
  }
  return "There is no such table. With row, the other fields of a selector name the table";
}

/** What to try when only its role keeps a named element from matching. */
function adviceForRole(nodes: readonly TreeNode[], selector: Selector): string | undefined {
  const last = selector.locator?.at(-1) ?? selector;
  if (last.role === undefined || last.name === undefined) return undefined;
  if (selectNodes(nodes, selector).length > 0) return undefined;
  const anyRole = { ...last, role: undefined };
  const loosened = selector.locator ? { locator: selector.locator.with(-1, anyRole) } : anyRole;
  const roles = new Set(selectNodes(nodes, loosened).map(({ role }) => role));
  if (roles.size === 0) return undefined;
  return `${quote(last.name, 60)} has the role ${[...roles].join(" or ")}. Give that role, or none`;
}

function uncertain(surface: Surface, selector: Selector, reason: string): Refusal {
  return new Refusal("element_not_found", {
    message: `Cannot tell which is ${selectorInWords(selector)} ${surface.place}: ${reason}`,
    next: "Name the element, count from the first, or search inside a container that is read whole",
    details: { nearest: [], elements_complete: false },
  });
}

/** `dialog` is the label of one that blocks the surface. */
function notFound(surface: Surface, selector: NthSelector, tree: SurfaceTree, dialog?: string): Refusal {
  const uncertainty = whyUncertain(tree, selector.locator);
  if (uncertainty) return uncertain(surface, selector, uncertainty);
  const names = nearestNames(tree, selector);
  let message = `Cannot find ${selectorInWords(selector)} ${surface.place}`;
  let next = `Read the ${surface.noun}`;
  if (names.length > 0) next = `The nearest names are ${names.map((name) => quote(name, 60)).join(", ")}`;
  next = adviceForRole(tree.nodes, selector) ?? next;
  const longLists = tree.nodes.filter(({ rowCount }) => rowCount !== undefined);
  if (longLists.length > 0 && mayMeanRow(selector)) {
    next += ". A row that is out of view needs its exact name";
    if (longLists.some(isTable)) next += ", or row in place of name";
  }
  if (tree.recognition) next += `. Note that ${recognitionInWords(tree.recognition)}`;
  if (selector.row !== undefined) next = adviceForCell(tree.nodes);
  const matchCount = selectNodes(tree.nodes, selector).length;
  if (matchCount > 0 && !tree.doubt) {
    message += ` at nth ${selector.nth}: only ${matchCount} match`;
    next = "nth counts from 0";
  }
  const beyond = nthBeyondMatches(tree, selector.locator);
  if (beyond) {
    message += `: ${beyond}`;
    next = "nth counts from 0";
  }
  if (dialog) {
    message += `. The dialog ${dialog} blocks the window`;
    next = `Answer the dialog first, or look for the element in it. ${next}`;
  }
  const reason = incompleteness(tree, selector);
  if (reason) message += `. The search was incomplete (${reason})`;
  return new Refusal("element_not_found", { message, next, details: { nearest: names, elements_complete: !reason } });
}

/** The match in one reading of the tree. A match counts as the only one only if the rest of the tree was seen. */
function onlyMatch(tree: SurfaceTree, selector: NthSelector): TreeNode | undefined {
  const matches = selectNodes(tree.nodes, selector);
  if (selector.nth !== undefined) return matches[selector.nth];
  const [first] = matches;
  if (!first || tree.doubt) return undefined;
  const steps = selector.locator ?? [];
  const isInCutList = isInRow(tree.nodes, first) && hasCutList(ancestorsOf(tree.nodes, first));
  const mayHaveTwin = (tree.truncated && !picksOne(steps.at(-1))) || (isInCutList && !steps.some(picksOne));
  if (matches.length > 1 || mayHaveTwin) throw ambiguous(selector, matches, tree);
  return first;
}

interface Waiting {
  waitMs: number;
  reading: ReadingOptions;
  /** The wait goes on while a dialog blocks the surface, since that may close by itself. */
  outlastsDialog?: boolean;
  /** Whether the wait is over. A match that is never ready is still given at the end. */
  isReady(match: TreeNode): boolean;
}

/** Reads the tree until a selector has its only match. */
export async function awaitOnlyMatch(
  surface: Surface,
  selector: NthSelector,
  context: CallContext,
  { waitMs, reading, outlastsDialog, isReady }: Waiting,
): Promise<FoundNode> {
  let tree: SurfaceTree = { nodes: [] };
  let node: TreeNode | undefined;
  const patience = context.deadline.within(waitMs);
  const seeker = new Seeker(selector, context, patience);
  await patience.poll(async () => {
    tree = await seeker.seek(surface, await surface.readTree(context, reading));
    node = onlyMatch(tree, selector);
    return (node && isReady(node)) || (surface.isBlocked && !outlastsDialog);
  });
  if (node) return { node, nodes: tree.nodes };
  const namesDialog = outlastsDialog || selector.locator;
  throw notFound(surface, selector, tree, namesDialog ? surface.dialogLabel?.(context) : undefined);
}

/** A locator of one plain step is found as the flat selector that it equals. */
async function findQuickly(
  surface: Surface,
  selector: NthSelector,
  context: CallContext,
): Promise<FoundNode | undefined> {
  if (!selector.locator) return await surface.findQuickly?.(selector, context);
  const [step, ...others] = selector.locator;
  if (!step || others.length > 0 || step.text !== undefined || filters(step)) return undefined;
  const { label, name = label, ...fields } = step;
  const found = await surface.findQuickly?.({ ...fields, name }, context);
  return found && label !== undefined && isCaption(found.node) ? undefined : found;
}

/**
 * The one element that a selector means. It waits up to `waitMs` for it to exist and be enabled, and never guesses.
 * With `outlastsDialog` it also waits until no dialog blocks the surface.
 */
export async function resolveSelector(
  surface: Surface,
  selector: NthSelector,
  context: CallContext,
  waitMs: number,
  outlastsDialog = false,
): Promise<FoundNode> {
  requireOneForm(selector);
  const start = performance.now();
  const awaitsDialog = () => outlastsDialog && surface.isBlocked;
  const isReady = ({ enabled }: TreeNode) => enabled && !awaitsDialog();
  const waiting = { waitMs, reading: readingToSeek(selector), outlastsDialog, isReady };
  const quick = awaitsDialog() ? undefined : await findQuickly(surface, selector, context);
  const found = quick ?? await awaitOnlyMatch(surface, selector, context, waiting);
  // Finding must not use up the time of the action itself.
  context.deadline.extend(performance.now() - start);
  return found;
}
