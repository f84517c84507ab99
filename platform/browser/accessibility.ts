// The browser's accessibility tree of a page, through all its frames. It masks passwords before they reach us.
import type { Protocol } from "devtools-protocol";
import { ignoreProtocolError } from "./connection.ts";
import { type Frame, type Frames, ownerId } from "./frames.ts";
import type { PageAction, PageNode } from "./page_tree.ts";
import { sentenceOf } from "./sentences.ts";
import type { TabLease } from "./tab_lease.ts";

type AXNode = Protocol.Accessibility.AXNode;

const LONGEST_TEXT = 1000;
const STATES = [
  "checked",
  "disabled",
  "editable",
  "expanded",
  "focusable",
  "focused",
  "pressed",
  "required",
  "selected",
];
/** States whose absence says something. */
const TWO_SIDED = ["checked", "expanded", "pressed"];
const CLICKABLE_ROLES = new Set([
  "button",
  "checkbox",
  "combobox",
  "disclosuretriangle",
  "link",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "radio",
  "slider",
  "switch",
  "tab",
  "togglebutton",
  "treeitem",
]);
/** Roles that only hold other nodes, unless they have a name or can be operated. */
const CONTAINER_ROLES = new Set([
  "emphasis",
  "generic",
  "labeltext",
  "layouttable",
  "layouttablecell",
  "layouttablecolumn",
  "layouttablerow",
  "legend",
  "menulistpopup",
  "none",
  "paragraph",
  "presentation",
  "strong",
]);
/** Roles that only lay out text. */
const LAYOUT_ROLES = new Set(["inlinetextbox", "linebreak", "listmarker"]);
const PASSWORD_DOTS = /^[•●]+$/;

export interface AccessibleNode extends PageNode {
  frame: Frame;
  backendId: number;
  /** Its text in one piece, where its children hold that in several. */
  sentence?: string;
}

export interface AccessibleTree {
  nodes: AccessibleNode[];
  /** How many nodes are not drawn. */
  hidden: number;
  /** How many frames are left out. */
  unprovable: number;
}

/** The nodes of one frame. */
interface FrameTree {
  frame: Frame;
  /** The backend id of the element that holds the frame in its parent. */
  owner?: number;
  root?: AXNode;
  byId: Map<string, AXNode>;
}

/** A node that the walk has yet to visit. */
interface PendingNode {
  frameTree: FrameTree;
  node?: AXNode;
  depth: number;
  /** The name of the nearest ancestor that was kept. */
  ancestorName: string;
}

function statesOf({ properties = [] }: AXNode): PageNode["states"] {
  const states: PageNode["states"] = {};
  for (const { name, value } of properties) {
    if (!STATES.includes(name)) continue;
    const isOn = Boolean(value.value) && value.value !== "false";
    if (value.value === "mixed") states[name] = "mixed";
    else if (isOn || TWO_SIDED.includes(name)) states[name] = isOn;
  }
  return states;
}

function actionsOf(role: string, states: PageNode["states"]): PageAction[] {
  if (states.disabled) return [];
  if (states.editable && states.focusable) return ["click", "type", "pointer"];
  return CLICKABLE_ROLES.has(role) || states.focusable ? ["click", "pointer"] : [];
}

function toPageNode(node: AXNode): Omit<PageNode, "depth"> {
  const role = String(node.role?.value ?? "").toLowerCase();
  const states = statesOf(node);
  const name = String(node.name?.value ?? "").trim();
  const text = String(node.value?.value ?? "");
  // Even the number of a password's dots is more than we tell.
  const isPassword = PASSWORD_DOTS.test(text);
  const value = isPassword || text === "" ? undefined : text;
  const isLongValue = value !== undefined && value.length > LONGEST_TEXT;
  return {
    role,
    name: name.slice(0, LONGEST_TEXT),
    value: value?.slice(0, LONGEST_TEXT),
    valueCut: isPassword || isLongValue,
    whole: isLongValue || name.length > LONGEST_TEXT ? { name, value } : undefined,
    states,
    actions: actionsOf(role, states),
  };
}

