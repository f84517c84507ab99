// Made by `deno task docs` from the tools' schemas. Do not edit it.

/** Every reason for which a call can fail. */
export type RefusalCode =
  | "unknown_tool"
  | "invalid_arguments"
  | "limit_exceeded"
  | "unsupported_platform"
  | "timeout"
  | "cancelled"
  | "outcome_unknown"
  | "store_unavailable"
  | "stored_by_newer_driver"
  | "file_error"
  | "system_error"
  | "internal_error"
  | "no_interactive_session"
  | "daemon_unavailable"
  | "daemon_incompatible"
  | "install_failed"
  | "unknown_guide_topic"
  | "config_invalid"
  | "config_key_retired"
  | "session_ended"
  | "session_not_started"
  | "session_policy_conflict"
  | "session_cleanup_partial"
  | "invalid_limit"
  | "invalid_cursor"
  | "invalid_escalation_detail"
  | "desktop_escalation_required"
  | "desktop_scope_disabled"
  | "window_scope_disabled"
  | "desktop_already_active"
  | "window_target_not_found"
  | "window_target_mismatch"
  | "ambiguous_window_target"
  | "window_blocked"
  | "window_minimized"
  | "app_not_responding"
  | "tree_unavailable"
  | "screenshot_required"
  | "stale_screenshot"
  | "point_outside_window"
  | "invalid_action_target"
  | "desktop_coordinate_scope_required"
  | "capture_failed"
  | "not_installed"
  | "artifact_invalid"
  | "capture_id_invalid"
  | "capture_not_found"
  | "capture_expired"
  | "capture_stale"
  | "unsupported_target"
  | "inference_failed"
  | "capture_generation_mismatch"
  | "capture_target_mismatch"
  | "capture_frame_mismatch"
  | "capture_coordinate_invalid"
  | "capture_action_refused"
  | "snapshot_id_required"
  | "element_index_required"
  | "invalid_snapshot_id"
  | "invalid_element_token"
  | "stale_element_token"
  | "conflicting_element_target"
  | "element_not_found"
  | "ambiguous_element"
  | "element_disabled"
  | "element_not_visible"
  | "action_unsupported"
  | "menu_path_unavailable"
  | "value_rejected"
  | "path_rejected"
  | "file_exists"
  | "secret_not_found"
  | "secret_target_refused"
  | "background_unavailable"
  | "background_occluded"
  | "foreground_unavailable"
  | "desktop_locked"
  | "input_delivery_unavailable"
  | "clipboard_unavailable"
  | "process_not_found"
  | "person_is_active"
  | "bounded_resource_outside_manifest"
  | "foreign_process_termination_denied"
  | "authorization_suspended"
  | "authorization_expired"
  | "permission_denied"
  | "background_uipi_blocked"
  | "confirmation_required"
  | "confirmation_invalid"
  | "batch_repeated"
  | "batch_stopped"
  | "invalid_script"
  | "script_failed"
  | "condition_not_met"
  | "browser_consent_required"
  | "browser_consent_revoked"
  | "browser_origin_outside_scope"
  | "browser_requires_setup"
  | "browser_route_unavailable"
  | "browser_endpoint_owner_mismatch"
  | "browser_binding_ambiguous"
  | "browser_binding_stale"
  | "browser_wrong_target_refused"
  | "browser_tab_required"
  | "browser_tab_not_found"
  | "browser_ref_stale"
  | "browser_input_trust_unavailable"
  | "browser_action_unavailable"
  | "browser_input_incomplete"
  | "unbounded_operation_requires_unrestricted"
  | "facility_unavailable"
  | "recording_invalid"
  | "table_invalid"
  | "lasting_process_required"
  | "app_not_found"
  | "elevation_required"
  | "app_not_exclusive"
  | "launch_failed";

interface CommonArguments {
  /** The token that came with that refusal */
  accord?: string;
  /** May use a pen, which can move the cursor */
  allow_pointer_injection?: boolean;
  /** As window; given both, it narrows window */
  app?: string;
  /** The element's id in the tree */
  automation_id?: string;
  /** In place of x and y: the centre of [ymin,xmin,ymax,xmax], 0-1000 */
  box_2d?: Array<number>;
  /** The mouse button */
  button?: "left" | "right" | "middle";
  /** With row: the header of the cell's column */
  column?: string;
  /** Only after the refusal confirmation_required */
  confirm?: boolean;
  /** Default: pixels of the last screenshot. normalized is 0-1000 over it */
  coordinate_space?: "screenshot" | "normalized" | "client" | "screen";
  /** How many elements match */
  count?: number;
  /** background (default), or foreground: real input, which takes the focus */
  delivery_mode?: string;
  /** "primary", "2", "3" and so on, or "all" */
  display_id?: string;
  /** A row's number in a read; needs snapshot_id */
  element_index?: number;
  /** "snapshot_id:N" for row N of a read; it carries its window */
  element_token?: string;
  /** Whether the element is enabled */
  enabled?: boolean;
  /** Wait for the element. Default: 2000 */
  find_timeout_ms?: number;
  /** The point is in pixels of the last zoom */
  from_zoom?: boolean;
  /** Wait until it is no longer so */
  gone?: boolean;
  /** In the foreground, stay in front until release_foreground */
  hold?: boolean;
  /** Another name for window */
  hwnd?: string;
  /** Default png */
  image_format?: "png" | "jpeg" | "webp";
  /** dom_event scripts it, and reaches what is hidden */
  input_route?: "trusted" | "dom_event";
  /** The most matches to give */
  limit?: number;
  /** In place of name: [{"role":"Group"},{"label":"City"}] */
  locator?: Array<{
    role?: string;
    name?: string;
    label?: string;
    text?: string;
    exact?: boolean;
    automation_id?: string;
    has_text?: string;
    has_not_text?: string;
    nth?: number;
    row?: string;
    column?: string;
    has?: Array<{
      role?: string;
      name?: string;
      label?: string;
      text?: string;
      exact?: boolean;
      automation_id?: string;
      has_text?: string;
      has_not_text?: string;
      nth?: number;
    }>;
  }>;
  /** A regular expression for that text */
  matches?: {
    /** As JavaScript writes it, without the slashes */
    source: string;
    /** Such as i */
    flags?: string;
  };
  /** Longest side in pixels; 0 is no limit */
  max_image_dimension?: number;
  /** Keys to hold: ctrl, shift, alt */
  modifier?: Array<string>;
  /** The element's whole label, in any case */
  name?: string;
  /** Wait until the claim is proven false */
  not?: boolean;
  /** Which match, from 0 */
  nth?: number;
  /** true returns the rows that changed; or get_window_state's arguments */
  observe?: boolean | Record<string, unknown>;
  /** Never the main window */
  only_dialogs?: boolean;
  /** Process id */
  pid?: number;
  /** Save a picture of where it was aimed */
  proof?: boolean;
  /** The element's ref in the last get_browser_state; or use name */
  ref?: string;
  /** Replace what the field holds */
  replace?: boolean;
  /** As in the tree: Button, Edit, ListItem */
  role?: string;
  /** Text of any cell of a table's row; name is then the table */
  row?: string;
  /** desktop is real input with no window named */
  scope?: "window" | "desktop";
  /** Save the picture here instead of attaching it */
  screenshot_out_file?: string;
  /** In place of the text: the name of a password that the person has stored. It replaces what a password field holds */
  secret?: string;
  /** Whether it is selected or checked */
  selected?: boolean;
  /** Label that keeps tokens and settings apart */
  session?: string;
  /** The read that element_index is from */
  snapshot_id?: string;
  /** From get_browser_state. Default: the tab last used */
  tab_id?: string;
  /** The tab's exact title, in place of tab_id */
  tab_title?: string;
  /** All the rows of the table, each as the texts of its cells */
  table?: Array<Array<string>>;
  /** In place of window or scope */
  target?: {
    /** window takes pid and window_id; desktop is real input on the screen */
    kind: "window" | "desktop";
    /** The window's process id */
    pid?: number;
    /** From list_windows */
    window_id?: number;
    /** For the desktop: "primary", "2" and so on, or "all" */
    display_id?: string;
  };
  /** The browser window, from browser_prepare or get_browser_state */
  target_id?: string;
  /** Part of any element's label or value, in any case */
  text?: string;
  /** Part of that text, in any case */
  text_contains?: string;
  /** All the text that the element shows */
  text_equals?: string;
  /** Deadline in ms, up to 120000 */
  timeout_ms?: number;
  /** The element's whole value */
  value?: string;
  /** Part of the element's value */
  value_contains?: string;
  /** A regular expression for its value */
  value_matches?: {
    /** As JavaScript writes it, without the slashes */
    source: string;
    /** Such as i */
    flags?: string;
  };
  /** Whether the element is there and in view */
  visible?: boolean;
  /** Title, part of a title, process name or window id */
  window?: string;
  /** From list_windows */
  window_id?: number;
  /** Label of a group or row that holds it */
  within?: string;
  /** From the left, in coordinate_space */
  x?: number;
  /** From the top; with x */
  y?: number;
}

