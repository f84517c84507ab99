// Lets the steps of one call share the outline of a window that is made of standard controls. UI Automation makes a
// proxy for every one of them, so an outline costs far more than all the rest of a step. It serves no later call,
// because an app can also name a control through accessibility alone, which no survey sees.
import { share } from "../../../ffi/com/interface.ts";
import { IUIAutomationElement } from "../../../ffi/com/uia.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { ExpiringCache } from "../../model/time/expiring_cache.ts";
import type { Window } from "../../windows/window.ts";
import { isStandardControl, meansSameControls, type Survey } from "../controls/survey.ts";
import { elementsOf, type UiaElement } from "./client.ts";
import { cachedLabel, identityOf } from "./state.ts";

const KEPT_FOR_MS = 30_000;
/** The parts of a window that Windows draws. */
const FRAME_ROLES = new Set(["TitleBar", "MenuBar", "ScrollBar", "Thumb"]);

interface Slot {
  root?: UiaElement;
  /** It was taken before the outline, so a change during the fetch shows as one. */
  survey?: Survey;
  /** The signal of the call that fetched it, which all its steps share. */
  call?: AbortSignal;
}

const slots = new ExpiringCache<string, Slot>(KEPT_FOR_MS, ({ root }) => root?.[Symbol.dispose]());

function slotOf({ id, pid }: Window): Slot {
  return slots.get(`${pid}/${id}`, () => ({}));
}

/** Whether a window, or a pane in it, offers elements that its app has made. No survey would show a change in those. */
function hasOwnElements(container: UiaElement, isStandard = false): boolean {
  using owner = new DisposableStack();
  return elementsOf(container.GetCachedChildren(), owner).some((child) => {
    const { handle } = identityOf(child);
    if (handle) return hasOwnElements(child, isStandardControl(handle));
    return !isStandard && !FRAME_ROLES.has(cachedLabel(child).role);
  });
}

/** Keeps an outline in place of the window's last one. The caller still owns `root`. */
export function keepOutline(window: Window, root: UiaElement, survey: Survey, { signal }: Deadline): void {
  const slot = slotOf(window);
  slot.root?.[Symbol.dispose]();
  slot.root = hasOwnElements(root) ? undefined : share(IUIAutomationElement, root);
  slot.survey = survey;
  slot.call = signal;
}

/** The outline that this call has kept, if it still shows which controls have the label `name`. `owner` holds it. */
export async function keptOutline(
  window: Window,
  now: Survey,
  name: string,
  owner: DisposableStack,
  deadline: Deadline,
): Promise<UiaElement | null> {
  const { root, survey, call } = slotOf(window);
  if (!root || !survey || !call || call !== deadline.signal) return null;
  const held = owner.use(share(IUIAutomationElement, root));
  return await meansSameControls(name, survey, now, deadline) ? held : null;
}
