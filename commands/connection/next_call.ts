// Gives a result that needs following up its `hint` and `next_call`, from its code and the ids of its call.
import type { RefusalCode } from "../../platform/model/errors/refusal.ts";
import { DEFAULT_LABEL, Session } from "../../platform/store/session.ts";
import { NO_AUTHORITY } from "../authority/authority.ts";
import { isRecord, readArguments } from "../runtime/arguments.ts";
import type { Caller } from "../runtime/call.ts";
import { isOffered } from "../runtime/gate.ts";
import { clipHint, type NextCall, type ToolResult } from "../runtime/result.ts";
import type { Arguments } from "../runtime/tool.ts";
import { namesWindow, type WindowArguments, windowMeantBy, windowPart } from "../runtime/window_arguments.ts";
import { loadTool } from "../tools/catalog.ts";

type Fields = ToolResult["structuredContent"];

/** What the call was about. */
interface Ids {
  surface: "window" | "page" | "desktop";
  /** Empty if no window is known. */
  window: WindowArguments;
  pid?: unknown;
  target_id?: unknown;
  tab_id?: unknown;
  /** The call was itself the request for the person's own browser profile. */
  attaches: boolean;
}

interface Advice {
  hint: string;
  next_call?: NextCall;
}

/** No call of the agent's can help with these. */
const FORBIDDEN: readonly RefusalCode[] = [
  "permission_denied",
  "bounded_resource_outside_manifest",
  "foreign_process_termination_denied",
  "authorization_suspended",
  "authorization_expired",
  "browser_origin_outside_scope",
  "browser_consent_revoked",
];

function listWindows({ pid }: Ids): NextCall {
  return { tool: "list_windows", arguments: { pid } };
}

/** A read of what the call was about. `options` are for a window's. */
function look(ids: Ids, options: Arguments = {}): NextCall {
  const { surface, window, target_id, tab_id } = ids;
  if (surface === "desktop") return { tool: "get_desktop_state", arguments: {} };
  if (surface === "page") {
    const browser = target_id === undefined ? window : { target_id };
    return { tool: "get_browser_state", arguments: { ...browser, tab_id, snapshot_format: "semantic_v2" } };
  }
  if (!namesWindow(window)) return listWindows(ids);
  return { tool: "get_window_state", arguments: { ...window, ...options } };
}

function bindWindow(ids: Ids): NextCall {
  return namesWindow(ids.window) ? { tool: "get_browser_state", arguments: ids.window } : listWindows(ids);
}

function listTabs(ids: Ids): NextCall {
  const { target_id } = ids;
  return target_id === undefined ? bindWindow(ids) : { tool: "get_browser_state", arguments: { target_id } };
}

function attachToBrowser({ window, attaches }: Ids): NextCall | undefined {
  if (attaches || !namesWindow(window)) return undefined;
  return { tool: "browser_prepare", arguments: { ...window, strategy: { kind: "existing_profile" } } };
}

interface Remedy {
  codes: RefusalCode[];
  hint: string;
  call(ids: Ids): NextCall | undefined;
}

/** None of these repeats an action, so none takes the foreground. */
const REMEDIES: Remedy[] = [
  {
    codes: ["stale_element_token", "invalid_element_token", "browser_ref_stale"],
    hint: "Read it again, and name the element as the new answer does",
    call: look,
  },
  {
    codes: ["element_not_visible", "menu_path_unavailable"],
    hint: "Read it again to see what it shows now",
    call: look,
  },
  {
    codes: ["background_unavailable", "background_occluded"],
    hint: "Read the window, and look for an element or a menu command that does the same",
    call: look,
  },
  {
    codes: [
      "stale_screenshot",
      "capture_not_found",
      "capture_expired",
      "capture_stale",
      "capture_generation_mismatch",
      "capture_frame_mismatch",
    ],
    hint: "Take a new picture, and aim by that",
    call: look,
  },
  {
    codes: [
      "window_target_not_found",
      "window_target_mismatch",
      "ambiguous_window_target",
      "window_minimized",
      "foreground_unavailable",
    ],
    hint: "See which windows are open, and name one that is on the screen by its window_id",
    call: listWindows,
  },
  {
    codes: ["session_ended", "session_not_started"],
    hint: "Start the session, and call again",
    call: () => ({ tool: "start_session", arguments: {} }),
  },
  {
    codes: ["browser_tab_not_found", "browser_tab_required"],
    hint: "List the tabs of the browser's window, and name one by its tab_id",
    call: listTabs,
  },
  { codes: ["browser_binding_stale"], hint: "Name the browser's window to get a new target_id", call: bindWindow },
  {
    codes: ["browser_requires_setup", "browser_consent_required"],
    hint: "Prepare the browser first. Its own profile needs the person's grant",
    call: attachToBrowser,
  },
];

