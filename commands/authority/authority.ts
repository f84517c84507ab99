import { basename } from "node:path";
import { ALL_PERMISSIONS, NO_PERMISSIONS, type Permissions } from "../../platform/permissions/permissions.ts";
import { canonicalPath } from "../../platform/store/paths.ts";
import type { Manifest } from "./manifest.ts";
import { permissionsOf } from "./manifest_permissions.ts";
import type { Policy } from "./policy.ts";

export const MODES = ["standard", "bounded", "unrestricted"] as const;
/** The restriction that a daemon in either of the other modes enforces. */
export const NOT_UNRESTRICTED = "no unrestricted mode";

/** What the host has allowed. It is decided at start-up, never changes, and travels on every call. */
export interface Authority {
  readonly mode: typeof MODES[number];
  readonly manifest?: Manifest;
  readonly policies: readonly { kind: string; policy: Policy }[];
  /** What the platform asks before each effect. */
  readonly permissions: Permissions;
  /** The browser tools may use the person's own profile. */
  readonly existingProfile: boolean;
  /** Agent cursors may be shown. */
  readonly overlay: boolean;
  /** A caller's script may run in the sandbox. */
  readonly scripts: boolean;
  /** A word for each restriction in force. A daemon enforces a client's if it has all of that client's words. */
  readonly restrictions: readonly string[];
  /** When its manifest's lifetime began, if later than this process. */
  readonly startedAt?: number;
  /** The flags that give another process the same authority. */
  readonly flags: readonly string[];
}

/** What the flags say. Whatever is left out is as in the standard mode with no flag. */
export type AuthoritySettings = Partial<
  Omit<Authority, "permissions"> & { foreground: boolean; bringToFront: boolean }
>;

const OWN_EXE = Deno.execPath().toLowerCase();

function isDriver(path: string): boolean {
  const hasDriversName = /^cua-driver[^\\/]*\.(exe|cmd)$/i.test(basename(path));
  return hasDriversName || path.toLowerCase() === OWN_EXE;
}

/** Takes the driver itself out of what is granted: it could be resumed, or started again with more authority. */
function withoutDriver(granted: Permissions): Permissions {
  return {
    ...granted,
    window: (window) => !isDriver(window.app.path) && granted.window(window),
    desktopInput: (process) => !isDriver(process.path) && granted.desktopInput(process),
    launch: (target) => !isDriver(target) && !isDriver(canonicalPath(target)) && granted.launch(target),
    terminate: (process) => !isDriver(process.path) && granted.terminate(process),
  };
}

function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || value instanceof RegExp) return value;
  for (const inner of Object.values(value)) deepFreeze(inner);
  return Object.freeze(value);
}

/** Makes the frozen value that the settings stand for. */
export function authorityFrom(given: AuthoritySettings): Authority {
  const { foreground = true, bringToFront = foreground, ...settings } = given;
  const granted = settings.manifest ? permissionsOf(settings.manifest) : ALL_PERMISSIONS;
  return deepFreeze({
    mode: "standard",
    policies: [],
    existingProfile: false,
    overlay: true,
    scripts: true,
    restrictions: [],
    flags: [],
    ...settings,
    permissions: { ...withoutDriver(granted), foreground, bringToFront },
  });
}

/** The authority of a call that was given none. It allows no tool and no effect. */
export const NO_AUTHORITY: Authority = deepFreeze({
  mode: "bounded",
  policies: [{ kind: "no", policy: { allow: { tools: [], rules: [] }, deny: { tools: [] } } }],
  permissions: NO_PERMISSIONS,
  existingProfile: false,
  overlay: false,
  scripts: false,
  restrictions: [],
  flags: [],
});
