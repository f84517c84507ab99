// Starts a program, a package or a document. This runs in the helper process, because each of these calls can block on
// SmartScreen, a consent prompt or a network path.
import { createInstance } from "../../ffi/com/interface.ts";
import { CLSID_ApplicationActivationManager, IApplicationActivationManager } from "../../ffi/com/shell.ts";
import { CLSCTX_LOCAL_SERVER } from "../../ffi/constants/com.ts";
import {
  AO_NOERRORUI,
  SEE_MASK_FLAG_NO_UI,
  SEE_MASK_NOASYNC,
  SEE_MASK_NOCLOSEPROCESS,
} from "../../ffi/constants/shell.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { shell32 } from "../../ffi/dlls/shell.ts";
import { checked, failedAs, NativeError } from "../../ffi/errors.ts";
import { wide } from "../../ffi/memory.ts";
import { own, type Resource } from "../../ffi/resource.ts";
import { SHELLEXECUTEINFOW } from "../../ffi/structs/processes.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { joinArguments } from "../model/programs/command_line.ts";
import type { Start } from "../model/programs/start.ts";
import { quote } from "../model/text/text.ts";
import { enterDesktop } from "../process/desktop.ts";
import { killWithJob } from "../process/job.ts";
import { selfCommand } from "../process/self.ts";
import { useAppEnvironment } from "./app_environment.ts";
import { withJavaBridge } from "./java_bridge.ts";
import { createIndependentProcess, isConfined, showCommand } from "./process_creation.ts";
import * as p from "../../ffi/constants/processes.ts";

/** The bit that marks success in the exit code of `shell-open`. The rest is the pid. A failure exits with its HRESULT. */
const OPENED = 0x40000000;
/** Files that may start something elevated. Opened without the elevation that the driver has, they may ask for consent. */
const MAY_ELEVATE = /\.(lnk|msc|cpl)$/i;

function startProgram(start: Start): number {
  using _environment = useAppEnvironment();
  using prepared = withJavaBridge(start);
  using process = createIndependentProcess(prepared, p.CREATE_NEW_CONSOLE);
  return kernel32.GetProcessId(process);
}

function startPackage({ target, arguments: args }: Start): number {
  // Out of process, because this one may end before the activation is complete.
  using manager = createInstance(
    CLSID_ApplicationActivationManager,
    IApplicationActivationManager,
    CLSCTX_LOCAL_SERVER,
  );
  return manager.ActivateApplication(target, args, AO_NOERRORUI);
}

function openInShell(start: Start): number {
  using _environment = useAppEnvironment();
  using _bridge = withJavaBridge(start);
  const request = SHELLEXECUTEINFOW.create({
    cbSize: SHELLEXECUTEINFOW.byteLength,
    // Without NO_UI a missing association waits on a dialog.
    fMask: SEE_MASK_NOCLOSEPROCESS | SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
    lpFile: wide(start.target),
    lpParameters: start.arguments ? wide(start.arguments) : null,
    lpDirectory: start.folder ? wide(start.folder) : null,
    nShow: showCommand(start),
  });
  checked("ShellExecuteExW", shell32.ShellExecuteExW(request));
  using process = own(request.hProcess, kernel32.CloseHandle);
  return process ? kernel32.GetProcessId(process) : 0;
}

/** The main function of the hidden `shell-open` command. Returns its exit code. */
export function runShellOpen(start: Start): number {
  enterDesktop("single");
  try {
    return OPENED | openInShell(start);
  } catch (error) {
    if (error instanceof NativeError) return error.hresult | 0;
    throw error;
  }
}

/** Opens a document or URL. The shell takes no creation flags, so to leave a job we ask it from a process outside. */
function startInShell(start: Start): number {
  if (!isConfined()) return openInShell(start);
  const [target, ...args] = selfCommand("shell-open", JSON.stringify(start));
  const opening: Start = { kind: "program", target, arguments: joinArguments(args) };
  const keepElevation = MAY_ELEVATE.test(start.target);
  using opener = createIndependentProcess(opening, p.DETACHED_PROCESS, { keepElevation });
  // It ends when the helper process is killed, or it could open the document later, with nobody watching the focus.
  using _job = killWithJob(kernel32.GetProcessId(opener), { alone: true });
  const exitCode = waitForExit(opener);
  if (exitCode < OPENED) throw new NativeError("ShellExecuteExW", exitCode);
  return exitCode - OPENED;
}

function waitForExit(process: Resource): number {
  const exitCode = new Int32Array(1);
  kernel32.WaitForSingleObject(process, p.INFINITE);
  checked("GetExitCodeProcess", kernel32.GetExitCodeProcess(process, exitCode));
  return exitCode[0]!;
}

export function launchRefusal(error: NativeError, { kind, target }: Start): Refusal {
  const cannot = `Cannot start ${quote(target)}`;
  if (failedAs(error, "needs_elevation")) {
    return new Refusal("elevation_required", {
      message: `${cannot}: it needs elevation`,
      next: "Ask the person to start it. Only an elevated driver can then operate it",
    });
  }
  if (failedAs(error, "not_found") || (kind === "package" && failedAs(error, "invalid", "not_implemented"))) {
    const state = kind === "package" ? "no such package is installed" : "it does not exist, or no app opens it";
    return new Refusal("app_not_found", {
      message: `${cannot}: ${state}`,
      next: "Give the path of a program, or a name from list_apps",
    });
  }
  return new Refusal("launch_failed", { message: `${cannot}: ${error.message}`, next: "Check that it starts by hand" });
}

/** Returns the pid that was started, which is 0 where the shell handed the request to a running app. */
export function startTarget(start: Start): number {
  try {
    switch (start.kind) {
      case "program":
        return startProgram(start);
      case "package":
        return startPackage(start);
      case "shell":
        return startInShell(start);
    }
  } catch (error) {
    throw error instanceof NativeError ? launchRefusal(error, start) : error;
  }
}
