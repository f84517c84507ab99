import type { ProgressListener } from "../../platform/install/download.ts";
import {
  installedExe,
  installExe,
  isInstalled,
  lockInstallation,
  readPreviousExe,
  versionOf,
} from "../../platform/install/installation.ts";
import { downloadVerifiedExe } from "../../platform/install/releases.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { findConfiguredRelease, isUpdate } from "../tools/system/update_check.ts";
import { restartDaemon } from "./daemon_control.ts";

/** The installed exe's version. One that does not start counts as the oldest, so that any release replaces it. */
async function installedVersion(): Promise<string> {
  try {
    return await versionOf(installedExe());
  } catch {
    return "0.0.0";
  }
}

/** Installs the channel's latest release, or the previous version again. Returns what to tell the user. */
export async function update(how: "apply" | "rollback", onProgress: ProgressListener): Promise<string> {
  if (!isInstalled()) {
    throw new Refusal("install_failed", {
      message: "cua-driver is not installed for this user",
      next: "Install it with install.ps1",
    });
  }
  using _lock = lockInstallation();
  const release = how === "apply" ? await findConfiguredRelease() : undefined;
  const oldVersion = await installedVersion();
  if (release && !isUpdate(release, oldVersion)) return `cua-driver ${oldVersion} is up to date.`;
  const exe = release ? await downloadVerifiedExe(release, onProgress) : readPreviousExe();
  const newVersion = await installExe(exe, release?.version);
  const lines = [`Installed cua-driver ${newVersion} in place of ${oldVersion}.`];
  const restartReport = await restartDaemon();
  if (restartReport) lines.push(restartReport);
  return lines.join("\n");
}
