// The isolated profiles of the browsers that the driver launches.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import { isRunning } from "../process/processes.ts";
import { namesIn, removePath, saveFile } from "../store/files.ts";
import { homePath } from "../store/home.ts";
import { namesDevice } from "./file_names.ts";

const MARKER = ".cua-driver-owned-profile.json";
const SCHEMA = "cua-driver-browser-profile-v1";

export interface Profile {
  folder: string;
  /** It goes with its session. */
  temporary: boolean;
  reused: boolean;
}

function readMarker(folder: string): { schema?: string; mode?: string; driver_pid?: number } {
  try {
    return JSON.parse(Deno.readTextFileSync(join(folder, MARKER))) ?? {};
  } catch {
    return {};
  }
}

/** Removes a profile, and says whether it is gone. A browser that is ending holds its files for a moment. */
export function removeProfile(folder: string): boolean {
  try {
    // The marker goes last, so that what is left can be swept up later.
    for (const name of namesIn(folder)) {
      if (name !== MARKER) removePath(join(folder, name));
    }
    removePath(folder);
    return true;
  } catch {
    return false;
  }
}

function unusable(name: string, reason: string): Refusal {
  return new Refusal("browser_consent_required", {
    message: `Cannot use the profile ${quote(name, 70)}: ${reason}`,
    next: "Choose another name",
  });
}

/** Removes the temporary profiles whose driver was killed. */
function removeAbandoned(root: string): void {
  for (const name of namesIn(root)) {
    const folder = join(root, name);
    const { mode, driver_pid } = readMarker(folder);
    if (mode === "isolated_new" && driver_pid && !isRunning(driver_pid)) removeProfile(folder);
  }
}

/**
 * Keeps Chromium from testing whether the user's Windows password is blank. It does so in each new profile, by trying
 * to log on, and ten failures lock an account. It skips the test if it has an answer from after the last change.
 */
export function presetPasswordCheck(folder: string): void {
  const microsecondsSince1601 = BigInt(Date.now() - Date.UTC(1601, 0)) * 1000n;
  const answer = { os_password_blank: false, os_password_last_changed: String(microsecondsSince1601) };
  saveFile(join(folder, "Local State"), JSON.stringify({ password_manager: answer }));
}

function createProfile(folder: string, name?: string): Profile {
  const temporary = name === undefined;
  const mode = temporary ? "isolated_new" : "isolated_named";
  saveFile(join(folder, MARKER), JSON.stringify({ schema: SCHEMA, mode, name, driver_pid: Deno.pid }));
  presetPasswordCheck(folder);
  return { folder, temporary, reused: false };
}

/** Opens or creates the named profile. Without a name it creates a temporary one. */
export function openProfile(name?: string): Profile {
  const root = resolve(Deno.env.get("CUA_DRIVER_BROWSER_PROFILE_ROOT") || homePath("browser-profiles"));
  removeAbandoned(root);
  if (name === undefined) return createProfile(join(root, `isolated-${crypto.randomUUID()}`));
  if (!/^[\w-]{1,64}$/.test(name) || namesDevice(name)) {
    throw unusable(name, "a name is 1 to 64 letters, digits, - and _");
  }
  const folder = join(root, name);
  if (!existsSync(folder)) return createProfile(folder, name);
  const { schema, mode } = readMarker(folder);
  if (schema !== SCHEMA || mode !== "isolated_named") throw unusable(name, "the driver did not make that folder");
  return { folder, temporary: false, reused: true };
}
