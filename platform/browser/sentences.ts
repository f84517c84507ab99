// The accessibility tree cuts a text wherever its markup changes. This joins the pieces again.
import type { Protocol } from "devtools-protocol";

type AXNode = Protocol.Accessibility.AXNode;

const TEXT_ROLES = new Set(["StaticText", "LineBreak"]);
/** Roles that can stand in the middle of a sentence, and show only their own text. */
const INLINE_ROLES = new Set([
  "none",
  "generic",
  "strong",
  "emphasis",
  "link",
  "code",
  "mark",
  "time",
  "subscript",
  "superscript",
]);

/** The text of a node that has words of its own in several pieces, such as `Saved <b>3</b> files.`, and nothing else. */
export function sentenceOf(holder: AXNode, byId: ReadonlyMap<string, AXNode>): string | undefined {
  const childrenOf = ({ childIds = [] }: AXNode) => childIds.flatMap((id) => byId.get(id) ?? []);
  const pending = childrenOf(holder).filter(({ role }) => role?.value !== "ListMarker").reverse();
  if (pending.length < 2 || !pending.some(({ role }) => role?.value === "StaticText")) return undefined;
  let sentence = "";
  for (let node = pending.pop(); node; node = pending.pop()) {
    const role = String(node.role?.value);
    if (TEXT_ROLES.has(role)) sentence += node.name?.value ?? "";
    else if (INLINE_ROLES.has(role)) pending.push(...childrenOf(node).reverse());
    else return undefined;
  }
  return sentence.trim();
}