function isHidden({ ignoredReasons = [] }: AXNode): boolean {
  return ignoredReasons.some(({ name }) => name === "notRendered" || name === "notVisible");
}

/** Whether a node tells the reader something that the nodes above it have not. */
function isInformative({ role, name, actions }: Omit<PageNode, "depth">, ancestorName: string): boolean {
  if (LAYOUT_ROLES.has(role)) return false;
  if (role === "statictext") return !ancestorName.includes(name);
  return !CONTAINER_ROLES.has(role) || name !== "" || actions.length > 0;
}

/** What is inside a field repeats its value, and inside a disabled password field are its dots. */
function isLeaf({ role, actions }: Omit<PageNode, "depth">): boolean {
  return role === "statictext" || role === "textbox" || actions.includes("type");
}

/** Undefined for an inner frame that the browser cannot read. */
async function readFrameTree(lease: TabLease, frame: Frame): Promise<FrameTree | undefined> {
  try {
    const [{ nodes }, owner] = await Promise.all([
      lease.send("Accessibility.getFullAXTree", { frameId: frame.id }, frame.sessionId),
      frame.parent ? ownerId(lease, frame) : undefined,
    ]);
    return { frame, owner, root: nodes[0], byId: new Map(nodes.map((node) => [node.nodeId, node])) };
  } catch (error) {
    if (!frame.parent) throw error;
    return ignoreProtocolError(error);
  }
}

/** Joins the frames' trees into one list, depth first. It keeps a stack of its own, since a page can nest very deep. */
function flatten(frameTrees: FrameTree[], withSentences: boolean): { nodes: AccessibleNode[]; hidden: number } {
  const nodes: AccessibleNode[] = [];
  let hidden = 0;
  const main = frameTrees[0]!;
  const stack: PendingNode[] = [{ frameTree: main, node: main.root, depth: 0, ancestorName: "" }];
  while (stack.length > 0) {
    const { frameTree, node, depth, ancestorName } = stack.pop()!;
    if (!node) continue;
    if (isHidden(node)) hidden++;
    const { backendDOMNodeId: backendId, childIds = [] } = node;
    const pageNode = toPageNode(node);
    const sentence = withSentences && !isLeaf(pageNode) ? sentenceOf(node, frameTree.byId) : undefined;
    const isNews = sentence !== undefined && !ancestorName.includes(sentence);
    const isKept = backendId !== undefined && node !== frameTree.root &&
      (isNews || (!node.ignored && isInformative(pageNode, ancestorName)));
    if (isKept) nodes.push({ ...pageNode, depth, frame: frameTree.frame, backendId, sentence });
    if (isLeaf(pageNode)) continue;

    const childDepth = isKept ? depth + 1 : depth;
    const inner = frameTrees.find(({ frame, owner }) => frame.parent === frameTree.frame && owner === backendId);
    if (inner) {
      stack.push({ frameTree: inner, node: inner.root, depth: childDepth, ancestorName: "" });
      continue;
    }
    const nameAbove = isKept ? pageNode.name : ancestorName;
    for (const id of childIds.toReversed()) {
      stack.push({ frameTree, node: frameTree.byId.get(id), depth: childDepth, ancestorName: nameAbove });
    }
  }
  return { nodes, hidden };
}

/** `withSentences` also keeps the plain containers that hold a text in pieces. */
export async function readAccessibleTree(
  lease: TabLease,
  { frames, unprovable }: Frames,
  withSentences = false,
): Promise<AccessibleTree> {
  const results = await Promise.all(frames.map((frame) => readFrameTree(lease, frame)));
  const frameTrees = results.filter((tree) => tree !== undefined);
  const unreadable = frames.length - frameTrees.length;
  return { ...flatten(frameTrees, withSentences), unprovable: unprovable + unreadable };
}
