// Which code another process has loaded.
import { TH32CS_SNAPMODULE } from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { own } from "../../ffi/resource.ts";
import { MODULEENTRY32W } from "../../ffi/structs/processes.ts";
import { openProcess } from "./processes.ts";

/** The paths of a 64-bit process's exe and DLLs. Empty if it will not let us ask. */
export function modulePaths(pid: number): string[] {
  using snapshot = own(kernel32.CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, pid), kernel32.CloseHandle);
  const entry = MODULEENTRY32W.create({ dwSize: MODULEENTRY32W.byteLength });
  const paths: string[] = [];
  let found = snapshot !== null && kernel32.Module32FirstW(snapshot, entry);
  while (found) {
    paths.push(entry.szExePath);
    found = kernel32.Module32NextW(snapshot, entry);
  }
  return paths;
}

export function is32Bit(pid: number): boolean {
  using process = openProcess(pid);
  const machine = new Uint16Array(1);
  return process !== null && kernel32.IsWow64Process2(process, machine, null) && machine[0] !== 0;
}
