import { WM_COMMAND, WM_GETTEXT, WM_GETTEXTLENGTH } from "../../../ffi/constants/messages.ts";
import { GA_PARENT } from "../../../ffi/constants/windows.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { fromWide, packWords, type Pointer, wide } from "../../../ffi/memory.ts";
import { clamp, intersection, isEmpty, type Rect, scaled, shift } from "../../model/geometry/geometry.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { ElementState } from "../../model/tree/node.ts";
import { drawingScale } from "../../windows/displays.ts";
import { classOf, clientRectOf, styleOf } from "../../windows/handles.ts";
import { type PlainMessage, sendSeries } from "../../windows/message_series.ts";
import { type Message, post, send } from "../../windows/messages.ts";
import { RemoteMemory } from "./remote_memory.ts";

/** Room for an item's text to grow between the message for its length and the one that fetches it. */
const ITEM_TEXT_SLACK = 4096;

/** Where a part of a control is on the screen, or that it is out of view. */
export type Placement = Pick<ElementState, "frame" | "offscreen">;

/** A child window, for the length of one call. */
export class Control implements Disposable {
  readonly className: string;
  readonly style: number;
  readonly id: number;
  #memory?: RemoteMemory;
  #client?: Rect;
  /** How much Windows enlarges the control, if its app is not DPI-aware. */
  #stretch?: number;
  /** Messages that are on their way, or timed out. The app may still use the memory that they point to. */
  #unanswered = 0;

  constructor(readonly handle: number, readonly deadline: Deadline) {
    this.className = classOf(handle);
    this.style = styleOf(handle);
    this.id = user32.GetDlgCtrlID(handle);
  }

  get parent(): number {
    return user32.GetAncestor(this.handle, GA_PARENT);
  }

  /**
   * A block in the control's process. Windows copies the data of system messages between processes, but not that of
   * the common controls' messages.
   */
  get memory(): RemoteMemory {
    this.#memory ??= new RemoteMemory(this.handle);
    return this.#memory;
  }

  has(styleBits: number): boolean {
    return (this.style & styleBits) !== 0;
  }

  /** Sends a message whose answer is a handle, so that its upper half counts. */
  sendForPointer(message: number, wParam: Pointer = 0, lParam: Pointer = 0): Promise<number> {
    return this.sendTo(this.handle, [message, wParam, lParam]);
  }

  /** Sends a message to the control, or to another window of its process, which can use `memory` just as well. */
  sendTo(handle: number, message: Message): Promise<number> {
    return this.#exchange(() => send(handle, message, this.deadline));
  }

  /** As `send` for each message, but far quicker. */
  async sendSeries(messages: readonly PlainMessage[]): Promise<number[]> {
    const answers = await this.#exchange(() => sendSeries(this.handle, messages, this.deadline));
    return answers.map((answer) => answer | 0);
  }

  async #exchange<T>(ask: () => Promise<T>): Promise<T> {
    // Before the count, since a message that never went out cannot use our memory.
    this.deadline.check("waiting for a control to answer");
    this.#unanswered++;
    const answer = await ask();
    this.#unanswered--;
    return answer;
  }

  /** Sends a message. The answer is a signed 32-bit number, which is all that a 32-bit app can give. */
  async send(message: number, wParam: Pointer = 0, lParam: Pointer = 0): Promise<number> {
    return await this.sendForPointer(message, wParam, lParam) | 0;
  }

  /** Posts a notification. It is not sent, because the app's handler runs for it and may open a modal dialog. */
  postToParent(message: number, wParam: number): Promise<void> {
    return post(this.parent, [message, wParam, this.handle | 0], this.deadline);
  }

  /** Posts a message that runs the app's handler. Inside a sent message it could make no COM call to another process. */
  post(message: number, wParam = 0, lParam = 0): Promise<void> {
    return post(this.handle, [message, wParam, lParam], this.deadline);
  }

  /** Tells the app what the control would have told it. */
  notify(code: number): Promise<void> {
    return this.postToParent(WM_COMMAND, packWords(this.id, code));
  }

  /** The control's text, up to one character more than `longest`, so that the caller can tell that there is more. */
  async text(longest: number): Promise<string> {
    const length = clamp(await this.send(WM_GETTEXTLENGTH), 0, longest + 1);
    const buffer = new Uint16Array(length + 1);
    await this.send(WM_GETTEXT, buffer.length, buffer);
    return fromWide(buffer);
  }

  /** An item's text. The messages that fetch it take no buffer size, and it can grow after its length was asked. */
  async itemText(index: number, lengthMessage: number, textMessage: number): Promise<string> {
    const length = Math.max(0, await this.send(lengthMessage, index));
    const buffer = new Uint16Array(length + ITEM_TEXT_SLACK);
    await this.send(textMessage, index, buffer);
    return fromWide(buffer);
  }

  /** The first item from `start` on that a search message finds, or -1. */
  async findItem(searchMessage: number, name: string, start: number): Promise<number> {
    // The search goes round to the first item again.
    const index = await this.send(searchMessage, start - 1, wide(name));
    return index >= start ? index : -1;
  }

  /** Where a part of the control is, from its rectangle in the control's own coordinates. */
  place(rect: Rect): Placement {
    this.#client ??= clientRectOf(this.handle);
    this.#stretch ??= 1 / drawingScale(this.handle);
    const onScreen = shift(scaled(rect, this.#stretch), this.#client);
    const frame = intersection(onScreen, this.#client);
    return frame && !isEmpty(frame) ? { frame } : { offscreen: true };
  }

  /** Where a part of a common control is, by the message that writes its rectangle into `memory`. */
  async placeItem(rectMessage: number, wParam: number): Promise<Placement> {
    const hasRect = await this.send(rectMessage, wParam, this.memory.structAddress);
    return hasRect ? this.place(this.memory.rect()) : { offscreen: true };
  }

  [Symbol.dispose](): void {
    if (this.#unanswered > 0) this.#memory?.abandon();
    this.#memory?.[Symbol.dispose]();
  }
}
