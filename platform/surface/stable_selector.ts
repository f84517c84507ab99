// Selectors that mean one element, by what stays the same when its app is restarted.
import { selectNodes, type Selector } from "../model/selectors/selector.ts";
import { labelKey } from "../model/text/text.ts";
import { ROW_ROLES } from "../model/tree/node.ts";
import { ancestorsOf, type TreeNode } from "../model/tree/tree.ts";
import type { ElementIdentity } from "./surface.ts";

export type StableSelector = Selector & { nth?: number };

const FIELD_ROLES = new Set(["Edit", "Document", "ComboBox", "Spinner", "Slider"]);
/** A GUID, an address or a long serial number. */
const GENERATED_ID = /[0-9a-f]{8}-[0-9a-f]{4}-|0x[0-9a-f]{5}|\d{6}/i;
/** A dialog's template gives its controls ids below this, which stands for none. Window handles lie above it. */
const NO_CONTROL_ID = 0xffff;

/** Its id, if the app's author chose that. A number may be the control's handle, which changes with each start. */
function writtenId({ automationId = "" }: TreeNode): string | undefined {
  return /^-?\d*$/.test(automationId) || GENERATED_ID.test(automationId) ? undefined : automationId;
}

/** Its id, if that is a classic control's number. A row's number is only its place in the list. */
function controlId({ automationId, role, onPage }: TreeNode): string | undefined {
  const number = Number(automationId);
  return number > 0 && number < NO_CONTROL_ID && !ROW_ROLES.has(role) && !onPage ? automationId : undefined;
}

/** Its name, unless that is only what the field holds now. */
function stableName({ name, role, value }: TreeNode): string | undefined {
  const isContent = FIELD_ROLES.has(role) && value !== undefined && labelKey(value) === labelKey(name);
  return name && !isContent ? name : undefined;
}

/** The containers that may hold the element, nearest first. A classic group box is not its ancestor. */
function containers(nodes: readonly TreeNode[], node: TreeNode): Selector[] {
  const around = [...ancestorsOf(nodes, node), ...nodes.filter(({ role }) => role === "Group")];
  const inner = around.filter(({ depth }) => depth > 0);
  const words = new Set([...inner.map(stableName), ...inner.map(writtenId)]);
  return [...words].filter(Boolean).map((within) => ({ within }));
}

/** The first of the candidates that means only this element, or else its place among those of its name and role. */
function firstUnique(
  identity: ElementIdentity,
  nodes: readonly TreeNode[],
  wanted: TreeNode,
  candidatesFor: (node: TreeNode, plain: Selector) => Selector[],
): StableSelector {
  const isWanted = (other: TreeNode) => identity.keyOf(other) === identity.keyOf(wanted);
  const node = nodes.find(isWanted) ?? wanted;
  const plain = { name: stableName(node), role: node.role || undefined };
  for (const selector of candidatesFor(node, plain)) {
    const matches = selectNodes(nodes, selector);
    if (matches.length === 1 && isWanted(matches[0]!)) return selector;
  }
  const nth = selectNodes(nodes, { ...plain, nth: 0 }).findIndex(isWanted);
  return nth < 0 ? plain : { ...plain, nth };
}

/** The element's name and role, with no more than it takes to tell it from others. */
export function stableSelector(
  identity: ElementIdentity,
  nodes: readonly TreeNode[],
  wanted: TreeNode,
): StableSelector {
  return firstUnique(identity, nodes, wanted, (node, plain) => {
    const automation_id = writtenId(node);
    const byId = automation_id ? [{ automation_id }] : [];
    const own = plain.name ? [{}, ...byId] : [...byId, {}];
    return [...own, ...containers(nodes, node)].map((refinement) => ({ ...plain, ...refinement }));
  });
}

/** Selectors of the element, the best for a person first: few fields, and words that are on the screen. */
function shortCandidates(nodes: readonly TreeNode[], node: TreeNode, { name, role }: Selector): Selector[] {
  const byId = (automation_id?: string) => automation_id ? [{ automation_id }, { automation_id, role }] : [];
  const inContainers = (selector: Selector) => containers(nodes, node).map((within) => ({ ...selector, ...within }));
  const written = byId(writtenId(node));
  const numbered = byId(controlId(node));
  if (!name) return [...written, ...numbered, { role }, ...inContainers({ role })];
  const named = [{ name }, { name, role }];
  const contained = named.flatMap(inContainers);
  // A text's name is what it says now, as in "Order 17 saved".
  if (role === "Text") return [...written, ...numbered, ...named, ...contained];
  return [...named, ...written, ...contained, ...numbered];
}

/** The selector with the fewest fields, for a person to read. It has `nth` only if nothing else is unique. */
export function shortestSelector(
  identity: ElementIdentity,
  nodes: readonly TreeNode[],
  wanted: TreeNode,
): StableSelector {
  const selector = firstUnique(identity, nodes, wanted, (node, plain) => shortCandidates(nodes, node, plain));
  return Object.fromEntries(Object.entries(selector).filter(([, value]) => value !== undefined));
}

/** A selector as a step's `target`, which for a name alone is that name. "#3" there would mean a row of a snapshot. */
export function asTarget(selector: StableSelector): string | StableSelector {
  const { name, ...others } = selector;
  const isNameAlone = name !== undefined && Object.keys(others).length === 0;
  return isNameAlone && !/^#\d+$/.test(name) ? name : selector;
}
