// JConsole's tree, beside the bridge calls alone: a child, its description and its release, for each visible object.
import assert from "node:assert/strict";
import { accessBridge, useAccessBridgeAt } from "../../ffi/dlls/access_bridge.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { PM_REMOVE } from "../../ffi/constants/messages.ts";
import { OutPointer } from "../../ffi/memory.ts";
import { AccessibleContextInfo } from "../../ffi/structs/access_bridge.ts";
import { MSG } from "../../ffi/structs/windows.ts";
import { javaProgram, jconsoleLaunch } from "../apps/harness/java.ts";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { until } from "../e2e/harness/setting.ts";
import { interleaved, type Row } from "./measure.ts";
import { coverFixtures } from "./stage.ts";

const info = AccessibleContextInfo.create();

function collectNames(vm: number, object: number, names: string[]): void {
  accessBridge.getAccessibleContextInfo(vm, object, info);
  names.push(info.name);
  const count = info.states_en_US.includes("visible") ? info.childrenCount : 0;
  for (let index = 0; index < count; index++) {
    const child = accessBridge.getAccessibleChildFromContext(vm, object, index);
    if (child) collectNames(vm, child, names);
  }
  accessBridge.releaseJavaObject(vm, object);
}

function bareNames(window: number): string[] {
  const message = MSG.create();
  while (user32.PeekMessageW(message, 0, 0, 0, PM_REMOVE)) user32.DispatchMessageW(message);
  const vm = new Int32Array(1);
  const root = new OutPointer();
  const names: string[] = [];
  if (accessBridge.getAccessibleContextFromHWND(window, vm, root)) collectNames(vm[0], root.value, names);
  return names;
}

export async function* javaTree(): AsyncGenerator<Row> {
  await using driver = startOurs();
  const launch = { ...jconsoleLaunch(), timeout_ms: 60_000 };
  const { pid, windows: [{ window_id }] } = succeeded(await driver.call("launch_app", launch));
  using _jconsole = { [Symbol.dispose]: () => Deno.kill(pid, "SIGKILL") };
  succeeded(await driver.call("wait_for", { window_id, name: "User Name", role: "Edit", timeout_ms: 60_000 }));
  await coverFixtures();
  useAccessBridgeAt(javaProgram("windowsaccessbridge-64.dll"));
  accessBridge.Windows_run();
  await until("the bridge knows JConsole", () => bareNames(window_id).length > 0);
  const [ours, peer] = await interleaved(20, [{
    run: () => driver.call("get_window_state", { window_id, include_screenshot: false, timeout_ms: 60_000 }),
    check: (result) => assert.ok(succeeded(result).elements.some(({ label }) => label === "Cancel")),
  }, {
    run: () => Promise.resolve(bareNames(window_id)),
    check: (names) => assert.ok(names.includes("Cancel")),
  }]);
  yield { work: "JConsole's tree, beside the bare bridge calls", unit: "ms", ours, peer, goal: 1.5 };
}
