import { LIMITS } from "../errors/limits.ts";
import type { Point, Rect } from "../geometry/geometry.ts";
import type { Gap } from "./gap.ts";
import type { Range } from "./range.ts";

/** What an element offers, in the order in which a row lists it. */
export type NodeAction = "invoke" | "toggle" | "select" | "expand" | "set_value" | "text" | "scroll";

/** An element at one moment. Every source yields these, and they hold no handle that needs freeing. */
export interface ElementState {
  /** The name of a UI Automation control type. */
  role: string;
  name: string;
  /** Never present for a password field. */
  value?: string;
  /** The value goes on past what `value` holds. */
  valueCut?: boolean;
  automationId?: string;
  help?: string;
  accelerator?: string;
  enabled: boolean;
  actions: NodeAction[];
  frame?: Rect;
  checked?: boolean | "mixed";
  selected?: boolean;
  expanded?: boolean;
  /** Pressing it opens a submenu, and it does not tell whether that is open. */
  opensMenu?: boolean;
  focused?: boolean;
  offscreen?: boolean;
  password?: boolean;
  readOnly?: boolean;
  /** It was read from the window's picture, so its text may be wrong and its role is a guess. */
  recognised?: true;
  range?: Range;
  /** The class of a child window of which nothing could be read, such as one that draws itself. */
  unreadClass?: string;
  /** The headers of a list that has columns. */
  columns?: string[];
  /** The text in each of those columns, on a row of such a list. */
  cells?: string[];
  /** Why the tree has only some of this list's rows: a limit cut them off, or the app makes only those in view. */
  missingRows?: "cut" | "virtual";
  /** How many rows such a list has, where that is known. */
  rowCount?: number;
}

/** How to find an element again, also from another process. The rest of it is known only to the source that it names. */
export interface Locator {
  readonly reader: string;
}

/** A tree is its nodes in depth-first order. */
export interface UiNode extends ElementState {
  depth: number;
  locator: Locator;
}

export interface TreeLimits {
  maxElements: number;
  maxDepth: number;
  /** Values are read to their end, to be searched. Such a tree is neither stored nor shown as it is. */
  wholeValues?: boolean;
  /** The most rows to read of one list, where each takes time. Default: a share of `maxElements`. */
  mostRows?: number;
  /** Text is recognised where the window exposes nothing. Without this, none is. */
  recognition?: RecognitionRequest;
}

export interface RecognitionRequest {
  /** All of the window is read, whatever it exposes, and a machine with no engine is refused. */
  forced?: boolean;
  /** Only the text near this point of the screen is wanted. */
  around?: Point;
  /** Whether the real elements leave the caller's question open. */
  isNeeded?(tree: Tree): boolean;
}

/** What became of recognition. `vanished` is the text that earlier reads recognised, and that is no longer there. */
export type Recognition = { status: "read"; vanished: UiNode[] } | { status: "no_engine" | "failed"; reason: string };

export const DEFAULT_TREE_LIMITS: TreeLimits = { maxElements: 5000, maxDepth: 25 };

/** How much of a value a tree carries. */
export const VALUE_PREVIEW_LENGTH = 4000;

/** The most that is read of a field to check an action on it. */
export const LONGEST_READ_BACK = 4 * LIMITS.textLength.max;

export interface Tree {
  /** The source that read the window. Nodes of a child window can come from another. */
  reader: string;
  nodes: UiNode[];
  /** Which limit cut the tree short. */
  truncated?: "max_elements" | "max_depth" | "deadline";
  /** Why the tree may lack elements for another reason. */
  gap?: Gap;
  /** Absent if recognition was not tried. */
  recognition?: Recognition;
}

/** Roles whose elements an app reuses for other content. */
export const ROW_ROLES: ReadonlySet<string> = new Set(["ListItem", "TreeItem", "DataItem"]);

export function isTextField(state: ElementState): boolean {
  if (state.role !== "Edit" && state.role !== "Document") return false;
  if (state.readOnly) return false;
  return state.actions.includes("set_value") || state.actions.includes("text");
}

/** The first `longest` characters of a value, marked if there is more. */
export function boundedValue(value: string, longest: number): Pick<ElementState, "value" | "valueCut"> {
  if (value.length <= longest) return { value };
  return { value: value.slice(0, longest).toWellFormed(), valueCut: true };
}
