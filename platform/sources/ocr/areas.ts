// Where a window's text is recognised, and how it joins the elements that the window exposes.
import { centre, contains, intersection, isEmpty, type Rect } from "../../model/geometry/geometry.ts";
import { labelKey } from "../../model/text/text.ts";
import { isTextField, type Tree, type UiNode } from "../../model/tree/node.ts";
import { content } from "../../model/tree/tree.ts";

/** The share of the client area that unread panes must take up together. */
const LARGE_SHARE = 0.25;
/** Roles whose name does not say what the element shows. */
const CANVAS_ROLES = new Set(["Pane", "Window", "Group", "Image", "Custom"]);

/** A part of the screen that no element accounts for. */
export interface BlindArea {
  frame: Rect;
  /** The pane that it is. Without one it is the window's client area. */
  pane?: UiNode;
}

function sizeOf({ width, height }: Rect): number {
  return width * height;
}

/** Whether an element tells what it shows. Tk's buttons and labels are there, but have no name. */
function tellsItsText(node: UiNode): boolean {
  if (node.password || node.value !== undefined || isTextField(node)) return true;
  return node.name !== "" && node.role !== "Pane";
}

/** The whole client area if nothing in it tells its text, or else the unread panes if they are a large part of it. */
export function blindAreas({ nodes, truncated, gap }: Tree, client: Rect): BlindArea[] {
  // These trees lack what a later or longer read will have.
  if (truncated || gap?.kind === "page_content_missing" || gap?.kind === "app_detached") return [];
  // The source that should have read the window could not, so the few controls that another found are not all of it.
  if (gap?.kind === "source_specific" && gap.explainsEmptyTree) return [{ frame: client }];
  // A minimised window has no client area, and still has its elements.
  const isMinimised = isEmpty(client);
  const inClient = content(nodes).filter(({ frame }) => isMinimised || !frame || contains(client, centre(frame)));
  const exposed = inClient.filter(({ role }) => role !== "MenuBar" && role !== "MenuItem");
  if (!exposed.some(tellsItsText)) return [{ frame: client }];
  if (isMinimised) return [];
  const panes = nodes.filter(({ unreadClass }) => unreadClass);
  const areas = panes.map((pane) => ({ pane, frame: intersection(pane.frame!, client) }));
  const size = areas.reduce((sum, { frame }) => sum + sizeOf(frame), 0);
  return size >= LARGE_SHARE * sizeOf(client) ? areas : [];
}

/** Whether a real element at the same place already accounts for a recognised one. */
function isExposed(nodes: readonly UiNode[], recognised: UiNode): boolean {
  const at = centre(recognised.frame!);
  return nodes.some((node, position) => {
    if (node.depth === 0 || node.offscreen || !node.frame || !contains(node.frame, at)) return false;
    if (recognised.role === "Text" && labelKey(node.name) === labelKey(recognised.name)) return true;
    const isLeaf = (nodes[position + 1]?.depth ?? 0) <= node.depth;
    if (isTextField(node) || node.role === "ComboBox") return true;
    return isLeaf && tellsItsText(node) && !CANVAS_ROLES.has(node.role);
  });
}

/** Whether an unread pane is one control, such as a label or a button, for which a recognised node now stands. */
function isReplaced({ unreadClass, frame: pane }: UiNode, recognised: readonly UiNode[]): boolean {
  if (!unreadClass || !pane) return false;
  return recognised.some(({ frame }) => contains(pane, centre(frame!)) && pane.height <= 3 * frame!.height);
}

/** The real nodes, with each recognised one below the pane that shows it, or else at the window's end. */
export function withRecognised(
  nodes: readonly UiNode[],
  areas: readonly BlindArea[],
  recognised: readonly UiNode[],
): UiNode[] {
  const unexposed = recognised.filter((node) => !isExposed(nodes, node));
  const byArea = Map.groupBy(unexposed, (node) => areas.find(({ frame }) => contains(frame, centre(node.frame!))));
  function below(pane: UiNode | undefined): UiNode[] {
    const area = areas.find((other) => other.pane === pane);
    const depth = (pane?.depth ?? 0) + 1;
    return (area && byArea.get(area))?.map((node) => ({ ...node, depth })) ?? [];
  }
  const atEnd = below(undefined);
  const unmarked = (node: UiNode) => isReplaced(node, atEnd) ? { ...node, unreadClass: undefined } : node;
  return [...nodes.flatMap((node) => [unmarked(node), ...below(node)]), ...atEnd];
}
