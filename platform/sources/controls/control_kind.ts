import type { Planners } from "../../elements/operator.ts";
import type { ElementState } from "../../model/tree/node.ts";
import type { Control } from "./control.ts";

/** What a kind of control says about itself or one of its items. The reader fills in the rest. */
export type ControlFacts = Partial<ElementState> & Pick<ElementState, "role">;

/** A part of a control that has no window of its own: a row, a tab, a toolbar's button. */
export interface Item extends ControlFacts {
  name: string;
  /** Its index or handle, which goes into the locator. */
  key: number;
  /** Levels below the control's first items. */
  level?: number;
  /** Set for one cell of the row that `key` stands for, with the name of that row. */
  column?: number;
  rowName?: string;
}

/** How a list counts and searches its rows itself. They are numbered from 0. */
export interface RowSearch {
  countMessage: number;
  /** The first row from `start` on that has this name in any case, or -1. Undefined if the list cannot search itself. */
  findRow(control: Control, name: string, start: number): Promise<number | undefined>;
}

/** How a list gives the text of many rows quickly, without the rest of their state. */
export interface RowAccess extends RowSearch {
  /** The message that gives the first row in view. */
  topIndexMessage: number;
  /** The first `width` cells of some rows. There are fewer rows if the list has shrunk. */
  readCells(control: Control, start: number, count: number, width: number): Promise<string[][]>;
  columns?(control: Control): Promise<string[]>;
  cell?(control: Control, row: number, column: number): Promise<Item | undefined>;
  /** False for a list whose app draws the rows and gives it no text. */
  keepsText(control: Control): boolean | Promise<boolean>;
}

/** The item that a plan is made for. */
export interface ItemSubject {
  control: Control;
  item: Item;
}

/** How one class of control is read and operated by message. */
export interface ControlKind {
  /** Matches the whole class name. A kind that is told by something else has none. */
  className?: RegExp;
  /** Leaving out `name` has the control named by the label before it. */
  read(control: Control, longestValue: number): ControlFacts | Promise<ControlFacts>;
  verbs?: Planners<Control>;
  items?(control: Control): AsyncIterable<Item>;
  /** The names of its items, where those alone are much quicker to get. It may give those of hidden items too. */
  itemNames?(control: Control): AsyncIterable<string>;
  /** Reads one item, without those before it where the control allows that. */
  item?(control: Control, key: number): Promise<Item | undefined>;
  rows?: RowAccess;
  /** For a control that has no `rows`, since it is no table, and can search its items all the same. */
  rowSearch?: RowSearch;
  itemVerbs?: Planners<ItemSubject>;
  /** The child window that takes its keys, for a control that does not pass them on. */
  keyWindow?(handle: number): number;
  /**
   * A click on one of its items is posted, since only the control can tell the app of it. It must be a control that
   * handles the mouse while disabled, which is what keeps it from taking the focus.
   */
  takesClicks?: true;
  /** The style bits with which the app draws the items, and need not give the control their text. */
  ownerDrawn?: number;
  /** Its child windows are parts of it, not elements of their own. */
  opaque?: true;
  /** Its value is set as `read` writes it, so that reading replaces another source's. */
  hasOwnNotation?: true;
}

/** `items` and `item` for a control whose items are numbered from 0. */
export function indexedItems(
  countMessage: number,
  readItem: (control: Control, index: number) => Promise<Item | undefined>,
): Required<Pick<ControlKind, "items" | "item">> {
  return {
    async *items(control): AsyncIterable<Item> {
      const count = await control.send(countMessage);
      for (let index = 0; index < count; index++) {
        const item = await readItem(control, index);
        if (item) yield item;
      }
    },
    async item(control, index) {
      const count = await control.send(countMessage);
      return index < count ? await readItem(control, index) : undefined;
    },
  };
}

/** `itemNames` for a control whose items are numbered from 0. */
export function indexedNames(
  countMessage: number,
  readName: (control: Control, index: number) => Promise<string>,
): Required<ControlKind>["itemNames"] {
  return async function* (control): AsyncIterable<string> {
    const count = await control.send(countMessage);
    for (let index = 0; index < count; index++) yield await readName(control, index);
  };
}