function mayHaveLanded({ effect, code }: Fields): boolean {
  const isInDoubt = code === "batch_stopped" || code === "browser_input_incomplete";
  return isInDoubt || effect === "unverifiable" || effect === "suspected_noop";
}

function adviceAfterInput(fields: Fields, ids: Ids): Advice {
  const state = fields.effect === "suspected_noop"
    ? "The input seems to have done nothing"
    : "The input may have landed";
  if (fields.observation) return { hint: `${state}. Read the observation before you send anything again` };
  if (fields.window_closed) {
    return { hint: `${state}, and the window has closed. See which are open now`, next_call: listWindows(ids) };
  }
  return { hint: `${state}. Look before you send anything again`, next_call: look(ids, { since: "latest" }) };
}

function adviceFor(fields: Fields, ids: Ids): Advice | undefined {
  if (mayHaveLanded(fields) || fields.input_sent) return adviceAfterInput(fields, ids);
  const remedy = REMEDIES.find(({ codes }) => codes.includes(fields.code as RefusalCode));
  const next_call = remedy?.call(ids);
  return remedy && next_call && { hint: remedy.hint, next_call };
}

/** The window that the result or the call names. A token or a capture that is stale names none. */
async function windowOf(fields: Fields, args: Arguments, session: Session): Promise<WindowArguments> {
  const named = windowPart(isRecord(args.target) ? args.target : args);
  const meant = namesWindow(named) ? named : await windowMeantBy({ session }, args).catch(() => named);
  const { window_id } = fields;
  return typeof window_id === "number" && window_id !== meant.window_id ? { window_id } : meant;
}

async function idsOf(fields: Fields, args: Arguments, isOnPage: boolean, caller: Caller): Promise<Ids> {
  const session = new Session(caller.store, String(args.session || DEFAULT_LABEL), caller.origin);
  const target = isRecord(args.target) ? args.target : {};
  let surface: Ids["surface"] = isOnPage ? "page" : "window";
  if (args.scope === "desktop" || target.kind === "desktop") surface = "desktop";
  return {
    surface,
    window: await windowOf(fields, args, session),
    pid: args.pid ?? target.pid,
    target_id: fields.target_id ?? args.target_id,
    tab_id: fields.tab_id ?? args.tab_id,
    attaches: args.strategy !== undefined,
  };
}

/** Advice with a call that this caller may make, if there is any. */
async function adviceOn(name: string, given: unknown, fields: Fields, caller: Caller): Promise<Advice | undefined> {
  const tool = await loadTool(name);
  const args = readArguments(tool, given);
  const isOnPage = tool.touches === "browser" || String(fields.code).startsWith("browser_");
  const advice = adviceFor(fields, await idsOf(fields, args, isOnPage, caller));
  if (!advice?.next_call) return advice;
  const { hint, next_call } = advice;
  if (!isOffered(caller.authority ?? NO_AUTHORITY, await loadTool(next_call.tool))) {
    return fields.next === undefined ? { hint } : undefined;
  }
  const entries = Object.entries({ ...next_call.arguments, session: args.session });
  const present = entries.filter(([, value]) => value !== undefined);
  return { hint, next_call: { tool: next_call.tool, arguments: Object.fromEntries(present) } };
}

/** The result of a call of the tool `name`, with advice if it is a refusal or its effect is in doubt. It never throws. */
export async function withNextCall(
  name: string,
  given: unknown,
  result: ToolResult,
  caller: Caller,
): Promise<ToolResult> {
  const fields = result.structuredContent;
  if (!result.isError && !mayHaveLanded(fields)) return result;
  if (FORBIDDEN.includes(fields.code as RefusalCode)) return result;
  // It fails for a call that could not be read, which has no ids.
  const advice = await adviceOn(name, given, fields, caller).catch(() => undefined);
  const fallback = typeof fields.next === "string" ? { hint: clipHint(fields.next) } : {};
  return { ...result, structuredContent: { ...fields, ...advice ?? fallback } };
}
