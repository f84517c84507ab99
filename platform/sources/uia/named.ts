import { UIA_NamePropertyId } from "../../../ffi/constants/uia.ts";
import { accessibilityCall } from "../../elements/accessibility_calls.ts";
import type { NameSearch } from "../../elements/source.ts";
import { labelKey } from "../../model/text/text.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { TreeLimits } from "../../model/tree/node.ts";
import type { Window } from "../../windows/window.ts";
import { surveyControls } from "../controls/survey.ts";
import { type CacheRequest, elementsOf, uia, type UiaElement } from "./client.ts";
import { type Ancestry, Collector } from "./collector.ts";
import { keepOutline, keptOutline } from "./kept_outlines.ts";
import { knowsLabel, noteNodes, recallNode } from "./known_nodes.ts";
import { keepElements } from "./live_elements.ts";
import { keyOf, type UiaNode } from "./locator.ts";
import { longListsOf } from "./long_lists.ts";
import { cachedLabel, identityOf } from "./state.ts";

/** Each element takes a round trip, so past this many the whole tree is cheaper. */
const MOST_READ = 24;

/** An element that has the wanted name, or leads to one that has. */
interface Branch {
  element: UiaElement;
  children: Branch[];
}

interface Search {
  key: string;
  owner: DisposableStack;
  /** How many elements it has come by. */
  visited: number;
}

/** The part of a tree of cached names that leads to elements with the label `key`. */
function findBranch(element: UiaElement, search: Search): Branch | undefined {
  const { key, owner } = search;
  search.visited++;
  const children: Branch[] = [];
  for (const child of elementsOf(element.GetCachedChildren(), owner)) {
    const branch = findBranch(child, search);
    if (branch) children.push(branch);
  }
  if (children.length > 0) return { element, children };
  const name = String(element.GetCachedPropertyValueEx(UIA_NamePropertyId, true) ?? "");
  return labelKey(name) === key ? { element, children } : undefined;
}

function countElements(branch: Branch): number {
  return branch.children.reduce((count, child) => count + countElements(child), 1);
}

/** Fetches every property of the branch's elements, one element at a time. */
async function collectBranch(branch: Branch, ancestry: Ancestry, into: Collector): Promise<void> {
  const element = into.owner.use(await branch.element.BuildUpdatedCache(uia().oneElement));
  if (!element) return;
  const below = into.add(element, ancestry);
  if (!below) return;
  for (const child of branch.children) await collectBranch(child, below, into);
}

/** A node from an earlier read, with the element that has just been found to be the same. */
interface Recalled {
  node: UiaNode;
  element: UiaElement;
}

/** The branch as earlier reads had it; undefined unless each of its elements is known. */
function recallBranch(window: Window, { element, children }: Branch, at: Ancestry): Recalled[] | undefined {
  const known = recallNode(window, element, at.host);
  if (!known) return undefined;
  const recalled = [{ node: { ...known, depth: at.depth }, element }];
  for (const child of children) {
    const below = recallBranch(window, child, { depth: at.depth + 1, host: known.locator.host });
    if (!below) return undefined;
    recalled.push(...below);
  }
  return recalled;
}

/** Whether one element has the label, apart from captions. Among several, the choice depends on what each offers now. */
function hasOneCandidate(recalled: readonly Recalled[], key: string): boolean {
  return recalled.filter(({ node }) => node.role !== "Text" && labelKey(node.name) === key).length === 1;
}

/** Whether the matches in a kept outline are controls that still have the label. The survey vouches for captions. */
async function stillMatches({ element, children }: Branch, key: string): Promise<boolean> {
  for (const child of children) {
    if (!await stillMatches(child, key)) return false;
  }
  const { role, name } = cachedLabel(element);
  if (labelKey(name) !== key) return true;
  if (!identityOf(element).handle) return false;
  if (role === "Text") return true;
  const currentName = await element.GetCurrentPropertyValueEx(UIA_NamePropertyId, true);
  return labelKey(String(currentName ?? "")) === key;
}

/** The branch for a label as it is now. An outline that was kept serves if the app's controls show that it still holds. */
async function currentBranch(
  window: Window,
  { name, isStep }: NameSearch,
  request: CacheRequest,
  search: Search,
  deadline: Deadline,
): Promise<Branch | undefined> {
  const survey = isStep ? await surveyControls(window, deadline) : undefined;
  const kept = survey && await keptOutline(window, survey, name, search.owner, deadline);
  const keptBranch = kept && findBranch(kept, search);
  if (keptBranch && await stillMatches(keptBranch, search.key)) return keptBranch;

  if ((await longListsOf(window, deadline)).size > 0) return undefined;
  const root = search.owner.use(await uia().fetchWindow(window.id, survey ? uia().classicOutline : request));
  if (!root) return undefined;
  if (survey) keepOutline(window, root, survey, deadline);
  search.visited = 0;
  return findBranch(root, search);
}

async function readByLabel(
  window: Window,
  wanted: NameSearch,
  limits: TreeLimits,
  deadline: Deadline,
): Promise<UiaNode[]> {
  uia().allowFor(deadline);
  using owner = new DisposableStack();
  const key = labelKey(wanted.name);
  const recalls = wanted.mayRecall && knowsLabel(window, key);
  const search = { key, owner, visited: 0 };
  const branch = await currentBranch(window, wanted, recalls ? uia().outline : uia().namesOnly, search, deadline);
  if (!branch || countElements(branch) > MOST_READ) return [];
  const readKey = `named in ${window.id}`;
  const top = { depth: 0, host: window.id };

  const recalled = recalls ? recallBranch(window, branch, top) : undefined;
  if (recalled && hasOneCandidate(recalled, key)) {
    const elements = new Map(recalled.map(({ node, element }) => [keyOf(node.locator), element]));
    keepElements(readKey, { elements, owner: owner.move() });
    return recalled.map(({ node }) => node);
  }

  using into = new Collector(limits);
  await collectBranch(branch, top, into);
  keepElements(readKey, { elements: into.elements, owner: into.owner.move() });
  noteNodes(window, into.tree.nodes, search.visited);
  return into.tree.truncated ? [] : into.tree.nodes;
}

/**
 * The part of a window's tree that holds every element of one name, with their ancestors; empty if it is no shortcut.
 * Asking the app only for names is several times quicker than asking for all that a row shows.
 */
export function readNamed(
  window: Window,
  wanted: NameSearch,
  limits: TreeLimits,
  deadline: Deadline,
): Promise<UiaNode[]> {
  const read = () => readByLabel(window, wanted, limits, deadline);
  return accessibilityCall(window, deadline, "finding the element", read);
}
