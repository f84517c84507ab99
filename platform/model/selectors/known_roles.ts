// A misspelt role matches nothing, and so would prove any absence.
import { Refusal } from "../errors/refusal.ts";
import { nearest } from "../text/nearest.ts";
import { quote } from "../text/text.ts";
import { CONTROL_TYPES } from "../tree/control_types.ts";
import type { TreeNode } from "../tree/tree.ts";
import type { LocatorStep } from "./locator.ts";
import { ALIAS_WORDS, roleKey, roleTest } from "./roles.ts";

const ARIA_ROLES = `alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox comment complementary contentinfo definition deletion dialog directory document emphasis feed
  figure form generic grid gridcell group heading image img insertion link list listbox listitem log main mark marquee
  math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation
  progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader
  separator slider spinbutton status strong subscript suggestion superscript switch tab table tablist tabpanel term
  textbox time timer toolbar tooltip tree treegrid treeitem`.split(/\s+/);

/** Chromium's own roles for parts of HTML, which come and go with a page's content. */
const BROWSER_ROLES = `audio canvas colorwell date datetime descriptionlist details disclosuretriangle figcaption iframe
  inputtime labeltext legend rootwebarea video`.split(/\s+/);

const KNOWN_ROLES = [...CONTROL_TYPES, ...ALIAS_WORDS, ...ARIA_ROLES, ...BROWSER_ROLES];
const KNOWN_KEYS = new Set(KNOWN_ROLES.map(roleKey));

/** Refuses a role that is neither a known one nor that of a node of this tree. */
export function requireKnownRoles(steps: readonly LocatorStep[], nodes: readonly TreeNode[]): void {
  for (const { role, has = [] } of steps) {
    requireKnownRoles(has, nodes);
    if (role === undefined || KNOWN_KEYS.has(roleKey(role)) || nodes.some(roleTest(role))) continue;
    const [closest] = nearest(role, [...nodes.map((node) => node.role), ...KNOWN_ROLES]);
    throw new Refusal("invalid_arguments", {
      message: `There is no role ${quote(role, 40)}`,
      next: `The nearest role is ${quote(closest!, 40)}`,
    });
  }
}
