// Reads what the host decided at start-up, by flag or variable, into an Authority.
import { resolve } from "node:path";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { type Authority, authorityFrom, MODES, NO_AUTHORITY, NOT_UNRESTRICTED } from "./authority.ts";
import { AUTHORITY_FLAGS, type FlagValues, withVariables } from "./flags.ts";
import type { KnownTools } from "./known_tools.ts";
import type { Manifest } from "./manifest.ts";
import type { Policy } from "./policy.ts";

const WORDS_FOR_ON = ["1", "true", "yes", "on"];
const WORDS_FOR_OFF = ["", "0", "false", "no", "off"];
const DISABLE_UNRESTRICTED = "CUA_DRIVER_DISABLE_UNRESTRICTED";

function isOn(flags: FlagValues, name: string): boolean {
  return WORDS_FOR_ON.includes(flags.get(name)?.toLowerCase() ?? "");
}

/** A value that is not clearly off counts as on, since it restricts. */
function isDisabledBy(variable: string): boolean {
  const value = Deno.env.get(variable) ?? "";
  return !WORDS_FOR_OFF.includes(value.trim().toLowerCase());
}

function readMode(flags: FlagValues): Authority["mode"] {
  const bypass = isOn(flags, "--dangerously-bypass-approvals");
  const implied = bypass ? "unrestricted" : "standard";
  const wanted = flags.get("--permission-mode")?.toLowerCase() ?? implied;
  const mode = MODES.find((known) => known === wanted);
  if (!mode) throw new Error(`--permission-mode is one of ${MODES.join(", ")}`);
  if ((mode === "unrestricted") !== bypass) {
    throw new Error("--permission-mode unrestricted and --dangerously-bypass-approvals go together");
  }
  if (mode === "unrestricted" && isDisabledBy(DISABLE_UNRESTRICTED)) {
    throw new Error(`${DISABLE_UNRESTRICTED} forbids the unrestricted mode. Use standard or bounded`);
  }
  return mode;
}

/** Upstream has two variables for it, of opposite sense. */
function allowsScripts(): boolean {
  if (isDisabledBy("CUA_DRIVER_DISABLE_RUN_SCRIPT")) return false;
  const word = Deno.env.get("CUA_DRIVER_EXPERIMENTAL_SCRIPT")?.trim().toLowerCase() ?? "";
  return ["", ...WORDS_FOR_ON].includes(word);
}

function grantsExistingProfile(flags: FlagValues): boolean {
  const grant = flags.get("--grant");
  if (grant !== undefined && grant !== "existing-profile") throw new Error("--grant takes existing-profile");
  return grant !== undefined;
}

function readFile(path: string): Uint8Array {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** The restriction that a file stands for. It names the content, so two processes agree only if they read the same. */
async function restrictionOf(kind: string, content: Uint8Array): Promise<string> {
  const prefix = new TextEncoder().encode(`cua-driver-${kind}-v3\0`);
  const hashed = new Uint8Array(prefix.length + content.length);
  hashed.set(prefix);
  hashed.set(content, prefix.length);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", hashed));
  return `${kind} ${digest.toHex()}`;
}

/** Makes the paths among the flags absolute, so that they mean the same to a process in another folder. */
function withAbsolutePaths(flags: FlagValues): FlagValues {
  const absolute = new Map(flags);
  for (const { name, policy } of AUTHORITY_FLAGS) {
    const path = flags.get(name);
    const namesFile = policy !== undefined || name === "--capability-manifest";
    if (path && namesFile) absolute.set(name, resolve(path));
  }
  return absolute;
}

interface ManifestFile {
  manifest: Manifest;
  restriction: string;
}

export function requireLifetimes(manifest: Manifest | undefined): void {
  if (manifest?.expires_after && manifest.idle_timeout) return;
  throw new Error("The bounded mode needs --capability-manifest, with expires_after and idle_timeout");
}

async function loadManifest(flags: FlagValues, tools: KnownTools): Promise<ManifestFile | undefined> {
  const path = flags.get("--capability-manifest");
  if (!path) return undefined;
  if (!isOn(flags, "--approve-capability-manifest")) {
    throw new Error("A capability manifest needs --approve-capability-manifest");
  }
  return await readManifestFile(path, tools);
}

export async function readManifestFile(path: string, tools: KnownTools): Promise<ManifestFile> {
  const content = readFile(path);
  const { readCheckedManifest } = await import("./manifest.ts");
  return {
    manifest: await readCheckedManifest(path, content, tools),
    restriction: await restrictionOf("capability-manifest", content),
  };
}

async function loadPolicy(path: string, tools: KnownTools): Promise<{ policy: Policy; restriction: string }> {
  const content = readFile(path);
  const { readCheckedPolicy } = await import("./policy.ts");
  return {
    policy: await readCheckedPolicy(path, content, tools),
    restriction: await restrictionOf("policy", content),
  };
}

/**
 * The authority that these flags and the environment give. Anything doubtful throws. A process that `passesCallsOn` to
 * a daemon may ask for the bounded mode, and leave the manifest to that daemon.
 */
export async function readAuthority(given: FlagValues, tools: KnownTools, passesCallsOn = false): Promise<Authority> {
  const values = withVariables(given);
  // As a flag it also reaches the logon task, which has another environment.
  if (!allowsScripts()) values.set("--no-scripts", "true");
  const flags = withAbsolutePaths(values);
  const mode = readMode(flags);
  const existingProfile = grantsExistingProfile(flags) || mode === "unrestricted";
  const foreground = !flags.has("--no-foreground");
  const bringToFront = foreground || isOn(flags, "--allow-bring-to-front");

  const restrictions: string[] = [];
  if (flags.has("--permission-mode") && mode !== "unrestricted") restrictions.push(`mode ${mode}`);
  if (isDisabledBy(DISABLE_UNRESTRICTED)) restrictions.push(NOT_UNRESTRICTED);
  if (!foreground) restrictions.push("no foreground");
  if (!bringToFront) restrictions.push("no bring_to_front");
  const scripts = !flags.has("--no-scripts");
  if (!scripts) restrictions.push("no scripts");

  const manifestFile = await loadManifest(flags, tools);
  const manifest = manifestFile?.manifest;
  if (manifestFile) restrictions.push(manifestFile.restriction);
  const daemonHasManifest = passesCallsOn && mode === "bounded" && !manifest;
  if (mode === "bounded" && !daemonHasManifest) requireLifetimes(manifest);

  const policies: { kind: string; policy: Policy }[] = [];
  for (const flag of AUTHORITY_FLAGS) {
    const path = flags.get(flag.name);
    if (!flag.policy || !path) continue;
    const { policy, restriction } = await loadPolicy(path, tools);
    policies.push({ kind: flag.policy, policy });
    restrictions.push(restriction);
  }

  if (daemonHasManifest) return Object.freeze({ ...NO_AUTHORITY, restrictions: Object.freeze(restrictions) });
  return authorityFrom({
    mode,
    manifest,
    policies,
    foreground,
    bringToFront,
    overlay: !isOn(flags, "--no-overlay"),
    scripts,
    existingProfile,
    restrictions,
    flags: [...flags].map(([name, value]) => `${name}=${value}`),
  });
}
