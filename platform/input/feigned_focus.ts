// Qt runs a shortcut only while it believes that it has the focus, and otherwise takes the foreground for each pop-up.
// The message that Windows sends on a change of focus is enough to make it believe that.
import { WM_KILLFOCUS, WM_SETFOCUS } from "../../ffi/constants/messages.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { isInFront } from "../windows/foreground.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { post } from "../windows/messages.ts";
import type { Window } from "../windows/window.ts";

const feigned = new Set<number>();

/** Whether the window's toolkit needs to believe that it has the focus, and does not. */
export function lacksFocus(window: Window): boolean {
  return window.quirk.needsFeignedFocus === true && !feigned.has(window.id) && !isInFront(window);
}

/**
 * Tells a window that needs it that it has the focus. Disposing of the result takes that back, which closes its pop-ups,
 * unless `keepsPopUp` then says that one is to stay.
 */
export async function feignFocus(
  window: Window,
  deadline: Deadline,
  keepsPopUp = () => false,
): Promise<AsyncDisposable> {
  await using cleanup = new AsyncDisposableStack();
  if (!lacksFocus(window)) return cleanup.move();
  await post(window.id, [WM_SETFOCUS], deadline);
  feigned.add(window.id);
  cleanup.defer(async () => {
    feigned.delete(window.id);
    if (window.exists && !isInFront(window) && !keepsPopUp()) await post(window.id, [WM_KILLFOCUS], deadline);
  });
  await waitUntilIdle(window.id, deadline);
  return cleanup.move();
}
