import { listProcesses } from "../process/processes.ts";

/** How the process names start of remappers, input sharers, overlays and audio enhancers that install input hooks. */
const HOOKING_PROGRAMS = [
  "AutoHotkey",
  "PowerToys.KeyboardManagerEngine",
  "PowerToys.MouseWithoutBorders",
  "XMouseButtonControl",
  "synergy",
  "barrier",
  "Nahimic",
  "RTSS",
  "KeyScrambler",
];

/**
 * The running programs that are known to see, and so can swallow, injected input. They are named from our list, since
 * the answer goes into a bug report and the rest of an exe's name can be the person's own.
 */
export function listHookSoftware(): string[] {
  const names = listProcesses().map(({ name }) => name.toLowerCase());
  return HOOKING_PROGRAMS.filter((program) => names.some((name) => name.startsWith(program.toLowerCase())));
}
