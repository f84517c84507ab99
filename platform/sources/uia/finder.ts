import { TreeScope_Subtree, UIA_RuntimeIdPropertyId } from "../../../ffi/constants/uia.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { accessibilityCall, unlessGone } from "../../elements/accessibility_calls.ts";
import type { Element, Operator } from "../../elements/operator.ts";
import { LIMITS } from "../../model/errors/limits.ts";
import { CORE_WINDOW_CLASS } from "../../model/input/quirks.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { ElementState } from "../../model/tree/node.ts";
import type { Window } from "../../windows/window.ts";
import { comboBox } from "../controls/combo_box.ts";
import { comboBoxEx } from "../controls/combo_box_ex.ts";
import { Control } from "../controls/control.ts";
import { identifyKind, kindOf } from "../controls/kinds.ts";
import { controlOperator, namedItemOperator } from "../controls/operator.ts";
import { passiveCellOperator, withRowSelection } from "./cells.ts";
import { uia, type UiaElement } from "./client.ts";
import { coreWindowContent } from "./core_window.ts";
import { borrowElement } from "./live_elements.ts";
import type { UiaAddress, UiaLocator } from "./locator.ts";
import { readCurrentState, stateOfFresh, uiaOperator } from "./operator.ts";
import { followPath } from "./paths.ts";
import { completeQtState, qtOperator } from "./qt_operator.ts";
import { isOnQtPage, readingOnly } from "./qt_page.ts";
import { isQtWindow } from "./qt_state.ts";
import { readWindow } from "./reader.ts";
import { embedsPage } from "./web_page.ts";
import { restoreTitle } from "./window_title.ts";

/** Looks for an element in a read of the whole window, which gets past a WebView2 where a search ends at it. */
async function searchPastPage(window: Window, runtimeId: number[], deadline: Deadline): Promise<UiaElement | null> {
  await readWindow(window, { maxElements: LIMITS.treeElements.max, maxDepth: Infinity }, deadline);
  return borrowElement(runtimeId);
}

/** Searches the app's tree below the window `host` for the element with a runtime id. */
async function searchByRuntimeId(window: Window, host: number, runtimeId: number[]): Promise<UiaElement | null> {
  const { automation, oneElement } = uia();
  using owner = new DisposableStack();
  const wanted = owner.use(uia().condition(UIA_RuntimeIdPropertyId, runtimeId));
  const hostElement = owner.use(await automation.ElementFromHandle(host));
  const found = await hostElement?.FindFirstBuildCache(TreeScope_Subtree, wanted, oneElement);
  if (found) return found;
  if (window.className !== CORE_WINDOW_CLASS) return null;
  for (const root of await coreWindowContent(window, owner)) {
    const inContent = await root.FindFirstBuildCache(TreeScope_Subtree, wanted, oneElement);
    if (inContent) return inContent;
  }
  return null;
}

/**
 * What to do instead of opening the list of a classic combo box, or a classic menu: both take the focus and capture
 * the mouse. Undefined for any other element.
 */
function adviceForClassicPopUp(window: Window, host: number, state: ElementState): string | undefined {
  const kind = kindOf(host);
  if (kind === comboBox || kind === comboBoxEx) return "Choose the item with set_value";
  const isInClassicMenu = state.role === "MenuItem" && host === window.id && user32.GetMenu(host);
  return isInClassicMenu ? "Choose the command with invoke_menu" : undefined;
}

/** The operator that reaches a standard control, or a part of one, by message. */
function messageOperator(control: Control, locator: UiaLocator, state: ElementState): Operator {
  if (locator.isHost) return controlOperator(control);
  // A cell stands for its row, and a group's heading for none, whichever row has the same text.
  const ownName = state.role === "Group" ? "" : state.name;
  return namedItemOperator(control, locator.row?.name ?? ownName);
}

/** Takes what a control holds from the operator that will read it back, so that the two readings can be compared. */
async function takeValueFrom(operator: Operator, state: ElementState): Promise<void> {
  const held = await operator.read();
  if (!held || (held.value === undefined && !held.password)) return;
  const { value, valueCut, range, password, readOnly } = held;
  Object.assign(state, { value, valueCut, range, password, readOnly });
}

async function findElement(window: Window, locator: UiaLocator, deadline: Deadline): Promise<Element | undefined> {
  uia().allowFor(deadline);
  using owner = new DisposableStack();
  const { host, row } = locator;

  async function lookUpById(runtimeId: number[]): Promise<UiaElement | null> {
    const found = borrowElement(runtimeId) ?? await searchByRuntimeId(window, host, runtimeId);
    if (found || !embedsPage(window)) return owner.use(found);
    return owner.use(await searchPastPage(window, runtimeId, deadline));
  }

  async function lookUp({ runtimeId, path }: UiaAddress): Promise<UiaElement | null> {
    if (runtimeId.length > 0) return await lookUpById(runtimeId);
    if (!path) return null;
    const start = typeof path.start === "number"
      ? owner.use(await uia().automation.ElementFromHandle(path.start))
      : await lookUpById(path.start);
    return start && await followPath(start, path, owner);
  }

  const found = await lookUp(locator);
  const element = found && owner.use(await found.BuildUpdatedCache(uia().withValuePattern));
  if (!element) return undefined;
  const state = await stateOfFresh(element);
  restoreTitle(state, locator);
  const rowElement = row && await lookUp(row);
  const rowState = rowElement ? await readCurrentState(rowElement) : undefined;
  if (rowState?.name !== row?.name) return undefined;

  const kind = await identifyKind(host, deadline);
  const kept = new DisposableStack();
  const activates = adviceForClassicPopUp(window, host, state);
  const subject = { element, state, window, host, deadline, owner: kept, activates };
  let ownOperator = uiaOperator(subject);
  if (isQtWindow(host)) {
    await completeQtState(element, state);
    ownOperator = qtOperator(subject, ownOperator);
  }
  if (locator.isCell && state.actions.length === 0 && rowElement && rowState?.actions.includes("select")) {
    ownOperator = passiveCellOperator(ownOperator, uiaOperator({ ...subject, element: rowElement, state: rowState }));
    Object.assign(state, withRowSelection(state, rowState));
  }
  if (await isOnQtPage(window, element)) ownOperator = readingOnly(ownOperator);
  const operators = [ownOperator];
  const isStandardControl = kind !== undefined;
  if (isStandardControl) {
    // Messages come first: they notify the app as a person would, and take no focus.
    const byMessage = messageOperator(owner.use(new Control(host, deadline)), locator, state);
    operators.unshift(byMessage);
    if (locator.isHost && state.role !== "Button") await takeValueFrom(byMessage, state);
  }
  kept.use(owner.move());
  return {
    window,
    locator,
    state,
    handle: host,
    operators,
    needsFocusForKeys: !locator.isHost && !isStandardControl,
    [Symbol.dispose]: () => kept.dispose(),
  };
}

/** The element behind a locator, or undefined if it is gone. */
export async function findUiaElement(
  window: Window,
  locator: UiaLocator,
  deadline: Deadline,
): Promise<Element | undefined> {
  if (!user32.IsWindow(locator.host)) return undefined;
  const find = () => findElement(window, locator, deadline);
  return await unlessGone(() => accessibilityCall(window, deadline, "finding the element", find));
}
