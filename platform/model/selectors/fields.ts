// Matching by name, role and id, which a flat selector and a step of a locator share.
import { centre, contains } from "../geometry/geometry.ts";
import { labelKey } from "../text/text.ts";
import { ancestorsOf, content, descendants, type TreeNode } from "../tree/tree.ts";
import { roleKey, roleTest } from "./roles.ts";

interface Fields {
  name?: string;
  role?: string;
  automation_id?: string;
  nth?: number;
}

/** Roles of a window's elements that often repeat the name of a control. */
const LABEL_ROLES = new Set(["Text", "Group", "Pane", "Image", "Window"]);

/** A classic group box is a sibling of what it frames, so a group without children holds what lies on it. */
export function contentsOf<T extends TreeNode>(nodes: readonly T[], position: number): T[] {
  const container = nodes[position]!;
  const below = descendants(nodes, position);
  const { frame } = container;
  if (below.length > 0 || container.role !== "Group" || !frame) return below;
  return nodes.filter((node) =>
    node !== container && node.depth >= container.depth && node.frame && contains(frame, centre(node.frame))
  );
}

export function nodesWithin(nodes: readonly TreeNode[], within: string): TreeNode[] {
  const key = labelKey(within);
  const isContainer = (node: TreeNode) => labelKey(node.name) === key || node.automationId === within;
  const held = new Set(nodes.flatMap((node, position) => isContainer(node) ? contentsOf(nodes, position) : []));
  return nodes.filter((node) => held.has(node));
}

/** The matches that pass `test`, or all of them if none does. */
function preferring(matches: TreeNode[], test: (node: TreeNode) => boolean): TreeNode[] {
  const preferred = matches.filter(test);
  return preferred.length > 0 ? preferred : matches;
}

function isControl({ actions, role, onPage }: TreeNode): boolean {
  return actions.length > 0 || !(onPage || LABEL_ROLES.has(role));
}

function ampersands(text: string): number {
  return text.split("&").length - 1;
}

/** Recognised text gives way to a real element, and the title bar to the window's content. */
export function preferringContent(
  tree: readonly TreeNode[],
  matches: TreeNode[],
  test = (_: TreeNode) => true,
): TreeNode[] {
  const ownContent = new Set(content(tree).map(({ locator }) => locator));
  const hasRealMatch = matches.some(({ locator, recognised }) => !recognised && ownContent.has(locator));
  const real = hasRealMatch ? matches.filter(({ recognised }) => !recognised) : matches;
  return preferring(preferring(real, test), ({ locator }) => ownContent.has(locator));
}

/** Windows gives a combo box's label to the field in it too, as with "File name" in its file dialogs. */
function withoutBoxesOfFields(tree: readonly TreeNode[], matches: TreeNode[]): TreeNode[] {
  if (!matches.some(({ role }) => role === "ComboBox")) return matches;
  const fields = matches.filter(({ role }) => role === "Edit");
  const holders = new Set(fields.flatMap((field) => ancestorsOf(tree, field)).map(({ locator }) => locator));
  return matches.filter(({ role, locator }) => role !== "ComboBox" || !holders.has(locator));
}

/**
 * The candidates that have these fields. Some matches give way without counting as a second one: a label to the control
 * of the same name, those that `preferringContent` drops, and "ATT" to "AT&T" where that is asked for. So does a combo
 * box to its own field, unless `nth` counts them.
 */
export function matchFields(tree: readonly TreeNode[], candidates: TreeNode[], fields: Fields): TreeNode[] {
  const { name, role, automation_id, nth } = fields;
  let matches = candidates;
  if (automation_id !== undefined) matches = matches.filter((node) => node.automationId === automation_id);
  if (name !== undefined) {
    const key = labelKey(name);
    matches = matches.filter((node) => labelKey(node.name) === key);
  }
  if (role !== undefined) matches = matches.filter(roleTest(role));
  if (role !== undefined && roleKey(role) === "tab") {
    // The word is UI Automation's name for the strip, and everyone else's for one of its tabs.
    const meansStrip = role === "Tab" && name === undefined && nth === undefined;
    matches = preferring(matches, (node) => (node.role === "Tab") === meansStrip);
  }
  if (name === undefined && automation_id === undefined) return matches;
  matches = preferringContent(tree, matches, isControl);
  if (nth === undefined) matches = withoutBoxesOfFields(tree, matches);
  return name === undefined ? matches : preferring(matches, (node) => ampersands(node.name) === ampersands(name));
}
