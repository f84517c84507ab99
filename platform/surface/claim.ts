// Judges a test's assertion: it is about exactly one element, or about their number, and it can be negated.
import { Locating } from "../model/selectors/locate.ts";
import { picksOne } from "../model/selectors/locator.ts";
import { batchesOf } from "../model/tables/table.ts";
import { matchesPattern, type Pattern } from "../model/text/pattern.ts";
import { plural, quote } from "../model/text/text.ts";
import { gapInWords } from "../model/tree/gap.ts";
import { describe } from "../model/tree/render.ts";
import { showsPart, singleSpaced } from "../model/tree/shown_text.ts";
import type { TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import {
  claimsAbsence,
  type Condition,
  judgeAbsence,
  judgeCondition,
  type Judgement,
  rowsInWords,
  subjectsOf,
  testedInWords,
  testsProperties,
  testsText,
  unknown,
  valueInWords,
  valueOf,
} from "./condition.ts";
import { whyUncounted } from "./find.ts";
import { shortfallOf, tablesMeant } from "./only_table.ts";
import type { Surface, SurfaceTree } from "./surface.ts";

const CONTAINER_ROLES = new Set(["Window", "Pane", "Group", "Custom", "Document", "RootWebArea", "Iframe"]);

/** Whether a condition is for `judgeClaim`, and not for `judgeCondition`. */
export function isClaim(condition: Condition): boolean {
  const { locator, visible, count, table, not, gone } = condition;
  return !gone && (Boolean(not) || testsText(condition) || (locator ?? visible ?? count ?? table) !== undefined);
}

function verdict(holds: boolean, found: string): Judgement {
  return { status: holds ? "satisfied" : "unsatisfied", found };
}

/** One part that is false decides it. Otherwise one that is unknown does. */
function allOf(parts: Judgement[]): Judgement {
  const found = [...new Set(parts.map((part) => part.found))].join("; ");
  return parts.find(({ status }) => status === "unsatisfied") ?? parts.find(({ status }) => status === "unknown") ??
    verdict(true, found);
}

/** Whether it is proven that nothing matches. */
function judgeNoMatch(tree: SurfaceTree, claim: Condition): Judgement {
  return judgeAbsence(tree, { ...claim, gone: true });
}

function judgeCount(tree: SurfaceTree, subjects: TreeNode[], claim: Condition): Judgement {
  const found = plural(subjects.length, "element");
  if (subjects.length > claim.count!) return verdict(false, found);
  const absence = subjects.length === 0 ? judgeNoMatch(tree, claim) : undefined;
  if (absence?.status === "unknown") return absence;
  const hasVanished = absence && tree.recognition?.status === "read";
  const reason = hasVanished ? undefined : whyUncounted(tree, claim);
  if (reason) return unknown("observation_unavailable", `${found}, but ${reason}`);
  return verdict(subjects.length === claim.count, found);
}

/** Whether an element's text is made of that of others, some of which a tree with a gap may lack. */
function isContainer(node: TreeNode): boolean {
  return CONTAINER_ROLES.has(node.role) && !node.isSoughtCell && !node.value;
}

function whyTextIsUnsure({ truncated, gap }: SurfaceTree, node: TreeNode): string | undefined {
  if (truncated) return "the tree was cut short";
  return gap && isContainer(node) ? gapInWords(gap) : undefined;
}

async function judgeValuePattern(node: TreeNode, pattern: Pattern): Promise<Judgement> {
  const value = valueOf(node);
  const found = `${describe(node)} ${valueInWords(node, {})}`;
  if (value === undefined || node.valueCut) return unknown("unsupported_predicate", found);
  const holds = await matchesPattern(value, pattern);
  if (!holds && node.recognised) return unknown("untrusted_source", `${found}, which may be misread`);
  return verdict(holds, found);
}

async function judgeText(tree: SurfaceTree, node: TreeNode, claim: Condition): Promise<Judgement> {
  const { text_equals, text_contains, matches, value_matches } = claim;
  if (value_matches) return await judgeValuePattern(node, value_matches);
  const locating = new Locating(tree.nodes);
  const text = singleSpaced(locating.textOf(node));
  const found = `${describe(node)} text=${quote(text, 200)}`;
  const hidesText = node.password || (node.valueCut && node.value === undefined);
  if (hidesText) return unknown("unsupported_predicate", `${describe(node)}, whose text is not read`);
  const holds = (text_equals === undefined || text === singleSpaced(text_equals)) &&
    (text_contains === undefined || showsPart(text, text_contains)) &&
    (!matches || await matchesPattern(text, matches));
  if (!holds && node.recognised) return unknown("untrusted_source", `${found}, which may be misread`);
  if (holds && (text_equals ?? matches) === undefined) return verdict(true, found);
  const cut = whyTextIsUnsure(tree, node) ?? locating.whyTextIsCut(node);
  return cut ? unknown("observation_unavailable", `${found}, but ${cut}`) : verdict(holds, found);
}

async function judgeElement(surface: Surface, tree: SurfaceTree, node: TreeNode, claim: Condition): Promise<Judgement> {
  const parts: Judgement[] = [];
  if (claim.visible !== undefined) {
    parts.push(verdict(claim.visible !== Boolean(node.offscreen), `${describe(node)} visible=${!node.offscreen}`));
  }
  if (testsProperties(claim)) parts.push(judgeCondition(tree, { ...claim, ofAnyMatch: false }, surface));
  if (testsText(claim)) {
    const mayEcho = surface.echoesValues && node.actions.includes("set_value");
    parts.push(
      mayEcho
        ? unknown("untrusted_source", `${describe(node)}, whose text the browser may only echo`)
        : await judgeText(tree, node, claim),
    );
  }
  return parts.length > 0 ? allOf(parts) : verdict(true, testedInWords(node, claim));
}

async function judgeTable(
  surface: Surface,
  tree: SurfaceTree,
  claim: Condition,
  context: CallContext,
): Promise<Judgement> {
  const wanted = claim.table!;
  const all = tablesMeant(tree, claim);
  const [node, ...others] = claim.nth === undefined ? all : all.slice(claim.nth, claim.nth + 1);
  if (!node) return unknown("target_missing", "no such table");
  if (others.length > 0) return unknown("multi_match", `${others.length + 1} tables match`);
  await using table = await surface.openTable(node, tree.nodes, context);
  const rows: string[][] = [];
  const end = Math.min(table.rowCount, wanted.length + 1);
  for await (const batch of batchesOf(table, { start: 0, end }, context.deadline)) rows.push(...batch.rows);
  const shortfall = rows.length < end ? "the table lost rows while it was read" : shortfallOf(table, tree);
  const found = plural(table.rowCount, "row");
  if (shortfall) return unknown("observation_unavailable", `${found}, but ${shortfall}`);
  const keyOf = (cells?: string[]) => JSON.stringify(cells?.map(singleSpaced));
  const differing = rows.findIndex((cells, index) => keyOf(cells) !== keyOf(wanted[index]));
  if (differing >= 0) return verdict(false, `${found}; from row ${differing}: ${rowsInWords(rows.slice(differing))}`);
  return verdict(table.rowCount === wanted.length, `${found}: ${rowsInWords(rows)}`);
}

async function judgeAsWritten(
  surface: Surface,
  tree: SurfaceTree,
  claim: Condition,
  context: CallContext,
): Promise<Judgement> {
  if (tree.doubt) return unknown("observation_unavailable", `no certain match: ${tree.doubt}`);
  if (claim.table) return await judgeTable(surface, tree, claim, context);
  const subjects = subjectsOf(tree.nodes, { ...claim, ofAnyMatch: false });
  if (claim.count !== undefined) return judgeCount(tree, subjects, claim);
  if (subjects.length > 1) return unknown("multi_match", `${subjects.length} elements match`);
  const [node] = subjects;
  const isChosen = picksOne(claim) || picksOne(claim.locator?.at(-1));
  if (node && tree.truncated && !isChosen) {
    return unknown("observation_unavailable", `${describe(node)}, but the tree was cut short, and may hide another`);
  }
  if (node) return await judgeElement(surface, tree, node, claim);
  const absence = judgeNoMatch(tree, claim);
  if (absence.status === "unknown") return absence;
  // An element that is not there is neither checked nor unchecked.
  if (testsProperties(claim) || testsText(claim)) return unknown("target_missing", absence.found);
  return verdict(claimsAbsence({ ...claim, not: false }), absence.found);
}

/** `tree` is one that was sought for the claim. What is unknown stays so under `not`. */
export async function judgeClaim(
  surface: Surface,
  tree: SurfaceTree,
  claim: Condition,
  context: CallContext,
): Promise<Judgement> {
  const judgement = await judgeAsWritten(surface, tree, claim, context);
  if (!claim.not || judgement.status === "unknown") return judgement;
  return verdict(judgement.status === "unsatisfied", judgement.found);
}
