import { WM_NULL } from "../../ffi/constants/messages.ts";
import { Refusal } from "../model/errors/refusal.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { Semaphore } from "../model/time/semaphore.ts";
import { LeftMessage } from "./message_series.ts";
import { type Message, trySend } from "./messages.ts";
import type { Window } from "./window.ts";

const PATIENCE_MS = 1000;
const QUICK_PROBE_MS = 25;
export const SLOW_PROBE_MS = 200;
const SILENCE_REMEMBERED_MS = 60_000;

/** Each probe holds a thread of the pool, so however many apps are frozen, only two are waited for at a time. */
const slowProbes = new Semaphore(2);
/** When each window last failed a probe, by handle and message, and the message that will show its recovery. */
const failedProbes = new Map<string, { failedAt: number; left?: LeftMessage }>();

/** Only WM_NULL is left with a window, since no app does anything for it, however late it arrives. */
function leaveProbe(window: Window, [id]: Message): LeftMessage | undefined {
  return id === WM_NULL ? new LeftMessage(window.id, [WM_NULL, 0, 0]) : undefined;
}

function forgetFailure(key: string): void {
  failedProbes.get(key)?.left?.[Symbol.dispose]();
  failedProbes.delete(key);
}

function forgetPastFailures(): void {
  for (const [key, { failedAt, left }] of failedProbes) {
    if (performance.now() - failedAt > SILENCE_REMEMBERED_MS || left?.isAnswered) forgetFailure(key);
  }
}

/**
 * An app that takes messages only between its frames can miss every short probe. So a message is left with the
 * window, and its answer ends the failure.
 */
function noteFailure(key: string, window: Window, probe: Message): void {
  const left = failedProbes.get(key)?.left ?? leaveProbe(window, probe);
  failedProbes.set(key, { failedAt: performance.now(), left });
}

async function answersWithin(window: Window, probe: Message, ms: number): Promise<boolean> {
  const answer = await trySend(window.id, probe, ms);
  return answer !== undefined;
}

/** The right to a slow probe, or undefined if none came free in time. */
async function trySlowProbePermit(patience: Deadline): Promise<Disposable | undefined> {
  try {
    return await slowProbes.take(patience, "probing a window");
  } catch {
    return undefined;
  }
}

/** Probes again and again until the window answers or `patience` runs out. */
async function answersEventually(window: Window, probe: Message, patience: Deadline): Promise<boolean> {
  if (patience.remaining === 0) return false;
  // The app may take its messages just between two probes.
  using left = leaveProbe(window, probe);
  const answered = await patience.poll(async () => {
    using permit = await trySlowProbePermit(patience);
    const ms = permit ? Math.min(SLOW_PROBE_MS, patience.remaining) : QUICK_PROBE_MS;
    return await answersWithin(window, probe, ms) || (left?.isAnswered && window.exists);
  });
  return answered === true;
}

/** Whether the window answers a harmless message within a second. One that is still silent gets only a moment. */
export async function answers(window: Window, deadline: Deadline, probe: Message = [WM_NULL]): Promise<boolean> {
  const key = `${window.id}:${probe[0]}`;
  forgetPastFailures();
  const patience = deadline.within(failedProbes.has(key) ? 0 : PATIENCE_MS);
  let answered = await answersWithin(window, probe, QUICK_PROBE_MS);
  if (!answered) answered = await answersEventually(window, probe, patience);
  if (answered) forgetFailure(key);
  else if (deadline.remaining > 0) noteFailure(key, window, probe);
  return answered;
}

export function notResponding(window: Window, state = "it is not handling messages"): Refusal {
  return new Refusal("app_not_responding", {
    message: `Cannot reach ${window.label}: ${state}`,
    next: "Wait for the app to recover, then try again. Other apps still work",
    details: { pid: window.pid, window_id: window.id },
  });
}

export async function requireResponsive(window: Window, deadline: Deadline): Promise<void> {
  if (!await answers(window, deadline)) throw notResponding(window);
}
