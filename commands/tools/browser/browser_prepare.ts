import * as z from "zod";
import { tabsOf } from "../../../platform/browser/binding.ts";
import { type Browsing, noEndpoint } from "../../../platform/browser/browsing.ts";
import { findEndpoint } from "../../../platform/browser/endpoint.ts";
import { type Engine, engineOf, engineOfProcess, windowsOf } from "../../../platform/browser/engine.ts";
import { installedBrowser, launchBrowser } from "../../../platform/browser/launch.ts";
import { isOwnBrowser } from "../../../platform/browser/own_browsers.ts";
import { openProfile } from "../../../platform/browser/profiles.ts";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import { isRunning, processInfo, requireProcess } from "../../../platform/process/processes.ts";
import { noteLaunched } from "../../../platform/store/launched.ts";
import { matchWindows } from "../../../platform/windows/resolve.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { PAGE_STEP } from "../../acting/page_action.ts";
import { IGNORED_DELIVERY } from "../../acting/window_action.ts";
import { admitExistingProfile, admitIsolatedProfile } from "../../authority/grants.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { namesWindow, WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { browsingOf } from "../../targets/tabs.ts";
import { PREPARED, type Prepared, preparedAnswer } from "./prepared.ts";

const INPUT = z.object({
  allow_launch: z.boolean().default(false).describe("Must be true to launch a browser"),
  profile: z.object({
    mode: z.enum(["isolated_new", "isolated_named"]).describe(
      "isolated_new is deleted with the session; isolated_named is kept",
    ),
    name: z.string().optional().describe("The profile's name, for isolated_named only"),
  }).optional()
    .describe("Default isolated_new, which goes with the session"),
  browser: z.enum(["chrome", "edge"]).optional().describe("Default: Chrome if it is installed, else Edge"),
  strategy: z.object({
    kind: z.enum(["existing_profile"]).describe("The only strategy; not with allow_launch or profile"),
  }).optional().describe(
    "Use the named window's own profile, if that was granted",
  ),
  ...IGNORED_DELIVERY,
  ...WINDOW,
  ...SESSION,
  ...TIMEOUT,
});

type Arguments = z.output<typeof INPUT>;

/** The browser that the arguments name, with its window if only one can be meant. */
interface NamedBrowser {
  engine: Engine;
  window?: Window;
}

/** Binds the window too, which saves the caller a call. If that cannot be done, get_browser_state says why. */
async function tryBind(call: Call, browsing: Browsing, window: Window): Promise<Partial<Prepared>> {
  try {
    const binding = await browsing.bind(window, call.deadline);
    browsing.current = { binding };
    const tabs = await tabsOf(binding, call.deadline);
    const activeTab = tabs.find(({ active }) => active);
    return { window_id: window.id, target_id: binding.id, tab_id: activeTab?.tab_id };
  } catch (error) {
    if (refusedAs(error, "browser_consent_required", "browser_binding_ambiguous", "browser_wrong_target_refused")) {
      return {};
    }
    throw error;
  }
}

function namedBrowser(call: Call, args: Arguments): NamedBrowser {
  const { pid, ...others } = args;
  if (pid === undefined || namesWindow(others)) {
    const window = namedWindow(call, args);
    return { engine: engineOf(window), window };
  }
  const windows = matchWindows(call.permissions, { pid });
  if (windows.length === 1) return { engine: engineOf(windows[0]!), window: windows[0] };
  const engine = engineOfProcess(processInfo(pid));
  requireGranted(windows.length > 0 || call.permissions.process(engine.process), `use pid ${pid}`);
  requireProcess(pid);
  if (windowsOf(engine).length > 0) return { engine };
  throw new Refusal("browser_route_unavailable", {
    message: `Pid ${pid} has no Chromium window`,
    next: "Name the window",
  });
}

/** A window of the browser that the session has running with this profile, if there is one. */
async function windowWithProfile(browsing: Browsing, folder: string): Promise<Window | undefined> {
  for (const launched of await browsing.launched()) {
    if (launched.profile.toLowerCase() !== folder.toLowerCase() || !isRunning(launched.pid)) continue;
    const process = processInfo(launched.pid);
    // Windows reuses pids, so the start time must match too.
    if (process.started === launched.started) return windowsOf({ process, embedded: false })[0];
  }
  return undefined;
}

