// What the driver and a Java helper process say to each other: one line of JSON for each request and each reply.
import { MAX_STRING_SIZE } from "../../../ffi/structs/access_bridge.ts";
import type { Span } from "../../model/text/phrase.ts";
import type { ElementState, Tree, TreeLimits, UiNode } from "../../model/tree/node.ts";
import type { JavaLocator } from "./locator.ts";

/** The most characters that the bridge carries in one string. It cuts a longer one without a word. */
export const LONGEST_STRING = MAX_STRING_SIZE - 1;

/** The argument of the hidden `java-bridge` command. */
export interface HelperSetting {
  pipe: string;
  /** The path of the bridge's DLL. */
  library: string;
  /** The JVM's own window for the bridge's messages. */
  bridgeWindow: number;
}

export interface Target {
  window: number;
  locator: JavaLocator;
}

export interface JavaNode extends UiNode {
  locator: JavaLocator;
}

export interface Inspection {
  state: ElementState;
  childCount: number;
  isMultiLine: boolean;
}

export interface TextDetails {
  selection: Span;
  /** It has fonts and styles, which setting its text would lose. */
  isStyled: boolean;
}

export type Operation =
  | { kind: "press" | "select" | "focus" | "close_menu" }
  | { kind: "choose"; index: number; name: string }
  | { kind: "set_text"; text: string; caret: number }
  | { kind: "select_text"; span: Span }
  | { kind: "step_to"; value: number; budgetMs: number };

/** Each method that takes a target gives null if that element is gone. No Java reference outlives a request. */
export interface JavaMethods {
  /** Null if the bridge does not know the window. */
  readTree(window: number, limits: TreeLimits, budgetMs: number): Tree | null;
  /** After an action, the labels and cells around an element may have changed. */
  inspect(target: Target, when: "before_action" | "after_action"): Inspection | null;
  textDetails(target: Target): TextDetails | null;
  /** The text of each cell, for the rows of a table or the items of a list, combo box, tab strip or tree. */
  readRows(target: Target, start: number, count: number): string[][] | null;
  /** A row, or one cell of it, at depth 0. */
  rowNode(target: Target, row: number, column: number | null): JavaNode | null;
  /** False if the app declined. */
  operate(target: Target, operation: Operation): boolean | null;
}

export interface JavaRequest {
  method: keyof JavaMethods;
  args: unknown[];
}

export interface JavaReply {
  result?: unknown;
  failure?: string;
  /** The JVM left a call unanswered for too long. */
  wasSilent?: true;
}
