// What can be learnt of a Java app without calling into it.
import { basename, dirname, join } from "node:path";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { type SourceGap, sourceGap } from "../../model/tree/gap.ts";
import { is32Bit, modulePaths } from "../../process/modules.ts";
import { childrenOf, creatorOf, titleOf } from "../../windows/handles.ts";
import { Window } from "../../windows/window.ts";
import { hasAccessBridge } from "../../apps/java_bridge.ts";

const BRIDGE_WINDOW_TITLE = "Access Bridge status";

/** The hidden window at which a JVM takes the bridge's calls. There is none while the bridge is off. */
export function bridgeWindowOf(pid: number): Window | undefined {
  const isBridge = (handle: number) => creatorOf(handle).pid === pid && titleOf(handle) === BRIDGE_WINDOW_TITLE;
  const handle = childrenOf(user32.GetDesktopWindow()).find(isBridge);
  return handle === undefined ? undefined : Window.at(handle);
}

/** The `bin` folder of the runtime that a process has loaded. */
export function runtimeFolderOf(pid: number): string | undefined {
  const toolkit = modulePaths(pid).find((path) => basename(path).toLowerCase() === "awt.dll");
  return toolkit && dirname(toolkit);
}

export function emptyBecause(code: string, explanation: string): SourceGap {
  return { ...sourceGap(code, explanation), explainsEmptyTree: true };
}

/** Why the bridge cannot serve a Java process, and what to do. Undefined if it can. */
export function bridgeObstacle(pid: number): SourceGap | undefined {
  if (is32Bit(pid)) {
    return emptyBecause("java_32_bit", "the app runs on a 32-bit Java, which cannot be read. Run it on a 64-bit Java");
  }
  if (bridgeWindowOf(pid)) return undefined;
  const folder = runtimeFolderOf(pid);
  if (folder && !hasAccessBridge(folder)) {
    const explanation = "the app's Java has no jdk.accessibility module. Run it on a full Java runtime";
    return emptyBecause("java_bridge_missing", explanation);
  }
  const command = `& '${join(folder ?? "", "jabswitch.exe").replaceAll("'", "''")}' -enable`;
  return emptyBecause(
    "java_bridge_off",
    "the app runs without the Java Access Bridge. Close it and start it with launch_app, by the exe in its " +
      "Java's bin folder if a launcher started it. " +
      `Or turn the bridge on for all Java apps, in PowerShell, and restart it: ${command}`,
  );
}
