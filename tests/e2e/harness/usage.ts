import { dll } from "../../../ffi/dll.ts";
import { openProcess } from "../../../platform/process/processes.ts";

const ntdll = dll("ntdll.dll", { NtQuerySystemInformation: [["i32", "ptr", "u32", "ptr"], "i32"] });
const gui = dll("user32.dll", { GetGuiResources: [["ptr", "u32"], "u32"] });
const SYSTEM_PROCESS_INFORMATION = 5;
const SYSTEM_EXTENDED_HANDLE_INFORMATION = 64;
const STATUS_INFO_LENGTH_MISMATCH = 0xc0000004 | 0;

function systemInformation(kind: number): DataView {
  for (let size = 4_000_000;; size *= 2) {
    const bytes = new Uint8Array(size);
    const status = ntdll.NtQuerySystemInformation(kind, bytes, size, null);
    if (status === 0) return new DataView(bytes.buffer);
    if (status !== STATUS_INFO_LENGTH_MISMATCH) throw new Error(`NtQuerySystemInformation failed with ${status}`);
  }
}

/** Counted one by one: Wine's GetProcessHandleCount always says 0, and its process list gives the table's capacity. */
function handleCount(pid: number): number {
  const view = systemInformation(SYSTEM_EXTENDED_HANDLE_INFORMATION);
  const ownerOf = (_: unknown, entry: number) => view.getUint32(16 + entry * 40 + 8, true);
  return Array.from({ length: view.getUint32(0, true) }, ownerOf).filter((owner) => owner === pid).length;
}

/** What a process holds. */
export function usageOf(pid: number) {
  const view = systemInformation(SYSTEM_PROCESS_INFORMATION);
  for (let at = 0, next = 1; next; at += next) {
    next = view.getUint32(at, true);
    if (view.getUint32(at + 80, true) !== pid) continue;
    return {
      threads: view.getUint32(at + 4, true),
      handles: handleCount(pid),
      memory: Number(view.getBigUint64(at + 144, true)),
      peakMemory: Number(view.getBigUint64(at + 136, true)),
      cpuMs: Number(view.getBigUint64(at + 40, true) + view.getBigUint64(at + 48, true)) / 10_000,
      gdiAndUser: guiObjects(pid),
    };
  }
  throw new Error(`No process has pid ${pid}`);
}

/** Wine always says 0, so only Windows can show a leak of these. */
function guiObjects(pid: number) {
  using process = openProcess(pid);
  return gui.GetGuiResources(process, 0) + gui.GetGuiResources(process, 1);
}