/** What each tool takes. */
export interface ToolArguments {
  list_apps: Pick<CommonArguments, "session">;
  launch_app: Pick<CommonArguments, "session" | "timeout_ms"> & {
    /** As in the Start menu, or an exe on the PATH */
    name?: string;
    /** A program, document, folder, URL or ms-settings: page */
    path?: string;
    /** As list_apps gives it */
    launch_path?: string;
    /** A packaged app's PackageFamily!AppId */
    aumid?: string;
    /** An AUMID or a name */
    bundle_id?: string;
    /** URLs or files to open, in the named app or their default one. A UWP app may ignore them */
    urls?: Array<string>;
    /** Command-line arguments, one an item */
    additional_arguments?: Array<string>;
    /** Start it minimised */
    start_minimized?: boolean;
    /** Start it again though it is running */
    creates_new_application_instance?: boolean;
    /** Refuse unless it gets a new process; no other session then finds its windows by name */
    exclusive?: boolean;
    /** For macOS; it has no effect */
    webkit_inspector_port?: number;
  };
  kill_app: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session">;
  list_windows: Pick<CommonArguments, "session"> & {
    /** Only this process's */
    pid?: number;
    /** Only apps whose name holds this */
    app?: string;
    /** Leave out minimised windows */
    on_screen_only?: boolean;
    /** Group them by app */
    by_app?: boolean;
  };
  get_window_state: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "screenshot_out_file" | "max_image_dimension" | "image_format" | "session" | "timeout_ms"> & {
    /** Only rows that hold this text; a|b is either */
    query?: string;
    /** Only this group, list or combo box: its label or id */
    within?: string;
    /** "latest" or a snapshot_id: give only the rows that changed */
    since?: string;
    /** markdown is the shortest */
    tree_format?: "markdown" | "elements" | "both";
    /** false gives only the tree. Default true */
    include_screenshot?: boolean;
    /** false gives only the picture */
    include_accessibility_tree?: boolean;
    /** Recognise text in the picture. Default: where there is no tree */
    ocr?: boolean;
    /** Draw the row numbers on the picture */
    annotate?: boolean;
    /** Enlarge [ymin,xmin,ymax,xmax], 0-1000; aim at it with from_zoom */
    zoom?: Array<number>;
    /** Another name for max_image_dimension */
    max_dimension?: number;
    /** The tree is cut off after this many */
    max_elements?: number;
    /** Levels of the tree to read */
    max_depth?: number;
    /** A picture that later coordinates do not refer to */
    display_only?: boolean;
    /** Both tree formats, whatever since says */
    full_output?: boolean;
    /** Add diagnostics */
    verbose?: boolean;
    /** Deprecated; no effect */
    capture_mode?: string;
  };
  find_elements: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "limit" | "session" | "timeout_ms"> & {
    /** Part of a row's text */
    query?: string;
  };
  read_text: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "session" | "timeout_ms"> & {
    /** Where to start, in UTF-16 code units */
    offset?: number;
    /** How many code units to give */
    limit?: number;
  };
  read_elements: Pick<CommonArguments, "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "limit"> & {
    /** Wait for one match, and refuse none or two */
    single?: boolean;
  };
  read_table: Pick<CommonArguments, "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "name" | "role" | "automation_id" | "within" | "nth" | "locator" | "find_timeout_ms"> & {
    /** The first row to give, from 0 */
    offset?: number;
    /** How many rows to give. Default: 1000, or 10 with out_file */
    limit?: number;
    /** A .csv or .json file, which gets every row */
    out_file?: string;
    /** For CSV. Default: the one that Excel expects on this machine */
    delimiter?: "," | ";" | "\t";
  };
  get_accessibility_tree: Pick<CommonArguments, "session">;
  debug_window_info: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session">;
  bring_to_front: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session">;
  release_foreground: Pick<CommonArguments, "session">;
  set_window_frame: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms"> & {
    /** The left edge, in screen pixels */
    x: number;
    /** The top edge, in screen pixels */
    y: number;
    /** In pixels, with the frame */
    width: number;
    /** In pixels, with the title bar */
    height: number;
  };
  set_window_state: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms"> & {
    /** The state, or the verb that leads to it */
    state: "minimized" | "normal" | "maximized" | "minimize" | "restore" | "maximize";
  };
  close_window: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms">;
  run_steps: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "delivery_mode" | "confirm" | "accord" | "session"> & {
    /** Up to 200, run in order */
    steps: Array<{
      /** type adds text; set replaces it; select picks option; key presses keys; menu runs path. choose_file answers an Open or Save As dialog with path. read_table gives a list's or grid's rows, also those out of view; read_text gives a long text; select_text selects text in it. drag takes from_x, from_y, to_x, to_y. */
      action: "type" | "set" | "clear" | "check" | "uncheck" | "select" | "expand" | "collapse" | "focus" | "menu" | "key" | "keypress" | "press" | "wait" | "read" | "launch_app" | "get_window_state" | "read_text" | "read_elements" | "read_table" | "bring_to_front" | "release_foreground" | "set_window_frame" | "set_window_state" | "close_window" | "click" | "double_click" | "right_click" | "hover" | "drag" | "scroll" | "type_text" | "select_text" | "set_value" | "press_key" | "hotkey" | "invoke_menu" | "choose_file" | "browser_prepare" | "get_browser_state" | "browser_navigate" | "browser_click" | "browser_type" | "browser_select" | "browser_pointer" | "browser_dialog" | "browser_set_input_files" | "browser_download" | "browser_wait_for" | "wait_for" | "verify_state" | "verify_change" | "clipboard_write";
      /** The element's label, or "#N" for row N of the last read */
      target?: string;
      /** Narrows target, or stands alone */
      role?: string;
      /** Label of a group around it */
      within?: string;
      /** Which match, from 0 */
      nth?: number;
      /** Its id in the tree */
      automation_id?: string;
      /** In place of target */
      element_token?: string;
      /** Text of any cell of a table's row; target is then the table */
      row?: string;
      /** With row: the cell's header */
      column?: string;
      /** Screenshot pixels, in place of target */
      x?: number;
      /** With x */
      y?: number;
      /** x and y are pixels of the last zoom */
      from_zoom?: boolean;
      /** Another window, for this step and later ones */
      window?: string;
      /** For type, set, select_text */
      text?: string;
      /** For select; without it, target itself is selected */
      option?: string;
      /** "enter", "ctrl+s" */
      keys?: string;
      /** "File > Save As", or a file's full path */
      path?: string;
      /** choose_file may replace the file */
      overwrite?: boolean;
      /** Where a read starts: a row or character, from 0 */
      offset?: number;
      /** How many to read */
      limit?: number;
      /** read_table writes every row to this .csv or .json */
      out_file?: string;
      /** For scroll: up, down, left, right */
      direction?: string;
      /** For wait */
      seconds?: number;
      /** Must hold afterwards. As the wait_for tool takes it: {"text":"Saved"} */
      expect?: Record<string, unknown>;
      /** Awaited first; as expect */
      wait_for?: Record<string, unknown>;
      /** Skip the step unless this holds; as expect */
      if?: Record<string, unknown>;
      [field: string]: unknown;
    } | Record<string, unknown>>;
    /** Retry in the foreground what the background cannot take */
    foreground_fallback?: boolean;
    /** If no window has the title in window, as "a.txt - Notepad", take the only one that has another document. With false, a part of a title must be whole words */
    any_document?: boolean;
    /** Pause between steps, in ms */
    delay_ms?: number;
    /** true returns the rows that changed, unless the last step reads; or get_window_state's arguments */
    observe?: boolean | Record<string, unknown>;
  };
  run_script: Pick<CommonArguments, "confirm" | "accord" | "session"> & {
    /** The body of an async function. What it returns is the result's value */
    script: string;
    /** The script is cut off after this */
    timeout_ms?: number;
    /** How many tool calls it may make */
    max_calls?: number;
  };
  click: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof" | "modifier" | "allow_pointer_injection" | "button"> & {
    /** x and y are pixels of the picture with this id, which is then used up */
    capture_id?: string;
    /** 2 is a double click */
    count?: number;
    /** Do exactly this to the element; press is a plain click */
    action?: "press" | "focus" | "invoke" | "default_action" | "realize" | "close" | "toggle" | "select" | "expand" | "collapse" | "scroll_into_view";
  };
  double_click: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof" | "modifier" | "allow_pointer_injection" | "button">;
  right_click: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof" | "modifier" | "allow_pointer_injection">;
  hover: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof">;
  drag: Pick<CommonArguments, "coordinate_space" | "from_zoom" | "button" | "modifier" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms" | "delivery_mode" | "hold" | "scope" | "target" | "proof"> & {
    /** Where to press, from the left, in coordinate_space */
    from_x: number;
    /** Where to press, from the top */
    from_y: number;
    /** Where to release, from the left */
    to_x: number;
    /** Where to release, from the top */
    to_y: number;
    /** How long the move takes */
    duration_ms?: number;
    /** How many mouse moves it is made of */
    steps?: number;
  };
  scroll: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof"> & {
    /** down shows what is further down */
    direction: "up" | "down" | "left" | "right";
    /** How many lines or pages. Default: 3 lines or 1 page */
    amount?: number;
    /** The unit of amount */
    by?: "line" | "page";
  };
  type_text: Pick<CommonArguments, "replace" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof" | "secret"> & {
    /** A line break or a tab in it can act as Enter or Tab */
    text?: string;
    /** Default: the first that the field takes */
    method?: "control" | "value" | "keystrokes" | "paste";
    /** Pause between keystrokes, in ms */
    delay_ms?: number;
  };
  select_text: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms"> & {
    /** The phrase, in its exact case */
    text: string;
    /** Put the caret there, and select nothing */
    caret?: "before" | "after";
    /** Which occurrence of the phrase, from 0 */
    nth?: number;
  };
  set_value: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "secret"> & {
    /** The text, the number, true or false, or the item's label */
    value?: string;
    /** Refuse any other kind of element */
    kind?: "checkable" | "chooser";
  };
  press_key: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof"> & {
    /** enter, tab, escape, space, backspace, delete, home, end, pageup, pagedown, up, down, left, right, f1-f24, or one character */
    key: string;
    /** Keys to hold: ctrl, shift, alt */
    modifiers?: Array<string>;
  };
  hotkey: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "element_token" | "element_index" | "snapshot_id" | "delivery_mode" | "hold" | "confirm" | "accord" | "observe" | "session" | "timeout_ms" | "x" | "y" | "box_2d" | "coordinate_space" | "from_zoom" | "scope" | "target" | "proof"> & {
    /** Modifiers and one key, as in ["ctrl", "s"] */
    keys: Array<string>;
  };
  invoke_menu: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms" | "confirm" | "accord"> & {
    /** The labels from the menu bar down, as in ["File", "Save As"] */
    path: Array<string>;
    /** Wait for a dialog that blocks the window to close */
    find_timeout_ms?: number;
    /** background or foreground; no effect */
    delivery_mode?: string;
  };
  choose_file: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "observe" | "session" | "timeout_ms"> & {
    /** A file, or for a folder dialog a folder */
    path?: string;
    /** Several files of one folder, in place of path */
    paths?: Array<string>;
    /** Replace the file if it exists */
    overwrite?: boolean;
  };
  note_drop: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session"> & {
    /** The input that the app ignored */
    kind?: "mouse_click" | "mouse_move" | "mouse_scroll" | "keystroke" | "key_combo" | "text_input";
    /** Remove the record */
    undo?: boolean;
  };
  browser_prepare: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** Must be true to launch a browser */
    allow_launch?: boolean;
    /** Default isolated_new, which goes with the session */
    profile?: {
      /** isolated_new is deleted with the session; isolated_named is kept */
      mode: "isolated_new" | "isolated_named";
      /** The profile's name, for isolated_named only */
      name?: string;
    };
    /** Default: Chrome if it is installed, else Edge */
    browser?: "chrome" | "edge";
    /** Use the named window's own profile, if that was granted */
    strategy?: {
      /** The only strategy; not with allow_launch or profile */
      kind: "existing_profile";
    };
    /** background or foreground; no effect */
    delivery_mode?: string;
  };
  get_browser_state: Pick<CommonArguments, "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** Default dom_refs_v1: tags. semantic_v2: roles, names and text */
    snapshot_format?: "dom_refs_v1" | "semantic_v2";
    /** Only rows that hold this */
    query?: string;
    /** Only what is inside this ref */
    scope_ref?: string;
    /** From an answer that was cut off: gives its next rows. Not with query or scope_ref */
    continuation?: string;
    /** Add a picture of the tab */
    include_screenshot?: boolean;
  };
  browser_navigate: Pick<CommonArguments, "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** The whole address, with its scheme */
    url: string;
  };
  browser_click: Pick<CommonArguments, "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "confirm" | "accord" | "input_route"> & {
    /** CSS pixels from the viewport's left; with y, in place of an element */
    x?: number;
    /** CSS pixels from the viewport's top */
    y?: number;
    /** It is the background either way */
    delivery_mode?: "background" | "foreground";
    /** For a check box: click only if it is not so, and read it back */
    checked?: boolean;
  };
  browser_type: Pick<CommonArguments, "replace" | "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "confirm" | "accord" | "secret"> & {
    /** What to type; for a select, the option to choose */
    text?: string;
    /** insert_text enters it at once; keystrokes also sends key events */
    mode?: "insert_text" | "keystrokes";
  };
  browser_select: Pick<CommonArguments, "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "confirm" | "accord"> & {
    /** The option's exact text */
    label?: string;
    /** The option's exact value attribute; in place of label */
    value?: string;
  };
  browser_pointer: Pick<CommonArguments, "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "confirm" | "accord" | "input_route"> & {
    /** scroll needs delta_y or delta_x, and drag a destination */
    action: "hover" | "right_click" | "double_click" | "scroll" | "drag";
    /** CSS pixels from the viewport's left; with y, in place of an element */
    x?: number;
    /** CSS pixels from the viewport's top */
    y?: number;
    /** CSS pixels to scroll right; negative is left */
    delta_x?: number;
    /** CSS pixels to scroll down; negative is up */
    delta_y?: number;
    /** Where a drag ends; or destination_name, or to_x and to_y */
    destination_ref?: string;
    /** The label of the element where a drag ends */
    destination_name?: string;
    /** Where a drag ends, in CSS pixels from the viewport's left */
    to_x?: number;
    /** Where a drag ends, in CSS pixels from the viewport's top */
    to_y?: number;
    /** It is the background either way */
    delivery_mode?: "background" | "foreground";
  };
  browser_dialog: Pick<CommonArguments, "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** inspect only reads it */
    action: "inspect" | "accept" | "dismiss";
    /** Answer only this one */
    dialog_id?: string;
    /** With accept: the answer to a prompt */
    prompt_text?: string;
    /** It is the background either way */
    delivery_mode?: "background" | "foreground";
  };
  browser_set_input_files: Pick<CommonArguments, "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** The files' paths */
    files: Array<string>;
  };
  browser_download: Pick<CommonArguments, "ref" | "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "find_timeout_ms" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms" | "confirm" | "accord"> & {
    /** A folder that exists */
    destination_root: string;
  };
  browser_wait_for: Pick<CommonArguments, "name" | "role" | "within" | "row" | "column" | "nth" | "locator" | "text" | "value" | "value_contains" | "enabled" | "selected" | "gone" | "visible" | "count" | "text_equals" | "text_contains" | "matches" | "value_matches" | "table" | "not" | "target_id" | "tab_id" | "tab_title" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session"> & {
    /** How long to wait, up to 120000 */
    timeout_ms?: number;
  };
  page: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session" | "timeout_ms"> & {
    /** execute_javascript and click_element need the unrestricted mode. The last three are always refused */
    action: "get_text" | "query_dom" | "execute_javascript" | "click_element" | "insert_text" | "type_keystrokes" | "enable_javascript_apple_events";
    /** The elements for query_dom or click_element */
    css_selector?: string;
    /** Another name for css_selector */
    selector?: string;
    /** The attributes that query_dom shows */
    attributes?: Array<string>;
    /** The expression for execute_javascript */
    javascript?: string;
    /** For the actions that are refused on Windows; it has no effect */
    text?: string;
    /** Part of the tab's address. Default: the active tab */
    target_url_contains?: string;
    /** The debugging port, which must be the window's own */
    cdp_port?: number;
  };
  get_desktop_state: Pick<CommonArguments, "display_id" | "screenshot_out_file" | "max_image_dimension" | "image_format" | "session">;
  zoom: Pick<CommonArguments, "coordinate_space" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "screenshot_out_file" | "session" | "timeout_ms"> & {
    /** Left, in coordinate_space */
    x1: number;
    /** Top */
    y1: number;
    /** Right */
    x2: number;
    /** Bottom */
    y2: number;
    /** png is lossless */
    image_format?: "png" | "jpeg" | "webp";
  };
  parse_visual_regions: Pick<CommonArguments, "session" | "timeout_ms"> & {
    /** From get_window_state or get_desktop_state. Default: the last picture */
    capture_id?: string;
    /** Which regions to list */
    options?: {
      /** Default both. No icon is ever found */
      kinds?: Array<"text" | "icon"> | null;
      /** Leave out regions below this, from 0 to 1 */
      min_confidence?: number;
      /** Keep this many, the most confident ones */
      max_regions?: number;
    };
  };
  get_screen_size: Pick<CommonArguments, "display_id" | "session">;
  get_cursor_position: Pick<CommonArguments, "session">;
  list_proofs: Pick<CommonArguments, "session"> & {
    /** Part of the process name or title */
    app?: string;
    /** Only proofs of this gesture */
    kind?: "click" | "drag" | "scroll" | "hover";
    /** The most proofs to give */
    limit?: number;
  };
  wait_for: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "name" | "role" | "automation_id" | "within" | "row" | "column" | "nth" | "locator" | "text" | "value" | "value_contains" | "enabled" | "selected" | "gone" | "visible" | "count" | "text_equals" | "text_contains" | "matches" | "value_matches" | "table" | "not" | "session"> & {
    /** How long to wait, up to 120000 */
    timeout_ms?: number;
  };
  verify_state: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session"> & {
    /** Claims that must all hold; each has window or element */
    expect: Array<{
      /** A claim about the window itself */
      window?: {
        /** Whether the window is open */
        exists?: boolean;
        /** Where the window is, in screen pixels */
        bounds?: {
          /** The left edge */
          x: number;
          /** The top edge */
          y: number;
          /** With the frame */
          width: number;
          /** With the title bar */
          height: number;
          /** How far each of the four may be off */
          tolerance_px?: number;
        };
      };
      /** A claim about one of its elements */
      element?: {
        /** Which element; give at least one field */
        selector: {
          /** Part of the label, in any case */
          label_contains?: string;
          /** The element's whole label, in any case */
          name?: string;
          /** As in the tree: Button, Edit, ListItem */
          role?: string;
          /** The element's id in the tree */
          automation_id?: string;
          /** Label of a group or row that holds it */
          within?: string;
          /** Text of any cell of a table's row; name is then the table */
          row?: string;
          /** With row: the header of the cell's column */
          column?: string;
          /** Which match, from 0 */
          nth?: number;
          /** In place of name: [{"role":"Group"},{"label":"City"}] */
          locator?: Array<{
            role?: string;
            name?: string;
            label?: string;
            text?: string;
            exact?: boolean;
            automation_id?: string;
            has_text?: string;
            has_not_text?: string;
            nth?: number;
            row?: string;
            column?: string;
            has?: Array<{
              role?: string;
              name?: string;
              label?: string;
              text?: string;
              exact?: boolean;
              automation_id?: string;
              has_text?: string;
              has_not_text?: string;
              nth?: number;
            }>;
          }>;
        };
        /** Whether it is there; false needs a complete tree */
        exists?: boolean;
        /** Its whole value */
        value_equals?: string;
        /** Whether it is enabled */
        enabled?: boolean;
        /** Whether it is selected or checked */
        selected?: boolean;
      };
    }>;
    /** In how many samples in a row they must hold */
    stable_samples?: number;
    /** How long to keep trying; 0 takes one sample */
    timeout_ms?: number;
    /** Add a picture of the window at the end */
    include_screenshot?: boolean;
  };
  verify_change: Pick<CommonArguments, "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "session"> & {
    /** How long to wait for a change */
    wait_ms?: number;
  };
  clipboard_read: Pick<CommonArguments, "session"> & {
    /** Give the text too, not only the formats */
    include_text?: boolean;
  };
  clipboard_write: Pick<CommonArguments, "session"> & {
    /** Give one of text, image_path and file_path */
    text?: string;
    /** An image file, to be pasted as a picture */
    image_path?: string;
    /** A file, to be pasted as a file */
    file_path?: string;
  };
  move_cursor: Pick<CommonArguments, "coordinate_space" | "from_zoom" | "window" | "app" | "hwnd" | "pid" | "window_id" | "only_dialogs" | "scope" | "target" | "session"> & {
    /** From the left: in coordinate_space, or screen pixels with no window */
    x: number;
    /** From the top */
    y: number;
    /** No effect: each session has one cursor */
    cursor_id?: string;
  };
  set_agent_cursor_enabled: Pick<CommonArguments, "session"> & {
    /** true shows it, and false hides it */
    enabled: boolean;
  };
  set_agent_cursor_motion: Pick<CommonArguments, "session"> & {
    /** The shape and pace of a glide */
    style?: "signature_arc" | "spring_settle" | "magnetic" | "comet_swoop" | "adaptive" | "classic";
    /** A glide's duration: native and fitts grow with the distance, and fixed is 400 ms */
    timing?: "native" | "fitts" | "fixed";
    /** Turns single effects on or off */
    effects?: {
      /** A trail behind a glide. Default: the style's */
      trail?: boolean | "on" | "off" | "default";
      /** A glow around the cursor. Default: the style's */
      glow?: boolean | "on" | "off" | "default";
      /** A ring as it arrives. Default: the style's */
      magnet?: boolean | "on" | "off" | "default";
      /** A ring at a click. Default: the style's */
      ripple?: boolean | "on" | "off" | "default";
      /** It shrinks for a moment at a click. Default: the style's */
      squish?: boolean | "on" | "off" | "default";
    };
    /** How far along the way the curve's first control point is. 0 to 1; at first 0.3 */
    start_handle?: number;
    /** How far before the goal its second control point is. 0 to 1; at first 0.3 */
    end_handle?: number;
    /** How far the path bows out. 0 to 1; at first 0.25 */
    arc_size?: number;
    /** Moves the bow towards the start (negative) or the goal. -1 to 1; at first 0 */
    arc_flow?: number;
    /** For the classic style: damping, where less swings more. 0.3 to 1; at first 0.72 */
    spring?: number;
    /** How long every glide takes; 0 leaves it to timing. 0 to 5000; at first 0 */
    glide_duration_ms?: number;
    /** How long it rests after a click. 0 to 5000; at first 80 */
    dwell_after_click_ms?: number;
    /** It hides after this long without an action; 0 is never. 0 to 60000; at first 20000 */
    idle_hide_ms?: number;
    /** For the classic style: the most that the path bows out, in pixels. 1 to 1000; at first 80 */
    turn_radius?: number;
  };
  set_agent_cursor_theme: Pick<CommonArguments, "session"> & {
    /** cua.default, cua.contrast, cua.dot, or one that the person installed */
    theme_id: string;
    /** on shows it without animation; auto follows the Windows setting */
    reduced_motion?: "auto" | "on" | "off";
  };
  get_agent_cursor_state: Pick<CommonArguments, "session">;
  start_recording: Pick<CommonArguments, "session"> & {
    /** A folder that holds no recording */
    output_dir: string;
    /** Film the whole screen too, with ffmpeg */
    record_video?: boolean;
    /** Save the window's tree with each turn */
    include_accessibility_tree?: boolean;
    /** The deadline for each tree and picture */
    state_timeout_ms?: number;
    /** Secrets to keep out of its text files. Pictures still show them */
    redact_values?: Array<string>;
  };
  stop_recording: Pick<CommonArguments, "session"> & {
    /** Also write report.html in its folder, if it has any turn */
    report?: boolean;
  };
  get_recording_state: Pick<CommonArguments, "session">;
  replay_trajectory: Pick<CommonArguments, "confirm" | "accord" | "session"> & {
    /** The output_dir of a recording */
    dir: string;
    /** Pause between turns */
    delay_ms?: number;
    /** false goes on after a turn that failed */
    stop_on_error?: boolean;
    /** The turn to start at, from 1; confirm is for this turn alone */
    from_turn?: number;
    /** How long to wait for each window and element */
    wait_ms?: number;
    /** If no window has a recorded title, take the app's only one that has another document */
    any_document?: boolean;
  };
  install_ffmpeg: Pick<CommonArguments, "session"> & {
    /** Only if the person agrees */
    confirm?: boolean;
  };
  start_session: Pick<CommonArguments, "session"> & {
    /** Deprecated: keep the session to one scope */
    capture_scope?: "auto" | "window" | "desktop";
    /** As set_agent_cursor_motion takes it */
    cursor_motion?: {
      /** The shape and pace of a glide */
      style?: "signature_arc" | "spring_settle" | "magnetic" | "comet_swoop" | "adaptive" | "classic";
      /** A glide's duration: native and fitts grow with the distance, and fixed is 400 ms */
      timing?: "native" | "fitts" | "fixed";
      /** Turns single effects on or off */
      effects?: {
        /** A trail behind a glide. Default: the style's */
        trail?: boolean | "on" | "off" | "default";
        /** A glow around the cursor. Default: the style's */
        glow?: boolean | "on" | "off" | "default";
        /** A ring as it arrives. Default: the style's */
        magnet?: boolean | "on" | "off" | "default";
        /** A ring at a click. Default: the style's */
        ripple?: boolean | "on" | "off" | "default";
        /** It shrinks for a moment at a click. Default: the style's */
        squish?: boolean | "on" | "off" | "default";
      };
      /** How far along the way the curve's first control point is. 0 to 1; at first 0.3 */
      start_handle?: number;
      /** How far before the goal its second control point is. 0 to 1; at first 0.3 */
      end_handle?: number;
      /** How far the path bows out. 0 to 1; at first 0.25 */
      arc_size?: number;
      /** Moves the bow towards the start (negative) or the goal. -1 to 1; at first 0 */
      arc_flow?: number;
      /** For the classic style: damping, where less swings more. 0.3 to 1; at first 0.72 */
      spring?: number;
      /** How long every glide takes; 0 leaves it to timing. 0 to 5000; at first 0 */
      glide_duration_ms?: number;
      /** How long it rests after a click. 0 to 5000; at first 80 */
      dwell_after_click_ms?: number;
      /** It hides after this long without an action; 0 is never. 0 to 60000; at first 20000 */
      idle_hide_ms?: number;
      /** For the classic style: the most that the path bows out, in pixels. 1 to 1000; at first 80 */
      turn_radius?: number;
    };
    /** As set_agent_cursor_theme takes it */
    cursor_theme?: {
      /** cua.default, cua.contrast, cua.dot, or one that the person installed */
      theme_id: string;
      /** on shows it without animation; auto follows the Windows setting */
      reduced_motion?: "auto" | "on" | "off";
    };
  };
  end_session: Pick<CommonArguments, "session">;
  get_session: Pick<CommonArguments, "session">;
  list_sessions: {
    /** Sessions on a page, 1 to 100 */
    limit?: number;
    /** next_cursor of the last page */
    cursor?: string;
  };
  get_session_state: Pick<CommonArguments, "session">;
  escalate_session: {
    /** The session's label */
    session: string;
    /** Why a window is not enough; it is only recorded */
    reason: "ax_tree_pixel_mismatch" | "background_delivery_failed" | "foreground_ineffective" | "no_window_target" | "other";
    /** A note that is kept with the reason */
    detail?: string;
  };
  get_config: Pick<CommonArguments, "session">;
  set_config: Pick<CommonArguments, "session"> & {
    /** The setting's name; with value */
    key?: string;
    /** Its new value */
    value?: unknown;
    /** Longest side of a window's picture, in pixels; 0 is no limit */
    max_image_dimension?: number;
    /** Deprecated; no effect */
    capture_mode?: "ax" | "vision";
    /** A style's name, or an object of style, timing and effects */
    "cursor.motion"?: unknown;
    /** The shape and pace of a glide */
    "cursor.motion.style"?: "signature_arc" | "spring_settle" | "magnetic" | "comet_swoop" | "adaptive" | "classic";
    /** A glide's duration: native and fitts grow with the distance, and fixed is 400 ms */
    "cursor.motion.timing"?: "native" | "fitts" | "fixed";
    /** A trail behind a glide. Default: the style's */
    "cursor.motion.effects.trail"?: boolean;
    /** A glow around the cursor. Default: the style's */
    "cursor.motion.effects.glow"?: boolean;
    /** A ring as it arrives. Default: the style's */
    "cursor.motion.effects.magnet"?: boolean;
    /** A ring at a click. Default: the style's */
    "cursor.motion.effects.ripple"?: boolean;
    /** It shrinks for a moment at a click. Default: the style's */
    "cursor.motion.effects.squish"?: boolean;
  };
  check_permissions: Pick<CommonArguments, "session"> & {
    /** No effect: Windows has no prompt for this */
    prompt?: boolean;
  };
  health_report: Pick<CommonArguments, "session"> & {
    /** Only these checks: binary_version, platform_supported, session_active, ax_capability, screen_capture_capability */
    include?: Array<string>;
    /** Checks to leave out; ignored with include */
    skip?: Array<string>;
  };
  install_extension: Pick<CommonArguments, "session"> & {
    /** The extension; perception is another name of ocr */
    name: "ocr" | "perception";
    /** Only if the person agrees */
    confirm?: boolean;
  };
  check_for_update: Pick<CommonArguments, "session">;
  get_guide: Pick<CommonArguments, "session"> & {
    /** overview, batching, menus, drag, browser, permissions. Without one, they are listed */
    topic?: string;
  };
}

