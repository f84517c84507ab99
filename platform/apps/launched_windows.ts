import { basename, extname } from "node:path";
import { TERMINAL_CLASS } from "../model/input/quirks.ts";
import { isSameFamily, isUrl } from "../model/programs/apps.ts";
import type { Start } from "../model/programs/start.ts";
import type { Permissions } from "../permissions/permissions.ts";
import { appIdOf, listProcesses, openProcess } from "../process/processes.ts";
import { allWindows, listWindows } from "../windows/listing.ts";
import type { Window } from "../windows/window.ts";

/** Windows starts this as the child of each program that gets a new console. */
const CONSOLE_HOST = "conhost.exe";

/** Whether a window belongs to the very program or package that `start` would start. */
export function isInstance(window: Window, { kind, target }: Start): boolean {
  if (kind === "shell") return false;
  const identity = kind === "package" ? appIdOf(window.app.pid) : window.app.path;
  return identity?.toLowerCase() === target.toLowerCase();
}

/** Patterns that find the name of each file, without its extension, as whole words in a title. */
function titlePatterns(targets: string[]): RegExp[] {
  const files = targets.filter((target) => !isUrl(target));
  const names = files.map((file) => basename(file, extname(file)).toLowerCase()).filter((name) => name !== "");
  return names.map((name) => new RegExp(`(?<![\\p{L}\\p{N}])${RegExp.escape(name)}(?![\\p{L}\\p{N}])`, "iu"));
}

/** Tracks the processes and windows of a launch, since stubs and launchers hand over to another process and end. */
export class LaunchedWindows implements Disposable {
  readonly #titlesBefore = new Map(allWindows().map((window) => [window.id, window.title]));
  /** The exe of each process that ran before the launch. */
  readonly #exesBefore = new Map(listProcesses().map(({ pid, name }) => [pid, name]));
  readonly #documentPatterns: RegExp[];
  readonly #startedPids = new Set<number>();
  /** The processes that were started, and their descendants. */
  readonly #pids = new Set<number>();
  /** A handle to each process. While one is open, its pid cannot pass to another process. */
  readonly #handles = new DisposableStack();
  #hasConsole = false;

  constructor(
    private readonly permissions: Permissions,
    private readonly starts: Start[],
    private readonly exes: string[],
    documents: string[],
  ) {
    const shellTargets = starts.filter(({ kind }) => kind === "shell").map(({ target }) => target);
    this.#documentPatterns = titlePatterns([...documents, ...shellTargets]);
  }

  get pids(): ReadonlySet<number> {
    return this.#pids;
  }

  /** Notes a process that the launch itself has started. */
  add(pid: number): void {
    this.#startedPids.add(pid);
    this.#track(pid);
  }

  /** Adds new descendants, and says whether any process of the launch is still running. */
  refresh(): boolean {
    const processes = listProcesses();
    for (const { pid, parent, name } of processes) {
      if (!this.#pids.has(parent) || this.#exesBefore.has(pid)) continue;
      this.#track(pid);
      if (this.#startedPids.has(parent) && name.toLowerCase() === CONSOLE_HOST) this.#hasConsole = true;
    }
    return processes.some(({ pid }) => this.#pids.has(pid));
  }

  /** Whether a window belongs to the launched app, or to one that it has handed over to. */
  isApp(window: Window): boolean {
    return this.#belongsToLaunch(window) ||
      this.#mayShowConsole(window) ||
      this.exes.some((exe) => isSameFamily(exe, window.app.name)) ||
      this.starts.some((start) => isInstance(window, start)) ||
      this.#nowShowsDocument(window);
  }

  /** The processes that did not exist before the launch. One that it handed over to is the person's. */
  newPids(windows: readonly Window[]): number[] {
    // A terminal's process goes on to host the person's own consoles.
    const own = windows.filter((window) => !this.#mayShowConsole(window));
    const pids = new Set([...this.#pids, ...own.map(({ app }) => app.pid)]);
    return [...pids].filter((pid) => !this.#exesBefore.has(pid) && !this.#isChildOfEarlierCopy(pid));
  }

  /** The processes that the launch has started so far. Activating a package gives the pid of a running instance too. */
  get startedPids(): number[] {
    return this.newPids([]);
  }

  isNew(window: Window): boolean {
    return !this.#titlesBefore.has(window.id);
  }

  /** The windows that the launch opened. Once it has `handedOver`, also one that now shows its document, as a new tab. */
  windows(handedOver: boolean): Window[] {
    return listWindows(this.permissions).filter((window) => {
      if (!this.isNew(window)) return handedOver && this.#nowShowsDocument(window);
      if (this.#mayShowConsole(window)) return true;
      // While our own process runs, another one's window is most likely the person's.
      return handedOver ? this.isApp(window) : this.#belongsToLaunch(window);
    });
  }

  /** When nothing has appeared: the windows of that app which had the document open, or which took a URL. */
  alreadyShowing(): Window[] {
    const ofApp = listWindows(this.permissions).filter((window) => window.title && this.isApp(window))
      // A terminal that was there before changes its title for reasons of its own.
      .filter((window) => !this.#mayShowConsole(window));
    if (this.#documentPatterns.length === 0) return ofApp.filter((window) => this.#hasNewTitle(window));
    return ofApp.filter((window) => this.#showsDocument(window));
  }

  [Symbol.dispose](): void {
    this.#handles.dispose();
  }

  #track(pid: number): void {
    if (this.#pids.has(pid)) return;
    this.#pids.add(pid);
    this.#handles.use(openProcess(pid));
  }

  /** Whether a copy of the app that was running before has started that process, for itself or for another launch. */
  #isChildOfEarlierCopy(pid: number): boolean {
    if (this.#pids.has(pid)) return false;
    const parent = listProcesses().find((process) => process.pid === pid)?.parent;
    const parentExe = this.#exesBefore.get(parent ?? 0);
    return parentExe !== undefined && this.exes.some((exe) => isSameFamily(exe, parentExe));
  }

  /** Windows 11 hands a new console to Windows Terminal, which is no descendant of the program. */
  #mayShowConsole(window: Window): boolean {
    return this.#hasConsole && window.className === TERMINAL_CLASS;
  }

  #belongsToLaunch(window: Window): boolean {
    return this.#pids.values().some((pid) => window.belongsTo(pid));
  }

  #hasNewTitle(window: Window): boolean {
    return this.#titlesBefore.get(window.id) !== window.title;
  }

  #showsDocument(window: Window): boolean {
    return this.#documentPatterns.some((pattern) => pattern.test(window.title));
  }

  #nowShowsDocument(window: Window): boolean {
    return this.#hasNewTitle(window) && this.#showsDocument(window);
  }
}
