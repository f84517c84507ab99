import type { Pixels } from "../model/geometry/pixels.ts";
import type { Selector } from "../model/selectors/selector.ts";
import type { Table } from "../model/tables/table.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { RecognitionRequest, Tree } from "../model/tree/node.ts";
import type { TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import type { Window } from "../windows/window.ts";

/** All of a surface's elements at one moment. */
export interface SurfaceTree extends Pick<Tree, "truncated" | "gap" | "recognition"> {
  nodes: TreeNode[];
  /** Running text that the nodes cut into pieces. It is read only when it is asked for. */
  text?: string;
  /** Why even a match of the locator that was sought may be wrong, as the last of a list that was not read whole is. */
  doubt?: string;
  /** If the locator names a row that no table has: the texts of the cells that are most like it. */
  nearestRows?: string[];
}

/** What a reading needs beyond the plain tree. Each costs time, so it is read only when it is asked for. */
export interface ReadingOptions {
  /** The surface's running text. */
  withText?: boolean;
  /** The elements that hold a text which the nodes cut into pieces, each with that text. */
  withSentences?: boolean;
  /** Values to their end, and not only their start. */
  wholeValues?: boolean;
  /** Only the first rows of a long list are read, since the caller will search it or open it as a table. */
  fewRows?: boolean;
  /** The text in the picture, where a window exposes nothing. */
  recognition?: RecognitionRequest;
}

/** An element, and a tree that holds it and its ancestors. */
export interface FoundNode {
  node: TreeNode;
  nodes: TreeNode[];
}

/** How a surface tells its elements apart. */
export interface ElementIdentity {
  /** Equal for two readings of one element, and different for any two elements. */
  keyOf(node: TreeNode): string;
  /** Whether the element counts as another one once its name has changed, as a recycled row does. */
  isKnownByName(node: TreeNode): boolean;
}

/**
 * A window or a web page: something that can be read, searched and pictured. Selectors, waits, checks, diffs,
 * confirmations, the agent cursor and recording are written over this, and so work the same on both.
 */
export interface Surface extends ElementIdentity {
  /** The window that shows it. */
  readonly window: Window;
  /** What messages call it: "window" or "page". */
  readonly noun: string;
  /** How messages say where an element is: `in "Order form"`. */
  readonly place: string;
  /** Whether a dialog keeps all of its elements from being used. */
  readonly isBlocked: boolean;
  /** Whether its tree may show a value that was set, though the app never took it. */
  readonly echoesValues: boolean;
  /** Whether its tree marks every password field. */
  readonly marksPasswords: boolean;
  /** The label of the dialog that blocks it, if one does. */
  dialogLabel?(context: CallContext): string | undefined;
  readTree(context: CallContext, options?: ReadingOptions): Promise<SurfaceTree>;
  /** Finds the only match of a selector without reading the whole tree. Undefined means that the tree must decide. */
  findQuickly?(selector: Selector & { nth?: number }, context: CallContext): Promise<FoundNode | undefined>;
  /** The rows of a list with `missingRows` that have a name, each followed by what it holds. Undefined if it cannot tell. */
  findRows?(list: TreeNode, name: string, context: CallContext): Promise<TreeNode[][] | undefined>;
  /** All the rows of a list or grid. `nodes` is the tree that it was found in. */
  openTable(table: TreeNode, nodes: readonly TreeNode[], context: CallContext): Promise<Table>;
  /** A picture that shows nothing but this surface. */
  capture(context: CallContext): Promise<Pixels>;
  /** Whether the app that showed it has ended. */
  appHasEnded(deadline: Deadline): Promise<boolean>;
}
