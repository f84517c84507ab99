// What a dialog says and offers, so that a caller need not read it with another call.
import { DIALOG_CLASS } from "../model/input/quirks.ts";
import { quote, withPlainLineBreaks } from "../model/text/text.ts";
import { DEFAULT_TREE_LIMITS, type UiNode } from "../model/tree/node.ts";
import { content, prunedNodes } from "../model/tree/tree.ts";
import type { CallContext, Permissions } from "../permissions/permissions.ts";
import { windowHolding } from "../sources/find_again.ts";
import { readTree } from "../sources/read_tree.ts";
import type { Window } from "../windows/window.ts";

const READ_MS = 2000;
const LONGEST_TEXT = 1000;
const MOST_NAMES = 12;
/** A message box has an icon, a text and a few buttons. One with more child windows is not read just to find out. */
const MOST_CHILDREN_OF_A_MESSAGE_BOX = 24;

/** What a message box may have besides text: "Don't ask again" and a link to help, too. */
const MESSAGE_BOX_CONTROLS = new Set(["Button", "SplitButton", "CheckBox", "Hyperlink", "ScrollBar"]);
/** Parts of a control, which a summary does not list. */
const ITEM_ROLES = new Set(["ListItem", "TreeItem", "DataItem", "HeaderItem", "MenuItem", "ScrollBar"]);

export interface DialogSummary {
  /** Only for a message box: a dialog that has nothing to fill in. */
  text?: string;
  buttons: string[];
  /** The labels of its other controls. */
  fields?: string[];
}

/** The nodes that the app put in this very window. UI Automation shows a window's dialogs as part of its tree. */
export function ownContent(window: Window, nodes: readonly UiNode[], permissions: Permissions): UiNode[] {
  return content(nodes).filter((node) => windowHolding(permissions, node, window).id === window.id);
}

function namesOf(nodes: UiNode[]): string[] {
  return [...new Set(nodes.map(({ name }) => name).filter(Boolean))].slice(0, MOST_NAMES);
}

/** The words that a node shows, if it is only text. Some message boxes show theirs in a read-only field. */
function shownText({ role, name, value, readOnly }: UiNode): string | undefined {
  if (role === "Text") return name || value;
  return readOnly ? value : undefined;
}

function summaryOf(nodes: UiNode[]): DialogSummary {
  const buttons = namesOf(nodes.filter(({ role }) => role === "Button" || role === "SplitButton"));
  const inputs = nodes.filter((node) => node.actions.length > 0 && !node.readOnly && node.role !== "Text");
  const fields = inputs.filter(({ role }) => !MESSAGE_BOX_CONTROLS.has(role) && role !== "Window" && role !== "Pane");
  if (fields.length > 0) return { buttons, fields: namesOf(fields.filter(({ role }) => !ITEM_ROLES.has(role))) };
  const lines = nodes.map(shownText).filter((line) => line !== undefined && !buttons.includes(line));
  const text = withPlainLineBreaks(lines.filter(Boolean).join("\n"));
  return { text: text.slice(0, LONGEST_TEXT).toWellFormed(), buttons };
}

/** Reads a dialog within a time of its own. Undefined if it cannot be read, or shows nothing. */
export async function summarizeDialog(window: Window, context: CallContext): Promise<DialogSummary | undefined> {
  const { permissions } = context;
  context.deadline.extend(READ_MS);
  try {
    const { nodes } = await readTree(window, DEFAULT_TREE_LIMITS, {
      permissions,
      deadline: context.deadline.within(READ_MS),
    });
    const summary = summaryOf(ownContent(window, prunedNodes(nodes), permissions));
    return summary.text || summary.fields || summary.buttons.length > 0 ? summary : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a window is one of the system's dialogs or a modal one, and is not blocked by another. */
export function awaitsAnswer(window: Window): boolean {
  return window.enabled && (window.className === DIALOG_CLASS || window.owner?.enabled === false);
}

/** The text and buttons of a window, if it is a message box. */
export async function readMessageBox(window: Window, context: CallContext): Promise<DialogSummary | undefined> {
  if (window.descendants.length > MOST_CHILDREN_OF_A_MESSAGE_BOX) return undefined;
  const summary = await summarizeDialog(window, context);
  return summary?.text !== undefined && summary.buttons.length > 0 ? summary : undefined;
}

/** `"Notepad", which says "Save changes?" and has the buttons "Yes", "No"`. */
export function dialogSummaryInWords(
  { title, is_menu, text, buttons = [], fields = [] }: { title: string; is_menu?: boolean } & Partial<DialogSummary>,
): string {
  if (is_menu) return "a menu";
  const listed = (names: string[]) => names.map((name) => quote(name, 40)).join(", ");
  const parts = [];
  if (text) parts.push(`says ${quote(text)}`);
  if (fields.length > 0) parts.push(`has the fields ${listed(fields)}`);
  if (buttons.length > 0) parts.push(`has the buttons ${listed(buttons)}`);
  const name = title ? quote(title, 80) : "a window with no title";
  return parts.length > 0 ? `${name}, which ${parts.join(" and ")}` : name;
}
