// Judges a claim about a surface's elements against one reading of its tree.
import { clamp } from "../model/geometry/geometry.ts";
import { readsText, soughtWords } from "../model/selectors/locator.ts";
import { isStaticText } from "../model/selectors/roles.ts";
import { isSelector, mayMeanRow, selectNodes, type Selector, selectorInWords } from "../model/selectors/selector.ts";
import { excerptAround, findFolded } from "../model/text/excerpt.ts";
import { isNearMatch } from "../model/text/nearest.ts";
import type { Pattern } from "../model/text/pattern.ts";
import type { Span } from "../model/text/phrase.ts";
import { quote, quoteIfNeeded, safeJson, withPlainLineBreaks } from "../model/text/text.ts";
import { gapInWords } from "../model/tree/gap.ts";
import { hasCutList } from "../model/tree/long_lists.ts";
import type { RecognitionRequest } from "../model/tree/node.ts";
import { recognitionInWords } from "../model/tree/recognition.ts";
import { describe, renderRow } from "../model/tree/render.ts";
import { content, type TreeNode } from "../model/tree/tree.ts";
import { readingToSeek } from "./seek.ts";
import type { ReadingOptions, SurfaceTree } from "./surface.ts";

/** A claim about elements, under its wire names. */
export interface Condition extends Selector {
  nth?: number;
  /** Part of any row's name or value, in any case. */
  text?: string;
  /** Part of the label, in any case. */
  label_contains?: string;
  gone?: boolean;
  value?: string;
  value_contains?: string;
  enabled?: boolean;
  selected?: boolean;
  /** The rest are judged by `judgeClaim`. */
  visible?: boolean;
  count?: number;
  text_equals?: string;
  text_contains?: string;
  matches?: Pattern;
  value_matches?: Pattern;
  table?: string[][];
  not?: boolean;
  /**
   * It is enough that one of the selector's matches meets the rest, and `nth` counts those matches. Otherwise a
   * property is claimed only of a single element, and `nth` counts the matches that hold the text.
   */
  ofAnyMatch?: boolean;
}

export const UNKNOWN_REASONS = [
  "invalid_predicate",
  "unsupported_predicate",
  "untrusted_source",
  "multi_match",
  "target_missing",
  "observation_unavailable",
  "stability_unproven",
] as const;

export interface Judgement {
  status: "satisfied" | "unsatisfied" | "unknown";
  reason?: typeof UNKNOWN_REASONS[number];
  /** What was found, in words. */
  found: string;
}

const LONGEST_VALUE_SHOWN = 200;
const ROWS_SHOWN = 5;

const WORDED_FIELDS = [
  "nth",
  "label_contains",
  "text",
  "value",
  "value_contains",
  "enabled",
  "selected",
  "visible",
  "count",
  "text_equals",
  "text_contains",
] as const;

/** The form in which running text is compared: without case, Unicode form or the kind of white space. */
function folded(text: string): string {
  return text.normalize().replace(/\s+/g, " ").toLowerCase();
}

function holds(whole: string | undefined, part: string | undefined): boolean {
  return part === undefined || folded(whole ?? "").includes(folded(part));
}

/** Whether the condition is about more than which elements exist. */
export function testsProperties({ value, value_contains, enabled, selected }: Condition): boolean {
  return (value ?? value_contains ?? enabled ?? selected) !== undefined;
}

/** Whether the condition only looks for a text, wherever that stands. */
export function isTextSearch(condition: Condition): boolean {
  const narrows = isSelector(condition) || testsProperties(condition) || condition.nth !== undefined;
  return condition.text !== undefined && !narrows;
}

/** Whether the condition says anything of elements. Without that it is about the window itself. */
export function isAboutElements(condition: Condition): boolean {
  const { text, count, table } = condition;
  return isSelector(condition) || testsProperties(condition) || testsText(condition) ||
    (text ?? count ?? table) !== undefined;
}

/** Whether the condition is about the text that one element shows, or is a pattern for its value. */
export function testsText({ text_equals, text_contains, matches, value_matches }: Condition): boolean {
  return (text_equals ?? text_contains ?? matches ?? value_matches) !== undefined;
}

