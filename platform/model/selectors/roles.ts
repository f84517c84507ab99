// Which elements a caller's word for a role means.
import type { TreeNode } from "../tree/tree.ts";

/** What callers and other platforms call a role, beyond UI Automation's own name for it. */
const ALIASES: { words: string[]; roles: string[] }[] = [
  { words: ["textfield", "textbox", "textarea", "field", "input", "searchfield"], roles: ["Edit", "Document"] },
  { words: ["button", "pushbutton"], roles: ["Button", "SplitButton"] },
  { words: ["link"], roles: ["Hyperlink"] },
  { words: ["radio"], roles: ["RadioButton"] },
  { words: ["combo", "dropdown", "select", "popupbutton"], roles: ["ComboBox"] },
  { words: ["tab"], roles: ["TabItem", "Tab"] },
  { words: ["pagetab"], roles: ["TabItem"] },
  { words: ["tablist", "tabgroup"], roles: ["Tab"] },
  { words: ["statictext", "label"], roles: ["Text"] },
  { words: ["row", "option", "item"], roles: ["ListItem", "DataItem"] },
  { words: ["grid"], roles: ["DataGrid", "Table"] },
  { words: ["dialog"], roles: ["Window"] },
];

export const ALIAS_WORDS: string[] = ALIASES.flatMap(({ words }) => words);

/** The roles of a page that stand for each of UI Automation's, where they are not simply spelled the same. */
const PAGE_ROLES: Record<string, string[]> = {
  Edit: ["textbox", "searchbox", "spinbutton"],
  Hyperlink: ["link"],
  RadioButton: ["radio"],
  ComboBox: ["combobox", "listbox"],
  TabItem: ["tab"],
  Tab: ["tablist"],
  Text: ["statictext"],
};

/** Words that are roles of a page themselves, and so mean no more than this there. */
const PAGE_WORDS = new Map([["textbox", ["textbox", "searchbox"]], ["combobox", ["combobox"]], ["tab", ["tab"]]]);

const TABLE_ROLES = new Set(["List", "DataGrid", "Table", "table", "grid", "treegrid"]);
/** The words for any table, whichever role its toolkit gives it. */
const TABLE_WORDS = new Set(["table", "grid", "datagrid"]);

/** The form in which roles are compared: letters only, in lower case, without macOS's prefix. */
export function roleKey(word: string): string {
  return word.replace(/^AX/, "").replace(/[^a-z]/gi, "").toLowerCase();
}

/** Whether a caller's word means this control type. */
export function meansRole(wanted: string, role: string): boolean {
  const key = roleKey(wanted);
  const alias = ALIASES.find(({ words }) => words.includes(key));
  return alias ? alias.roles.includes(role) : role.toLowerCase() === key;
}

function pageRolesMeant(wanted: string): string[] {
  const key = roleKey(wanted);
  const equivalents = Object.entries(PAGE_ROLES).flatMap(([role, onPage]) => meansRole(wanted, role) ? onPage : []);
  return PAGE_WORDS.get(key) ?? [key, ...equivalents];
}

/** A test of whether a node, of a window or of a page, has the role that a caller's word means. */
export function roleTest(wanted: string): (node: TreeNode) => boolean {
  const pageRoles = pageRolesMeant(wanted);
  return ({ role, onPage }) => onPage ? pageRoles.includes(role) : meansRole(wanted, role);
}

export function isStaticText({ role }: TreeNode): boolean {
  return role === "Text" || role === "statictext";
}

export function isTable({ role, columns }: TreeNode): boolean {
  return TABLE_ROLES.has(role) || (role === "Tree" && columns !== undefined);
}

/** Whether a word for a role means any table. */
export function isTableWord(role: string): boolean {
  return TABLE_WORDS.has(roleKey(role));
}
