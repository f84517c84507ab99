// Runs in a process of its own, because Windows holds back all input until a low-level hook has returned. Raw Input
// would not, but it tells of a click when the window under it may have closed, too late to know whose it was.
import { hookProcedure } from "../../../ffi/callback.ts";
import { WH_KEYBOARD_LL, WH_MOUSE_LL } from "../../../ffi/constants/input.ts";
import * as m from "../../../ffi/constants/messages.ts";
import { INFINITE, SYNCHRONIZE, WAIT_FAILED, WAIT_OBJECT_0 } from "../../../ffi/constants/processes.ts";
import { kernel32 } from "../../../ffi/dlls/kernel32.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { checked } from "../../../ffi/errors.ts";
import { bytesAt } from "../../../ffi/memory.ts";
import { own } from "../../../ffi/resource.ts";
import { KBDLLHOOKSTRUCT, MSLLHOOKSTRUCT } from "../../../ffi/structs/input.ts";
import { MSG } from "../../../ffi/structs/windows.ts";
import type { Button } from "../../model/input/gesture.ts";
import { enterDesktop } from "../../process/desktop.ts";
import { openProcess } from "../../process/processes.ts";
import { INJECTED_MARK } from "../../windows/foreground.ts";
import { Window } from "../../windows/window.ts";
import { InputFilter } from "./input_filter.ts";

const PRESSES: Record<number, Button> = {
  [m.WM_LBUTTONDOWN]: "left",
  [m.WM_RBUTTONDOWN]: "right",
  [m.WM_MBUTTONDOWN]: "middle",
};
const RELEASES = [m.WM_LBUTTONUP, m.WM_RBUTTONUP, m.WM_MBUTTONUP];

/** A driver's own input is passed over. So no tool can press the key that starts a recording. */
function onKey(filter: InputFilter, message: number, address: number): boolean {
  const { vkCode, dwExtraInfo } = KBDLLHOOKSTRUCT.at(bytesAt(address, KBDLLHOOKSTRUCT.byteLength));
  if (dwExtraInfo === INJECTED_MARK) return false;
  if (message === m.WM_KEYDOWN || message === m.WM_SYSKEYDOWN) return filter.keyDown(vkCode);
  filter.keyUp(vkCode);
  return false;
}

function onMouse(filter: InputFilter, message: number, address: number): boolean {
  if (message === m.WM_MOUSEMOVE) return false;
  const { pt, dwExtraInfo } = MSLLHOOKSTRUCT.at(bytesAt(address, MSLLHOOKSTRUCT.byteLength));
  if (dwExtraInfo === INJECTED_MARK) return false;
  const point = { x: pt.x, y: pt.y };
  const button = PRESSES[message];
  if (button) filter.buttonDown(button, point);
  else if (RELEASES.includes(message)) filter.buttonUp(point);
  else if (message === m.WM_MOUSEWHEEL) filter.wheel(point);
  return false;
}

/** `handle` returns whether to keep the input from the app. */
function hook(kind: number, handle: (message: number, address: number) => boolean): Disposable {
  using held = new DisposableStack();
  const procedure = held.use(hookProcedure((code, wParam, lParam) => {
    if (code >= 0 && handle(wParam, lParam)) return 1;
    return user32.CallNextHookEx(null, code, wParam, lParam);
  }));
  const address = user32.SetWindowsHookExW(kind, procedure, kernel32.GetModuleHandleW(null), 0);
  held.use(checked("SetWindowsHookExW", own(address, user32.UnhookWindowsHookEx)));
  return held.move();
}

/** Prints a line of JSON for each input to a window's app, until the parent process ends. */
export function runInputListener({ parentPid, windowId }: { parentPid: number; windowId: number }): void {
  enterDesktop();
  using parent = openProcess(parentPid, SYNCHRONIZE);
  const app = Window.at(windowId);
  if (!parent || !app) return;
  const filter = new InputFilter(app);
  using _keyboard = hook(WH_KEYBOARD_LL, (message, address) => onKey(filter, message, address));
  using _mouse = hook(WH_MOUSE_LL, (message, address) => onMouse(filter, message, address));
  filter.queue.push({ kind: "ready" });

  const handles = BigInt64Array.of(BigInt(parent.address));
  const message = MSG.create();
  while (true) {
    // The hooks are called from inside PeekMessage.
    while (user32.PeekMessageW(message, 0, 0, 0, m.PM_REMOVE)) user32.DispatchMessageW(message);
    for (const event of filter.queue.splice(0)) console.log(JSON.stringify(event));
    const wokenBy = user32.MsgWaitForMultipleObjects(1, handles, false, INFINITE, m.QS_ALLINPUT);
    if (wokenBy === WAIT_OBJECT_0 || wokenBy === WAIT_FAILED) return;
  }
}