/** Whether the condition can hold just because its element or window is not there. */
export function claimsAbsence(condition: Condition): boolean {
  const { gone, not, visible, count, table } = condition;
  if (gone) return true;
  if (testsProperties(condition) || testsText(condition) || table) return false;
  const holdsWithout = (count === 0 || visible === false) && !count && !visible;
  return holdsWithout !== Boolean(not);
}

/** Text is recognised only if no real element is what the condition is about. */
function recognitionFor(condition: Condition): RecognitionRequest | undefined {
  if (isSelector(condition)) return readingToSeek(condition).recognition;
  return { isNeeded: (tree) => judgeCondition(tree, { ...condition, gone: false }).status !== "satisfied" };
}

/** Whether the element may be a list, whose text is that of all its rows. A row or a cell is none. */
function mayBeList({ row, locator = [] }: Condition): boolean {
  return row === undefined && !locator.some((step) => step.row !== undefined);
}

/** What a surface must read for the condition to be judged. */
export function readingFor(condition: Condition): ReadingOptions {
  const { text, value, value_contains, label_contains, table } = condition;
  const { fewRows, wholeValues, withSentences } = readingToSeek(condition);
  return {
    withText: isTextSearch(condition),
    withSentences: withSentences || testsText(condition),
    wholeValues: wholeValues || (text ?? value ?? value_contains ?? label_contains) !== undefined ||
      testsText(condition) || Boolean(table),
    fewRows: table ? true : fewRows && !(testsText(condition) && mayBeList(condition)),
    recognition: recognitionFor(condition),
  };
}

export function valueOf(node: TreeNode): string | undefined {
  if (node.value !== undefined) return withPlainLineBreaks(node.value);
  return isStaticText(node) ? node.name : undefined;
}

/** Whether the node has every property that the condition tests; undefined if it cannot say. */
export function hasProperties(
  node: TreeNode,
  { value, value_contains, enabled, selected }: Condition,
): boolean | undefined {
  const results: (boolean | undefined)[] = [];
  const held = valueOf(node);
  const isWhole = held !== undefined && !node.valueCut;
  if (value !== undefined) results.push(isWhole ? held === withPlainLineBreaks(value) : undefined);
  if (value_contains !== undefined) {
    const isThere = held !== undefined && holds(held, value_contains);
    results.push(isThere || isWhole ? isThere : undefined);
  }
  if (enabled !== undefined) results.push(node.enabled === enabled);
  if (selected !== undefined) {
    const state = node.checked ?? node.selected;
    results.push(typeof state === "boolean" ? state === selected : undefined);
  }
  // A picture does not show that an element is enabled, and a text that differs may be misread.
  if (node.recognised && (enabled !== undefined || results.includes(false))) return undefined;
  if (results.includes(false)) return false;
  return results.includes(undefined) ? undefined : true;
}

function atNth(nodes: TreeNode[], nth: number | undefined): TreeNode[] {
  return nth === undefined ? nodes : nodes.slice(nth, nth + 1);
}

/** The elements that the condition is about. */
export function subjectsOf(nodes: TreeNode[], condition: Condition): TreeNode[] {
  const { text, label_contains, nth, ofAnyMatch } = condition;
  const hasText = ({ name, value, automationId }: TreeNode) =>
    (holds(name, text) || holds(value, text)) && holds(name || value || automationId, label_contains);
  const selected = selectNodes(nodes, condition);
  if (ofAnyMatch) return atNth(selected, nth).filter(hasText);
  const matches = selected.filter(hasText);
  // A label shares its control's name, and has none of its properties.
  const controls = matches.filter(({ actions }) => actions.length > 0);
  return atNth(testsProperties(condition) && controls.length > 0 ? controls : matches, nth);
}

/** The first position at which two texts differ. */
function firstDifference(text: string, other: string): Span {
  let start = 0;
  while (start < text.length && text[start] === other[start]) start++;
  return { start, end: start };
}

