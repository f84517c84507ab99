// What an authority allows beyond its permissions: ending a process, using a browser profile, changing a setting,
// having the command line save a picture.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import { permissionDenied, requireGranted } from "../../platform/permissions/permissions.ts";
import type { ProcessInfo } from "../../platform/process/processes.ts";
import { wasLaunched } from "../../platform/store/launched.ts";
import { realPath } from "../../platform/store/paths.ts";
import type { Authority } from "./authority.ts";
import { policyAllowsValue } from "./policy_rules.ts";

/** The settings that guard the person, which only the person may change. A key is covered if it starts with one. */
const PROTECTED_SETTINGS = ["confirm", "disable_run_script", "release_", "stop_hotkey"];

export function admitTermination(authority: Authority, process: ProcessInfo): void {
  requireGranted(authority.permissions.terminate(process), `end pid ${process.pid}`);
  if (authority.mode !== "standard" || wasLaunched(process)) return;
  throw new Refusal("foreign_process_termination_denied", {
    message: `Cannot end pid ${process.pid}: this driver did not launch it`,
    next: "Use close_window",
  });
}

export function admitIsolatedProfile(authority: Authority): void {
  if (!authority.manifest) return;
  const { profiles } = authority.manifest.resources.browser;
  requireGranted(profiles.some((profile) => profile.kind === "isolated"), "launch a browser");
}

function grantsExistingProfile(authority: Authority, window: { id: number; pid: number }): boolean {
  if (!authority.manifest) return authority.existingProfile;
  const { profiles, existing_profiles } = authority.manifest.resources.browser;
  if (profiles.some((profile) => profile.kind === "existing_profile")) return true;
  return existing_profiles.some((granted) => granted.pid === window.pid && granted.window_id === window.id);
}

/** Refuses the use of the person's own browser profile. The window itself is granted, or it would not have been found. */
export function admitExistingProfile(authority: Authority, window: { id: number; pid: number }): void {
  if (grantsExistingProfile(authority, window)) return;
  const remedy = authority.manifest ? "grant it in the manifest" : "start the driver with --grant existing-profile";
  throw new Refusal("browser_consent_required", {
    message: "The person's own browser profile is not granted to the driver",
    next: `Launch an isolated browser with allow_launch, or ask the person to ${remedy}`,
  });
}

export function admitConfigChange(authority: Authority, key: string, value: unknown): void {
  if (PROTECTED_SETTINGS.some((start) => key.startsWith(start))) {
    throw permissionDenied("the driver", `no tool can change ${key}; the person can, with \`cua-driver config set\``);
  }
  if (!authority.manifest) return;
  const { changes } = authority.manifest.resources.driver_configuration;
  const isListed = changes.some((change) => change.key === key && String(change.value) === String(value));
  requireGranted(isListed, `set ${key} to that`);
}

/**
 * Refuses the absolute path of a file in which the command line is to save a call's picture, as the parameter
 * `screenshot_out_file` would be refused. It is for tools that can give a picture but lack that parameter.
 */
export function admitPictureFile(authority: Authority, path: string): void {
  for (const { kind, policy } of authority.policies) {
    if (policyAllowsValue(policy, "screenshot_out_file", realPath(path))) continue;
    throw permissionDenied(`${kind} policy`, `it does not allow a picture in ${quote(path)}`);
  }
  requireGranted(authority.permissions.file(path, "write"), `write ${quote(path)}`);
}
