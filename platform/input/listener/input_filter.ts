// Turns what the hooks see into events. Input for any other app ends here, and so do the characters that are typed.
import { VK_CONTROL, VK_LWIN, VK_MENU, VK_RWIN, VK_SHIFT } from "../../../ffi/constants/input.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import type { Point } from "../../model/geometry/geometry.ts";
import type { Button } from "../../model/input/gesture.ts";
import type { Modifier } from "../../model/input/keys.ts";
import { type Aimed, describeKey, type ListenerEvent, RECORD_KEY } from "../../model/input/person_input.ts";
import { clientRectOf } from "../../windows/handles.ts";
import { Window } from "../../windows/window.ts";
import { menuOwner, windowUnder } from "./aim.ts";

const MODIFIER_CODES: [Modifier, number[]][] = [
  ["ctrl", [VK_CONTROL]],
  ["shift", [VK_SHIFT]],
  ["alt", [VK_MENU]],
  ["win", [VK_LWIN, VK_RWIN]],
];
/** How far the mouse may slip during a click, or between the two of a double click. */
const SLIP_PIXELS = 8;

function heldModifiers(): Modifier[] {
  const held = MODIFIER_CODES.filter(([, codes]) => codes.some((code) => user32.GetAsyncKeyState(code) < 0));
  return held.map(([modifier]) => modifier);
}

function isNear(one: Point, other: Point): boolean {
  return Math.hypot(one.x - other.x, one.y - other.y) <= SLIP_PIXELS;
}

export class InputFilter {
  readonly queue: ListenerEvent[] = [];
  #started = false;
  #isTyping = false;
  /** The record key is down, and repeats. */
  #heldKey?: number;
  #lastPress?: { aimed: Aimed; button: Button; point: Point; double: boolean };

  constructor(private readonly app: Window) {}

  /** Returns whether to keep the key from the app. */
  keyDown(code: number): boolean {
    if (code === this.#heldKey) return true;
    const aimed = this.#aimedAt(Window.foreground);
    const context = { modifiers: heldModifiers(), inMenu: aimed?.inMenu ?? false, isTyping: this.#isTyping };
    const key = describeKey(code, context);
    if (key?.keys === RECORD_KEY.keys) {
      this.queue.push({ kind: this.#started ? "stop" : "start" });
      this.#started = true;
      this.#heldKey = code;
      return true;
    }
    if (!key || !aimed) return false;
    this.#isTyping = key.keys === undefined;
    this.queue.push({ kind: "key", ...aimed, ...key });
    return false;
  }

  keyUp(code: number): void {
    if (code === this.#heldKey) this.#heldKey = undefined;
  }

  buttonDown(button: Button, point: Point): void {
    const last = this.#lastPress;
    const aimed = this.#aimedAt(windowUnder(point));
    this.#lastPress = undefined;
    if (!aimed) return;
    const isRepeat = last?.button === button && !last.double && isNear(last.point, point);
    const double = isRepeat && aimed.at - last.aimed.at <= user32.GetDoubleClickTime();
    this.#lastPress = { aimed, button, point, double };
    this.#isTyping = false;
    const client = clientRectOf(aimed.window);
    const inClient = { x: point.x - client.x, y: point.y - client.y };
    const place = { point: inClient, screenPoint: point };
    this.queue.push({ kind: "press", ...aimed, ...place, button, double, modifiers: heldModifiers() });
  }

  buttonUp(point: Point): void {
    const press = this.#lastPress;
    if (!press) return;
    this.queue.push({ kind: "release", ...press.aimed, at: Date.now(), dragged: !isNear(press.point, point) });
  }

  wheel(point: Point): void {
    const aimed = this.#aimedAt(windowUnder(point));
    if (aimed) this.queue.push({ kind: "release", ...aimed });
  }

  #aimedAt(window: Window | undefined): Aimed | undefined {
    if (!this.#started || !window?.isRelatedTo(this.app)) return undefined;
    const owner = menuOwner(window);
    const { id, title } = owner ?? window;
    return { at: Date.now(), window: id, title, inMenu: owner !== undefined };
  }
}
