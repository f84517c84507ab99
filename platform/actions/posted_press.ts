// Clicks a named element with the mouse, where its own action is the worse route: Chromium's Invoke raises a covered
// window, or succeeds without the page seeing a click.
import { HTCLIENT } from "../../ffi/constants/messages.ts";
import { type Element, sourceOperator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { postGesture } from "../input/posted_mouse.ts";
import { refusedAs } from "../model/errors/refusal.ts";
import type { Point } from "../model/geometry/geometry.ts";
import type { Gesture } from "../model/input/gesture.ts";
import type { Outcome } from "../model/input/outcome.ts";
import { isAloneAt } from "../model/tree/hit_test.ts";
import { kindOf } from "../sources/controls/kinds.ts";
import { readWholeTree } from "../sources/find.ts";
import { elementKey } from "../sources/identity.ts";
import { isNotedDrop } from "../store/noted_drops.ts";
import { childAt, partAt } from "../windows/points.ts";
import { clickVerbs, isAlreadyDone, judgeVerb } from "./operate.ts";

/** Whether a click at the point can only be for the element, by a tree that is read in half of the time that is left. */
async function isSureToHit(action: Action, element: Element, at: Point): Promise<boolean> {
  const deadline = action.deadline.within(action.deadline.remaining / 2);
  const { nodes, truncated, gap } = await readWholeTree(action.window, { permissions: action.permissions, deadline });
  // A tree that is old or lacks a part does not show what lies at the point now.
  if (truncated || gap) return false;
  const key = elementKey(element.locator);
  const node = nodes.find(({ locator }) => elementKey(locator) === key);
  return node !== undefined && isAloneAt(nodes, node, at);
}

/** Where to click the element; undefined if it has no place on the screen, or another might get the click. */
async function safePoint(action: Action, element: Element, point: () => Promise<Point>): Promise<Point | undefined> {
  const { window, deadline } = action;
  try {
    const at = await point();
    // Caption buttons, and whatever else lies on the frame, work only with the real mouse.
    if (await partAt(childAt(window.id, at), at, deadline) > HTCLIENT) return undefined;
    return await isSureToHit(action, element, at) ? at : undefined;
  } catch (error) {
    if (refusedAs(error, "element_not_visible", "window_minimized", "tree_unavailable", "timeout")) return undefined;
    throw error;
  }
}

/** Posts a plain click to an element and reads its effect back; undefined, with no click sent, where that is not the route. */
export async function pressByPostedClick(
  action: Action,
  element: Element,
  gesture: Gesture,
  point: () => Promise<Point>,
): Promise<Outcome | undefined> {
  const { window } = action;
  const { state } = element;
  if (!window.quirk.takesLeftClick || kindOf(element.handle)) return undefined;
  if (isNotedDrop(window.app.name, "mouse_click")) return undefined;
  const [verb] = clickVerbs(state);
  if (!verb || isAlreadyDone(verb, state)) return undefined;
  const at = await safePoint(action, element, point);
  if (!at) return undefined;
  await postGesture(action, childAt(window.id, at), gesture, at);
  return await judgeVerb(action, state, verb, { via: "posted_input", reader: sourceOperator(element) });
}
