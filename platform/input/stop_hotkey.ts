// Runs in a process of its own, which sleeps until the hotkey is pressed or its parent ends.
import { PM_REMOVE, QS_ALLINPUT, WM_HOTKEY } from "../../ffi/constants/messages.ts";
import { INFINITE, SYNCHRONIZE, WAIT_FAILED, WAIT_OBJECT_0 } from "../../ffi/constants/processes.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { MSG } from "../../ffi/structs/windows.ts";
import type { Chord } from "../model/input/keys.ts";
import { tryLock } from "../process/named_lock.ts";
import { openProcess } from "../process/processes.ts";
import { asHotkey } from "./hotkeys.ts";

/** Only one process can have a hotkey. The others ask again, so that one takes over when that one ends. */
const RETRY_MS = 2000;
const HOTKEY_ID = 1;

/**
 * Registers the hotkey for this thread, or says who has it instead. A lock beside the hotkey tells another driver from
 * another program.
 */
function register(chord: Chord): Disposable | "driver" | "foreign" {
  const { flags, code } = asHotkey(chord);
  using held = new DisposableStack();
  const lock = held.use(tryLock(`hotkey-${flags}-${code}`));
  if (!lock) return "driver";
  if (!user32.RegisterHotKey(0, HOTKEY_ID, flags, code)) return "foreign";
  held.defer(() => user32.UnregisterHotKey(0, HOTKEY_ID));
  return held.move();
}

/** Whether a program other than a driver has this hotkey. */
export function isForeignHotkey(chord: Chord): boolean {
  const registration = register(chord);
  if (typeof registration === "string") return registration === "foreign";
  registration[Symbol.dispose]();
  return false;
}

/**
 * Calls `onPress` at each press of the hotkey, until the parent process ends. Injected keys trigger a hotkey too, which
 * is why it can only stop the agent, and never resume it.
 */
export async function watchHotkey(chord: Chord, parentPid: number, onPress: () => Promise<void>): Promise<void> {
  using parent = openProcess(parentPid, SYNCHRONIZE);
  if (!parent) return;
  const handles = BigInt64Array.of(BigInt(parent.address));
  const message = MSG.create();
  let registered = false;
  while (true) {
    // The registration is kept until this process ends.
    if (!registered) registered = typeof register(chord) !== "string";
    const timeoutMs = registered ? INFINITE : RETRY_MS;
    const wokenBy = user32.MsgWaitForMultipleObjects(1, handles, false, timeoutMs, QS_ALLINPUT);
    if (wokenBy === WAIT_OBJECT_0 || wokenBy === WAIT_FAILED) return;
    while (user32.PeekMessageW(message, 0, 0, 0, PM_REMOVE)) {
      if (message.message === WM_HOTKEY) await onPress();
    }
  }
}
