// Creates an app's process. This runs in the helper process, because it can block on SmartScreen or a network path.
import * as p from "../../ffi/constants/processes.ts";
import { SW_SHOWMINNOACTIVE, SW_SHOWNOACTIVATE } from "../../ffi/constants/windows.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { checked, failedAs } from "../../ffi/errors.ts";
import { OutPointer, wide } from "../../ffi/memory.ts";
import { Resource } from "../../ffi/resource.ts";
import { PROCESS_INFORMATION, STARTUPINFOEXW } from "../../ffi/structs/processes.ts";
import { joinArguments, quoteArgument } from "../model/programs/command_line.ts";
import type { Start } from "../model/programs/start.ts";
import { openProcess } from "../process/processes.ts";
import { isElevated } from "../process/tokens.ts";
import { userEnvironment } from "../process/user_environment.ts";
import { creatorOf } from "../windows/handles.ts";

export function showCommand({ minimized }: Start): number {
  return minimized ? SW_SHOWMINNOACTIVE : SW_SHOWNOACTIVATE;
}

function createProcess(start: Start, flags: number, parent?: Resource, environment?: Uint16Array): Resource {
  using cleanup = new DisposableStack();
  const size = new OutPointer();
  kernel32.InitializeProcThreadAttributeList(null, 1, 0, size);
  const attributes = new Uint8Array(new ArrayBuffer(size.value));
  checked("InitializeProcThreadAttributeList", kernel32.InitializeProcThreadAttributeList(attributes, 1, 0, size));
  // The list keeps the address of this cell, so the cell must live as long as the list.
  const parentCell = cleanup.adopt(
    BigInt64Array.of(BigInt(parent?.address ?? 0)),
    () => kernel32.DeleteProcThreadAttributeList(attributes),
  );
  if (parent) {
    const attribute = p.PROC_THREAD_ATTRIBUTE_PARENT_PROCESS;
    const size = parentCell.byteLength;
    const updated = kernel32.UpdateProcThreadAttribute(attributes, 0, attribute, parentCell, size, null, null);
    checked("UpdateProcThreadAttribute", updated);
  }
  const startup = STARTUPINFOEXW.create({
    StartupInfo: { cb: STARTUPINFOEXW.byteLength, dwFlags: p.STARTF_USESHOWWINDOW, wShowWindow: showCommand(start) },
    lpAttributeList: attributes,
  });
  const created = PROCESS_INFORMATION.create();
  const line = `${quoteArgument(start.target)} ${start.arguments}`.trim();
  const allFlags = flags | p.EXTENDED_STARTUPINFO_PRESENT | p.CREATE_UNICODE_ENVIRONMENT | p.CREATE_DEFAULT_ERROR_MODE;
  const folder = start.folder || null;
  const started = kernel32.CreateProcessW(
    start.target,
    line,
    null,
    null,
    false,
    allFlags,
    environment ?? null,
    folder,
    startup,
    created,
  );
  checked("CreateProcessW", started);
  kernel32.CloseHandle(created.hThread);
  return new Resource(created.hProcess, kernel32.CloseHandle);
}

/**
 * Creates a process that is independent of the driver.
 * The app must outlive us, though an MCP host may have put us in a job that kills all descendants, and should not
 * inherit our elevation. Explorer as its parent gives both; breaking away from the job gives the first.
 */
export function createIndependentProcess(
  start: Start,
  consoleFlag: number,
  { keepElevation = false }: { keepElevation?: boolean } = {},
): Resource {
  using explorer = openProcess(creatorOf(user32.GetShellWindow()).pid, p.PROCESS_CREATE_PROCESS);
  const elevated = isElevated(Deno.pid);
  const attempts = [() => createProcess(start, consoleFlag | p.CREATE_BREAKAWAY_FROM_JOB)];
  if (explorer) {
    const underExplorer = () => createProcess(start, consoleFlag, explorer);
    if (!elevated) attempts.push(underExplorer);
    else if (!keepElevation) attempts.unshift(underExplorer);
  }
  for (const attempt of attempts) {
    try {
      return attempt();
    } catch (error) {
      if (!failedAs(error, "denied", "needs_elevation", "invalid")) throw error;
    }
  }
  return createProcess(start, consoleFlag);
}

/**
 * Creates a process that has no more rights than another. As that one's child it gets that one's token and job. It
 * inherits no handle, and has the variables that its user gets at logon, so none of the driver's.
 */
export function createProcessUnder(pid: number, [target, ...args]: [string, ...string[]], folder: string): Resource {
  using parent = checked("OpenProcess", openProcess(pid, p.PROCESS_CREATE_PROCESS));
  const environment = wide(userEnvironment(pid).map(([name, value]) => `${name}=${value}\0`).join(""));
  const start: Start = { kind: "program", target, arguments: joinArguments(args), folder };
  return createProcess(start, p.DETACHED_PROCESS, parent, environment);
}

/** Whether a process that this one started in the usual way would have its job or its elevation. */
export function isConfined(): boolean {
  if (isElevated(Deno.pid)) return true;
  using self = openProcess(Deno.pid);
  const inJob = new Int32Array(1);
  return kernel32.IsProcessInJob(self, null, inJob) && inJob[0] !== 0;
}
