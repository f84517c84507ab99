// The elements of a Qt WebEngine page. They can be read, but their patterns succeed without the page seeing anything.
import type { Operator } from "../../elements/operator.ts";
import type { UiNode } from "../../model/tree/node.ts";
import { mayShowQtPage } from "../../windows/qt_web_engine.ts";
import type { Window } from "../../windows/window.ts";
import { parentOf } from "./cells.ts";
import type { UiaElement } from "./client.ts";
import { cachedLabel, identityOf } from "./state.ts";

/** Bounds the climb where a faulty provider leads in a circle. */
const DEEPEST_PAGE = 200;

/** Whether a tree has such a page, whose Document comes before what is in it. */
export function hasQtPage(window: Window, nodes: readonly UiNode[]): boolean {
  return nodes.some(({ role }) => role === "Document") && mayShowQtPage(window);
}

/** Whether an element is such a page, or is on one. Call it inside an accessibility call. */
export async function isOnQtPage(window: Window, element: UiaElement): Promise<boolean> {
  if (!mayShowQtPage(window)) return false;
  using owner = new DisposableStack();
  let current: UiaElement | null = element;
  for (let depth = 0; current && depth < DEEPEST_PAGE; depth++) {
    if (cachedLabel(current).role === "Document") return true;
    if (identityOf(current).handle === window.id) return false;
    current = owner.use(await parentOf(current));
  }
  return false;
}

/** The operator with nothing but its reading, which leaves every action to posted input. */
export function readingOnly(operator: Operator): Operator {
  const withholdsActions = {
    reason: "a Qt WebEngine page ignores every UI Automation action",
    next: "Use click while it is in view. For text use browser_type, which needs a DevTools port",
  };
  return { ...operator, withholdsActions, plan: () => undefined };
}
