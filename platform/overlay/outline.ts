// A frame with a caption around part of the screen, which shows the person what a command is looking at.
import { windowProcedure } from "../../ffi/callback.ts";
import { PM_REMOVE } from "../../ffi/constants/messages.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { checked } from "../../ffi/errors.ts";
import { wide } from "../../ffi/memory.ts";
import type { Resource } from "../../ffi/resource.ts";
import { MSG, WNDCLASSW } from "../../ffi/structs/windows.ts";
import { centre, intersection, isEmpty, type Rect } from "../model/geometry/geometry.ts";
import { virtualScreen, workAreaAt } from "../windows/displays.ts";
import { createLayeredWindow, showLayers } from "./layered_window.ts";
import { outlineLayers } from "./outline_art.ts";
import { drawTagText } from "./tag_text.ts";
import * as w from "../../ffi/constants/windows.ts";

export const OUTLINE_CLASS = "CuaDriverOutline";
/** Each is dark enough for white text. */
const COLOURS = { blue: 0x4f46e5, green: 0x15803d, amber: 0xb45309, red: 0xb91c1c };
const LONGEST_LINE = 120;
const PUMP_MS = 50;
const ONLY_RAISE = w.SWP_NOMOVE | w.SWP_NOSIZE | w.SWP_NOACTIVATE | w.SWP_ASYNCWINDOWPOS;

export type OutlineColour = keyof typeof COLOURS;

/** It lives as long as the window class, which is as long as the process. */
let procedure: Resource | undefined;

function registerClass(): void {
  if (procedure) return;
  procedure = windowProcedure((window, message, wParam, lParam) => {
    return user32.DefWindowProcW(window, message, wParam, lParam);
  });
  const windowClass = WNDCLASSW.create({ lpfnWndProc: procedure, lpszClassName: wide(OUTLINE_CLASS) });
  checked("RegisterClassW", user32.RegisterClassW(windowClass));
}

function shortened(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).toWellFormed()}…` : line;
}

/** It lets the mouse through and never takes the focus. Its window belongs to this thread, which must not block. */
export class Outline implements Disposable {
  readonly #handle: number;
  readonly #pump: ReturnType<typeof setInterval>;
  /** What is on the screen, so that showing the same again costs nothing. */
  #shown?: string;

  constructor() {
    registerClass();
    this.#handle = createLayeredWindow(OUTLINE_CLASS, "");
    // A window that takes no messages would hold up every program that broadcasts one.
    const message = MSG.create();
    this.#pump = setInterval(() => {
      while (user32.PeekMessageW(message, this.#handle, 0, 0, PM_REMOVE)) user32.DispatchMessageW(message);
    }, PUMP_MS);
  }

  /** Frames a rectangle of the screen. The caption may have several lines, and is also the window's title. */
  show(frame: Rect, caption: string, colour: OutlineColour = "blue"): void {
    const wanted = JSON.stringify([frame, caption, colour]);
    if (wanted === this.#shown) return;
    const visible = intersection(frame, virtualScreen());
    if (isEmpty(visible)) return this.hide();
    const { bounds: screen, scale } = workAreaAt(centre(visible));
    const lines = caption.split("\n").map((line) => drawTagText(shortened(line), scale));
    if (!showLayers(this.#handle, outlineLayers(visible, { colour: COLOURS[colour], scale, lines, screen }))) return;
    // A menu, or another window that stays on top, may have opened above it.
    user32.SetWindowPos(this.#handle, w.HWND_TOPMOST, 0, 0, 0, 0, ONLY_RAISE);
    user32.SetWindowTextW(this.#handle, caption);
    this.#shown = wanted;
  }

  hide(): void {
    this.#shown = undefined;
    user32.ShowWindow(this.#handle, w.SW_HIDE);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#pump);
    user32.DestroyWindow(this.#handle);
  }
}
