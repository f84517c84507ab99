// What the person did in an app, as the input listener tells it. No event says which character was typed.
import type { Point } from "../geometry/geometry.ts";
import type { Button } from "./gesture.ts";
import { type Modifier, nameOfKey } from "./keys.ts";

/** Starts a recording, and stops it. The app never gets it. */
export const RECORD_KEY = { keys: "ctrl+shift+f9", label: "Ctrl+Shift+F9" };

export interface Aimed {
  /** By `Date.now()`, before the app got it. */
  at: number;
  /** The top-level window that it went to. */
  window: number;
  title: string;
  /** A classic menu was open. */
  inMenu?: boolean;
}

/** A mouse button went down. `point` is from the corner of the window's client area. */
export interface Press extends Aimed {
  kind: "press";
  button: Button;
  point: Point;
  screenPoint: Point;
  double?: boolean;
  modifiers?: Modifier[];
}

/** The button came up, or the wheel turned. */
export interface Release extends Aimed {
  kind: "release";
  dragged?: boolean;
}

/** `keys` is a chord such as "ctrl+s". A key that makes a character has none. */
export interface KeyPress extends Aimed {
  kind: "key";
  keys?: string;
}

export type PersonInput = Press | Release | KeyPress;

export type ListenerEvent = PersonInput | { kind: "ready" } | { kind: "start" } | { kind: "stop" };

/** Modifiers and locks. */
const SILENT_KEY = /^(ctrl|shift|alt|win|capslock|numlock|scrolllock|printscreen|0x(5c|a[0-5]))$/;
const COMMAND_KEY = /^(backspace|tab|enter|escape|page(up|down)|end|home|left|up|right|down|insert|delete|apps|f\d+)$/;

export interface KeyContext {
  modifiers: Modifier[];
  inMenu: boolean;
  /** The input before it made a character too. */
  isTyping: boolean;
}

/** All that is told of a key: its chord, `{}` if it makes a character, or nothing if it is none of the app's business. */
export function describeKey(code: number, { modifiers, inMenu, isTyping }: KeyContext): { keys?: string } | undefined {
  const name = nameOfKey(code);
  if (SILENT_KEY.test(name) || modifiers.includes("win")) return undefined;
  const keys = [...modifiers, name].join("+");
  const alt = modifiers.includes("alt");
  const ctrl = modifiers.includes("ctrl");
  if (alt && (name === "tab" || name === "escape")) return undefined;
  if (COMMAND_KEY.test(name) || inMenu) return { keys };
  // AltGr is Ctrl and Alt together, and Alt with the number pad spells a character by its code.
  if (alt && (ctrl || name.startsWith("numpad"))) return {};
  if (alt || ctrl) return { keys };
  // By itself, a space presses a button.
  return keys === "space" && !isTyping ? { keys } : {};
}