async function launchIsolated(call: Call, browsing: Browsing, exe: string, name?: string): Promise<Answer<Prepared>> {
  const profile = openProfile(name);
  const open = await windowWithProfile(browsing, profile.folder);
  if (open) {
    return preparedAnswer({
      action: "already_prepared",
      method: "spawned_by_driver",
      pid: open.pid,
      message: "The session has that profile open already",
      ...await tryBind(call, browsing, open),
    });
  }
  const { launched, window, foreground } = await launchBrowser(exe, profile, call.deadline);
  await browsing.adopt(launched);
  await noteLaunched(launched).catch(() => {});
  return preparedAnswer({
    action: "launched_isolated_browser",
    method: "spawned_by_driver",
    pid: launched.pid,
    message: `Launched ${window.process.name} as pid ${launched.pid}, with an isolated profile`,
    effects: {
      launched_browser: true,
      created_profile: !profile.reused,
      reused_driver_profile: profile.reused,
      foregrounded_window: foreground !== undefined,
    },
    foreground,
    ...await tryBind(call, browsing, window),
  });
}

async function attachExisting(call: Call, browsing: Browsing, window: Window): Promise<Answer<Prepared>> {
  admitExistingProfile(call.authority, window);
  const { engine, endpoint } = await browsing.connect(engineOf(window), call.deadline, true);
  return preparedAnswer({
    action: "attached_existing_profile",
    method: endpoint.transport === "dev_tools_active_port" ? "devtools_active_ports_file" : "listening_socket_pid",
    pid: engine.process.pid,
    message: "Attached to the browser's own profile",
    attachment: {
      kind: "existing_profile",
      browser: "chromium",
      capabilities_invalidated: true,
      next_action: "get_browser_state",
    },
    ...await tryBind(call, browsing, window),
  });
}

/** Whether the named browser is used as it is. The person's own is of no use to a caller who asks for a launch. */
function servesAsItIs(engine: Engine, args: Arguments): boolean {
  if (!args.allow_launch || engine.embedded) return true;
  return isOwnBrowser(engine.process) && !args.profile;
}

async function useRunning(call: Call, browsing: Browsing, { engine, window }: NamedBrowser): Promise<Answer<Prepared>> {
  const { pid } = engine.process;
  const endpoint = await findEndpoint(engine.process, call.deadline);
  if (!endpoint) throw noEndpoint(engine);
  const ids = window && await tryBind(call, browsing, window);
  const needsNoGrant = engine.embedded || isOwnBrowser(engine.process);
  const caveat = needsNoGrant ? "" : ", which grants nothing";
  return preparedAnswer({
    action: "already_prepared",
    method: "listening_socket_pid",
    pid,
    message: `Pid ${pid} has an endpoint${caveat}`,
    ...ids,
  });
}

export const tool = defineTool({
  name: "browser_prepare",
  summary: "Launch Chrome or Edge in the background with an isolated profile, for the browser tools.",
  details:
    "Pass allow_launch: true. The session's end closes it. An Electron or WebView2 app with a debugging port needs no preparing.",
  example: { allow_launch: true, browser: "edge" },
  risk: "input",
  touches: "browser",
  timeoutMs: 30_000,
  input: INPUT,
  output: PREPARED,
  check({ profile, strategy, allow_launch }): void {
    const needsName = profile?.mode === "isolated_named";
    const hasName = profile?.name !== undefined;
    if (needsName !== hasName) {
      throw invalidArguments(
        "A profile has a name only in the mode isolated_named, which needs one",
        "Give both or neither",
      );
    }
    if (strategy && (profile || allow_launch)) {
      throw invalidArguments("strategy is mixed with a launch", "Give one of them");
    }
  },
  step: {
    ...PAGE_STEP,
    waits: true,
    opensWindow: true,
    judge: ({ window_id }) => ({ status: "done", opened: window_id ? { window_id } : undefined }),
  },
  async run(call, args) {
    const browsing = await browsingOf(call);
    if (args.strategy) return attachExisting(call, browsing, namedWindow(call, args));
    const named = namesWindow(args) ? namedBrowser(call, args) : undefined;
    if (named && servesAsItIs(named.engine, args)) return useRunning(call, browsing, named);
    if (!args.allow_launch) {
      throw new Refusal("browser_requires_setup", {
        message: "No browser is named, and none may be launched",
        next: "Pass allow_launch: true",
      });
    }
    admitIsolatedProfile(call.authority);
    const exe = named?.engine.process.path ?? installedBrowser(args.browser);
    return launchIsolated(call, browsing, exe, args.profile?.name);
  },
});
