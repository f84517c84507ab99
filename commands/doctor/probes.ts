// What `doctor` looks at. No probe changes anything, and each has a deadline.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { probeAccessibility, probeCapture } from "../../platform/diagnostics/health.ts";
import { listHookSoftware } from "../../platform/diagnostics/hook_software.ts";
import { desktopState } from "../../platform/input/lock_screen.ts";
import { isForeignHotkey } from "../../platform/input/stop_hotkey.ts";
import { taskRegistration } from "../../platform/install/autostart.ts";
import { installFolder, isInstalled, isInstalledExe } from "../../platform/install/installation.ts";
import { firstOnPath } from "../../platform/install/user_path.ts";
import { requireWindows } from "../../platform/model/errors/interactive.ts";
import { parseChord } from "../../platform/model/input/keys.ts";
import { plural } from "../../platform/model/text/text.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { isPerMonitorAware, requireDesktop } from "../../platform/process/desktop.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import { windowsSessionOf } from "../../platform/process/processes.ts";
import { selfCommand } from "../../platform/process/self.ts";
import { isElevated } from "../../platform/process/tokens.ts";
import { availableEngine } from "../../platform/recognition/recognize.ts";
import { windowsOcr, windowsOcrLanguages } from "../../platform/recognition/windows_engine.ts";
import { bridgeObstacle } from "../../platform/sources/java/jvm.ts";
import { javaSource } from "../../platform/sources/java/source.ts";
import { namesIn } from "../../platform/store/files.ts";
import { homePath } from "../../platform/store/home.ts";
import { listDisplays } from "../../platform/windows/displays.ts";
import { allWindows } from "../../platform/windows/listing.ts";
import { DaemonClient, findDaemon } from "../connection/daemon_client.ts";
import { configPath, readConfig } from "../runtime/config.ts";
import { VERSION } from "../runtime/version.ts";

const PROBE_TIMEOUT_MS = 8000;

/** One line of `doctor`'s report. */
export interface Probe {
  label: string;
  status: "ok" | "warn" | "err";
  message: string;
  /** The fix. */
  detail?: string;
}

/** What a probe found, or a warning with its fix. A fault is thrown. */
type Finding = string | { warning: string; fix: string };

interface ProbeDefinition {
  label: string;
  /** What the probe cannot run without. */
  needs?: "windows" | "desktop";
  run(deadline: Deadline): Finding | Promise<Finding>;
}

function probeBinary(): Finding {
  const path = selfCommand().at(-1);
  return `cua-driver ${VERSION}, ${path}`;
}

function probeJavaBridge(): Finding {
  const apps = new Map(allWindows().filter(javaSource.appliesTo).map((window) => [window.pid, window.process.name]));
  for (const [pid, name] of apps) {
    const obstacle = bridgeObstacle(pid);
    if (obstacle) {
      return { warning: `${name} (pid ${pid}) cannot be read: ${obstacle.code}`, fix: obstacle.explanation };
    }
  }
  return apps.size === 0 ? "no Java app is running" : `on in ${plural(apps.size, "running Java app")}`;
}

function probeInstallFolder(): Finding {
  if (isInstalled()) return installFolder();
  return { warning: "not installed, so it cannot update itself", fix: "Run install.ps1" };
}

async function probePath(): Promise<Finding> {
  const first = await firstOnPath();
  if (!first) return { warning: "no cua-driver.exe is on it", fix: "Run install.ps1" };
  if (!isInstalled() || isInstalledExe(first)) return first;
  return { warning: `it finds ${first} first`, fix: "Move or remove that folder's entry" };
}

/** The path itself if it exists, or else its nearest ancestor that does. */
function nearestExistingPath(path: string): string {
  const isRoot = dirname(path) === path;
  return existsSync(path) || isRoot ? path : nearestExistingPath(dirname(path));
}

function probeHomeFolder(): Finding {
  const home = homePath();
  if (Deno.statSync(nearestExistingPath(home)).isDirectory) return home;
  return { warning: `${home} cannot be a folder`, fix: "Remove the file in its way, or set CUA_DRIVER_HOME" };
}

function probeConfig(): Finding {
  // This throws if the file is broken.
  readConfig();
  return existsSync(configPath()) ? configPath() : "the defaults";
}

function probeScriptsFolder(): Finding {
  const folder = homePath("scripts");
  return `${folder}, ${namesIn(folder).length} files`;
}

function probeInteractiveSession(): Finding {
  const state = desktopState();
  if (state === "open") return `session ${windowsSessionOf(Deno.pid)}, desktop open`;
  return { warning: `the desktop is ${state}`, fix: "Foreground input works once it is open" };
}

