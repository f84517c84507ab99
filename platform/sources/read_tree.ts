import type { ElementSource } from "../elements/source.ts";
import { readWholeText } from "../elements/whole_text.ts";
import { messageOf, refusedAs } from "../model/errors/refusal.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { sourceGap } from "../model/tree/gap.ts";
import type { Tree, TreeLimits } from "../model/tree/node.ts";
import { describe } from "../model/tree/render.ts";
import { type CallContext, requireWindowGranted } from "../permissions/permissions.ts";
import { requireSameLevel } from "../windows/elevation.ts";
import { isUiaHeld } from "../windows/held_apps.ts";
import { requireResponsive } from "../windows/responsiveness.ts";
import type { Window } from "../windows/window.ts";
import { combineSources } from "./combine.ts";
import { findAgain } from "./find_again.ts";
import { SOURCES, sourcesFor } from "./sources.ts";
import { markUnreadPanes } from "./unread_panes.ts";

/** Refuses a window that the call may not read, or that no source can reach. */
export async function requireReadable(window: Window, context: CallContext): Promise<void> {
  requireWindowGranted(context.permissions, window);
  requireSameLevel(window);
  await requireResponsive(window, context.deadline);
}

/** Reads the rest of each value that its source gave only the start of. The tree says so if one cannot be read. */
async function completeValues(
  tree: Tree,
  window: Window,
  deadline: Deadline,
  sources: readonly ElementSource[],
): Promise<void> {
  for (const node of tree.nodes.filter(({ valueCut }) => valueCut)) {
    try {
      using element = await findAgain(window, node, deadline, sources);
      const { value, valueCut } = await readWholeText(element);
      if (value !== undefined) Object.assign(node, { value, valueCut });
    } catch (error) {
      if (refusedAs(error, "cancelled")) throw error;
      // One value must not cost the rest of the tree.
      tree.gap ??= sourceGap("text_unread", `only the start of ${describe(node)} was read. ${messageOf(error)}`);
    }
  }
}

/** Reads a window with the best source that gives something. A tree that may be incomplete says so. */
export async function readTree(
  window: Window,
  limits: TreeLimits,
  context: CallContext,
  sources: readonly ElementSource[] = SOURCES,
): Promise<Tree> {
  await requireReadable(window, context);
  const { deadline, permissions } = context;
  // Asked before and after, since the app can come or go during the read.
  const wasEmptyFrame = window.isEmptyFrame;
  const tree = await combineSources({
    window,
    limits,
    deadline,
    permissions,
    sources,
    isUiaHeld: isUiaHeld(window),
    requireResponsive: () => requireResponsive(window, deadline),
  });
  if (wasEmptyFrame || window.isEmptyFrame) tree.gap = { kind: "app_detached", minimized: window.minimized };
  if (limits.wholeValues) await completeValues(tree, window, deadline, sources);
  const found = markUnreadPanes(tree, sources);
  const [lastResort] = limits.recognition ? sourcesFor(window, "last_resort", sources) : [];
  return lastResort ? await lastResort.read(window, limits, deadline, found) : found;
}
