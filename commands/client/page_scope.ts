import { DriverError } from "./driver_error.ts";
import {
  type ActionResult,
  type Aim,
  type Claim,
  type ClickOptions,
  delivery,
  type Direction,
  Scope,
} from "./scope.ts";
import type { ToolArguments } from "./tool_types.ts";

/** What a page scrolls by for a line, in CSS pixels. */
const LINE_PIXELS = 40;
const SCROLL_SIGNS = { up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, right: { x: 1, y: 0 } };
const TYPED_KEYS = new Map([["enter", "\n"], ["tab", "\t"], ["space", " "]]);

function unsupported(what: string): DriverError {
  const next = "Do it on the browser's window, with driver.window(title)";
  return new DriverError({ code: "action_unsupported", reason: `A page cannot take ${what}`, next });
}

/** Which tool does each of a locator's actions on a page. */
export class PageScope extends Scope {
  #point(aim: Aim, args: ToolArguments["browser_pointer"]): Promise<ActionResult> {
    return this.call("browser_pointer", { ...this.element(aim), ...delivery(aim), ...args });
  }

  #type(aim: Aim, args: ToolArguments["browser_type"]): Promise<ActionResult> {
    return this.call("browser_type", { ...this.element(aim), confirm: aim.confirm, accord: aim.accord, ...args });
  }

  click(aim: Aim<ClickOptions>, count: 1 | 2): Promise<ActionResult> {
    const { button = "left", modifiers = [] } = aim;
    if (modifiers.length > 0) throw unsupported("a click with keys held");
    if (button === "right" && count === 1) return this.#point(aim, { action: "right_click" });
    if (button !== "left") throw unsupported(`that click of the ${button} button`);
    if (count === 2) return this.#point(aim, { action: "double_click" });
    return this.call("browser_click", { ...this.element(aim), ...delivery(aim) });
  }

  hover(aim: Aim): Promise<ActionResult> {
    return this.#point(aim, { action: "hover" });
  }

  focus(aim: Aim): Promise<ActionResult> {
    return this.#type(aim, { text: "" });
  }

  scroll(aim: Aim, direction: Direction, lines: number): Promise<ActionResult> {
    const { x, y } = SCROLL_SIGNS[direction];
    const pixels = lines * LINE_PIXELS;
    return this.#point(aim, { action: "scroll", delta_x: x * pixels, delta_y: y * pixels });
  }

  fill(aim: Aim, text: string): Promise<ActionResult> {
    return this.#type(aim, { text, replace: true });
  }

  fillSecret(aim: Aim, secret: string): Promise<ActionResult> {
    return this.#type(aim, { secret });
  }

  type(aim: Aim, text: string): Promise<ActionResult> {
    return this.#type(aim, { text, mode: "keystrokes" });
  }

  press(aim: Aim, keys: string): Promise<ActionResult> {
    const text = TYPED_KEYS.get(keys.toLowerCase()) ?? keys;
    if ([...text].length !== 1) throw unsupported(`the key "${keys}", only Enter, Tab, Space or a character`);
    return this.type(aim, text);
  }

  setChecked(aim: Aim, checked: boolean): Promise<ActionResult> {
    return this.call("browser_click", { ...this.element(aim), ...delivery(aim), checked });
  }

  select(aim: Aim, label: string): Promise<ActionResult> {
    return this.call("browser_select", { ...this.element(aim), confirm: aim.confirm, accord: aim.accord, label });
  }

  selectText(): Promise<ActionResult> {
    throw unsupported("selectText");
  }

  setExpanded(): Promise<ActionResult> {
    throw unsupported("expand or collapse");
  }

  wait(claim: Claim, timeout: number): Promise<unknown> {
    return this.call("browser_wait_for", { ...claim, timeout_ms: timeout });
  }
}
