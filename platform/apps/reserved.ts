// The processes that were launched for one session alone. A reservation ends with the driver process that made it.
import { isFlagUp, raiseFlag } from "../process/named_flag.ts";
import { isRunning, listProcesses, openProcess, type ProcessInfo, processInfo } from "../process/processes.ts";
import { type ProcessIdentity, processKey } from "../store/launched.ts";
import type { Window } from "../windows/window.ts";

/** Beyond this many reservations, those of ended processes are dropped, the oldest first. */
const MOST_KEPT = 256;

interface Reservation {
  process: ProcessInfo;
  /** The session's key. */
  holder: string;
  /** Its flag, and a handle that keeps the pid from passing to another test's app while the holder may still end it. */
  resources: Disposable;
}

/** Those that this process has made, by the key of the reserved process. */
const reservations = new Map<string, Reservation>();

function flagOf(process: ProcessIdentity): string {
  return `reserved-${processKey(process)}`;
}

function dropOldest(): void {
  for (const [key, { process, resources }] of reservations) {
    if (reservations.size < MOST_KEPT) return;
    if (isRunning(process.pid)) continue;
    resources[Symbol.dispose]();
    reservations.delete(key);
  }
}

export function reserve(pid: number, holder: string): void {
  const process = processInfo(pid);
  if (reservations.has(processKey(process))) return;
  dropOldest();
  const resources = new DisposableStack();
  resources.use(openProcess(pid));
  resources.use(raiseFlag(flagOf(process)));
  reservations.set(processKey(process), { process, holder, resources });
}

export function isReserved(process: ProcessIdentity): boolean {
  return isFlagUp(flagOf(process));
}

/** The process itself if it is reserved, or else the nearest reserved one that it descends from. */
function reservedAncestor(process: ProcessInfo, parents: ReadonlyMap<number, number>): ProcessInfo | undefined {
  if (isReserved(process)) return process;
  const parentPid = parents.get(process.pid);
  if (!parentPid || !parents.has(parentPid)) return undefined;
  const parent = processInfo(parentPid);
  // A younger process only has the pid of the parent, which has ended.
  return BigInt(parent.started) < BigInt(process.started) ? reservedAncestor(parent, parents) : undefined;
}

/**
 * The windows that a session can mean by a name, of those that `named` picks. Those of its own reserved apps come first,
 * and another session's never count. Nor does any other copy of its own app, though its own has no such window yet.
 */
export function windowsMeantBy(holder: string, windows: Window[], named: (among: Window[]) => Window[]): Window[] {
  const own = [...reservations.values()].filter((held) => held.holder === holder).map(({ process }) => process);
  if (own.length === 0) return named(windows.filter(({ app }) => !isReserved(app)));
  const isOwn = (process?: ProcessInfo) => own.some(({ pid }) => pid === process?.pid);
  const ownMatches = named(windows.filter(({ app }) => isOwn(app)));
  if (ownMatches.length > 0) return ownMatches;

  // Listing the processes takes time, so it is left for when the session's own have no such window.
  const parents = new Map(listProcesses().map(({ pid, parent }) => [pid, parent]));
  const ownPaths = own.filter(({ pid }) => isRunning(pid)).map(({ path }) => path);
  const ancestors = new Map(windows.map((window) => [window, reservedAncestor(window.app, parents)]));
  const childMatches = named(windows.filter((window) => isOwn(ancestors.get(window))));
  if (childMatches.length > 0) return childMatches;
  return named(windows.filter((window) => !ancestors.get(window) && !ownPaths.includes(window.app.path)));
}
