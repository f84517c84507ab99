import { fileURLToPath } from "node:url";
import { SW_SHOWMINNOACTIVE } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { HelperProcess } from "../helper/helper_process.ts";
import { Refusal, refusedAs } from "../model/errors/refusal.ts";
import { electronArguments, isUrl, stemOf, withRenderingFlags } from "../model/programs/apps.ts";
import { joinArguments } from "../model/programs/command_line.ts";
import type { LocatedTargets, Start } from "../model/programs/start.ts";
import { quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { type CallContext, type Permissions, requireGranted } from "../permissions/permissions.ts";
import { takeTurn } from "../process/named_lock.ts";
import { hasStartedUp, isRunning, processInfo } from "../process/processes.ts";
import { noteLaunched } from "../store/launched.ts";
import { ForegroundKeeper } from "../windows/foreground.ts";
import { listWindows } from "../windows/listing.ts";
import type { Window } from "../windows/window.ts";
import { isElectron } from "./electron.ts";
import { isInstance, LaunchedWindows } from "./launched_windows.ts";
import { reserve } from "./reserved.ts";

/** How long a window may take to appear after the process that we started has handed over and ended. */
const HANDOVER_MS = 3000;
/** How long an app that has a window may take to be ready for input. */
const START_UP_MS = 3000;
/** A process that runs for this long is no stub that hands over, so the next launch of its program need not wait. */
const STUB_MS = 2000;
/** How long a new window is watched for taking the foreground. */
const GRAB_WATCH_MS = 400;
/** The name of a lock is limited, and a target can be a long URL. */
const TURN_NAME_LENGTH = 100;

export interface Launch {
  /** A name, path, AUMID, document, folder or URL. Without it, each of `open` goes to its own default app. */
  app?: string;
  arguments: string[];
  open: string[];
  newInstance: boolean;
  /** The key of a session. The app must then get a process of its own, which is reserved for that session. */
  reservedFor?: string;
  minimized: boolean;
  cwd: string;
}

export interface Launched {
  start: Start;
  /** The process that owns the windows, or else the one that was started, or 0. */
  pid: number;
  windows: Window[];
  alreadyRunning: boolean;
  foreground?: "restored" | "lost";
}

/** The running instance that has these windows, if the request can be met by returning it. */
function reuseInstance(request: Launch, start: Start, windows: Window[]): Launched | undefined {
  const hasArguments = request.arguments.length > 0 || request.open.length > 0 || start.arguments !== "";
  const [first] = windows;
  if (!first || request.newInstance || request.reservedFor || hasArguments) return undefined;
  const related = windows.filter((window) => window.isRelatedTo(first));
  return { start, pid: first.pid, windows: related, alreadyRunning: true };
}

/** Reuses an instance whose exe has the name that was asked for. That needs no helper process, so it is tried first. */
function reuseByExeName(request: Launch, permissions: Permissions): Launched | undefined {
  const { app } = request;
  if (app === undefined || /[\\/:]/.test(app)) return undefined;
  const windows = listWindows(permissions).filter((window) => window.title && stemOf(window.app.name) === stemOf(app));
  if (!windows[0]) return undefined;
  return reuseInstance(request, { kind: "program", target: windows[0].app.path, arguments: "" }, windows);
}

async function locate(
  { app, open, cwd }: Launch,
  helper: HelperProcess,
  { deadline, permissions }: CallContext,
): Promise<LocatedTargets> {
  try {
    return await helper.ask("locateTargets", [app ?? null, open, cwd], { deadline, doing: "looking for the app" });
  } catch (error) {
    // Under a manifest, what is installed and which paths exist is not the caller's to know.
    if (refusedAs(error, "app_not_found")) requireGranted(permissions.launch(app ?? ""), "open that");
    throw error;
  }
}

function requireTargetsGranted({ main, opening }: LocatedTargets, permissions: Permissions): void {
  const launching = main ? [main.target] : opening;
  for (const target of launching) requireGranted(permissions.launch(target), `open ${quote(target)}`);
  const paths = opening.map((item) => /^file:/i.test(item) ? fileURLToPath(item) : item);
  for (const file of paths.filter((item) => !isUrl(item))) {
    requireGranted(permissions.file(file, "read"), `open ${quote(file)}`);
  }
}

/** Of what the shell opens, only an entry of its folders, a shortcut, a console or a control panel takes arguments. */
function takesArguments({ kind, target }: Start): boolean {
  return kind !== "shell" || /^shell:|\.(lnk|msc|cpl)$/i.test(target);
}

/** The app with all its arguments; or, if none was named, each thing to open by itself. */
function planStarts(request: Launch, { main, opening, exes }: LocatedTargets): Start[] {
  const { minimized } = request;
  const openedBy = exes.length === 1 && (main || opening.length === 1) ? exes[0] : undefined;
  if (!main) return opening.map((target) => ({ kind: "shell", target, arguments: "", minimized, openedBy }));
  if (!takesArguments(main) && request.arguments.length + opening.length > 0) {
    throw new Refusal("invalid_arguments", {
      message: `Cannot pass arguments to ${quote(main.target)}: it is not a program`,
      next: "Name the program, and give the document as its argument",
    });
  }
  const given = [...withRenderingFlags(main.target, request.arguments), ...opening];
  const added = joinArguments(main.kind === "program" && isElectron(main.target) ? electronArguments(given) : given);
  return [{ ...main, minimized, openedBy, arguments: `${main.arguments} ${added}`.trim() }];
}

/** Returns the pid that was started, or 0. */
async function startOne(start: Start, helper: HelperProcess, deadline: Deadline): Promise<number> {
  try {
    return await helper.ask("startTarget", [start], { deadline, doing: "starting the app" });
  } catch (error) {
    if (!refusedAs(error, "timeout", "cancelled")) throw error;
    const target = quote(start.target);
    throw new Refusal("outcome_unknown", {
      message: `Windows has not said whether it started ${target}: a prompt may be waiting for the person`,
      next: "Look with list_windows before launching it again",
    });
  }
}

/** A launch under way. */
interface Starting {
  launchedWindows: LaunchedWindows;
  keeper: ForegroundKeeper;
  /** Keeps other launches of the program waiting. A window that is handed over cannot be told from theirs. */
  turn: DisposableStack;
  reservedFor?: string;
}

/** Waits until the launch has a window that is ready for input. All the while the person keeps the foreground. */
async function waitForWindows(starting: Starting, deadline: Deadline): Promise<Window[]> {
  const { launchedWindows, keeper, turn, reservedFor } = starting;
  const stubTime = deadline.within(STUB_MS);
  // Set once every process that we started has ended.
  let handover: Deadline | undefined;
  const currentWindows = () => launchedWindows.windows(handover !== undefined);
  await deadline.poll(async () => {
    const stillRunning = launchedWindows.refresh();
    if (!stillRunning) handover ??= deadline.within(HANDOVER_MS);
    if (reservedFor) launchedWindows.startedPids.forEach((pid) => reserve(pid, reservedFor));
    await keeper.check();
    const hasWindow = currentWindows().length > 0;
    if (!handover && (hasWindow || stubTime.remaining === 0)) turn.dispose();
    return hasWindow || handover?.remaining === 0;
  });
  const [first] = currentWindows();
  if (!first) return launchedWindows.alreadyShowing();
  await deadline.within(START_UP_MS).poll(async () => {
    await keeper.check();
    return hasStartedUp(first.app.pid);
  });
  await deadline.within(GRAB_WATCH_MS).poll(() => keeper.check());
  return currentWindows();
}

/** Minimises the windows that came up in view. The show command is only a hint, and a packaged app cannot be given one. */
async function minimizeAll(windows: Window[], deadline: Deadline): Promise<void> {
  const inView = windows.filter((window) => !window.minimized && !window.owner);
  for (const window of inView) {
    user32.ShowWindowAsync(window.id, SW_SHOWMINNOACTIVE);
    await deadline.within(GRAB_WATCH_MS).poll(() => window.minimized);
  }
}

/** The part of a launch that is in its own processes. Refuses one that has only reached a copy that was running. */
function ownPart(launched: Launched, newPids: number[]): Launched {
  const windows = launched.windows.filter(({ app }) => newPids.includes(app.pid));
  const ownPid = windows[0]?.app.pid ?? newPids.find(isRunning);
  if (ownPid !== undefined) return { ...launched, pid: ownPid, windows };
  const [window] = launched.windows;
  const pid = window?.app.pid ?? launched.pid;
  if (pid === 0 || !isRunning(pid)) return launched;
  throw new Refusal("app_not_exclusive", {
    message: `${
      quote(launched.start.target)
    } got no process of its own: it handed over to pid ${pid}, which was running`,
    next: "Close that copy first, or pass the app's flag for a separate instance. What it has opened is left open",
    details: { pid, window_id: window?.id },
  });
}

/** Starts an app behind the person's window, or returns the instance that is running. */
export async function launch(request: Launch, context: CallContext): Promise<Launched> {
  const { deadline, permissions } = context;
  const sameName = reuseByExeName(request, permissions);
  if (sameName) return sameName;

  using helper = new HelperProcess();
  const located = await locate(request, helper, context);
  requireTargetsGranted(located, permissions);
  const { main, opening, exes } = located;
  if (main) {
    const itsWindows = listWindows(permissions).filter((window) => window.title && isInstance(window, main));
    const running = reuseInstance(request, main, itsWindows);
    if (running) return running;
  }

  const starts = planStarts(request, located);
  const fileArguments = request.arguments.filter((argument) => /\.\w+$/.test(argument));
  using turn = new DisposableStack();
  const program = stemOf(exes[0] ?? starts[0]!.target).slice(0, TURN_NAME_LENGTH);
  turn.use(await takeTurn(`launch-${program}`, deadline, "waiting for another launch of the app"));
  using launchedWindows = new LaunchedWindows(permissions, starts, exes, [...opening, ...fileArguments]);
  using keeper = new ForegroundKeeper(
    (window) => launchedWindows.isApp(window),
    () => [...exes, ...launchedWindows.pids],
  );
  for (const start of starts) {
    const pid = await startOne(start, helper, deadline);
    if (pid) launchedWindows.add(pid);
  }
  const { reservedFor } = request;
  const windows = await waitForWindows({ launchedWindows, keeper, turn, reservedFor }, deadline);
  const newPids = launchedWindows.newPids(windows);
  // The app is running whether or not that can be noted.
  for (const pid of newPids) await noteLaunched(processInfo(pid)).catch(() => {});
  if (request.minimized) await minimizeAll(windows.filter((window) => launchedWindows.isNew(window)), deadline);

  const [startedPid = 0] = launchedWindows.pids;
  const launched = {
    start: starts[0]!,
    pid: windows[0]?.pid ?? startedPid,
    windows,
    alreadyRunning: false,
    foreground: keeper.verdict,
  };
  if (!reservedFor) return launched;
  for (const pid of newPids) reserve(pid, reservedFor);
  return ownPart(launched, newPids);
}
