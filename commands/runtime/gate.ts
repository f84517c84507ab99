// Decides whether a tool may run. What it then does is checked where each effect happens, by the call's permissions.
import { Refusal, refusedAs } from "../../platform/model/errors/refusal.ts";
import { permissionDenied, requireGranted } from "../../platform/permissions/permissions.ts";
import { stopRefusal } from "../../platform/store/stops.ts";
import type { Authority } from "../authority/authority.ts";
import { policyAllows } from "../authority/policy_rules.ts";
import type { Catalog } from "./catalog.ts";
import { readConfig } from "./config.ts";
import { parametersMarked } from "./marks.ts";
import { type Listing, listing } from "./schemas.ts";
import type { Arguments, Call, Tool } from "./tool.ts";
import { withoutWindow } from "./window_arguments.ts";

/** When each authority last admitted a call, for a manifest's `idle_timeout`. */
const lastAdmitted = new WeakMap<Authority, number>();

/**
 * Why a policy or the manifest forbids a tool, if one does. With `readings`, which are the ways to read one call's
 * arguments, a policy's rule must fit at least one of them.
 */
export function toolDenial(
  { manifest, policies }: Authority,
  name: string,
  readings: (Arguments | undefined)[] = [undefined],
): Refusal | undefined {
  for (const { kind, policy } of policies) {
    if (readings.some((reading) => policyAllows(policy, name, reading))) continue;
    return permissionDenied(`${kind} policy`, `it does not allow this call of ${name}`);
  }
  if (manifest && !manifest.allow.tools.includes(name)) {
    return permissionDenied("capability manifest", `it does not list ${name}`);
  }
}

/** Whether the manifest grants any resource of the kind that the tool works on. */
function hasResources({ manifest }: Authority, { touches }: Tool): boolean {
  if (!manifest) return true;
  const { apps, desktop, processes, driver_configuration, browser } = manifest.resources;
  const listed = [desktop.applications, desktop.windows, browser.profiles, browser.existing_profiles];
  const hasWindows = apps.some((app) => app.windows) || listed.some((list) => list.length > 0);
  const granted = {
    nothing: true,
    focus: hasWindows || desktop.display,
    windows: hasWindows || desktop.display,
    browser: hasWindows,
    display: desktop.display,
    launch: apps.some(({ launch }) => launch),
    terminate: processes.terminate.length > 0 || apps.some(({ terminate }) => terminate !== "deny"),
    config: driver_configuration.changes.length > 0,
  };
  return granted[touches];
}

export function hasExpired(authority: Authority): boolean {
  const { expires_after = Infinity, idle_timeout = Infinity } = authority.manifest ?? {};
  const startedAt = authority.startedAt ?? performance.timeOrigin;
  const usedAt = lastAdmitted.get(authority) ?? startedAt;
  return Date.now() - startedAt > expires_after || Date.now() - usedAt > idle_timeout;
}

export function requireUnexpired(authority: Authority): void {
  if (!hasExpired(authority)) return;
  throw new Refusal("authorization_expired", {
    message: "The capability manifest has expired",
    next: "Ask the person to restart the driver",
  });
}

async function readingsOf(tool: Tool, call: Call, args: Arguments): Promise<Arguments[]> {
  const rules = call.authority.policies.flatMap(({ policy }) => policy.allow.rules);
  const constrained = rules.flatMap((rule) => rule.tool === tool.name ? Object.keys(rule.constraints) : []);
  if (constrained.length === 0) return [args];
  const { foundArguments } = await import("./found_arguments.ts");
  return await foundArguments(tool, call, args, constrained);
}

/** Refuses a call that may not run. Every call, step and observation passes through here. */
export async function admit(tool: Tool, call: Call, args: Arguments): Promise<void> {
  const { authority } = call;
  const readings = await readingsOf(tool, call, args);
  const refusal = stopRefusal(call.session.label) ?? toolDenial(authority, tool.name, readings);
  if (refusal) throw refusal;
  if (tool.isSwitchedOff?.(authority, call.config)) throw permissionDenied("the host", `${tool.name} is switched off`);
  requireUnexpired(authority);
  requireGranted(hasResources(authority, tool), `use ${tool.name}`);
  lastAdmitted.set(authority, Date.now());
}

/** Refuses now what `admit` would refuse later on any window, for a call whose window is not yet known. */
export async function admitOnSomeWindow(tool: Tool, call: Call, args: Arguments): Promise<void> {
  const policies = call.authority.policies.map(({ kind, policy }) => {
    const rules = policy.allow.rules.map((rule) => ({ ...rule, constraints: withoutWindow(rule.constraints) }));
    return { kind, policy: { ...policy, allow: { ...policy.allow, rules } } };
  });
  const authority = { ...call.authority, policies };
  const denial = toolDenial(authority, tool.name, await readingsOf(tool, { ...call, authority }, args));
  if (denial) throw denial;
}

/** A broken config file hides no tool. The call says what is wrong with it. */
function isKnownToBeOff(authority: Authority, tool: Tool): boolean {
  try {
    return tool.isSwitchedOff?.(authority, readConfig) ?? false;
  } catch (error) {
    if (refusedAs(error, "config_invalid")) return false;
    throw error;
  }
}

/** Whether any call of the tool could succeed. Others are not listed. */
export function isOffered(authority: Authority, tool: Tool): boolean {
  if (tool.touches === "focus" && !authority.permissions.bringToFront) return false;
  if (isKnownToBeOff(authority, tool)) return false;
  return !toolDenial(authority, tool.name) && hasResources(authority, tool);
}

export async function offeredTools(authority: Authority, catalog: Catalog): Promise<Tool[]> {
  const tools = await Promise.all(catalog.names.map(catalog.load));
  return tools.filter((tool) => isOffered(authority, tool));
}

/** A tool's listing, without the parameters that would only lead to a refusal. A brief one has only the usual ones. */
export function offeredListing(authority: Authority, tool: Tool, brief = false): Listing {
  const listed = listing(tool);
  const useless: string[] = [];
  if (!authority.permissions.foreground) useless.push(...parametersMarked(tool, "foreground"));
  if (brief) useless.push(...parametersMarked(tool, "legacy"), ...parametersMarked(tool, "for_code"));
  const properties = Object.entries(listed.inputSchema.properties ?? {}).filter(([name]) => !useless.includes(name));
  return { ...listed, inputSchema: { ...listed.inputSchema, properties: Object.fromEntries(properties) } };
}
