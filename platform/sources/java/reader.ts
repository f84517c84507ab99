import type { Deadline } from "../../model/time/deadline.ts";
import type { SourceGap } from "../../model/tree/gap.ts";
import type { Tree, TreeLimits } from "../../model/tree/node.ts";
import { answers, notResponding } from "../../windows/responsiveness.ts";
import type { Window } from "../../windows/window.ts";
import { withPeerName } from "./awt_peer.ts";
import { JavaHelper } from "./helper_process.ts";
import { bridgeObstacle, bridgeWindowOf, emptyBecause } from "./jvm.ts";
import type { JavaLocator } from "./locator.ts";

/** A read stops this long before the deadline, to release its references and hand over what it has. */
const DEADLINE_MARGIN_MS = 500;

/** A JVM serves the bridge on one thread, which waits for the handler of whatever it has pressed. */
const HELD_BY_DIALOG = emptyBecause(
  "java_bridge_busy",
  "Java answers nothing until the dialog that was opened in the background is closed. " +
    'Answer it from the screenshot with delivery_mode "foreground", or use close_window. ' +
    "A dialog that is opened in the foreground can be read",
);

export function silentBridge(window: Window): Error {
  return notResponding(window, "its Java Access Bridge is still busy with an earlier call");
}

function emptyTree(window: Window, gap: SourceGap): Tree {
  const locator: JavaLocator = { reader: "java", path: [] };
  const root = { role: "Window", name: window.title, enabled: window.enabled, actions: [], depth: 0, locator };
  return { reader: "java", nodes: [root], gap };
}

function isAtModalDialog(window: Window): boolean {
  return !window.enabled || window.owner?.enabled === false;
}

export async function readJava(window: Window, limits: TreeLimits, deadline: Deadline): Promise<Tree> {
  const obstacle = bridgeObstacle(window.pid);
  if (obstacle) return emptyTree(window, obstacle);
  const bridge = bridgeWindowOf(window.pid);
  if (!bridge || !await answers(bridge, deadline)) {
    if (isAtModalDialog(window)) return emptyTree(window, HELD_BY_DIALOG);
    throw silentBridge(window);
  }
  const helper = JavaHelper.of(bridge);
  await helper.ready(deadline);
  const budgetMs = Math.max(deadline.remaining / 2, deadline.remaining - DEADLINE_MARGIN_MS);
  const tree = await helper.ask("readTree", [window.id, limits, budgetMs], { window, deadline });
  if (!tree) return emptyTree(window, emptyBecause("java_window_unknown", "Java does not describe this window yet"));
  // A locator of another source could name another app's window.
  const nodes = tree.nodes.filter(({ locator }) => locator.reader === "java").map((node) => withPeerName(window, node));
  return { reader: "java", nodes, truncated: tree.truncated };
}
