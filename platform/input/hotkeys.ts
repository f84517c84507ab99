// Keys that reach this thread whichever app has the focus. No app gets such a key while it is registered.
import { MOD_ALT, MOD_CONTROL, MOD_NOREPEAT, MOD_SHIFT, MOD_WIN } from "../../ffi/constants/input.ts";
import { PM_REMOVE, WM_HOTKEY } from "../../ffi/constants/messages.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { MSG } from "../../ffi/structs/windows.ts";
import type { Chord } from "../model/input/keys.ts";
import { resolveChord } from "./layout.ts";

const FLAGS = { ctrl: MOD_CONTROL, alt: MOD_ALT, shift: MOD_SHIFT, win: MOD_WIN };

/** A chord as RegisterHotKey takes it. */
export function asHotkey(chord: Chord): { flags: number; code: number } {
  const { key, modifiers } = resolveChord(chord, kernel32.GetCurrentThreadId());
  let flags = MOD_NOREPEAT;
  for (const modifier of modifiers) flags |= FLAGS[modifier];
  return { flags, code: key.code };
}

/** The hotkeys of a command, each under a name. Windows also gives them back if the process is killed. */
export class Hotkeys<Name extends string> implements Disposable {
  /** A hotkey's id is its place here. */
  readonly #names: Name[] = [];

  /** False if a program has that hotkey already. */
  add(name: Name, chord: Chord): boolean {
    const { flags, code } = asHotkey(chord);
    if (!user32.RegisterHotKey(0, this.#names.length, flags, code)) return false;
    this.#names.push(name);
    return true;
  }

  /** Those that were pressed since the last call, in order. */
  takePressed(): Name[] {
    const message = MSG.create();
    const pressed: Name[] = [];
    while (user32.PeekMessageW(message, 0, WM_HOTKEY, WM_HOTKEY, PM_REMOVE)) {
      const name = this.#names[Number(message.wParam)];
      if (name) pressed.push(name);
    }
    return pressed;
  }

  [Symbol.dispose](): void {
    for (const id of this.#names.keys()) user32.UnregisterHotKey(0, id);
  }
}