interface CommonFields {
  active: boolean;
  agent_cursor: {
    enabled: boolean;
  };
  /** Let background clicks use a pen, which can move the cursor */
  allow_pointer_injection?: boolean;
  /** It was so already, and nothing was sent */
  already?: boolean;
  bytes: number;
  /** Names this picture for one click, within 60 s */
  capture_id?: string;
  /** Kept for upstream's clients; it has no effect */
  capture_mode?: "ax" | "vision";
  capture_scope: "auto" | "window" | "desktop";
  /** It was not so at the first look */
  changed?: boolean;
  /** More words that mark a button as destroying */
  confirm_destructive_words?: Array<string>;
  /** More words that mark a button as paying, sending or publishing */
  confirm_outward_words?: Array<string>;
  /** Where paying, sending and destroying need a confirmation */
  confirmations?: "batches" | "all" | "off";
  content_redacted_from_telemetry: boolean;
  /** Show agent cursors, unless a session says otherwise */
  "cursor.enabled"?: boolean;
  /** A glow around the cursor. Default: the style's */
  "cursor.motion.effects.glow"?: boolean;
  /** A ring as it arrives. Default: the style's */
  "cursor.motion.effects.magnet"?: boolean;
  /** A ring at a click. Default: the style's */
  "cursor.motion.effects.ripple"?: boolean;
  /** It shrinks for a moment at a click. Default: the style's */
  "cursor.motion.effects.squish"?: boolean;
  /** A trail behind a glide. Default: the style's */
  "cursor.motion.effects.trail"?: boolean;
  /** The shape and pace of a glide */
  "cursor.motion.style"?: "signature_arc" | "spring_settle" | "magnetic" | "comet_swoop" | "adaptive" | "classic";
  /** A glide's duration: native and fitts grow with the distance, and fixed is 400 ms */
  "cursor.motion.timing"?: "native" | "fitts" | "fixed";
  delivery: {
    mode: "background" | "foreground" | "not_applicable";
    delivered_count?: number;
  };
  desktop_capture_authorized: boolean;
  desktop_unlocked: boolean;
  dialog?: {
    dialog_id: string;
    kind: string;
    message: string;
    default_prompt?: string;
  };
  /** Remove the tool run_script */
  disable_run_script?: boolean;
  /** It was read back, and is not what was asked for */
  disagrees?: boolean;
  /** confirmed only after a read-back */
  effect: "confirmed" | "partial" | "unverifiable" | "suspected_noop";
  effective_scope: "window" | "desktop";
  elapsed_ms: number;
  elevated: boolean;
  enabled: boolean;
  escalation?: {
    target: string;
    reason: string;
  };
  escalation_detail: string | null;
  escalation_reason: string | null;
  evidence?: Array<{
    kind: "value_readback" | "window_change";
  }>;
  experimental_pip: false;
  experimental_pip_geometry: null;
  /** The app took the foreground and it was restored or lost, or it is held as asked */
  foreground?: "restored" | "lost" | "held";
  found: string;
  frame: string;
  height: number;
  hint?: string;
  installed: boolean;
  label?: string;
  last_error: string | null;
  last_video_path: string | null;
  /** Longest side of a window's picture; 0 is no limit */
  max_image_dimension?: number;
  motion: {
    style: string;
    timing: string;
    effects: Record<string, boolean>;
    start_handle: number;
    end_handle: number;
    arc_size: number;
    arc_flow: number;
    spring: number;
    glide_duration_ms: number;
    dwell_after_click_ms: number;
    idle_hide_ms: number;
    turn_radius: number;
  };
  name: string;
  new_tabs?: Array<string>;
  new_windows?: Array<{
    window_id: number;
    pid: number;
    app_name: string;
    title: string;
    is_on_screen: boolean;
    /** What a message box says */
    text?: string;
    buttons?: Array<string>;
    is_menu?: boolean;
  }>;
  next_call?: {
    tool: string;
    arguments: Record<string, unknown>;
  };
  /** Where the next page starts; absent on the last */
  next_offset?: number;
  next_turn: number;
  /** As get_window_state answers */
  observation?: Record<string, unknown>;
  observation_error?: string;
  offset: number;
  output_dir: string | null;
  owner: string | null;
  /** Where it led */
  page?: {
    url: string;
    title: string;
    http_status?: number;
    loaded: boolean;
  };
  path: string;
  /** The app is still handling the action */
  pending?: boolean;
  pid: number;
  platform: "windows";
  privacy_sensitive: boolean;
  proof?: {
    path?: string;
    error?: string;
  };
  ran: boolean;
  recording: boolean;
  ref: string | null;
  /** Which releases an update takes */
  release_channel?: "stable" | "nightly";
  /** The URL or folder that updates come from */
  release_source?: string;
  role: string;
  route: "synthetic_events" | "global_input" | "system_api" | "accessibility" | "trusted_input" | "dom";
  scale_factor: number;
  schema_version: 1;
  screenshot_file_path?: string;
  screenshot_height?: number;
  screenshot_mime_type?: string;
  /** The picture is blank, or may show another window */
  screenshot_warning?: string;
  screenshot_width?: number;
  session: string;
  snapshot_id?: string;
  source_sha: null;
  status: "ok";
  /** The emergency stop, or off */
  stop_hotkey?: string;
  summary: string;
  supported: boolean;
  tab_id: string;
  target_id: string;
  theme: {
    id: string;
    version: string;
    profile: string;
    reduced_motion: "auto" | "on" | "off";
    fallback: string | null;
  };
  /** How get_window_state gives the tree, unless a call says */
  tree_format?: "markdown" | "elements" | "both";
  truncated?: boolean;
  /** text, image, file_url, and the names of apps' own formats */
  types: Array<string>;
  version: string;
  /** The exact route */
  via: string;
  video_active: boolean;
  width: number;
  /** The window is gone after an action that has no read-back */
  window_closed?: boolean;
  window_id?: number;
}

