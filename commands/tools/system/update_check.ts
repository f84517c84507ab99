// Whether the release source has a newer version, for the tool and for the commands that check and update.
import semver from "semver";
import * as z from "zod";
import { latestRelease, type Release } from "../../../platform/install/releases.ts";
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { readConfig } from "../../runtime/config.ts";
import { CHANNEL, VERSION } from "../../runtime/version.ts";

export const UPDATE_REPORT = z.object({
  current_version: z.string(),
  current_channel: z.string(),
  selected_channel: z.string(),
  latest_version: z.string().nullable(),
  update_available: z.boolean(),
  source: z.string().nullable(),
  checked_at: z.string(),
  cache_hit: z.boolean(),
  install_command: z.string().nullable(),
  release_notes_url: z.null(),
  error: z.string().nullable(),
});
type UpdateReport = z.output<typeof UPDATE_REPORT>;

/** The latest release of the configured source and channel. */
export function findConfiguredRelease(): Promise<Release> {
  const { release_source, release_channel } = readConfig();
  if (release_source) return latestRelease(release_source, release_channel);
  throw new Refusal("install_failed", {
    message: "No release source is set",
    next: "Set one with `cua-driver config set release_source <URL or folder>`",
  });
}

/** Whether a release should replace the current version. */
export function isUpdate(release: Release, currentVersion: string): boolean {
  const { version } = release;
  if (readConfig().release_channel === "stable" && semver.prerelease(version)) return false;
  if (!semver.valid(version)) return false;
  // Going back to the stable channel is an update too, although its version is lower.
  const leavesNightly = currentVersion.includes("nightly") && !version.includes("nightly");
  return leavesNightly || semver.gt(version, currentVersion);
}

/** Asks the release source for its latest version. A source that fails is reported in `error`. */
export async function checkUpdate(): Promise<UpdateReport> {
  let release: Release | undefined;
  let failure: string | null = null;
  try {
    release = await findConfiguredRelease();
  } catch (error) {
    failure = error instanceof Refusal ? `${error.message}. ${error.next}` : messageOf(error);
  }
  const available = release !== undefined && isUpdate(release, VERSION);
  const { release_source, release_channel } = readConfig();
  return {
    current_version: VERSION,
    current_channel: CHANNEL,
    selected_channel: release_channel,
    latest_version: release?.version ?? null,
    update_available: available,
    source: release_source || null,
    checked_at: new Date().toISOString(),
    cache_hit: false,
    install_command: available ? "cua-driver update --apply" : null,
    release_notes_url: null,
    error: failure,
  };
}

export function updateInWords(report: UpdateReport): string {
  if (!report.update_available) return `cua-driver ${report.current_version} is up to date.`;
  return `cua-driver ${report.latest_version} is available: run \`${report.install_command}\`.`;
}
