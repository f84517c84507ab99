// Many messages to one window, without a round trip for each.
import { answerProcedure } from "../../ffi/callback.ts";
import { PM_NOREMOVE } from "../../ffi/constants/messages.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import type { Resource } from "../../ffi/resource.ts";
import { MSG } from "../../ffi/structs/windows.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { send } from "./messages.ts";

/**
 * WM_NULL, or a message from WM_USER up. Windows queues no other that has a pointer, and nothing here keeps a buffer
 * alive.
 */
export type PlainMessage = readonly [id: number, wParam: number, lParam: number];

/** What to do with the answer to each queued message, by its ticket. */
const receivers = new Map<number, (answer: number) => void>();
let lastTicket = 0;
/** It is never freed, since a frozen app may answer at any later time. */
let procedure: Resource | undefined;

function deliver(ticket: number, answer: number): void {
  receivers.get(ticket)?.(answer);
  receivers.delete(ticket);
}

/** Sends a message without waiting. Returns its ticket, or undefined if Windows did not take it. */
function queue(handle: number, message: PlainMessage, receive: (answer: number) => void): number | undefined {
  procedure ??= answerProcedure(deliver);
  const ticket = ++lastTicket;
  receivers.set(ticket, receive);
  if (user32.SendMessageCallbackW(handle, ...message, procedure, ticket)) return ticket;
  receivers.delete(ticket);
  return undefined;
}

function areAnswered(tickets: readonly number[]): boolean {
  // Windows hands the answers over only while this thread looks for a message.
  user32.PeekMessageW(MSG.create(), 0, 0, 0, PM_NOREMOVE);
  return !tickets.some((ticket) => receivers.has(ticket));
}

/** A message that stays with a window until it is handled, unlike one that is sent with a timeout. It holds no thread. */
export class LeftMessage implements Disposable {
  readonly #ticket: number | undefined;

  constructor(handle: number, message: PlainMessage) {
    this.#ticket = queue(handle, message, () => {});
  }

  /** Windows may also answer for a window that has gone. */
  get isAnswered(): boolean {
    return this.#ticket !== undefined && areAnswered([this.#ticket]);
  }

  [Symbol.dispose](): void {
    if (this.#ticket !== undefined) receivers.delete(this.#ticket);
  }
}

/** The window's answer to each message. After a refusal, any of them may still be handled. */
export async function sendSeries(
  handle: number,
  messages: readonly PlainMessage[],
  deadline: Deadline,
): Promise<number[]> {
  const answers: number[] = [];
  const tickets: number[] = [];
  try {
    for (const [position, message] of messages.entries()) {
      // Waiting for the last one waits for the others too. A plain send also says why a message was not taken.
      const isLast = position === messages.length - 1;
      const ticket = isLast ? undefined : queue(handle, message, (answer) => answers[position] = answer);
      if (ticket === undefined) answers[position] = await send(handle, message, deadline);
      else tickets.push(ticket);
    }
    // An app that takes messages inside its handler can answer the last one first.
    const isComplete = tickets.length === 0 || await deadline.poll(() => areAnswered(tickets));
    if (!isComplete) throw deadline.expired("waiting for a control to answer");
    return answers;
  } finally {
    for (const ticket of tickets) receivers.delete(ticket);
  }
}