/** What each tool answers. */
export interface ToolFields {
  list_apps: {
    apps: Array<{
      /** 0 when not running */
      pid: number;
      name: string;
      /** The exe's path, or the package family */
      bundle_id: string | null;
      running: boolean;
      active: boolean;
      kind: "desktop" | "uwp";
      /** For launch_app */
      launch_path: string | null;
      last_used: string | null;
      /** Always empty; see list_windows */
      windows: Array<Record<string, unknown>>;
    }>;
    /** The running apps again */
    processes: Array<{
      pid: number;
      name: string;
    }>;
    /** Why only running apps are listed */
    degraded_reason?: string;
  };
  launch_app: Pick<CommonFields, "name" | "active" | "elevated" | "foreground"> & {
    /** The process that owns the windows; 0 if unknown */
    pid: number;
    bundle_id: string | null;
    running: boolean;
    already_running: boolean;
    windows: Array<{
      window_id: number;
      pid: number;
      /** The exe's name; behind a UWP frame, the real app's */
      app_name: string;
      /** The real app behind a UWP frame */
      app_pid?: number;
      title: string;
      bounds: {
        x: number;
        y: number;
        width: number;
        height: number;
      };
      layer: number;
      /** Higher is nearer the front */
      z_index: number;
      is_on_screen: boolean;
      minimized: boolean;
      foreground: boolean;
      /** Set on dialogs and pop-ups */
      owner_window_id?: number;
      /** Its app was launched as exclusive */
      reserved?: true;
      /** What a message box says */
      text?: string;
      buttons?: Array<string>;
    }>;
  };
  kill_app: Pick<CommonFields, "pid" | "name"> & {
    terminated: true;
  };
  list_windows: {
    windows: Array<{
      window_id: number;
      pid: number;
      /** The exe's name; behind a UWP frame, the real app's */
      app_name: string;
      /** The real app behind a UWP frame */
      app_pid?: number;
      title: string;
      bounds: {
        x: number;
        y: number;
        width: number;
        height: number;
      };
      layer: number;
      /** Higher is nearer the front */
      z_index: number;
      is_on_screen: boolean;
      minimized: boolean;
      foreground: boolean;
      /** Set on dialogs and pop-ups */
      owner_window_id?: number;
      /** Its app was launched as exclusive */
      reserved?: true;
    }>;
    apps?: Array<{
      app_name: string;
      pid: number;
      window_ids: Array<number>;
    }>;
    current_space_id: null;
    /** The same windows, with flat bounds */
    _legacy_windows: Array<Record<string, unknown>>;
  };
  get_window_state: Pick<CommonFields, "pid" | "snapshot_id" | "truncated" | "screenshot_width" | "screenshot_height" | "screenshot_mime_type" | "screenshot_file_path" | "screenshot_warning" | "capture_id"> & {
    window_id: number;
    app_name: string;
    window_title: string;
    window_bounds: {
      x: number;
      y: number;
      width: number;
      height: number;
    };
    reader?: string;
    tree_format?: "markdown" | "elements" | "both";
    tree_markdown?: string;
    elements?: Array<{
      element_index: number;
      element_token: string;
      role: string;
      depth: number;
      label?: string;
      value?: string;
      value_truncated?: boolean;
      /** A list row's text in each column */
      cells?: Array<string>;
      automation_id?: string;
      actions: Array<string>;
      enabled: boolean;
      /** Checked or selected; absent when mixed */
      selected?: boolean;
      expanded?: boolean;
      focused?: boolean;
      offscreen?: boolean;
      password?: boolean;
      /** Read from the picture, so it can be misread */
      recognised?: boolean;
      min?: number;
      max?: number;
      parent_index?: number;
      /** Screen pixels */
      frame?: {
        x: number;
        y: number;
        w: number;
        h: number;
      };
      /** Pixels of this read's picture */
      screenshot_frame?: {
        x: number;
        y: number;
        w: number;
        h: number;
      };
      /** [ymin, xmin, ymax, xmax], 0 to 1000 over the picture */
      box_2d?: Array<number>;
      in_web_content?: boolean;
    }>;
    /** The rows without a number, with tree_format elements */
    observations?: Array<string>;
    element_count?: number;
    total_element_count?: number;
    returned_element_count?: number;
    elements_complete?: boolean;
    truncation_reason?: string;
    /** The lists that have columns, or more rows than the tree shows */
    lists?: Array<{
      role: string;
      label?: string;
      columns?: Array<string>;
      /** Given when the tree has only some of them */
      total_rows?: number;
    }>;
    since?: string;
    since_status?: "diff" | "no_change" | "no_baseline" | "unknown_snapshot" | "other_window" | "view_changed" | "too_much_changed" | "diff_too_large";
    tree_diff?: string;
    diff_counts?: {
      added: number;
      changed: number;
      removed: number;
    };
    invalidated_snapshot_ids?: Array<string>;
    degraded?: boolean;
    degraded_reason?: string;
    escalation?: {
      recommended: string;
      reason: string;
    };
    /** Absent if recognition was not tried */
    ocr_status?: "read" | "no_engine" | "failed";
    ocr_note?: string;
    screenshot_scale?: number;
    screenshot_route?: string;
    /** It is the same as the last, so it is not attached */
    screenshot_unchanged?: boolean;
    screenshot_error?: string;
    capture_coverage?: Record<string, unknown>;
    diagnostics?: Record<string, unknown>;
  };
  find_elements: {
    window_id: number;
    snapshot_id: string;
    match_count: number;
    /** At a point, the innermost first */
    elements: Array<{
      element_index: number;
      element_token: string;
      role: string;
      depth: number;
      label?: string;
      value?: string;
      value_truncated?: boolean;
      /** A list row's text in each column */
      cells?: Array<string>;
      automation_id?: string;
      actions: Array<string>;
      enabled: boolean;
      /** Checked or selected; absent when mixed */
      selected?: boolean;
      expanded?: boolean;
      focused?: boolean;
      offscreen?: boolean;
      password?: boolean;
      /** Read from the picture, so it can be misread */
      recognised?: boolean;
      min?: number;
      max?: number;
      parent_index?: number;
      /** Screen pixels */
      frame?: {
        x: number;
        y: number;
        w: number;
        h: number;
      };
      /** Pixels of this read's picture */
      screenshot_frame?: {
        x: number;
        y: number;
        w: number;
        h: number;
      };
      /** [ymin, xmin, ymax, xmax], 0 to 1000 over the picture */
      box_2d?: Array<number>;
      in_web_content?: boolean;
    }>;
    /** The whole tree was searched */
    elements_complete: boolean;
  };
  read_text: Pick<CommonFields, "role" | "label" | "offset" | "next_offset"> & {
    window_id: number;
    /** With the app's own line breaks. An element that has no value gives its name */
    text: string;
    limit: number;
    total_length: number;
    /** The text goes on past total_length, where it cannot be read */
    truncated?: boolean;
  };
  read_elements: {
    window_id: number;
    count: number;
    elements: Array<{
      role: string;
      name: string;
      /** What it shows, with all that it holds */
      text: string;
      /** Never that of a password */
      value?: string;
      /** The value or the text is not whole */
      value_truncated?: boolean;
      /** It is a password field */
      password?: boolean;
      enabled: boolean;
      visible: boolean;
      /** Checked or selected; absent when mixed */
      selected?: boolean;
      /** Read from the picture, so it can be misread */
      recognised?: boolean;
    }>;
    /** Why there may be more than count */
    incomplete?: string;
  };
  read_table: Pick<CommonFields, "role" | "label" | "offset" | "next_offset"> & {
    window_id: number;
    /** The headers; empty for a list that has none */
    columns: Array<string>;
    rows: Array<Array<string>>;
    total_rows: number;
    out_file?: string;
    /** Why the table may have rows that total_rows does not count */
    incomplete?: string;
  };
  get_accessibility_tree: {
    processes: Array<{
      pid: number;
      name: string;
    }>;
    windows: Array<{
      x: number;
      y: number;
      width: number;
      height: number;
      window_id: number;
      pid: number;
      title: string;
    }>;
  };
  debug_window_info: Pick<CommonFields, "pid"> & {
    session_id: number | null;
    daemon_pid: number;
    daemon_session_id: number | null;
    exe_path: string;
    exe_basename: string;
    exe_xaml_match: boolean;
    xaml_routing_recommended: boolean;
    /** Its integrity level is higher */
    above_driver: boolean;
    windows: Array<{
      hwnd: number;
      class_name: string;
      title: string;
      xaml_class_match: boolean;
      toolkit: string;
      drops: Array<string>;
    }>;
    /** Within the process's front window */
    focused_element: {
      name: string;
      class_name: string;
      control_type_id: number;
      supported_patterns: Array<string>;
      value_pattern_is_read_only: boolean;
    } | null;
  };
  bring_to_front: {
    previous_fg_hwnd: string;
    now_fg_hwnd: string;
    target_hwnd: string;
    landed_on_target: boolean;
    raised: boolean;
    restored: boolean;
  };
  release_foreground: {
    /** False if nothing was held */
    released: boolean;
  };
  set_window_frame: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  set_window_state: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  close_window: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  run_steps: Pick<CommonFields, "observation" | "observation_error"> & {
    /** The worst of the steps' */
    status: "skipped" | "already" | "done" | "unconfirmed" | "failed";
    steps: Array<{
      ok: boolean;
      status: "skipped" | "already" | "done" | "unconfirmed" | "failed";
      message: string;
      code?: string;
      phase?: "wait_for" | "find" | "action" | "expect";
      /** It is unconfirmed, but the check that followed it held */
      verified?: boolean;
      new_windows?: Array<Record<string, unknown>>;
    }>;
    /** A check held after the last action */
    verified?: boolean;
    /** What the steps with keep have read in this call, by name */
    kept?: Record<string, string>;
    /** The steps before this one, from 1, had run already */
    resumed_at?: number;
  };
  run_script: Pick<CommonFields, "elapsed_ms" | "screenshot_height" | "screenshot_warning" | "capture_id"> & {
    /** The script ran to its end. Whether its actions worked is in calls */
    ok: boolean;
    /** What it returned */
    value?: unknown;
    error?: {
      kind: "exception" | "syntax" | "timeout" | "cancelled" | "memory" | "stalled" | "internal";
      message: string;
      line?: number;
      call?: number;
      op?: string;
      code?: string;
    };
    driver_calls: number;
    max_calls: number;
    console: Array<string>;
    console_truncated: boolean;
    calls: Array<{
      /** From 1 */
      call: number;
      op: string;
      line?: number;
      /** It did not throw */
      ok: boolean;
      status: "already" | "done" | "unconfirmed" | "unknown" | "failed";
      ms: number;
      detail: string;
    }>;
    /** Actions that were sent, but whose effect was not read back */
    unconfirmed_calls: Array<number>;
    /** Of the last picture */
    screenshot_width?: number;
  };
  click: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  double_click: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  right_click: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  hover: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  drag: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  scroll: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  type_text: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  select_text: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  set_value: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  press_key: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  hotkey: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  invoke_menu: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  choose_file: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  note_drop: {
    drops: Array<{
      app: string;
      kind: string;
    }>;
  };
  browser_prepare: Pick<CommonFields, "status" | "window_id" | "foreground"> & {
    prepared: boolean;
    action: "already_prepared" | "launched_isolated_browser" | "attached_existing_profile";
    message: string;
    endpoint_ownership: {
      method: string;
      owner_pid: number;
      listener_pid: number;
      detail: string;
    };
    prepared_pid: number;
    side_effects: Record<string, boolean>;
    attachment: Record<string, unknown> | null;
    target_id?: string;
    tab_id?: string;
  };
  get_browser_state: Pick<CommonFields, "status" | "target_id" | "snapshot_id" | "truncated" | "screenshot_width" | "screenshot_height" | "screenshot_mime_type" | "screenshot_file_path" | "screenshot_warning"> & {
    mode: "bind" | "snapshot";
    binding_quality?: "exact" | "heuristic";
    binding_route?: string;
    endpoint_transport?: string;
    endpoint_access_class?: string;
    mutation_allowed?: boolean;
    native_title?: string;
    tabs?: Array<{
      tab_id: string;
      title: string;
      url: string;
      active: boolean | null;
    }>;
    tab_id?: string;
    url?: string;
    page?: {
      url: string;
      title: string;
    };
    refs?: Array<{
      ref: string;
      [field: string]: unknown;
    }>;
    content_refs?: Array<{
      ref: string;
      [field: string]: unknown;
    }>;
    outline?: string;
    snapshot?: {
      id: string;
      complete: boolean;
      [field: string]: unknown;
    };
    /** Pass it back for the rest */
    continuation?: string;
    oopif?: {
      status: string;
      frames: number;
    };
    screenshot?: Record<string, unknown>;
  };
  browser_navigate: Pick<CommonFields, "status" | "target_id" | "tab_id" | "dialog" | "foreground"> & {
    url: string;
    title: string;
    http_status?: number;
    loaded: boolean;
    refs_invalidated: true;
  };
  browser_click: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "window_closed" | "foreground" | "hint" | "next_call" | "target_id" | "tab_id" | "dialog" | "page" | "new_tabs">;
  browser_type: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "window_closed" | "foreground" | "hint" | "next_call" | "target_id" | "tab_id" | "dialog" | "page" | "new_tabs">;
  browser_select: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "window_closed" | "foreground" | "hint" | "next_call" | "target_id" | "tab_id" | "dialog" | "page" | "new_tabs" | "status" | "ref" | "frame"> & {
    /** False if the option was chosen already, and the page got no event */
    changed: boolean;
    value: string;
    label: string;
  };
  browser_pointer: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "window_closed" | "foreground" | "hint" | "next_call" | "target_id" | "tab_id" | "dialog" | "page" | "new_tabs">;
  browser_dialog: Pick<CommonFields, "status" | "target_id" | "tab_id"> & {
    dialog_id?: string;
    kind?: string;
    message?: string;
    default_prompt?: string;
    present?: boolean;
    action?: string;
  };
  browser_set_input_files: Pick<CommonFields, "status" | "target_id" | "tab_id" | "ref" | "frame"> & {
    file_count: number;
  };
  browser_download: Pick<CommonFields, "bytes" | "path"> & {
    status: "completed";
    download_id: string;
  };
  browser_wait_for: Pick<CommonFields, "found" | "elapsed_ms" | "changed">;
  page: {
    result: string;
    route: "dom" | "accessibility";
    selector?: string;
    viewport_x?: number;
    viewport_y?: number;
    screen_x?: number;
    screen_y?: number;
  };
  get_desktop_state: Pick<CommonFields, "platform" | "scale_factor" | "screenshot_width" | "screenshot_height" | "screenshot_mime_type" | "screenshot_file_path" | "screenshot_warning" | "capture_id"> & {
    display: string;
    screen_width: number;
    screen_height: number;
    displays: Array<{
      display_id: string;
      bounds: {
        x: number;
        y: number;
        width: number;
        height: number;
      };
    }>;
  };
  zoom: Pick<CommonFields, "width" | "height" | "screenshot_width" | "screenshot_height" | "screenshot_mime_type" | "screenshot_file_path" | "screenshot_warning"> & {
    format: string;
    mime_type: string;
  };
  parse_visual_regions: {
    schema: "cua.visual_regions_v1";
    capture: {
      capture_id: string;
      source: {
        kind: "window";
        pid: number;
        window_id: number;
      } | {
        kind: "primary_desktop";
        display_id: "primary";
      };
      screenshot: {
        reference: string;
        width: number;
        height: number;
        mime_type: "image/png";
        sha256?: string;
      };
      action_coordinate_space: {
        kind: "screenshot_pixels";
      };
      captured_at?: string;
    };
    parser: {
      extension_id: string;
      extension_version: string;
      /** The engine that read the text */
      model_id: string;
      model_version: string;
    };
    regions: Array<{
      id: string;
      kind: "text";
      text: string;
      /** In the picture's pixels. The right and bottom edges are outside */
      bounds: {
        x: number;
        y: number;
        width: number;
        height: number;
      };
      confidence: number;
      /** Always false: pixels do not tell */
      interactive: boolean;
      reading_order: number;
    }>;
    warnings: Array<{
      code: string;
      message: string;
    }>;
    timing: {
      duration_ms: number;
    };
  };
  get_screen_size: Pick<CommonFields, "width" | "height" | "scale_factor"> & {
    x: number;
    y: number;
  };
  get_cursor_position: {
    /** False on a locked desktop */
    available: boolean;
    x?: number;
    y?: number;
  };
  list_proofs: {
    proofs: Array<{
      path: string;
      kind: string;
      app: string;
      title: string;
      ts: string;
    }>;
  };
  wait_for: Pick<CommonFields, "found" | "elapsed_ms" | "changed"> & {
    window?: {
      window_id: number;
      pid: number;
      app_name: string;
      title: string;
      is_on_screen: boolean;
    };
  };
  verify_state: Pick<CommonFields, "elapsed_ms" | "screenshot_width" | "screenshot_height"> & {
    status: "satisfied" | "unsatisfied" | "unknown";
    stable: boolean;
    samples: number;
    predicates: Array<{
      index: number;
      status: "satisfied" | "unsatisfied" | "unknown";
      unknown_reason: "invalid_predicate" | "unsupported_predicate" | "untrusted_source" | "multi_match" | "target_missing" | "observation_unavailable" | "stability_unproven" | null;
      observed_json: string | null;
      expected?: string;
      got?: string;
    }>;
  };
  verify_change: {
    changed: boolean;
    /** In the picture's pixels */
    region?: {
      x: number;
      y: number;
      width: number;
      height: number;
    };
    changed_pixels?: number;
    resized?: boolean;
    screenshot_warning?: string;
  };
  clipboard_read: Pick<CommonFields, "supported" | "types" | "privacy_sensitive" | "content_redacted_from_telemetry"> & {
    text: string | null;
  };
  clipboard_write: Pick<CommonFields, "supported" | "types" | "privacy_sensitive" | "content_redacted_from_telemetry"> & {
    written_type: string;
  };
  move_cursor: Pick<CommonFields, "effect" | "route" | "via" | "delivery" | "evidence" | "escalation" | "summary" | "window_id" | "already" | "disagrees" | "pending" | "window_closed" | "new_windows" | "foreground" | "proof" | "observation" | "observation_error" | "hint" | "next_call">;
  set_agent_cursor_enabled: Pick<CommonFields, "session" | "enabled">;
  set_agent_cursor_motion: Pick<CommonFields, "session" | "motion">;
  set_agent_cursor_theme: Pick<CommonFields, "session" | "theme">;
  get_agent_cursor_state: Pick<CommonFields, "session" | "enabled" | "theme" | "motion"> & {
    visible: boolean;
    position: {
      x: number;
      y: number;
    } | null;
    visual_state: {
      requested_action: "idle" | "observe" | "click" | "drag" | "scroll" | "text" | "key" | "navigate" | "app" | "transfer" | "record" | "system";
      resolved_action: "idle" | "observe" | "click" | "drag" | "scroll" | "text" | "key" | "navigate" | "app" | "transfer" | "record" | "system";
      modifiers: Array<string>;
      phase: string;
      frame: number;
      preempted_count: number;
    };
  };
  start_recording: Pick<CommonFields, "recording" | "enabled" | "output_dir" | "next_turn" | "last_error" | "video_active" | "last_video_path" | "owner">;
  stop_recording: Pick<CommonFields, "recording" | "enabled" | "output_dir" | "next_turn" | "last_error" | "video_active" | "last_video_path" | "owner"> & {
    report_path?: string;
  };
  get_recording_state: Pick<CommonFields, "recording" | "enabled" | "output_dir" | "next_turn" | "last_error" | "video_active" | "last_video_path" | "owner">;
  replay_trajectory: {
    directory: string;
    attempted: number;
    succeeded: number;
    failed: number;
    stop_on_error: boolean;
    turns: Array<{
      turn: string;
      tool?: string;
      ok: boolean;
      skipped?: boolean;
      result_summary?: string;
      parse_error?: string;
    }>;
    first_failure?: {
      turn: string;
      tool?: string;
      error: string;
    };
  };
  install_ffmpeg: Pick<CommonFields, "installed" | "ran"> & {
    path: string | null;
    command: string;
  };
  start_session: Pick<CommonFields, "session" | "capture_scope" | "effective_scope" | "desktop_unlocked" | "desktop_capture_authorized" | "escalation_reason" | "escalation_detail" | "active"> & {
    revived: boolean;
  };
  end_session: Pick<CommonFields, "session"> & {
    active: false;
  };
  get_session: {
    /** Null for the unlabelled one */
    session: string | null;
    implicit: boolean;
    state: "active" | "ending";
    client_kind: string;
    transport: string;
    cursor_visible: boolean;
    recording_active: boolean;
    idle_seconds: number;
    expires_in_seconds: number;
  };
  list_sessions: {
    sessions: Array<{
      /** Null for the unlabelled one */
      session: string | null;
      implicit: boolean;
      state: "active" | "ending";
      client_kind: string;
      transport: string;
      cursor_visible: boolean;
      recording_active: boolean;
      idle_seconds: number;
      expires_in_seconds: number;
    }>;
    next_cursor: string | null;
  };
  get_session_state: Pick<CommonFields, "session" | "capture_scope" | "effective_scope" | "desktop_unlocked" | "desktop_capture_authorized" | "escalation_reason" | "escalation_detail">;
  escalate_session: Pick<CommonFields, "session" | "capture_scope" | "effective_scope" | "desktop_unlocked" | "desktop_capture_authorized" | "escalation_reason" | "escalation_detail">;
  get_config: Pick<CommonFields, "max_image_dimension" | "tree_format" | "allow_pointer_injection" | "confirmations" | "confirm_outward_words" | "confirm_destructive_words" | "disable_run_script" | "stop_hotkey" | "release_source" | "release_channel" | "cursor.enabled" | "cursor.motion.style" | "cursor.motion.timing" | "cursor.motion.effects.trail" | "cursor.motion.effects.glow" | "cursor.motion.effects.magnet" | "cursor.motion.effects.ripple" | "cursor.motion.effects.squish" | "capture_mode" | "schema_version" | "version" | "source_sha" | "platform" | "agent_cursor" | "experimental_pip" | "experimental_pip_geometry">;
  set_config: Pick<CommonFields, "max_image_dimension" | "tree_format" | "allow_pointer_injection" | "confirmations" | "confirm_outward_words" | "confirm_destructive_words" | "disable_run_script" | "stop_hotkey" | "release_source" | "release_channel" | "cursor.enabled" | "cursor.motion.style" | "cursor.motion.timing" | "cursor.motion.effects.trail" | "cursor.motion.effects.glow" | "cursor.motion.effects.magnet" | "cursor.motion.effects.ripple" | "cursor.motion.effects.squish" | "capture_mode" | "schema_version" | "version" | "source_sha" | "platform" | "agent_cursor" | "experimental_pip" | "experimental_pip_geometry">;
  check_permissions: Pick<CommonFields, "elevated"> & {
    integrity_level: string;
    integrity_level_rid: number | null;
    uia: boolean;
    post_message: boolean;
  };
  health_report: {
    schema_version: "1";
    platform: "win32";
    driver_version: string;
    overall: "ok" | "degraded" | "failed";
    checks: Array<{
      name: string;
      status: "pass" | "fail" | "skip";
      message: string;
      hint?: string;
      data?: Record<string, unknown>;
    }>;
  };
  install_extension: Pick<CommonFields, "name" | "installed" | "ran" | "path" | "bytes"> & {
    files: Array<{
      name: string;
      url: string;
      bytes: number;
      sha256: string;
      license: string;
    }>;
  };
  check_for_update: {
    current_version: string;
    current_channel: string;
    selected_channel: string;
    latest_version: string | null;
    update_available: boolean;
    source: string | null;
    checked_at: string;
    cache_hit: boolean;
    install_command: string | null;
    release_notes_url: null;
    error: string | null;
  };
  get_guide: {
    topic?: string;
    /** The same as the answer's text */
    guide?: string;
    platform?: "windows";
    sources?: Array<{
      file: string;
      heading: string;
    }>;
    topics: Array<string | {
      name: string;
      summary: string;
    }>;
  };
}
