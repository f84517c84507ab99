import { Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { ProcessInfo } from "../process/processes.ts";

/** What a call may see and touch. It is asked about what was found, never about the words that named it. */
export interface Permissions {
  /** Reading or operating a window. */
  window(window: { id: number; app: ProcessInfo }): boolean;
  process(process: ProcessInfo): boolean;
  /** Opening an exe's path, an AUMID, or anything else that the shell can open. */
  launch(target: string): boolean;
  terminate(process: ProcessInfo): boolean;
  file(path: string, access: "read" | "write"): boolean;
  /** Entering the stored secret of this name. */
  secret(name: string): boolean;
  /** Seeing the whole screen, with whatever is on it. */
  readonly display: boolean;
  /** Whether input for the whole screen may land in this process. */
  desktopInput(process: ProcessInfo): boolean;
  /** Taking the focus or the cursor for an action, or sending real input. */
  readonly foreground: boolean;
  /** Bringing a window to the front and leaving it there. */
  readonly bringToFront: boolean;
  /** The origins whose pages the browser tools may use; undefined for all. */
  readonly origins?: readonly string[];
}

/** The part of a call that the platform needs. A `Call` and an `Action` are both one. */
export interface CallContext {
  readonly deadline: Deadline;
  readonly permissions: Permissions;
}

function allOrNothing(allowed: boolean): Permissions {
  const answer = () => allowed;
  return Object.freeze({
    window: answer,
    process: answer,
    launch: answer,
    terminate: answer,
    file: answer,
    secret: answer,
    desktopInput: answer,
    display: allowed,
    foreground: allowed,
    bringToFront: allowed,
    origins: allowed ? undefined : [],
  });
}

export const ALL_PERMISSIONS = allOrNothing(true);
export const NO_PERMISSIONS = allOrNothing(false);

/** Refuses unless `granted`. `what` must say no more of a window than the caller did. */
export function requireGranted(granted: boolean, what: string): void {
  if (granted) return;
  throw new Refusal("bounded_resource_outside_manifest", {
    message: `Cannot ${what}: that is not granted to the driver`,
    next: "Ask the person to grant it, and restart the driver",
  });
}

export function requireWindowGranted(permissions: Permissions, window: { id: number; app: ProcessInfo }): void {
  requireGranted(permissions.window(window), `use window ${window.id}`);
}

export function requireSecretGranted(permissions: Permissions, name: string): void {
  requireGranted(permissions.secret(name), `use the secret ${quote(name)}`);
}

/** The refusal for what a policy, a manifest or a flag forbids. */
export function permissionDenied(by: string, what: string): Refusal {
  return new Refusal("permission_denied", {
    message: `Permission denied: ${by}: ${what}`,
    next: "Do without it, or ask the person to allow it and restart the driver",
  });
}

/** Refuses unless the call may disturb the person. `what` names the effect, such as "real input". */
export function requireForeground(allowed: boolean, what: string): void {
  if (!allowed) throw permissionDenied("--no-foreground", `${what} takes the focus or the cursor`);
}