/** A text as far as it is worth showing: the part that the condition looks for, or where it differs, or its start. */
function shownPart(text: string, condition: Condition): string {
  if (text.length <= LONGEST_VALUE_SHOWN) return text;
  const sought = [condition.value_contains, condition.text].filter((part) => part !== undefined);
  const difference = firstDifference(text, withPlainLineBreaks(condition.value ?? ""));
  const { start, end } = findFolded(text, sought, folded) ?? difference;
  const context = LONGEST_VALUE_SHOWN / 2;
  return excerptAround(text, { start, end: clamp(end, context, start + context) }, context);
}

function inWords(node: TreeNode, condition: Condition): string {
  const value = node.value && shownPart(node.value, condition);
  return renderRow({ ...node, name: shownPart(node.name, condition), value });
}

export function valueInWords(node: TreeNode, condition: Condition): string {
  const held = valueOf(node);
  if (held === undefined) return node.password || node.valueCut ? "whose value is not read" : "which has no value";
  const words = `value=${quote(shownPart(held, condition))}`;
  return node.valueCut ? `${words} value_truncated` : words;
}

/** `Button "Save" enabled=false`: an element with each property that the condition tests, as it is. */
export function testedInWords(node: TreeNode, condition: Condition): string {
  const words = [describe(node)];
  if (!node.name && node.automationId) words.push(`id=${quoteIfNeeded(node.automationId)}`);
  if (condition.enabled !== undefined) words.push(`enabled=${node.recognised ? "unknown" : node.enabled}`);
  if (condition.selected !== undefined) words.push(`selected=${node.checked ?? node.selected ?? "unknown"}`);
  const testsValue = (condition.value ?? condition.value_contains) !== undefined;
  const searchesValue = condition.text !== undefined && node.value !== undefined;
  if (testsValue || searchesValue) words.push(valueInWords(node, condition));
  return words.join(" ");
}

/** The judgement of an element's properties. A failure states them, also those that are false. */
function decidedOn(node: TreeNode, condition: Condition, isMet: boolean): Judgement {
  const judgement = decided(condition, isMet, inWords(node, condition));
  if (judgement.status === "satisfied") return judgement;
  return { ...judgement, found: testedInWords(node, condition) };
}

function decided({ gone = false }: Condition, isPresent: boolean, found: string): Judgement {
  return { status: isPresent === gone ? "unsatisfied" : "satisfied", found };
}

export function unknown(reason: Judgement["reason"], found: string): Judgement {
  return { status: "unknown", reason, found };
}

/** What recognition adds to there being no match. Undefined if it adds nothing. */
function judgeUnrecognised(
  { nodes, recognition, truncated }: SurfaceTree,
  condition: Condition,
): Judgement | undefined {
  if (!recognition || recognition.status === "no_engine") return undefined;
  if (recognition.status !== "read") {
    return unknown("observation_unavailable", `no match, but ${recognitionInWords(recognition)}`);
  }
  const sought = condition.name ?? condition.text ?? condition.label_contains ?? soughtWords(condition.locator ?? []);
  if (sought === undefined) return undefined;
  const similar = nodes.find(({ name, recognised }) => recognised && isNearMatch(sought, name));
  if (similar) return unknown("untrusted_source", `no match, but ${describe(similar)} is like it`);
  const [vanished] = truncated || testsProperties(condition) ? [] : subjectsOf(recognition.vanished, condition);
  return vanished && decided(condition, false, `no match: ${describe(vanished)} is no longer in the picture`);
}

/** Absence is claimed only of a tree that was read whole, or of text that was recognised before. */
export function judgeAbsence(tree: SurfaceTree, condition: Condition): Judgement {
  const unrecognised = judgeUnrecognised(tree, condition);
  if (unrecognised) return unrecognised;
  // A pane that draws itself holds no elements, so none can be hidden in it. A text can.
  const seeksText = condition.text !== undefined || readsText(condition.locator ?? []);
  const isHarmless = tree.gap?.kind === "controls_unreadable" && !seeksText;
  const isOnlyRecognised = content(tree.nodes).every(({ name, recognised }) => recognised || !name);
  if (tree.recognition?.status === "read" && (isOnlyRecognised || !isHarmless)) {
    return unknown("untrusted_source", "no match, but recognition can miss a text that it has not read before");
  }
  if (tree.gap && !isHarmless) return unknown("untrusted_source", `no match, but ${gapInWords(tree.gap)}`);
  const mayHideText = seeksText && tree.text === undefined &&
    tree.nodes.some((node) => node.valueCut && (!condition.locator || node.value !== undefined));
  const mayHideRow = mayMeanRow(condition) && hasCutList(tree.nodes);
  if (tree.truncated || mayHideText || mayHideRow) {
    return unknown("observation_unavailable", "no match, but the window was not read to its end");
  }
  return decided(condition, false, "no match");
}

