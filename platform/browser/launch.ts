import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { LaunchedWindows } from "../apps/launched_windows.ts";
import { HelperProcess } from "../helper/helper_process.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { renderingFlags } from "../model/programs/apps.ts";
import { joinArguments } from "../model/programs/command_line.ts";
import { quote } from "../model/text/text.ts";
import { Deadline } from "../model/time/deadline.ts";
import { ALL_PERMISSIONS } from "../permissions/permissions.ts";
import { killWithJob } from "../process/job.ts";
import { programFilesFolders } from "../process/known_folders.ts";
import { isRunning, type ProcessInfo, processInfo, terminate } from "../process/processes.ts";
import { removePath } from "../store/files.ts";
import type { LaunchedBrowser } from "../store/records.ts";
import { ForegroundKeeper } from "../windows/foreground.ts";
import type { Window } from "../windows/window.ts";
import { announcedEndpoint, ownerOfPort, PORT_FILE } from "./endpoint.ts";
import { windowsOf } from "./engine.ts";
import { forgetOwnBrowser, noteOwnBrowser } from "./own_browsers.ts";
import { type Profile, removeProfile } from "./profiles.ts";

const PRODUCTS = {
  chrome: "Google\\Chrome\\Application\\chrome.exe",
  edge: "Microsoft\\Edge\\Application\\msedge.exe",
};

const FLAGS = [
  "--remote-debugging-port=0",
  "--window-position=40,40",
  "--window-size=900,640",
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-search-engine-choice-screen",
  "--disable-sync",
  "--disable-extensions",
  "--disable-default-apps",
  "--disable-component-update",
  "--disable-background-networking",
  "--hide-crash-restore-bubble",
  "--edge-skip-compat-layer-relaunch",
  // Where it cannot be rid of the driver's elevation, it would start itself again through the shell, where nothing could end it.
  "--do-not-de-elevate",
  // On Windows, the picture of a tab that is not in front otherwise waits for a frame that never comes.
  "--enable-features=CDPScreenshotNewSurface",
  // Edge would sign a new profile in with the person's Windows account.
  "--disable-features=msImplicitSignin",
];
/** Chromium may activate itself this long after its window shows. */
const GRAB_WATCH_MS = 500;
const EXIT_MS = 2000;
const REMOVAL_MS = 3000;

/** Finds a browser's exe. Only Program Files is searched, because only an administrator can put a program there. */
export function installedBrowser(product?: keyof typeof PRODUCTS): string {
  const roots = programFilesFolders();
  const paths = product ? [PRODUCTS[product]] : Object.values(PRODUCTS);
  const candidates = paths.flatMap((path) => roots.map((root) => join(root, path)));
  const exe = candidates.find((path) => existsSync(path));
  const wanted = product ?? "Chrome or Edge";
  if (exe) return exe;
  throw new Refusal("app_not_found", {
    message: `Cannot find ${wanted} in Program Files`,
    next: "Pass the pid of a running Chromium browser, to launch that one",
  });
}

/** The browser's process and first window, once a process of the launch listens on the profile's DevTools port. */
function findStarted(profile: string, pids: ReadonlySet<number>): { process: ProcessInfo; window: Window } | undefined {
  const endpoint = announcedEndpoint(profile);
  if (!endpoint) return undefined;
  const pid = ownerOfPort(endpoint.port);
  if (pid === undefined || !pids.has(pid)) return undefined;
  const process = processInfo(pid);
  const [window] = windowsOf({ process, embedded: false });
  return window ? { process, window } : undefined;
}

/** Starts a browser behind the person's window, and returns once it has a window and an endpoint. */
export async function launchBrowser(
  exe: string,
  { folder, temporary }: Profile,
  deadline: Deadline,
): Promise<{ launched: LaunchedBrowser; window: Window; foreground?: "restored" | "lost" }> {
  const earlier = announcedEndpoint(folder);
  if (earlier && ownerOfPort(earlier.port) !== undefined) {
    throw new Refusal("browser_route_unavailable", {
      message: "Another session's browser has that profile open",
      next: "End that session, or use another profile",
    });
  }
  removePath(join(folder, PORT_FILE));
  const args = joinArguments(renderingFlags([...FLAGS, `--user-data-dir=${folder}`, "about:blank"]));
  const start = { kind: "program", target: exe, arguments: args, folder: dirname(exe) } as const;
  using launchedWindows = new LaunchedWindows(ALL_PERMISSIONS, [start], [], []);
  using keeper = new ForegroundKeeper(({ pid }) => launchedWindows.pids.has(pid), () => [...launchedWindows.pids]);
  try {
    using helper = new HelperProcess();
    launchedWindows.add(await helper.ask("startTarget", [start], { deadline, doing: "starting the browser" }));
    const found = await deadline.poll(async () => {
      await keeper.check();
      if (!launchedWindows.refresh()) throw notStarted(exe, "it ended at once");
      return findStarted(folder, launchedWindows.pids);
    });
    if (!found) throw notStarted(exe, "it opened no window with a DevTools port. A policy may forbid remote debugging");
    const { pid, started } = found.process;
    noteOwnBrowser(found.process, killWithJob(pid));
    await deadline.within(GRAB_WATCH_MS).poll(() => keeper.check());
    return { launched: { pid, started, profile: folder, temporary }, window: found.window, foreground: keeper.verdict };
  } catch (error) {
    await Promise.allSettled([...launchedWindows.pids].map((pid) => terminate(pid, new Deadline(EXIT_MS))));
    if (temporary) await new Deadline(REMOVAL_MS).poll(() => removeProfile(folder));
    throw error;
  }
}

function notStarted(exe: string, reason: string): Refusal {
  return new Refusal("browser_requires_setup", {
    message: `Cannot use ${quote(exe)}: ${reason}`,
    next: "Try the other browser, or use the native tools",
  });
}

/** Ends a launched browser and removes its temporary profile. One that was `asked` to close gets time to save. */
export async function endBrowser({ pid, started, profile, temporary }: LaunchedBrowser, asked: boolean): Promise<void> {
  const isGone = () => !isRunning(pid) || processInfo(pid).started !== started;
  const endedByItself = await new Deadline(asked ? EXIT_MS : 0).poll(isGone);
  if (!endedByItself) await terminate(pid, new Deadline(EXIT_MS));
  forgetOwnBrowser({ pid, started });
  if (!temporary) return;
  const removed = await new Deadline(REMOVAL_MS).poll(() => removeProfile(profile));
  if (!removed) throw new Error(`the profile ${profile} could not be removed`);
}
