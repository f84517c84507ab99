import { registerTask, removeTask, runTask, taskRegistration } from "../../platform/install/autostart.ts";
import {
  installedExe,
  installExe,
  installFolder,
  isInstalled,
  isInstalledExe,
  lockInstallation,
  removeExes,
} from "../../platform/install/installation.ts";
import { addToUserPath, firstOnPath, removeFromUserPath } from "../../platform/install/user_path.ts";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { homePath, userFolder } from "../../platform/store/home.ts";
import { changeConfig } from "../runtime/config.ts";
import { restartDaemon, stopOwnDaemon } from "./daemon_control.ts";

export interface InstallOptions {
  /** The exe to install. */
  from: string;
  /** The URL or folder that updates will come from. */
  source?: string;
  /** Whether to add the install folder to the user's PATH. */
  path: boolean;
  /** Whether to start the daemon now and at each logon. */
  autostart?: boolean;
}

type PrintLine = (line: string) => void;

/** Tells the user which cua-driver a new shell will run. */
async function reportPath(print: PrintLine): Promise<void> {
  const first = await firstOnPath();
  if (!first) return;
  if (isInstalledExe(first)) print("A new shell finds it on the PATH.");
  else print(`Note: the PATH finds another cua-driver first: ${first}`);
}

async function enableAutostart(print: PrintLine): Promise<void> {
  // An existing task may carry restrictions, which a reinstall must not drop.
  if (await taskRegistration() !== "ours") await registerTask([installedExe(), "supervise"]);
  print("The daemon starts at each logon.");
}

async function startDaemonByTask(print: PrintLine): Promise<void> {
  try {
    await runTask();
  } catch (error) {
    print(`It could not be started now: ${messageOf(error)}`);
  }
}

/** Installs an exe for this user. install.ps1 calls this once it has downloaded one. */
export async function install(options: InstallOptions, print: PrintLine): Promise<void> {
  using _lock = lockInstallation();
  const version = await installExe(await Deno.readFile(options.from));
  print(`Installed cua-driver ${version} as ${installedExe()}`);
  // Made first by the server of a packaged host, such as Claude Desktop, the folder would be private to that package.
  Deno.mkdirSync(userFolder(), { recursive: true });
  if (options.source) await changeConfig({ release_source: options.source });
  if (options.path) await addToUserPath(installFolder());
  await reportPath(print);
  const restartReport = await restartDaemon();
  if (restartReport) print(restartReport);
  if (!options.autostart) return;
  await enableAutostart(print);
  if (!restartReport) await startDaemonByTask(print);
}

/** Removes the exes, the logon task and the PATH entry. The user's settings and scripts stay. */
export async function uninstall(print: PrintLine): Promise<void> {
  if (!isInstalled()) {
    print("cua-driver is not installed.");
    return;
  }
  using _lock = lockInstallation();
  // A Task Scheduler that cannot be asked must not keep the user from uninstalling.
  const registration = await taskRegistration().catch(() => undefined);
  if (registration === "ours") await removeTask();
  await stopOwnDaemon();
  await removeFromUserPath(installFolder());
  removeExes();
  print(`Uninstalled cua-driver. Your settings and scripts are still in ${homePath()}`);
}
