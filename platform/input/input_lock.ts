import { requireOpenDesktop } from "../model/errors/interactive.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { lockInput } from "../windows/input_turn.ts";
import { awaitPause } from "../windows/person.ts";
import { desktopState } from "./lock_screen.ts";

/**
 * Locks the real mouse and keyboard, if the desktop is open, and waits for the person to pause. Call it before taking
 * any window's lock, or else give a short `patienceMs`: the lock's holder may be waiting for that window.
 */
export async function takeRealInput(deadline: Deadline, patienceMs?: number): Promise<Disposable> {
  requireOpenDesktop(desktopState());
  using held = new DisposableStack();
  held.use(await lockInput(deadline, patienceMs));
  await awaitPause(deadline);
  return held.move();
}
