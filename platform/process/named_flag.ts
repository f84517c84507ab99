// A flag that all driver processes of this desktop see. It is up for as long as any of them holds it, and no longer.
import { SYNCHRONIZE } from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { own, type Resource } from "../../ffi/resource.ts";

function eventName(name: string): string {
  return `Local\\cua-driver-flag-${name}`;
}

export function raiseFlag(name: string): Resource | null {
  return own(kernel32.CreateEventW(null, true, false, eventName(name)), kernel32.CloseHandle);
}

export function isFlagUp(name: string): boolean {
  using event = own(kernel32.OpenEventW(SYNCHRONIZE, false, eventName(name)), kernel32.CloseHandle);
  return event !== null;
}
