// The DLL gives up on a silent JVM after four seconds, and then answers as if the object did not exist.
import { WM_NULL } from "../../../../ffi/constants/messages.ts";
import { accessBridge } from "../../../../ffi/dlls/access_bridge.ts";
import { user32 } from "../../../../ffi/dlls/user32.ts";

type Bridge = typeof accessBridge;
type Export = keyof Bridge["declaration"]["table"];

/** A call that fails after this long has been given up on. */
const SILENCE_MS = 3500;

/** A call got no answer, so nothing that the request has read can be trusted to be complete. */
export class SilentJvm extends Error {}

let bridgeWindow = 0;

/** Names the window at which this process's JVM takes the calls. */
export function useBridgeWindow(handle: number): void {
  bridgeWindow = handle;
}

export function callBridge<Name extends Export>(
  name: Name,
  ...args: Parameters<Bridge[Name]>
): ReturnType<Bridge[Name]> {
  const start = performance.now();
  const result = Reflect.apply(accessBridge[name], undefined, args);
  if (result || performance.now() - start < SILENCE_MS) return result;
  // References can be released only once the JVM is back. If that takes too long, the driver kills this process.
  user32.SendMessageW(bridgeWindow, WM_NULL, 0, 0);
  throw new SilentJvm();
}
