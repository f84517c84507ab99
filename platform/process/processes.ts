import { basename } from "node:path";
import { ERROR_SUCCESS } from "../../ffi/constants/errors.ts";
import {
  PROCESS_QUERY_INFORMATION,
  PROCESS_QUERY_LIMITED_INFORMATION,
  PROCESS_TERMINATE,
  SYNCHRONIZE,
  TH32CS_SNAPPROCESS,
  WAIT_TIMEOUT,
} from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { checked } from "../../ffi/errors.ts";
import { fromWide } from "../../ffi/memory.ts";
import { own, type Resource } from "../../ffi/resource.ts";
import { PROCESSENTRY32W } from "../../ffi/structs/processes.ts";
import { outcomeUnknown, Refusal } from "../model/errors/refusal.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { ExpiringCache } from "../model/time/expiring_cache.ts";

export interface ProcessEntry {
  pid: number;
  /** Stays the same after that parent has ended. */
  parent: number;
  /** The exe's file name. */
  name: string;
}

export interface ProcessInfo {
  pid: number;
  name: string;
  /** Empty, like `started`, for a process that will not let us ask. */
  path: string;
  started: string;
}

/** The start of Unix time, counted from 1601 as Windows counts. */
const UNIX_EPOCH_MS = 11_644_473_600_000;
/** How long a process that is already ending gets to finish. */
const ENDING_MS = 2000;
const INFO_CACHE_MS = 3000;
const pathBuffer = new Uint16Array(32_768);

export function openProcess(pid: number, access: number = PROCESS_QUERY_LIMITED_INFORMATION): Resource | null {
  return own(kernel32.OpenProcess(access, false, pid), kernel32.CloseHandle);
}

export function listProcesses(): ProcessEntry[] {
  const handle = own(kernel32.CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0), kernel32.CloseHandle);
  using snapshot = checked("CreateToolhelp32Snapshot", handle);
  const entry = PROCESSENTRY32W.create({ dwSize: PROCESSENTRY32W.byteLength });
  const entries: ProcessEntry[] = [];
  let found = kernel32.Process32FirstW(snapshot, entry);
  while (found) {
    entries.push({ pid: entry.th32ProcessID, parent: entry.th32ParentProcessID, name: entry.szExeFile });
    found = kernel32.Process32NextW(snapshot, entry);
  }
  return entries;
}

/** A process's description, and a handle to it. While a handle to a process is open, its pid cannot pass to another. */
interface OpenedProcess {
  info: ProcessInfo;
  handle: Resource;
}

const infoCache = new ExpiringCache<number, OpenedProcess | undefined>(
  INFO_CACHE_MS,
  (opened) => opened?.handle[Symbol.dispose](),
);

function openAndDescribe(pid: number): OpenedProcess | undefined {
  const handle = openProcess(pid);
  if (!handle) return undefined;
  const size = Uint32Array.of(pathBuffer.length);
  if (!kernel32.QueryFullProcessImageNameW(handle, 0, pathBuffer, size)) {
    handle[Symbol.dispose]();
    return undefined;
  }
  const path = fromWide(pathBuffer.subarray(0, size[0]));
  const created = new BigUint64Array(1);
  const ignored = new BigUint64Array(1);
  kernel32.GetProcessTimes(handle, created, ignored, ignored, ignored);
  return { handle, info: { pid, name: basename(path), path, started: String(created[0]) } };
}

/** Describes a process. The answer is cached, so it may go on describing one that has just ended. */
export function processInfo(pid: number): ProcessInfo {
  const opened = infoCache.get(pid, openAndDescribe);
  if (opened) return opened.info;
  const listed = listProcesses().find((entry) => entry.pid === pid);
  return { pid, name: listed?.name ?? "", path: "", started: "" };
}

/** When a process started, in Unix milliseconds; long ago for a process that will not let us ask. */
export function startTimeOf({ started }: ProcessInfo): number {
  return Number(started) / 10_000 - UNIX_EPOCH_MS;
}

/** Whether it runs. The exit code would not tell: a process that is being ended has one while it holds its files. */
export function isRunning(pid: number): boolean {
  using process = openProcess(pid, SYNCHRONIZE);
  if (!process) return listProcesses().some((entry) => entry.pid === pid);
  return kernel32.WaitForSingleObject(process, 0) === WAIT_TIMEOUT;
}

/** The AUMID of a packaged app's process. */
export function appIdOf(pid: number): string | undefined {
  if (!kernel32.has("GetApplicationUserModelId")) return undefined;
  using process = openProcess(pid);
  if (!process) return undefined;
  const id = new Uint16Array(256);
  const status = kernel32.GetApplicationUserModelId(process, Uint32Array.of(id.length), id);
  return status === ERROR_SUCCESS ? fromWide(id) : undefined;
}

/** Whether a new process has finished starting and waits for input. True also where that cannot be known. */
export function hasStartedUp(pid: number): boolean {
  using process = openProcess(pid, PROCESS_QUERY_INFORMATION | SYNCHRONIZE);
  return !process || user32.WaitForInputIdle(process, 0) !== WAIT_TIMEOUT;
}

export function windowsSessionOf(pid: number): number | undefined {
  const session = new Uint32Array(1);
  return kernel32.ProcessIdToSessionId(pid, session) ? session[0] : undefined;
}

export function requireProcess(pid: number): void {
  if (isRunning(pid)) return;
  throw new Refusal("process_not_found", {
    message: `No process has pid ${pid}`,
    next: "Take a pid from list_windows, or from list_apps",
  });
}

function cannotEnd(pid: number, reason: string): Refusal {
  return new Refusal("permission_denied", {
    message: `Cannot end pid ${pid}: ${reason}`,
    next: "Ask the person to end it",
  });
}

/** Ends a process, and returns once it has ended. */
export async function terminate(pid: number, deadline: Deadline): Promise<void> {
  if (pid === Deno.pid) throw cannotEnd(pid, "it is the driver itself");
  const hasEnded = () => !isRunning(pid);
  using process = openProcess(pid, PROCESS_TERMINATE);
  if (!process || !kernel32.TerminateProcess(process, 1)) {
    // Windows also denies the ending of a process that is ending already.
    if (await deadline.within(ENDING_MS).poll(hasEnded)) return;
    throw cannotEnd(pid, "it is protected, elevated, or another user's");
  }
  if (!await deadline.poll(hasEnded)) throw outcomeUnknown("the process has not ended yet");
}
