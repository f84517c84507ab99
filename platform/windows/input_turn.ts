// The real mouse, the keyboard and the foreground, at which all driver processes take turns.
import type { Deadline } from "../model/time/deadline.ts";
import { namedLock, takeTurn, tryLock } from "../process/named_lock.ts";

const LOCK_NAME = "input";
const DOING = "waiting for another foreground action";

let isHeld = false;

function noteHeld(lock: Disposable): Disposable {
  const held = new DisposableStack();
  held.use(lock);
  isHeld = true;
  held.defer(() => isHeld = false);
  return held;
}

/** Whether it is this process's turn. */
export function holdsInput(): boolean {
  return isHeld;
}

/** Waits for this call's turn, which costs the deadline nothing. With `patienceMs` it does, and is that short. */
export async function lockInput(deadline: Deadline, patienceMs?: number): Promise<Disposable> {
  if (patienceMs === undefined) return noteHeld(await takeTurn(LOCK_NAME, deadline, DOING));
  return noteHeld(await namedLock(LOCK_NAME, deadline.within(patienceMs), DOING));
}

/** As `lockInput`, but null at once if a driver is using the foreground or real input. */
export function tryLockInput(): Disposable | null {
  const lock = tryLock(LOCK_NAME);
  return lock && noteHeld(lock);
}
