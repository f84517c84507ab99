// The routes of a mouse gesture. Each either delivers it, or sends nothing and leaves it to the next.
import { type Element, type Plan, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { backgroundUnavailable } from "../input/background_unavailable.ts";
import { feignFocus } from "../input/feigned_focus.ts";
import { injectGesture } from "../input/foreground_input.ts";
import { canTap, hasPen, tap } from "../input/pen.ts";
import { inputKind, postGesture } from "../input/posted_mouse.ts";
import { Refusal, refusedAs } from "../model/errors/refusal.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { type Gesture, gestureInWords, isPlainClick, isPlainDoubleClick } from "../model/input/gesture.ts";
import { confirmed, interrupted, type Outcome, unverifiable, type Via } from "../model/input/outcome.ts";
import { nodesAt, pressableAmong } from "../model/tree/hit_test.ts";
import { DEFAULT_TREE_LIMITS, ROW_ROLES, type UiNode } from "../model/tree/node.ts";
import { describe } from "../model/tree/render.ts";
import { kindOf } from "../sources/controls/kinds.ts";
import { scrollBarPlan } from "../sources/controls/scroll_bar.ts";
import { findAgain } from "../sources/find_again.ts";
import { readTree } from "../sources/read_tree.ts";
import { isNotedDrop } from "../store/noted_drops.ts";
import { isUsable, lineageOf } from "../windows/handles.ts";
import { childAt } from "../windows/points.ts";
import { losesClick, postedWithoutClick, pressCoveredButton } from "./covered_click.ts";
import { dropReason } from "./drops.ts";
import { clickVerbs, performFirst, requireEnabled, send, tryPerform } from "./operate.ts";
import { pressByPostedClick } from "./posted_press.ts";
import { focus } from "./receiver.ts";
import { clickRow } from "./row_click.ts";

const SCROLL_READ_BACK_MS = 300;
/** Allowed for each step of a drag, on top of its duration. */
const DRAG_STEP_MS = 20;

/** A gesture to perform, and where. */
export interface Pointing {
  action: Action;
  gesture: Gesture;
  /** The element that the caller named, if it did not give a point. */
  element?: Element;
  /** The point on the screen. For an element, asking may scroll it into view. */
  point(): Promise<Point>;
  allowPen: boolean;
  /** Told which element a click turned out to be on. */
  onHit(element: Element, how?: { keyed: true }): void;
}

type Route = (pointing: Pointing) => Promise<Outcome | undefined>;

function summarize({ action, gesture, element }: Pointing): string {
  const target = element ? describe(element.state) : action.window.label;
  return `${gestureInWords(gesture)} ${target}`;
}

async function readBackScroll(pointing: Pointing, via: Via, { tookEffect }: Plan): Promise<Outcome> {
  if (!tookEffect) return unverifiable(via, summarize(pointing));
  const hasMoved = await pointing.action.deadline.within(SCROLL_READ_BACK_MS).poll(tookEffect);
  const summary = summarize(pointing);
  if (hasMoved) return confirmed(via, summary);
  return { effect: "suspected_noop", via, summary: `${summary}, but it did not move: it may be at its end` };
}

/** Has the element itself do what the gesture would, if it can. */
async function operateElement(pointing: Pointing, element: Element): Promise<Outcome | undefined> {
  const { action, gesture } = pointing;
  requireEnabled(element);
  if (gesture.kind === "scroll") {
    const sent = await send(action, element.operators, ["scroll", gesture]);
    if (!sent) return undefined;
    return readBackScroll({ ...pointing, element }, sent.operator.via, sent.plan);
  }
  if (gesture.kind === "click") {
    const at = pointing.element ? undefined : await pointing.point();
    const outcome = await clickRow(action, element, gesture, at);
    if (outcome) return outcome;
  }
  if (isPlainClick(gesture)) {
    const posted = await pressByPostedClick(action, element, gesture, pointing.point);
    return posted ?? await performFirst(action, element, clickVerbs(element.state));
  }
  // A row's Invoke is what a double click does. The row of a classic control gets the clicks themselves.
  if (isPlainDoubleClick(gesture) && ROW_ROLES.has(element.state.role) && !kindOf(element.handle)) {
    return tryPerform(action, element, "invoke");
  }
  return undefined;
}

/** Operates the element that the caller named. A click on a text field focuses it. */
async function byNamedElement(pointing: Pointing): Promise<Outcome | undefined> {
  const { action, element, gesture } = pointing;
  // What is known only from the picture takes nothing but the mouse.
  if (!element || element.state.recognised) return undefined;
  const outcome = await operateElement(pointing, element);
  if (outcome) return outcome;
  if (!isPlainClick(gesture)) return undefined;
  if (element.state.actions.includes("text")) return focus(action, element);
  if (element.state.role === "ComboBox") {
    const reason = "its list opens only in an active window";
    throw backgroundUnavailable(action.window, "mouse_click", reason, "Choose the item with set_value");
  }
  return undefined;
}

/** Scrolls by message the innermost window at the point that has a scroll bar. */
async function byScrollBar(pointing: Pointing): Promise<Outcome | undefined> {
  const { action, gesture } = pointing;
  if (gesture.kind !== "scroll") return undefined;
  const innermost = childAt(action.window.id, await pointing.point());
  for (const handle of lineageOf(innermost)) {
    const plan = scrollBarPlan(handle, gesture, action.deadline);
    if (!plan) continue;
    await action.deliver(plan);
    return readBackScroll(pointing, "control_message", plan);
  }
  return undefined;
}

/**
 * The nodes at a point, innermost first; none if the tree cannot be read in half of the time that is left. They come
 * from the window's own tree, because the system's hit test would find whatever covers the point.
 */
async function readNodesAt(action: Action, at: Point): Promise<UiNode[]> {
  const { window, permissions } = action;
  const deadline = action.deadline.within(action.deadline.remaining / 2);
  try {
    const tree = await readTree(window, DEFAULT_TREE_LIMITS, { permissions, deadline });
    return nodesAt(tree.nodes, at);
  } catch (error) {
    if (refusedAs(error, "tree_unavailable", "timeout")) return [];
    throw error;
  }
}

function isTextField({ role, actions }: UiNode): boolean {
  return (role === "Edit" || role === "Document") && actions.includes("text");
}

/** Clicks in a text field by putting its caret at the point. */
async function placeCaret(pointing: Pointing, field: Element, at: Point): Promise<Outcome | undefined> {
  const { action } = pointing;
  const sent = await send(action, field.operators, ["place_caret", { at }]);
  pointing.onHit(field, { keyed: true });
  if (sent) return unverifiable(sent.operator.via, `Put the caret there in ${describe(field.state)}`);
  // A posted click would place the caret. Where that is ignored, the field can at least be focused.
  if (dropReason(action.window, field.handle, "mouse_click")) return byNamedElement({ ...pointing, element: field });
  return undefined;
}

/** Whether the point is no further from the element's right edge than the element is high. */
function isNearRightEdge({ state: { frame } }: Element, at: Point): boolean {
  return frame !== undefined && at.x >= frame.x + frame.width - frame.height;
}

async function clickByHitTest(pointing: Pointing): Promise<Outcome | undefined> {
  const { window, deadline } = pointing.action;
  const at = await pointing.point();
  const nodes = await readNodesAt(pointing.action, at);
  const innermost = nodes[0];
  const field = innermost && isTextField(innermost) ? innermost : undefined;
  const hit = pressableAmong(nodes) ?? field;
  if (!hit) return undefined;
  using element = await findAgain(window, hit, deadline);
  if (hit === field) return await placeCaret(pointing, element, at);
  // Where the arrow of a classic split button begins, only the button knows.
  if (hit.role === "SplitButton" && kindOf(element.handle) && isNearRightEdge(element, at)) return undefined;
  return await operateElement(pointing, element);
}

async function scrollByHitTest(pointing: Pointing): Promise<Outcome | undefined> {
  const { window, deadline } = pointing.action;
  const nodes = await readNodesAt(pointing.action, await pointing.point());
  for (const node of nodes) {
    if (!node.actions.includes("scroll")) continue;
    using element = await findAgain(window, node, deadline);
    const outcome = await operateElement(pointing, element);
    if (outcome) return outcome;
  }
  return undefined;
}

/** Operates the element that lies at the point. */
async function byHitTest(pointing: Pointing): Promise<Outcome | undefined> {
  const { action, gesture, element } = pointing;
  if (gesture.kind === "scroll") return await scrollByHitTest(pointing);
  // A named element has been tried already, and a posted click that lands needs no element.
  if (!isPlainClick(gesture) || element || action.window.quirk.takesLeftClick) return undefined;
  return await clickByHitTest(pointing);
}

/** Why the gesture would be ignored if it were posted to `receiver`, if it would. */
function gestureDropReason({ action, gesture }: Pointing, receiver: number): string | undefined {
  const { window } = action;
  const kind = inputKind(gesture);
  if (window.quirk.takesLeftClick && isPlainClick(gesture) && !isNotedDrop(window.app.name, kind)) return undefined;
  const reason = dropReason(window, receiver, kind);
  if (reason || gesture.kind !== "drag") return reason;
  // A drag begins with a press.
  return dropReason(window, receiver, "mouse_click");
}

function gestureDropped({ action, gesture, allowPen }: Pointing, reason: string): Refusal {
  const penWouldDo = canTap(action.window, gesture) && !allowPen;
  const hint = penWouldDo ? ". Where the point is uncovered, allow_pointer_injection would do it" : "";
  return backgroundUnavailable(action.window, inputKind(gesture), reason + hint);
}

/** Answers for an element that scrolls, but not that way. Where the wheel can be posted, it may still move something. */
function byStandingStill(pointing: Pointing): Promise<Outcome | undefined> {
  const { element, gesture } = pointing;
  const isScroller = gesture.kind === "scroll" && element?.state.actions.includes("scroll");
  if (!element || !isScroller || !gestureDropReason(pointing, element.handle)) return Promise.resolve(undefined);
  const summary = `${describe(element.state)} has nothing to scroll that way`;
  return Promise.resolve({ effect: "suspected_noop", via: sourceOperator(element).via, summary });
}

async function postTo(pointing: Pointing, receiver: number, at: Point): Promise<Outcome> {
  const { action, gesture } = pointing;
  const isClickLost = await losesClick(action, receiver, gesture, at);
  const pressed = isClickLost && await pressCoveredButton(action, receiver, gesture);
  if (pressed) return pressed;
  const unfocusable = gesture.kind === "click" && kindOf(receiver)?.takesClicks ? receiver : undefined;
  const mayOpenMenu = gesture.kind === "click" && gesture.button === "right";
  const hasOpened = () => action.newWindows().length > 0;
  await using _focus = mayOpenMenu ? await feignFocus(action.window, action.deadline, hasOpened) : undefined;
  await postGesture(action, receiver, gesture, at, { unfocusable });
  const summary = summarize(pointing);
  return isClickLost ? postedWithoutClick(summary) : unverifiable("posted_input", summary);
}

/** Posts the gesture, or taps with a pen where posting would be ignored. As the last route it delivers or refuses. */
async function byPostingOrPen(pointing: Pointing): Promise<Outcome> {
  const { action, gesture, element, allowPen } = pointing;
  const { window } = action;
  const canUsePen = allowPen && hasPen() && canTap(window, gesture);
  if (element && !canUsePen) {
    // Asked before the element is scrolled into view, so that a refusal has changed nothing.
    const reason = gestureDropReason(pointing, element.handle);
    if (reason) throw gestureDropped(pointing, reason);
  }
  const at = await pointing.point();
  const receiver = childAt(window.id, at);
  if (!isUsable(receiver)) {
    throw new Refusal("element_disabled", {
      message: "The control at that point is disabled",
      next: "Do what the app needs first",
    });
  }
  const reason = gestureDropReason(pointing, receiver);
  if (!reason) return await postTo(pointing, receiver, at);
  if (!canUsePen) throw gestureDropped(pointing, reason);
  await tap(action, gesture, at);
  return unverifiable("pen", summarize(pointing));
}

async function byRealInput(pointing: Pointing): Promise<Outcome> {
  const { action, gesture, element } = pointing;
  if (element) requireEnabled(element);
  const stoppedAfter = await injectGesture(action, gesture, await pointing.point());
  if (stoppedAfter !== undefined) return interrupted(summarize(pointing), stoppedAfter);
  return unverifiable("send_input", summarize(pointing));
}

const BACKGROUND_ROUTES: readonly Route[] = [byNamedElement, byScrollBar, byHitTest, byStandingStill, byPostingOrPen];
const FOREGROUND_ROUTES: readonly Route[] = [byRealInput];

/** Performs a gesture by the first route that takes it. */
export async function performGesture(pointing: Pointing): Promise<Outcome> {
  const { action, gesture } = pointing;
  if (gesture.kind === "drag") action.deadline.extend(gesture.durationMs + DRAG_STEP_MS * gesture.steps);
  const routes = action.mode === "background" ? BACKGROUND_ROUTES : FOREGROUND_ROUTES;
  for (const route of routes) {
    const outcome = await route(pointing);
    if (outcome) return outcome;
  }
  throw new Error("The last route of a gesture neither delivered nor refused it");
}
