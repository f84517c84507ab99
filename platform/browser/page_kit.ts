// What the driver can ask of its own code inside a page.
import type { Point, Rect, Size } from "../model/geometry/geometry.ts";

/** What the driver must know of an element before it acts on it. */
export interface ElementFacts {
  tag: string;
  /** The tag and what labels it, for messages. */
  words: string;
  disabled: boolean;
  field?: "line" | "text" | "password" | "select" | "picker" | "file";
  multiple: boolean;
  checked?: boolean;
  /** The label of the button or link that a click on it presses. */
  command?: string;
  /** The label of the button that Enter in it presses. */
  submits?: string;
}

/** How a node is laid out, for a snapshot. */
export interface Measure {
  rect?: Rect;
  covered: boolean;
  scrolls: boolean;
  field: ElementFacts["field"];
}

/** Where to click a node, and what covers it there if no point of it is free. Undefined if it is not in view. */
export type Aim = { at: Point; cover?: string } | undefined;

/** The size is the viewport's, in CSS pixels. */
export interface PageInfo extends Size {
  url: string;
  origin: string;
  title: string;
  /** The HTTP status. */
  status?: number;
  loaded: boolean;
  pixelRatio: number;
}

export interface ElementAttributes {
  tag: string;
  text: string;
  /** The name and value of each attribute. */
  pairs: [string, string][];
}

/** The value that was chosen, or else the options that there are. */
export type ChoiceResult = { value: string } | { options: string[] };

export interface SelectOption {
  index: number;
  label: string;
  value: string;
  selected: boolean;
  disabled: boolean;
}

export interface PageKit {
  page(): PageInfo;
  /** Lets the tasks run that the last event has queued. */
  settle(): Promise<void>;
  text(): string;
  /** The elements that match a CSS selector, through open shadow roots. */
  matching(selector: string, scope: Node | null): Element[];
  /** `forRefs` notes the text of their rows, as `measure` does. */
  attributes(
    names: string[],
    forRefs: boolean,
    ...elements: Element[]
  ): ElementAttributes[];
  /** Null for a node outside the scope. */
  measure(scope: Node | null, ...nodes: Node[]): (Measure | null)[];
  /** Null if it has left the page, or if it was named `byRef` and its row now shows something else. */
  facts(node: Node, byRef: boolean): ElementFacts | null;
  /** A number that no other node of the document gets. */
  identify(node: Node): number;
  /** The element at a point of the viewport, if there is one. */
  at(point: Point): Element[];
  aim(node: Node, scroll: boolean): Aim;
  /** Takes a point of a frame out into the page of its owner, or back in. */
  across(owner: Element, point: Point, direction: "out" | "in"): NonNullable<Aim>;
  hovered(node: Node): boolean;
  checked(node: Node): boolean | undefined;
  /** The scroll positions of the node and its ancestors, as text to compare. */
  scrolled(node: Node): string;
  /** Keeps the browser's own menu, a native window, from opening at the next right click. */
  muteContextMenu(): void;
  /** Focuses a field, and selects its text if that is to be replaced. Returns whether it then has the focus. */
  focus(node: Node, replace: boolean): boolean;
  /** Sets a field's value, if at that very moment it is a password field of the origin. Returns whether it was. */
  fillPassword(node: Node, origin: string, password: string): boolean;
  /** Null for a password. */
  value(node: Node): string | null;
  /** Chooses an option, or sets a date, colour or range. Returns what could be chosen instead if it cannot. */
  choose(node: Node, wanted: string | null): ChoiceResult;
  /** Whether the field, or the select of an option, has this value. */
  holds(node: Node, value: string): boolean;
  options(select: Node): SelectOption[];
  /** Chooses an option as the person would. Returns false if that option is no longer at its place. */
  selectOption(select: Node, option: SelectOption): boolean;
  /** Performs a pointer action with DOM events. `other` is where a drag ends, and `delta` how far to scroll. */
  dispatch(node: Node, action: string, other: Node | null, delta: Point): void;
}
