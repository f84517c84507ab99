import type { Point } from "../../../platform/model/geometry/geometry.ts";
import type { Modifier } from "../../../platform/model/input/keys.ts";
import type { ElementName } from "./seen.ts";

export type Action =
  | "set"
  | "select"
  | "check"
  | "uncheck"
  | "expand"
  | "collapse"
  | "click"
  | "double_click"
  | "right_click"
  | "key"
  | "menu"
  | "choose_file"
  | "close_window";

/** One thing that the person did. All but `isInMain`, `element`, `point`, `modifiers` and `doubt` are a step's parameters of the same name. */
export interface RecordedStep {
  /** Absent where something was done that no step can repeat. `doubt` then says what. */
  action?: Action;
  /** The window's title at the time. */
  window: string;
  /** That is the window which was named, and it is no dialog. */
  isInMain?: true;
  element?: ElementName;
  /** From the corner of the client area. */
  point?: Point;
  text?: string;
  secret?: string;
  option?: string;
  keys?: string;
  path?: string | string[];
  overwrite?: true;
  button?: "middle";
  modifiers?: Modifier[];
  /** What the person should check. */
  doubt?: string;
}

export interface Recording {
  /** The name and the path of the program. */
  app: { name: string; path: string };
  /** The title of the window that was named. */
  window: string;
  steps: readonly RecordedStep[];
}

export const DOUBTS = {
  point: "This is a point, as nothing with a label is there. It misses if the window's layout changes.",
  early: "This click came before the window was read again. See that it names the right thing.",
  unread: "The last change here was not read back. See that the value is whole.",
  dragged: "You dragged from here. Only the click is recorded.",
  keys: "Keys were typed here, but into no field that can be read. They were not kept.",
  menu: "A menu was used here that cannot be read. Choose from it with Alt and the underlined letters.",
  menuLetter: "A menu item was chosen here by its letter, which was not kept. Choose it with the mouse.",
  popUp: "A click in a pop-up that cannot be read is missing here.",
  path: "The dialog did not tell the whole path. Write it out.",
} as const;
