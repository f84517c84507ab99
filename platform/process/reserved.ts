// The processes that were launched for one caller alone. A reservation ends with the driver process that made it.
import { isFlagUp, raiseFlag } from "./named_flag.ts";
import { isRunning, processInfo } from "./processes.ts";
import { type ProcessIdentity, processKey } from "../store/launched.ts";

/** This process's reservations, by the name of their flag. */
const reservations = new Map<string, { pid: number; flag: Disposable | null }>();

function flagOf(process: ProcessIdentity): string {
  return `reserved-${processKey(process)}`;
}

function forgetEnded(): void {
  for (const [name, { pid, flag }] of reservations) {
    if (isRunning(pid)) continue;
    flag?.[Symbol.dispose]();
    reservations.delete(name);
  }
}

export function reserve(pid: number): void {
  const name = flagOf(processInfo(pid));
  if (reservations.has(name)) return;
  forgetEnded();
  reservations.set(name, { pid, flag: raiseFlag(name) });
}

export function isReserved(process: ProcessIdentity): boolean {
  return isFlagUp(flagOf(process));
}
