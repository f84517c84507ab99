import { DWMWA_CLOAKED, DWMWA_EXTENDED_FRAME_BOUNDS, GW_OWNER } from "../../ffi/constants/windows.ts";
import { dwmapi } from "../../ffi/dlls/graphics.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { RECT } from "../../ffi/structs/windows.ts";
import { fromEdges, isEmpty, type Rect } from "../model/geometry/geometry.ts";
import { CORE_WINDOW_CLASS, type Quirk, quirkFor, UWP_FRAME_CLASS } from "../model/input/quirks.ts";
import { quote } from "../model/text/text.ts";
import { type ProcessInfo, processInfo } from "../process/processes.ts";
import type { WindowIdentity } from "../store/records.ts";
import { childrenOf, classOf, creatorOf, descendantsOf, rectOf, titleOf } from "./handles.ts";

function isCoreWindow(handle: number): boolean {
  return classOf(handle) === CORE_WINDOW_CLASS;
}

/** A top-level window. What can change is read afresh each time; the rest on first use. */
export class Window {
  #className?: string;
  #process?: ProcessInfo;
  #app?: ProcessInfo;
  #quirk?: Quirk;
  #descendants?: number[];

  private constructor(readonly id: number, readonly pid: number, readonly thread: number) {}

  /** The window with this handle, if there is one. */
  static at(id: number): Window | undefined {
    if (!id) return undefined;
    const { pid, thread } = creatorOf(id);
    return thread === 0 ? undefined : new Window(id, pid, thread);
  }

  static get foreground(): Window | undefined {
    return Window.at(user32.GetForegroundWindow());
  }

  /** Stands for the whole screen in an action that names no window. */
  static get desktop(): Window {
    return Window.foreground ?? new Window(0, Deno.pid, 0);
  }

  /** Whether it is still open. Its handle alone would not tell, because handles are reused. */
  get exists(): boolean {
    return this.id !== 0 && creatorOf(this.id).thread === this.thread;
  }

  get title(): string {
    return titleOf(this.id);
  }

  /** How messages name it. */
  get label(): string {
    return quote(this.title || this.app.name, 80);
  }

  get className(): string {
    this.#className ??= classOf(this.id);
    return this.#className;
  }

  /** The process that owns the window. For a UWP app that is the frame host, which many apps share. */
  get process(): ProcessInfo {
    this.#process ??= processInfo(this.pid);
    return this.#process;
  }

  /** The process whose content the window shows. */
  get app(): ProcessInfo {
    if (this.#app) return this.#app;
    const core = this.className === UWP_FRAME_CLASS ? this.#coreWindow() : undefined;
    this.#app = core ? processInfo(creatorOf(core).pid) : this.process;
    return this.#app;
  }

  get identity(): WindowIdentity {
    return { id: this.id, pid: this.pid, started: this.process.started };
  }

  get quirk(): Quirk {
    this.#quirk ??= quirkFor(this.className, () => this.descendants.map(classOf));
    return this.#quirk;
  }

  /** The windows inside it, as they were on first use. They tell which toolkits and threads it has. */
  get descendants(): readonly number[] {
    this.#descendants ??= this.id ? descendantsOf(this.id) : [];
    return this.#descendants;
  }

  /** The visible frame, without the invisible resize margin. */
  get bounds(): Rect {
    const rect = RECT.create();
    const result = dwmapi.DwmGetWindowAttribute(this.id, DWMWA_EXTENDED_FRAME_BOUNDS, rect, RECT.byteLength);
    const frame = fromEdges(rect);
    return result >= 0 && !isEmpty(frame) ? frame : rectOf(this.id);
  }

  get minimized(): boolean {
    return user32.IsIconic(this.id);
  }

  get enabled(): boolean {
    return user32.IsWindowEnabled(this.id);
  }

  /** Whether it passes for visible but is not drawn, like a suspended UWP frame or one on another virtual desktop. */
  get cloaked(): boolean {
    const cloaked = new Uint32Array(1);
    const result = dwmapi.DwmGetWindowAttribute(this.id, DWMWA_CLOAKED, cloaked, cloaked.byteLength);
    return result >= 0 && cloaked[0] !== 0;
  }

  /** Whether its app has told Windows to black it out of captures, or to leave it out. */
  get protectedFromCapture(): boolean {
    const affinity = new Uint32Array(1);
    return user32.GetWindowDisplayAffinity(this.id, affinity) && affinity[0] !== 0;
  }

  /** Its app has hidden it, which is how many close a window. */
  get hidden(): boolean {
    return !user32.IsWindowVisible(this.id);
  }

  get shown(): boolean {
    return !this.hidden && !this.cloaked;
  }

  /** The window that a dialog or pop-up belongs to. */
  get owner(): Window | undefined {
    return Window.at(user32.GetWindow(this.id, GW_OWNER));
  }

  /** Whether a caller who names this pid can mean this window. */
  belongsTo(pid: number): boolean {
    return this.pid === pid || (this.className === UWP_FRAME_CLASS && this.app.pid === pid);
  }

  isOwnedBy(other: Window): boolean {
    for (let owner = this.owner; owner; owner = owner.owner) {
      if (owner.id === other.id) return true;
    }
    return false;
  }

  /** Whether the two are part of one piece of work: the same app, or a dialog that another process shows for it. */
  isRelatedTo(other: Window): boolean {
    return this.#appPid === other.#appPid || this.isOwnedBy(other);
  }

  /** Whether it is a UWP frame whose app is not in it, as while it is minimised or the app is starting. */
  get isEmptyFrame(): boolean {
    return this.className === UWP_FRAME_CLASS && !childrenOf(this.id).some(isCoreWindow);
  }

  /** A UWP app's pop-ups are windows of its own process, and its frame is not. */
  get #appPid(): number {
    return this.className === UWP_FRAME_CLASS ? this.app.pid : this.pid;
  }

  /** The window in which the app of this UWP frame draws. */
  #coreWindow(): number | undefined {
    const inside = childrenOf(this.id).find(isCoreWindow);
    if (inside || !this.minimized) return inside;
    // While a frame is minimised its core window stands apart, and only the title tells which one that is.
    const topLevel = childrenOf(user32.GetDesktopWindow());
    const apart = topLevel.filter((other) => isCoreWindow(other) && titleOf(other) === this.title);
    return apart.length === 1 ? apart[0] : undefined;
  }
}
