import type { Element } from "../../elements/operator.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { answers } from "../../windows/responsiveness.ts";
import type { Window } from "../../windows/window.ts";
import { findAwtPeer } from "./awt_peer.ts";
import { JavaHelper } from "./helper_process.ts";
import { bridgeWindowOf } from "./jvm.ts";
import type { JavaLocator } from "./locator.ts";
import { javaOperator } from "./operator.ts";
import { silentBridge } from "./reader.ts";

/** The element behind a locator, or undefined if it is gone. It holds no Java reference: each request finds it anew. */
export async function findJavaElement(
  window: Window,
  locator: JavaLocator,
  deadline: Deadline,
): Promise<Element | undefined> {
  const bridge = bridgeWindowOf(window.pid);
  if (!bridge) return undefined;
  if (!await answers(bridge, deadline)) throw silentBridge(window);
  const helper = JavaHelper.of(bridge);
  const target = { window: window.id, locator };
  const found = await helper.ask("inspect", [target, "before_action"], { window, deadline });
  if (!found) return undefined;
  const operator = javaOperator({ ...found, helper, target, window, deadline });
  const peer = await findAwtPeer(window, found.state, operator, deadline);
  return {
    window,
    locator,
    state: found.state,
    handle: window.id,
    operators: peer ? [peer.operator, operator] : [operator],
    needsFocusForKeys: true,
    listsItemsWhileClosed: found.state.opensMenu && found.childCount > 0,
    [Symbol.dispose]: () => peer?.[Symbol.dispose](),
  };
}
