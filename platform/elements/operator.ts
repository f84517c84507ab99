import type { Delivery } from "../input/action.ts";
import type { Point } from "../model/geometry/geometry.ts";
import type { Scroll } from "../model/input/gesture.ts";
import type { Via } from "../model/input/outcome.ts";
import type { Table } from "../model/tables/table.ts";
import type { Phrase } from "../model/text/phrase.ts";
import type { ElementState, Locator, UiNode } from "../model/tree/node.ts";
import type { Surroundings } from "../model/tree/readback.ts";
import type { Window } from "../windows/window.ts";

/** What can be asked of an element, with the arguments of each verb. */
export interface Verbs {
  invoke: object;
  toggle: object;
  select: object;
  expand: object;
  collapse: object;
  scroll_into_view: object;
  realize: object;
  close: object;
  default_action: object;
  /** Replaces all the text. */
  set_text: { text: string };
  /** Types at the caret. One at the very start of a field that nobody has entered means nothing: that text is appended. */
  insert_text: { text: string; entered: boolean };
  /** Sets a value that has a notation of its own, such as a date. Planning refuses a text that is not in it. */
  set_formatted: { text: string };
  set_number: { value: number };
  /** Chooses the item of a combo box, list or tab strip by its name. */
  pick: { name: string };
  scroll: Scroll;
  /** Makes the selection that typing needs: all of the text, or the place where `insert_text` would put it. */
  select_text: { all: boolean; entered: boolean };
  /** Selects a phrase, or puts the caret beside it. Planning refuses a phrase that does not mean one place. */
  select_phrase: Phrase;
  place_caret: { at: Point };
  /** Makes an item the only one that its control's keys act on. The plan's `tookEffect` says whether it is. */
  take_keys: { alone: true };
  /** Gives it the focus that its toolkit keeps for the window, which does not activate that window. */
  take_inner_focus: { foreground: false };
  /** Gives it the keyboard focus, which activates its window. */
  take_focus: { foreground: true };
}

export type Verb = keyof Verbs;

/** An operation, ready to go out. Nothing has been sent yet. */
export interface Plan extends Delivery {
  /** For text: what will stand before and after it. */
  around?: Surroundings;
  /** It would activate the window, so it is for the foreground only. The text says what to do instead. */
  activates?: string;
  /** This route cannot read the state that it changes, so the source that found the element must. */
  blind?: boolean;
  /** The app does with it what it likes, and the element's state need not change. */
  leavesNoState?: boolean;
  /** Reads back an effect that the element's state does not show: the chosen item, the scroll position. */
  tookEffect?(): Promise<boolean>;
}

/** For each verb that a route may offer: the plan, or undefined if this element does not offer it. */
export type Planners<Subject> = {
  [V in Verb]?: (subject: Subject, args: Verbs[V]) => Plan | undefined | Promise<Plan | undefined>;
};

/** One route to an element. */
export interface Operator {
  readonly via: Via;
  /** It enters text by assigning the element's whole value, with no caret and none of the events of typing. */
  readonly assignsValue?: boolean;
  /** Why it plans none of the actions that the element lists, and what to do instead. */
  readonly withholdsActions?: { reason: string; next: string };
  /** The element as it is now, with its whole value; undefined once it is gone. */
  read(): Promise<ElementState | undefined>;
  /** The element's running text, for a route on which that can differ from its value; undefined if it has none. */
  readText?(): Promise<string | undefined>;
  /** The rows that have a name, among all that a list has, each followed by what it holds. Undefined if it cannot tell. */
  findRows?(name: string): Promise<UiNode[][] | undefined>;
  /** The element as a table, which can be used until the element is disposed of. Undefined if it is none. */
  openTable?(): Promise<Table | undefined>;
  plan<V extends Verb>(verb: V, args: Verbs[V]): Plan | undefined | Promise<Plan | undefined>;
}

/** An element that has been found again, and proved to be the one that was meant. */
export interface Element extends Disposable {
  readonly window: Window;
  readonly locator: Locator;
  /** As it was when it was found. */
  readonly state: ElementState;
  /** The window that holds it, which is where its keys and clicks are posted. */
  readonly handle: number;
  /** In order of preference. The last one belongs to the source that found the element. */
  readonly operators: readonly Operator[];
  /** It shares `handle` with other elements, and the toolkit hands posted keys to whichever has the focus. */
  readonly needsFocusForKeys?: boolean;
  /** Its source may not tell that an item of a menu bar opens a menu. */
  readonly mayHideSubmenu?: boolean;
  /** It is a menu whose items are in the tree, and can be pressed, without opening it. */
  readonly listsItemsWhileClosed?: boolean;
}

/** The route that an operation takes if it can. */
export function preferredOperator(element: Element): Operator {
  return element.operators[0]!;
}

/** The route of the source that found the element, which can read all of its state. */
export function sourceOperator(element: Element): Operator {
  return element.operators.at(-1)!;
}
