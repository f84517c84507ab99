// The authority that an embedding host gives to one session of its daemon.
import { type Authority, authorityFrom } from "./authority.ts";
import type { KnownTools } from "./known_tools.ts";
import { readManifestFile, requireLifetimes } from "./settings.ts";

export interface SessionGrant {
  mode: Authority["mode"];
  manifestPath?: string;
}

/** The session keeps all else that restricts the daemon. Anything doubtful throws. */
export async function sessionAuthority(daemon: Authority, grant: SessionGrant, tools: KnownTools): Promise<Authority> {
  const { mode, manifestPath } = grant;
  if (mode === "unrestricted" && daemon.mode !== "unrestricted") {
    throw new Error("An unrestricted session needs a daemon that was started in that mode");
  }
  if (daemon.manifest) {
    if (mode === daemon.mode && manifestPath === undefined) return daemon;
    throw new Error(`The daemon's manifest holds for every session. Ask for the ${daemon.mode} mode and no manifest`);
  }
  const file = manifestPath === undefined ? undefined : await readManifestFile(manifestPath, tools);
  if (mode === "bounded") requireLifetimes(file?.manifest);
  return authorityFrom({
    ...daemon,
    mode,
    manifest: file?.manifest,
    foreground: daemon.permissions.foreground,
    bringToFront: daemon.permissions.bringToFront,
    existingProfile: mode === "unrestricted" || daemon.flags.includes("--grant=existing-profile"),
    startedAt: Date.now(),
  });
}
