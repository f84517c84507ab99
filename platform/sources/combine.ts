// Makes one tree from what several sources give for a window.
import type { ElementSource } from "../elements/source.ts";
import { messageOf, Refusal, refusedAs } from "../model/errors/refusal.ts";
import type { Gap } from "../model/tree/gap.ts";
import { labelsFromGroups } from "../model/tree/group_labels.ts";
import type { Tree } from "../model/tree/node.ts";
import { content, isActionable } from "../model/tree/tree.ts";
import type { Window } from "../windows/window.ts";
import { noteDrawnRows } from "./drawn_rows.ts";
import { graftChildWindows } from "./graft.ts";
import { isKnownByName } from "./identity.ts";
import { sourcesFor } from "./sources.ts";
import { primaryDeadline, type TreeRequest, withoutUngranted } from "./tree_request.ts";

interface Failure {
  source: ElementSource;
  error: unknown;
}

/** What the sources that were asked so far have given. */
interface Findings {
  best?: Tree;
  failures: Failure[];
  /** A source's own account of why it found nothing. */
  reasonForEmpty?: Gap;
}

function hasActions(tree: Tree | undefined): boolean {
  return tree !== undefined && content(tree.nodes).some(isActionable);
}

/** Whether the tree holds more than the window's frame and nondescript panes. */
function hasContent(tree: Tree | undefined): boolean {
  return tree !== undefined && content(tree.nodes).some((node) => node.role !== "Pane" || isActionable(node));
}

/** Whether the window exposes nothing. A tree that a limit cut short does not show that. */
function showsNothing(tree: Tree | undefined): boolean {
  return !tree?.truncated && !hasContent(tree);
}

/** Whether a later source's tree should replace an earlier one's, which has nothing to act on. */
function isBetter(later: Tree, earlier: Tree): boolean {
  if (hasActions(later) || later.nodes.length > earlier.nodes.length) return true;
  return showsNothing(earlier) && !showsNothing(later);
}

/** Reads the window with one source, and adds the tree or the failure to the findings. */
async function ask(source: ElementSource, request: TreeRequest, findings: Findings): Promise<void> {
  const { window, limits } = request;
  if (findings.failures.length > 0) await request.requireResponsive();
  const deadline = source.rank === "primary" ? primaryDeadline(request.deadline) : request.deadline;
  let tree: Tree;
  try {
    tree = withoutUngranted(await source.read(window, limits, deadline), source, request);
  } catch (error) {
    // A fallback has all the time that was left, and its failure is the call's.
    if (source.rank === "fallback" || refusedAs(error, "cancelled")) throw error;
    findings.failures.push({ source, error });
    return;
  }
  if (tree.gap?.kind === "source_specific" && tree.gap.explainsEmptyTree) findings.reasonForEmpty ??= tree.gap;
  if (!findings.best || isBetter(tree, findings.best)) findings.best = tree;
}

/** The first failure of a source that should have been able to read the window. */
async function firstRealFailure(failures: readonly Failure[], request: TreeRequest): Promise<Failure | undefined> {
  for (const failure of failures) {
    const isUnsupported = await failure.source.meansUnsupported?.(failure.error, request.window, request.deadline);
    if (!isUnsupported) return failure;
  }
  return undefined;
}

function unreadable(window: Window, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal("tree_unavailable", {
    message: `Cannot read ${window.label}: ${messageOf(error)}`,
    next: "Try again, or work from the screenshot",
  });
}

/** The best tree, with the reason why it may be incomplete. Refuses if a source failed and no other found anything. */
async function conclude(findings: Findings, request: TreeRequest): Promise<Tree> {
  const tree = findings.best ?? { reader: "none", nodes: [] };
  const failure = await firstRealFailure(findings.failures, request);
  if (failure) {
    if (!hasContent(tree)) throw unreadable(request.window, failure.error);
    return { ...tree, gap: { kind: "accessibility_failed", cause: messageOf(failure.error) } };
  }
  if (findings.reasonForEmpty) return { ...tree, gap: findings.reasonForEmpty };
  if (showsNothing(tree) && tree.gap?.kind !== "page_content_missing") {
    return { ...tree, gap: { kind: "ax_tree_empty" } };
  }
  return tree;
}

/** Names fields after their group boxes. One that is found again by its name has to keep the name that it has. */
function withGroupLabels(tree: Tree, sources: readonly ElementSource[]): Tree {
  const labels = labelsFromGroups(tree.nodes);
  const nodes = tree.nodes.map((node) => {
    const name = labels.get(node);
    return name && !isKnownByName(node, sources) ? { ...node, name } : node;
  });
  return { ...tree, nodes };
}

/** The tree of a window whose app holds UI Automation up; undefined if no other source finds anything to act on. */
async function readWithoutUia(request: TreeRequest): Promise<Tree | undefined> {
  // The later sources ask less of the app.
  const standIns = request.sources.filter((source) => source.standsInForUia).reverse();
  for (const source of standIns) {
    const findings: Findings = { failures: [] };
    await ask(source, request, findings);
    const tree = findings.best;
    if (!tree || !hasActions(tree)) continue;
    const mayLackElements = source.rank === "fallback" && content(tree.nodes).some(({ role }) => role === "Pane");
    if (!mayLackElements) return tree;
    return { ...tree, gap: { kind: "accessibility_failed", cause: "The app's open dialog holds UI Automation up" } };
  }
  return undefined;
}

/** Asks the sources rank by rank, for as long as the tree is not good enough, and grafts in the child windows. */
export async function combineSources(request: TreeRequest): Promise<Tree> {
  const { window, sources } = request;
  const findings: Findings = { failures: [] };

  if (request.isUiaHeld) findings.best = await readWithoutUia(request);
  const [primary] = sourcesFor(window, "primary", sources);
  if (primary && !findings.best) await ask(primary, request, findings);
  for (const fallback of sourcesFor(window, "fallback", sources)) {
    if (!hasActions(findings.best)) await ask(fallback, request, findings);
  }
  if (findings.best) findings.best = await graftChildWindows(findings.best, request);
  const tree = await conclude(findings, request);
  return noteDrawnRows(withGroupLabels(tree, sources), sources);
}
