// What a click hit, by a reading from before it.
import { contains, type Point } from "../../../platform/model/geometry/geometry.ts";
import type { Press } from "../../../platform/model/input/person_input.ts";
import { nodesAt } from "../../../platform/model/tree/hit_test.ts";
import { ROW_ROLES } from "../../../platform/model/tree/node.ts";
import { ancestorsOf } from "../../../platform/model/tree/tree.ts";
import { fieldAround, kindOf, listAround } from "./fields.ts";
import { DOUBTS, type RecordedStep } from "./recorded_step.ts";
import { nameOf, type SeenNode, type SeenWindow, type Spot } from "./seen.ts";

export type Hit =
  | { kind: "field" | "item" | "control"; spot: Spot }
  /** The title bar or a border. */
  | { kind: "frame" }
  /** A caption, a scroll bar or the like, which no step needs. */
  | { kind: "idle" }
  | { kind: "unknown" };

/** Where the click was when the window was read. The window may have moved since. */
export function onScreen({ point }: Press, { client }: SeenWindow): Point {
  return { x: client.x + point.x, y: client.y + point.y };
}

function isPressable({ role, actions }: SeenNode): boolean {
  if (ROW_ROLES.has(role) || role === "TabItem") return true;
  return actions.some((action) => ["invoke", "toggle", "select", "expand"].includes(action));
}

export function hitOf(press: Press, window: SeenWindow): Hit {
  const point = onScreen(press, window);
  if (!contains(window.client, point)) return { kind: "frame" };
  const chain = nodesAt(window.nodes, point);
  const [inner] = chain;
  if (!inner) return { kind: "unknown" };
  if (chain.some(({ role }) => role === "ScrollBar" || role === "TitleBar")) return { kind: "idle" };
  const field = fieldAround({ window, node: inner });
  if (field && kindOf(field.node) !== "list") return { kind: "field", spot: field };
  const node = chain.find(isPressable);
  if (node) {
    const spot = { window, node };
    if (!node.enabled) return { kind: "idle" };
    return { kind: listAround(spot) ? "item" : "control", spot };
  }
  if (field || inner.readOnly || !inner.enabled) return { kind: "idle" };
  // A caption or a picture may take clicks without saying so.
  const isLabelled = inner.name !== "" && (inner.role === "Text" || inner.role === "Image");
  return isLabelled ? { kind: "control", spot: { window, node: inner } } : { kind: "unknown" };
}

/** Choosing an item. Where it can, the step names the list and has the item as its option, for a cell to replace. */
function selection(item: Spot): Omit<RecordedStep, "window"> {
  const list = listAround(item)!;
  const { window: { nodes }, node: { name, role } } = item;
  const namesakes = nodes.filter((other) => other.name === name && ancestorsOf(nodes, other).includes(list.node));
  const isOption = list.node.name && list.node.actions.includes("set_value") && name;
  if (!isOption || namesakes.filter((other) => other.role === role).length > 1) {
    return { action: "select", element: nameOf(item) };
  }
  return { action: "select", element: nameOf(list), option: name };
}

function clickAction({ button, double }: Press, hit: Hit): RecordedStep["action"] {
  if (button === "right") return "right_click";
  return double && hit.kind !== "control" ? "double_click" : "click";
}

/** The step for a click that is on no field and in no menu. */
export function clickStep(press: Press, hit: Hit, isEarly: boolean): RecordedStep {
  const { title: window, point } = press;
  const action = clickAction(press, hit);
  const modifiers = press.modifiers?.length ? press.modifiers : undefined;
  const button = press.button === "middle" ? "middle" as const : undefined;
  if (!("spot" in hit)) {
    if (window === "") return { window, doubt: DOUBTS.popUp };
    return { action, window, point, modifiers, button, doubt: DOUBTS.point };
  }
  const doubt = isEarly ? DOUBTS.early : undefined;
  if (hit.kind === "item" && action === "click" && !modifiers && !button) {
    return { ...selection(hit.spot), window, doubt };
  }
  return { action, window, element: nameOf(hit.spot), modifiers, button, doubt };
}
