// Turns a manifest's resources into the permissions that the platform asks before each effect.
import { isAbsolute } from "node:path";
import { isOwnBrowser } from "../../platform/browser/own_browsers.ts";
import { secretKey } from "../../platform/model/text/secret_name.ts";
import type { Permissions } from "../../platform/permissions/permissions.ts";
import { appIdOf, type ProcessInfo, startTimeOf } from "../../platform/process/processes.ts";
import { wasLaunched } from "../../platform/store/launched.ts";
import { canonicalPath, isInside } from "../../platform/store/paths.ts";
import type { Manifest } from "./manifest.ts";

type Resources = Manifest["resources"];
type AppGrant = Resources["apps"][number];

/** Pids are reused, so one in a manifest never means a process that started after the driver. */
function isListedProcess(process: ProcessInfo, pids: readonly number[]): boolean {
  return pids.includes(process.pid) && startTimeOf(process) <= performance.timeOrigin;
}

/** A packaged app's id is `family!app`, and a grant may name all of it or the family. */
function isGrantFor(grant: AppGrant, path: string, appId: string): boolean {
  if (grant.executable) return isAbsolute(path) && grant.executable === canonicalPath(path);
  const id = appId.toLowerCase();
  const [family] = id.split("!");
  return grant.bundle_id === id || grant.bundle_id === family;
}

function grantsOf(resources: Resources, process: ProcessInfo): AppGrant[] {
  const appId = appIdOf(process.pid) ?? "";
  return resources.apps.filter((grant) => isGrantFor(grant, process.path, appId));
}

function grantsAllWindows(resources: Resources, process: ProcessInfo): boolean {
  if (isOwnBrowser(process) || isListedProcess(process, resources.desktop.applications)) return true;
  return grantsOf(resources, process).some((grant) => grant.windows === "all");
}

function grantsWindow(resources: Resources, windowId: number, process: ProcessInfo): boolean {
  if (grantsAllWindows(resources, process)) return true;
  const listed = [...resources.desktop.windows, ...resources.browser.existing_profiles];
  return listed.some((window) => window.window_id === windowId && isListedProcess(process, [window.pid]));
}

/** The target is a path or a packaged app's id. */
function grantsLaunch(resources: Resources, target: string): boolean {
  return resources.apps.some((grant) => grant.launch && isGrantFor(grant, target, target));
}

function grantsTermination(resources: Resources, process: ProcessInfo): boolean {
  if (isListedProcess(process, resources.processes.terminate)) return true;
  const granted = grantsOf(resources, process).map((grant) => grant.terminate);
  return granted.includes("any") || (granted.includes("driver_launched") && wasLaunched(process));
}

function grantsFile(resources: Resources, path: string, access: "read" | "write"): boolean {
  const wanted = canonicalPath(path);
  return resources.files[access].some(({ file, dir, recursive }) => {
    return file === wanted || (dir !== undefined && isInside(wanted, dir, recursive));
  });
}

/** All that the manifest does not grant is denied. */
export function permissionsOf({ resources }: Manifest): Permissions {
  return {
    foreground: true,
    bringToFront: true,
    display: resources.desktop.display,
    origins: resources.browser.origins,
    desktopInput: () => resources.desktop.display,
    window: (window) => grantsWindow(resources, window.id, window.app),
    process: (process) => grantsAllWindows(resources, process),
    launch: (target) => grantsLaunch(resources, target),
    terminate: (process) => grantsTermination(resources, process),
    file: (path, access) => grantsFile(resources, path, access),
    secret: (name) => resources.secrets.includes(secretKey(name)),
  };
}