function judgeAnyMatch(tree: SurfaceTree, subjects: TreeNode[], condition: Condition): Judgement {
  const meeting = subjects.find((node) => hasProperties(node, condition));
  if (meeting) return decidedOn(meeting, condition, true);
  // With no selector most nodes have no such property, and only one that hides its value may still hold it.
  const unsure = subjects.find((node) =>
    hasProperties(node, condition) === undefined && (isSelector(condition) || node.valueCut)
  );
  if (unsure) return unknown("unsupported_predicate", testedInWords(unsure, condition));
  const absence = judgeAbsence(tree, condition);
  return isSelector(condition) ? { ...absence, found: testedInWords(subjects[0]!, condition) } : absence;
}

/** No element has the text. If the selector alone finds one, a failure says what that holds instead. */
function judgeNoSubject(tree: SurfaceTree, condition: Condition): Judgement {
  const isInText = isTextSearch(condition) && tree.text !== undefined && holds(tree.text, condition.text);
  if (isInText) return decided(condition, true, `text ${quote(condition.text!, 80)}`);
  const absence = judgeAbsence(tree, condition);
  if (absence.status !== "unsatisfied" || condition.text === undefined || !isSelector(condition)) return absence;
  const [named] = atNth(selectNodes(tree.nodes, condition), condition.nth);
  return named ? { ...absence, found: testedInWords(named, condition) } : absence;
}

/** `echoesValues` says that the tree may show a value which the app never took. */
export function judgeCondition(tree: SurfaceTree, condition: Condition, { echoesValues = false } = {}): Judgement {
  if (tree.doubt) return unknown("observation_unavailable", `no certain match: ${tree.doubt}`);
  const subjects = subjectsOf(tree.nodes, condition);
  const [first] = subjects;
  if (!first) return judgeNoSubject(tree, condition);
  const found = inWords(first, condition);
  if (!testsProperties(condition)) return decided(condition, true, found);
  if (condition.ofAnyMatch) return judgeAnyMatch(tree, subjects, condition);
  if (subjects.length > 1) return unknown("multi_match", `${subjects.length} elements match`);
  const testsValue = (condition.value ?? condition.value_contains) !== undefined;
  if (echoesValues && testsValue && first.actions.includes("set_value")) {
    return unknown("untrusted_source", `${found}, which the browser may only echo`);
  }
  const result = hasProperties(first, condition);
  if (result === undefined) return unknown("unsupported_predicate", testedInWords(first, condition));
  return decidedOn(first, condition, result);
}

export function conditionInWords(condition: Condition): string {
  const words = [selectorInWords(condition)];
  for (const key of WORDED_FIELDS) {
    const wanted = condition[key];
    if (wanted === undefined) continue;
    const shown = typeof wanted === "string" ? quote(wanted, 60) : wanted;
    words.push(`${key}=${shown}`);
  }
  for (const key of ["matches", "value_matches"] as const) {
    const pattern = condition[key];
    if (pattern) words.push(`${key}=${quote(`/${pattern.source}/${pattern.flags ?? ""}`, 80)}`);
  }
  const { table } = condition;
  if (table) words.push(`table=${rowsInWords(table)}`);
  if (condition.gone) words.push("to be gone");
  return (condition.not ? "not " : "") + words.join(" ");
}

/** The first rows of a table, on one line. */
export function rowsInWords(rows: readonly string[][]): string {
  const shown = safeJson(
    rows.slice(0, ROWS_SHOWN).map((cells) => cells.map((cell) => cell.slice(0, 60).toWellFormed())),
  );
  return rows.length > ROWS_SHOWN ? `${shown} and ${rows.length - ROWS_SHOWN} more` : shown;
}
