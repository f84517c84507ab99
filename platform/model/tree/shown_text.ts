// The text that a person sees in an element.
import { parentPositions, type TreeNode } from "./tree.ts";

/** Roles that show their name. Their value is something else, such as a link's address. */
const SHOWS_NAME = new Set([
  "Hyperlink",
  "link",
  "Button",
  "CheckBox",
  "RadioButton",
  "MenuItem",
  "TabItem",
  "TreeItem",
]);
/** Roles that show their value, also when it is empty. Their name is a label that stands elsewhere. */
const SHOWS_VALUE = new Set(["Edit", "ComboBox", "Spinner", "textbox", "searchbox", "combobox", "spinbutton"]);

export function singleSpaced(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim();
}

/** Whether a text has a part, in any case and with any white space. */
export function showsPart(text: string, part: string): boolean {
  return singleSpaced(text).toLowerCase().includes(singleSpaced(part).toLowerCase());
}

/** Whether an element shows its value, and nothing of what it holds. */
export function showsOnlyValue({ role }: TreeNode): boolean {
  return SHOWS_VALUE.has(role);
}

/** `inner` is what the node's children show. */
function textOf(node: TreeNode, inner: string): string {
  const { role, name, value, cells } = node;
  if (node.password) return "";
  if (node.sentence !== undefined) return node.sentence;
  if (cells) return cells.join(" ");
  if (showsOnlyValue(node)) return value ?? "";
  if (node.isSoughtCell && value !== undefined) return value;
  if (value && !SHOWS_NAME.has(role)) return value;
  if (name.replace(/\s/g, "").includes(inner.replace(/\s/g, ""))) return name;
  // On a page, a name that differs from the content is a label that nobody sees.
  return node.onPage || inner.includes(name) ? inner : `${name} ${inner}`;
}

/** For each node, what it shows together with all that it holds. */
export function shownTexts(nodes: readonly TreeNode[]): string[] {
  const parents = parentPositions(nodes);
  const inner: string[][] = nodes.map(() => []);
  const texts: string[] = [];
  for (let position = nodes.length - 1; position >= 0; position--) {
    const text = textOf(nodes[position]!, inner[position]!.reverse().join(" "));
    texts.push(text);
    if (text) inner[parents[position]!]?.push(text);
  }
  return texts.reverse();
}
