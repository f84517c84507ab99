import type { Deadline } from "../model/time/deadline.ts";
import type { ElementState, Locator, Tree, TreeLimits, UiNode } from "../model/tree/node.ts";
import type { Window } from "../windows/window.ts";
import type { Element } from "./operator.ts";

/** What a search by name may take from earlier searches, or leave for later ones. */
export interface SearchReuse {
  /**
   * Elements that prove to be unchanged may be described from a recent read: without their values, and where they
   * then were. It is for a caller that finds the match again before it does anything with it.
   */
  mayRecall?: boolean;
  /** The search is for a step of a batch, so what it learns may serve the next step. */
  isStep?: boolean;
}

export interface NameSearch extends SearchReuse {
  name: string;
}

/**
 * When a source is asked to read a window. Within one rank, the order of the list decides.
 * - `primary`: only the first that applies is asked, since a later one may hang on such a window.
 * - `fallback`: asked while nothing has been found that can be acted on.
 * - `last_resort`: asked only by a read that wants recognition. It is given what the others found, and adds to that.
 */
export type SourceRank = "primary" | "fallback" | "last_resort";

/**
 * Where a window's elements come from. `L` is the source's own locator: plain JSON, because it is stored in session
 * files and used by later processes.
 */
export interface ElementSource<L extends Locator = Locator> {
  /** The `reader` of its trees and of its locators. It is stored, so it never changes. */
  readonly name: L["reader"];
  readonly rank: SourceRank;
  /** It can read any window without UI Automation, so it is also asked while an app holds that up. */
  readonly standsInForUia?: true;

  /** Whether it can read this window as a whole. It is asked at every read, so it must not call into the app. */
  appliesTo(window: Window): boolean;
  /**
   * Reads the window, which is the first node, at depth 0. A tree that lacks something sets `truncated` or `gap`.
   * Only a last resort gets `found`.
   */
  read(window: Window, limits: TreeLimits, deadline: Deadline, found?: Tree): Promise<Tree>;
  /** The element behind a locator, with its operators; undefined if it is gone. */
  find(window: Window, locator: L, deadline: Deadline): Promise<Element | undefined>;
  /** Equal for two readings of one element, and different for any two elements. A new source starts it with its name. */
  keyOf(locator: L): string;

  /** Whether the locator is only a position, so that an element with another name there is another element. */
  isPositional?(locator: L): boolean;
  /** Whether what was found is what was read, where role and name are not enough to tell. */
  isSameElement?(locator: L, read: ElementState, found: ElementState): boolean;
  /** The handle of the window that the element is. Undefined for an element that is only drawn in one. */
  ownHandleOf?(locator: L): number | undefined;
  /** The nearest window at or above the element. Only for a source whose trees take in other top-level windows. */
  hostHandleOf?(locator: L): number;

  /** Whether a failure of `read` only means that the window has nothing for this source. */
  meansUnsupported?(failure: unknown, window: Window, deadline: Deadline): Promise<boolean>;
  /** A quicker read of only the elements that have a name, with their ancestors. Empty where it is no shortcut. */
  readNamed?(window: Window, wanted: NameSearch, limits: TreeLimits, deadline: Deadline): Promise<UiNode[]>;
  /** For a source that serves child windows inside a window that another source reads. */
  readonly childWindows?: ChildWindowReader;
}

export interface ChildWindowReader {
  /** The handles of the child windows that it serves. Like `appliesTo`, it must not call into the app. */
  list(window: Window): number[];
  /** Reads one of them, which is the first node, at depth 0. These nodes replace what the other source had for it. */
  read(window: Window, handle: number, limits: TreeLimits, deadline: Deadline): Promise<Tree>;
}
