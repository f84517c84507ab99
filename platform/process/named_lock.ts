import { ERROR_ALREADY_EXISTS } from "../../ffi/constants/errors.ts";
import { lastError } from "../../ffi/dll.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { own, type Resource } from "../../ffi/resource.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { Semaphore } from "../model/time/semaphore.ts";

/** How long a call waits for its turn. It is less than the minute after which MCP clients give up. */
const TURN_PATIENCE_MS = 45_000;

const queues = new Map<string, Semaphore>();

/**
 * Takes a lock that all driver processes of this desktop share, or returns null if it is held.
 * The lock is the existence of a named event. It is not re-entrant and belongs to no thread, unlike a Win32 mutex,
 * and it ends with its process and leaves nothing behind, unlike a file.
 */
export function tryLock(name: string): Resource | null {
  const handle = kernel32.CreateEventW(null, true, false, `Local\\cua-driver-${name}`);
  const existed = lastError() === ERROR_ALREADY_EXISTS;
  const event = own(handle, kernel32.CloseHandle);
  if (!existed) return event;
  event?.[Symbol.dispose]();
  return null;
}

/** Waits for a lock: first in a queue with the other calls of this process, then against other driver processes. */
export async function namedLock(name: string, deadline: Deadline, doing: string): Promise<Disposable> {
  const queue = queues.get(name) ?? new Semaphore(1);
  queues.set(name, queue);
  using held = new DisposableStack();
  held.defer(() => {
    if (queue.idle) queues.delete(name);
  });
  held.use(await queue.take(deadline, doing));
  const lock = await deadline.poll(() => tryLock(name));
  if (!lock) deadline.check(doing);
  held.use(lock);
  return held.move();
}

/** As `namedLock`, for what whole calls take turns at. The wait has a limit of its own, and costs `deadline` nothing. */
export function takeTurn(name: string, deadline: Deadline, doing: string): Promise<Disposable> {
  return deadline.apart(TURN_PATIENCE_MS, async (patience) => {
    // Whoever has just had a turn must pass this lock too, and so cannot keep a waiting process out.
    using _nextInLine = await namedLock(`${name}-next`, patience, doing);
    return await namedLock(name, patience, doing);
  });
}
