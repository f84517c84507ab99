/** Every reason for which a call can fail, with what it means. The manual's table of codes is made from this one. */
export const REFUSAL_CODES = {
  unknown_tool: "No tool has that name",
  invalid_arguments: "An argument is missing, unknown or of the wrong kind",
  limit_exceeded: "The request is past one of the documented limits",
  unsupported_platform: "The tool needs a Windows desktop",
  timeout: "The deadline passed, and nothing was sent",
  cancelled: "The caller cancelled, and nothing was sent",
  outcome_unknown: "The action may have happened. Look before doing anything else, and do not repeat it blindly",
  store_unavailable: "The session store cannot be read or written",
  stored_by_newer_driver: "A newer release wrote a stored file that the call needs. It is left untouched",
  file_error: "A file that the call names cannot be read or written",
  system_error: "A Windows call failed",
  internal_error: "A fault in the driver",

  no_interactive_session: "The process runs in Session 0, which has no desktop",
  daemon_unavailable: "No daemon answers on the pipe, and nothing was sent",
  daemon_incompatible: "The daemon on the pipe is another product or protocol version",
  install_failed: "An install, an update or the check for one could not be done, and nothing was changed",
  unknown_guide_topic: "No guide has that topic; `topics` lists them",
  config_invalid: "The config file is broken; `line` says where",
  config_key_retired: "That setting no longer exists",

  session_ended: "The label was ended, and has not been started again",
  session_not_started: "The session is not active",
  session_policy_conflict: "The session was started with another `capture_scope`",
  session_cleanup_partial: "The session has ended, but `failed_hooks` could not be undone",
  invalid_limit: "`limit` is out of range",
  invalid_cursor: "`cursor` is malformed",
  invalid_escalation_detail: "`detail` is too long",
  desktop_escalation_required: "The session has `capture_scope` auto, and has not been escalated",
  desktop_scope_disabled: "The session keeps to windows",
  window_scope_disabled: "The session keeps to the desktop",
  desktop_already_active: "The session has been escalated already",

  window_target_not_found: "No such window, or it has closed",
  window_target_mismatch: "The window belongs to another process",
  ambiguous_window_target: "Several windows match; `candidates` lists them",
  window_blocked: "A modal dialog blocks the window; `dialog` names it",
  window_minimized: "The window is minimised, so it has no pixels",
  app_not_responding: "The app is not handling messages, or an earlier call into it has not returned",
  tree_unavailable: "No reader could read the window",
  screenshot_required: "The coordinates refer to a picture that this session has not taken",
  stale_screenshot: "The window has been resized since the picture",
  point_outside_window: "The point is not on the window or display",
  invalid_action_target: "`target` is mixed with `pid`, `window_id` or `scope`, or names no display",
  desktop_coordinate_scope_required: "A point was given with no window and no desktop target",
  capture_failed: "No route gave a picture",
  not_installed: "No engine of text recognition is available",
  artifact_invalid: "A file of the `ocr` extension is missing, or does not match its pinned hash",
  capture_id_invalid: "The `capture_id` is malformed",
  capture_not_found: "The capture is used up, or is not among the session's last 32",
  capture_expired: "The capture is over 60 s old",
  capture_stale: "The capture's pixels are no longer kept, or its window has closed",
  unsupported_target: "Only a picture of a window or of the primary display can be parsed",
  inference_failed: "The engine of text recognition failed on the picture",
  capture_generation_mismatch: "The capture belongs to another session",
  capture_target_mismatch: "The capture shows another window or display than the call names",
  capture_frame_mismatch: "The window or display has been resized since the capture",
  capture_coordinate_invalid: "The point is outside the capture",
  capture_action_refused: "`capture_id` is mixed with another way to aim",

  snapshot_id_required: "`element_index` was given without `snapshot_id`",
  element_index_required: "`snapshot_id` was given without `element_index`",
  invalid_snapshot_id: "The snapshot id is malformed",
  invalid_element_token: "The token is malformed, or its snapshot has no such row",
  stale_element_token: "The snapshot was replaced or has expired, or the element is gone or is now another one",
  conflicting_element_target: "The arguments name two different targets",
  element_not_found: "No element or item matches",
  ambiguous_element: "Several elements match; `candidates` lists them",
  element_disabled: "The element is disabled or read-only",
  element_not_visible: "The element is out of view, and could not be scrolled in",
  action_unsupported: "The element does not offer that action",
  menu_path_unavailable: "The menu has no such path; `items` lists what is there",
  value_rejected: "The element cannot take that value",
  path_rejected: "The file dialog cannot take that path, or has complained of it; `complaint` has its words",
  file_exists: "Saving would replace a file, and `overwrite` was not given",
  secret_not_found: "The person has stored no secret of that name",
  secret_target_refused: "The field is not proven to be a password field of the secret's program or origin",

  background_unavailable: "The input cannot land while the window stays in the background",
  background_occluded: "Another window covers the point, so injected input would land there",
  foreground_unavailable: "Windows did not bring the window to the front, and no input was sent",
  desktop_locked: "The desktop is locked or disconnected, so real input cannot be sent",
  input_delivery_unavailable: "The window swallows that input in both modes",
  clipboard_unavailable: "Another app keeps the clipboard open",
  process_not_found: "No such process is running",
  person_is_active: "The person is using the mouse or keyboard, so real input was not sent",
  bounded_resource_outside_manifest: "The window, app, file or setting is not granted, or is the driver itself",
  foreign_process_termination_denied: "In the standard mode only what the driver launched may be ended",
  authorization_suspended: "The person has paused or stopped the driver",
  authorization_expired: "The manifest's lifetime is over",
  permission_denied: "Windows, or the driver, does not allow it",
  background_uipi_blocked: "The app runs at a higher integrity level than the driver",

  confirmation_required: "The action pays, sends, publishes or destroys, and needs `confirm`",
  confirmation_invalid: "The `accord` token is used up, or was for another action",
  batch_repeated: "The same batch or script stopped midway, and the caller has not looked since",
  batch_stopped: "A step was delivered, but its outcome disagrees or is unknown",
  invalid_script: "A parameter of `run_script` is missing or out of range",
  script_failed: "The script threw or was cut off; `error` says why, and `calls` what it had done",
  condition_not_met: "What was waited for or expected did not come about",

  browser_consent_required: "The person's own browser profile is not granted, or has not been prepared",
  browser_consent_revoked: "The person did not allow the connection in the browser's prompt",
  browser_origin_outside_scope: "The manifest does not grant that origin",
  browser_requires_setup: "The browser has no DevTools endpoint",
  browser_route_unavailable: "It is not Chromium, its tab has crashed, or DevTools failed",
  browser_endpoint_owner_mismatch: "Another process than the browser has the port",
  browser_binding_ambiguous: "Several browser windows could be that window",
  browser_binding_stale: "The target is unknown, or its browser or window has closed",
  browser_wrong_target_refused: "The tab is not provably in that window, so it may not be changed",
  browser_tab_required: "The window has several tabs; `tabs` lists them",
  browser_tab_not_found: "No such tab, or it has closed",
  browser_ref_stale: "The ref is malformed, or its page, snapshot or element is gone",
  browser_input_trust_unavailable: "The element does not take text",
  browser_action_unavailable: "The element is covered, a dialog is open or gone, or a load or download failed",
  browser_input_incomplete: "Only `delivered_count` characters were typed",
  unbounded_operation_requires_unrestricted: "That action of `page` needs the unrestricted mode",
  facility_unavailable: "No agent cursor can be shown",
  recording_invalid: "The folder holds no recording, or a turn of it cannot be read or repeated",
  table_invalid: "A flow's table cannot be read, or is ambiguous, and no row was run",
  lasting_process_required: "It outlives a call, so it needs `serve`, `mcp` or `run`",

  app_not_found: "No app, file or handler matches",
  elevation_required: "The program must run as administrator",
  app_not_exclusive: "The app handed over to a copy that was running, so it has no process of its own",
  launch_failed: "Windows did not start the app",
} as const;

export type RefusalCode = keyof typeof REFUSAL_CODES;

export interface RefusalFacts {
  /** What failed, then a colon and the state that was found. No final period. */
  message: string;
  /** What the caller can do about it. */
  next: string;
  /** Further result fields, under their wire names. */
  details?: Record<string, unknown>;
}

/** The one way in which a call fails. */
export class Refusal extends Error {
  readonly next: string;
  readonly details: Record<string, unknown>;

  constructor(readonly code: RefusalCode, { message, next, details = {} }: RefusalFacts) {
    super(message);
    this.next = next;
    this.details = details;
  }
}

/** Whether the error is a refusal with one of these codes. */
export function refusedAs(error: unknown, ...codes: RefusalCode[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The refusal for a failure that came after the action had been sent. */
export function outcomeUnknown(cause: unknown): Refusal {
  return new Refusal("outcome_unknown", {
    message: `The action was sent, and what came of it is unknown: ${messageOf(cause)}`,
    next: "Look with get_window_state before anything else. Repeating the action could do it twice",
  });
}
