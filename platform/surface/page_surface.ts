import { type AccessibleNode, readAccessibleTree } from "../browser/accessibility.ts";
import { outsideScope } from "../browser/browser.ts";
import { ignoreProtocolError } from "../browser/connection.ts";
import { elementOf, type PageElement } from "../browser/elements.ts";
import { type Frame, handleOf, inFrame, listFrames } from "../browser/frames.ts";
import type { Tab } from "../browser/tab.ts";
import { TabLease } from "../browser/tab_lease.ts";
import { decodeImage } from "../capture/gdi_plus.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import type { Table } from "../model/tables/table.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { Locator, NodeAction } from "../model/tree/node.ts";
import { subtreeOf, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { Window } from "../windows/window.ts";
import { pageTable } from "./page_table.ts";
import type { ReadingOptions, Surface, SurfaceTree } from "./surface.ts";
import { WindowSurface } from "./window_surface.ts";

/** Where a node of a page is. It holds only while the page does. */
export interface PageLocator extends Locator {
  frame: Frame;
  backendId: number;
}

/** Roles that can be selected, and so are unselected unless they say otherwise. */
const SELECTABLE_ROLES = new Set(["option", "tab", "treeitem", "row", "gridcell"]);

/** Stands for the page itself, since a tree has one root. */
const ROOT: TreeNode = {
  role: "rootwebarea",
  name: "",
  enabled: true,
  actions: [],
  depth: 0,
  locator: { reader: "page_root" },
};

function locatorOf(frame: Frame, backendId: number): PageLocator {
  return { reader: "devtools", frame, backendId };
}

function checkedState({ states }: AccessibleNode): TreeNode["checked"] {
  const tick = states.checked ?? states.pressed;
  return tick === undefined || tick === "mixed" ? tick : Boolean(tick);
}

/** A page's node as the plain node that selectors, checks and diffs work on. */
export function toTreeNode(node: AccessibleNode): TreeNode {
  const { role, name, valueCut, states } = node;
  const actions: NodeAction[] = [];
  if (node.actions.includes("click")) actions.push("invoke");
  if (node.actions.includes("type")) actions.push("text");
  const isField = Boolean(states.editable) || role === "textbox" || actions.includes("text");
  const emptyValue = isField && !valueCut ? "" : undefined;
  const unselected = SELECTABLE_ROLES.has(role) ? false : undefined;
  return {
    onPage: true,
    frameKind: node.frame.kind,
    role,
    name,
    value: node.value ?? emptyValue,
    valueCut,
    sentence: node.sentence,
    enabled: !states.disabled,
    checked: checkedState(node),
    selected: states.selected ? true : unselected,
    actions,
    depth: node.depth + 1,
    locator: locatorOf(node.frame, node.backendId),
  };
}

/** The page of one tab, read through DevTools. It uses its call's lease, and takes its own once that has ended. */
export class PageSurface implements Surface {
  readonly noun = "page";
  readonly place = "on the page";
  readonly isBlocked = false;
  readonly echoesValues = false;
  readonly marksPasswords = false;
  readonly #tab: Tab;
  #lease?: TabLease;

  constructor(readonly window: Window, lease: TabLease) {
    this.#tab = lease.tab;
    this.#lease = lease;
  }

  /** Call it when the lease ends. */
  dropLease(): void {
    this.#lease = undefined;
  }

  keyOf({ locator }: TreeNode): string {
    const { frame, backendId } = locator as Partial<PageLocator>;
    return `${frame?.id}/${backendId}`;
  }

  isKnownByName(): boolean {
    return false;
  }

  readTree({ deadline }: CallContext, options: ReadingOptions = {}): Promise<SurfaceTree> {
    return this.#withLease(deadline, async (lease) => {
      try {
        return await readPage(lease, options);
      } catch (error) {
        // A page that is being replaced cannot be read. Anything else is thrown on.
        ignoreProtocolError(error);
        return { nodes: [ROOT], gap: { kind: "page_loading" } };
      }
    });
  }

  openTable(table: TreeNode, nodes: readonly TreeNode[], { deadline }: CallContext): Promise<Table> {
    return this.#withLease(deadline, (lease) => pageTable(lease, subtreeOf(nodes, table)));
  }

  async capture({ deadline }: CallContext): Promise<Pixels> {
    const png = await deadline.race("taking the picture", this.#withLease(deadline, capturePage));
    return decodeImage(png);
  }

  async appHasEnded(deadline: Deadline): Promise<boolean> {
    return await new WindowSurface(this.window).appHasEnded(deadline);
  }

  async #withLease<T>(deadline: Deadline, work: (lease: TabLease) => Promise<T>): Promise<T> {
    if (this.#lease) return await work(this.#lease);
    using lease = await TabLease.begin(this.#tab, deadline);
    return await work(lease);
  }
}

async function readRunningText(lease: TabLease, frames: Frame[]): Promise<(string | undefined)[]> {
  return await Promise.all(frames.map((frame) => inFrame(lease, frame, "text").catch(ignoreProtocolError)));
}

function withWholeText(node: AccessibleNode): AccessibleNode {
  if (!node.whole) return node;
  // A password has no value, and stays marked as hiding one.
  return { ...node, ...node.whole, valueCut: node.valueCut && node.whole.value === undefined };
}

async function readPage(
  lease: TabLease,
  { withText, withSentences, wholeValues }: ReadingOptions,
): Promise<SurfaceTree> {
  const listed = await listFrames(lease);
  const [accessible, main, texts] = await Promise.all([
    readAccessibleTree(lease, listed, withSentences),
    inFrame(lease, listed.frames[0]!, "page"),
    readRunningText(lease, withText ? listed.frames : []),
  ]);
  const nodes = wholeValues ? accessible.nodes.map(withWholeText) : accessible.nodes;
  const tree: SurfaceTree = { nodes: [ROOT, ...nodes.map(toTreeNode)] };
  // No text that a caller looks for holds a NUL, so none can match across two frames.
  if (withText) tree.text = texts.join("\0");
  const unreadable = accessible.unprovable + texts.filter((text) => text === undefined).length;
  if (unreadable > 0) tree.gap = { kind: "frames_unreadable", count: unreadable };
  else if (!main.loaded || lease.tab.loading) tree.gap = { kind: "page_loading" };
  return tree;
}

/** The viewport as a PNG file. It is refused if it would show a frame that is not granted. */
export async function capturePage(lease: TabLease): Promise<Uint8Array> {
  if (lease.tab.browser.origins && (await listFrames(lease)).unprovable > 0) {
    throw outsideScope("A frame that the picture would show");
  }
  const { data } = await lease.send("Page.captureScreenshot", { format: "png" });
  return Uint8Array.fromBase64(data);
}

/** The element behind a node of a page's tree. */
export async function elementOfNode(lease: TabLease, node: TreeNode): Promise<PageElement> {
  const { frame, backendId } = node.locator as PageLocator;
  return await elementOf(lease, await handleOf(lease, frame, backendId));
}

/** The node of an element, without reading the whole tree. One that the tree leaves out goes by its own text. */
export async function nodeOfElement(lease: TabLease, element: PageElement): Promise<TreeNode> {
  const { objectId, frame } = element.handle;
  const request = { objectId, fetchRelatives: false };
  const { nodes: [own] } = await lease.send("Accessibility.getPartialAXTree", request, frame.sessionId);
  const known = own?.ignored ? undefined : own;
  return {
    onPage: true,
    role: String(known?.role?.value ?? "").toLowerCase(),
    name: known ? String(known.name?.value ?? "").trim() : element.words.slice(element.tag.length + 1),
    enabled: !element.disabled,
    password: element.field === "password",
    actions: [],
    depth: 1,
    locator: locatorOf(frame, own?.backendDOMNodeId ?? 0),
  };
}