function probeIntegrityLevel(): Finding {
  if (isElevated(Deno.pid)) return "high: elevated apps can be operated too";
  return "not elevated, so elevated apps cannot be operated";
}

function probeDpiAwareness(): Finding {
  if (isPerMonitorAware()) return "per-monitor aware";
  return {
    warning: "not per-monitor aware, so coordinates may be off",
    fix: "Clear the exe's high DPI compatibility settings",
  };
}

function probeMonitors(): Finding {
  const descriptions = listDisplays().map(({ id, bounds, scale }) => {
    const percent = scale * 100;
    return `${id} ${bounds.width}x${bounds.height} at ${percent}%`;
  });
  return descriptions.join(", ");
}

async function probeTextRecognition(deadline: Deadline): Promise<Finding> {
  const engine = await availableEngine({ deadline });
  if (engine === windowsOcr) return `${engine.name}, for ${(await windowsOcrLanguages(deadline)).join(", ")}`;
  if (engine) return engine.name;
  return {
    warning: "no engine, so text that an app only draws cannot be read",
    fix: "Add a language in Windows' settings, or run `cua-driver extension install ocr`",
  };
}

function probeInputHooks(): Finding {
  const programs = listHookSoftware();
  if (programs.length === 0) return "none known";
  return {
    warning: `${programs.join(", ")} can swallow injected input`,
    fix: "Check with `cua-driver doctor --self-test --foreground`",
  };
}

function probeStopHotkey(): Finding {
  const hotkey = readConfig().stop_hotkey;
  if (hotkey === "off" || !isForeignHotkey(parseChord([hotkey]))) return hotkey;
  return { warning: `another program holds ${hotkey}`, fix: "Choose another with `cua-driver config set stop_hotkey`" };
}

async function probeDaemon(): Promise<Finding> {
  const found = await findDaemon();
  if (!(found instanceof DaemonClient)) return "not running; calls run in their own process";
  using daemon = found;
  if (daemon.kind === "ours" && daemon.metadata.driver_version === VERSION) return daemon.label;
  return { warning: `${daemon.label} is not this version`, fix: "Run `cua-driver stop`, then start it again" };
}

async function probeAutostart(): Promise<Finding> {
  switch (await taskRegistration()) {
    case "ours":
      return "registered";
    case "absent":
      return "not-registered";
    case "foreign":
      return {
        warning: "its task belongs to another product or user",
        fix: "Run `cua-driver autostart enable --force`",
      };
  }
}

const PROBES: ProbeDefinition[] = [
  { label: "binary", run: probeBinary },
  { label: "install dir", run: probeInstallFolder },
  { label: "PATH", needs: "windows", run: probePath },
  { label: "home dir", run: probeHomeFolder },
  { label: "config", run: probeConfig },
  { label: "scripts folder", run: probeScriptsFolder },
  { label: "telemetry", run: () => "there is none" },
  { label: "interactive session", needs: "desktop", run: probeInteractiveSession },
  { label: "integrity level", needs: "windows", run: probeIntegrityLevel },
  { label: "COM", needs: "desktop", run: () => "in the multithreaded apartment" },
  { label: "UI Automation", run: probeAccessibility },
  { label: "EnumWindows visible", needs: "desktop", run: () => `${allWindows().length} windows` },
  { label: "DPI", needs: "desktop", run: probeDpiAwareness },
  { label: "monitors", needs: "desktop", run: probeMonitors },
  { label: "capture", run: probeCapture },
  { label: "text recognition", run: probeTextRecognition },
  { label: "input hooks", needs: "windows", run: probeInputHooks },
  { label: "stop hotkey", needs: "desktop", run: probeStopHotkey },
  { label: "Java Access Bridge", needs: "desktop", run: probeJavaBridge },
  { label: "daemon", run: probeDaemon },
  { label: "autostart", run: probeAutostart },
];

async function runProbe({ label, needs, run }: ProbeDefinition): Promise<Probe> {
  const deadline = new Deadline(PROBE_TIMEOUT_MS);
  try {
    if (needs === "windows") requireWindows("this check");
    if (needs === "desktop") requireDesktop("this check");
    const finding = await deadline.race("checking", Promise.try(run, deadline));
    if (typeof finding === "string") return { label, status: "ok", message: finding };
    return { label, status: "warn", message: finding.warning, detail: finding.fix };
  } catch (error) {
    const { code, message, next } = asRefusal(error);
    // Having no desktop is only a warning: over SSH the daemon does the desktop's work.
    const status = code === "no_interactive_session" ? "warn" : "err";
    return { label, status, message, detail: next };
  }
}

export function runProbes(): Promise<Probe[]> {
  return Promise.all(PROBES.map(runProbe));
}
