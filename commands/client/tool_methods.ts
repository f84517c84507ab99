// Made by `deno task docs` from the tools' schemas. Do not edit it.
import { type Answer, type CallOptions, ToolCaller } from "./tool_caller.ts";
import type { ToolArguments } from "./tool_types.ts";

/** Every tool, as a method. */
export class ToolMethods extends ToolCaller {
  /** List the running apps, then those in the Start menu, packaged ones included. */
  list_apps(args: ToolArguments["list_apps"] = {}, options?: CallOptions): Promise<Answer<"list_apps">> {
    return this.callFrom(this.list_apps, "list_apps", args, options);
  }
  /** Open an app, document, folder or URL behind the person's window, and return its windows. */
  launch_app(args: ToolArguments["launch_app"] = {}, options?: CallOptions): Promise<Answer<"launch_app">> {
    return this.callFrom(this.launch_app, "launch_app", args, options);
  }
  /** End a process at once, losing its unsaved work. */
  kill_app(args: ToolArguments["kill_app"] = {}, options?: CallOptions): Promise<Answer<"kill_app">> {
    return this.callFrom(this.kill_app, "kill_app", args, options);
  }
  /** List the open windows, front first. */
  list_windows(args: ToolArguments["list_windows"] = {}, options?: CallOptions): Promise<Answer<"list_windows">> {
    return this.callFrom(this.list_windows, "list_windows", args, options);
  }
  /** Read a window as a tree of numbered elements and a picture, even when it is covered. */
  get_window_state(args: ToolArguments["get_window_state"] = {}, options?: CallOptions): Promise<Answer<"get_window_state">> {
    return this.callFrom(this.get_window_state, "get_window_state", args, options);
  }
  /** Find elements by selector, by part of their text, or at a point, with a token for each. */
  find_elements(args: ToolArguments["find_elements"] = {}, options?: CallOptions): Promise<Answer<"find_elements">> {
    return this.callFrom(this.find_elements, "find_elements", args, options);
  }
  /** Read the whole text of a document, field or other element, a page at a time. */
  read_text(args: ToolArguments["read_text"] = {}, options?: CallOptions): Promise<Answer<"read_text">> {
    return this.callFrom(this.read_text, "read_text", args, options);
  }
  /** Count the matches of a selector in a window or on a page, and read their text, value and state. */
  read_elements(args: ToolArguments["read_elements"] = {}, options?: CallOptions): Promise<Answer<"read_elements">> {
    return this.callFrom(this.read_elements, "read_elements", args, options);
  }
  /** Read the rows of a list, grid or table, also those out of view, or write them all to a file. */
  read_table(args: ToolArguments["read_table"] = {}, options?: CallOptions): Promise<Answer<"read_table">> {
    return this.callFrom(this.read_table, "read_table", args, options);
  }
  /** List all processes and windows. */
  get_accessibility_tree(args: ToolArguments["get_accessibility_tree"] = {}, options?: CallOptions): Promise<Answer<"get_accessibility_tree">> {
    return this.callFrom(this.get_accessibility_tree, "get_accessibility_tree", args, options);
  }
  /** Show what decides how a process's windows are operated: classes, toolkit, dropped input and focus. */
  debug_window_info(args: ToolArguments["debug_window_info"] = {}, options?: CallOptions): Promise<Answer<"debug_window_info">> {
    return this.callFrom(this.debug_window_info, "debug_window_info", args, options);
  }
  /** Bring a window to the front and leave it there. */
  bring_to_front(args: ToolArguments["bring_to_front"] = {}, options?: CallOptions): Promise<Answer<"bring_to_front">> {
    return this.callFrom(this.bring_to_front, "bring_to_front", args, options);
  }
  /** End a hold: give the person their focus and cursor back. */
  release_foreground(args: ToolArguments["release_foreground"] = {}, options?: CallOptions): Promise<Answer<"release_foreground">> {
    return this.callFrom(this.release_foreground, "release_foreground", args, options);
  }
  /** Move and resize a window, in screen pixels, without activating it. */
  set_window_frame(args: ToolArguments["set_window_frame"], options?: CallOptions): Promise<Answer<"set_window_frame">> {
    return this.callFrom(this.set_window_frame, "set_window_frame", args, options);
  }
  /** Minimise, restore or maximise a window. */
  set_window_state(args: ToolArguments["set_window_state"], options?: CallOptions): Promise<Answer<"set_window_state">> {
    return this.callFrom(this.set_window_state, "set_window_state", args, options);
  }
  /** Ask a window to close, and check that it did. */
  close_window(args: ToolArguments["close_window"] = {}, options?: CallOptions): Promise<Answer<"close_window">> {
    return this.callFrom(this.close_window, "close_window", args, options);
  }
  /** Run several actions in one call, by label, in the background, each checked. */
  run_steps(args: ToolArguments["run_steps"], options?: CallOptions): Promise<Answer<"run_steps">> {
    return this.callFrom(this.run_steps, "run_steps", args, options);
  }
  /** Run JavaScript that drives apps, for a loop or a condition in one call. */
  run_script(args: ToolArguments["run_script"], options?: CallOptions): Promise<Answer<"run_script">> {
    return this.callFrom(this.run_script, "run_script", args, options);
  }
  /** Click an element or a point, in the background. */
  click(args: ToolArguments["click"] = {}, options?: CallOptions): Promise<Answer<"click">> {
    return this.callFrom(this.click, "click", args, options);
  }
  /** Double-click an element or a point. */
  double_click(args: ToolArguments["double_click"] = {}, options?: CallOptions): Promise<Answer<"double_click">> {
    return this.callFrom(this.double_click, "double_click", args, options);
  }
  /** Right-click an element or a point. */
  right_click(args: ToolArguments["right_click"] = {}, options?: CallOptions): Promise<Answer<"right_click">> {
    return this.callFrom(this.right_click, "right_click", args, options);
  }
  /** Move the mouse over an element or a point. */
  hover(args: ToolArguments["hover"] = {}, options?: CallOptions): Promise<Answer<"hover">> {
    return this.callFrom(this.hover, "hover", args, options);
  }
  /** Press at one point, move to another, and release. */
  drag(args: ToolArguments["drag"], options?: CallOptions): Promise<Answer<"drag">> {
    return this.callFrom(this.drag, "drag", args, options);
  }
  /** Scroll an element, or whatever is at a point or in the middle of a window. */
  scroll(args: ToolArguments["scroll"], options?: CallOptions): Promise<Answer<"scroll">> {
    return this.callFrom(this.scroll, "scroll", args, options);
  }
  /** Type text into a field and read it back. */
  type_text(args: ToolArguments["type_text"] = {}, options?: CallOptions): Promise<Answer<"type_text">> {
    return this.callFrom(this.type_text, "type_text", args, options);
  }
  /** Select a phrase in a document or field, or put the caret before or after it. */
  select_text(args: ToolArguments["select_text"], options?: CallOptions): Promise<Answer<"select_text">> {
    return this.callFrom(this.select_text, "select_text", args, options);
  }
  /** Set what an element holds and read it back. */
  set_value(args: ToolArguments["set_value"] = {}, options?: CallOptions): Promise<Answer<"set_value">> {
    return this.callFrom(this.set_value, "set_value", args, options);
  }
  /** Press one key in an element or a window. */
  press_key(args: ToolArguments["press_key"], options?: CallOptions): Promise<Answer<"press_key">> {
    return this.callFrom(this.press_key, "press_key", args, options);
  }
  /** Press a keyboard shortcut in a window. */
  hotkey(args: ToolArguments["hotkey"], options?: CallOptions): Promise<Answer<"hotkey">> {
    return this.callFrom(this.hotkey, "hotkey", args, options);
  }
  /** Choose a command from a window's menu bar. */
  invoke_menu(args: ToolArguments["invoke_menu"], options?: CallOptions): Promise<Answer<"invoke_menu">> {
    return this.callFrom(this.invoke_menu, "invoke_menu", args, options);
  }
  /** Answer an Open, Save As or folder dialog with a path. */
  choose_file(args: ToolArguments["choose_file"] = {}, options?: CallOptions): Promise<Answer<"choose_file">> {
    return this.callFrom(this.choose_file, "choose_file", args, options);
  }
  /** Record that a window's app ignored a kind of background input, so that it is refused next time. */
  note_drop(args: ToolArguments["note_drop"] = {}, options?: CallOptions): Promise<Answer<"note_drop">> {
    return this.callFrom(this.note_drop, "note_drop", args, options);
  }
  /** Launch Chrome or Edge in the background with an isolated profile, for the browser tools. */
  browser_prepare(args: ToolArguments["browser_prepare"] = {}, options?: CallOptions): Promise<Answer<"browser_prepare">> {
    return this.callFrom(this.browser_prepare, "browser_prepare", args, options);
  }
  /** List the tabs of a Chromium window, or read one, through its frames. */
  get_browser_state(args: ToolArguments["get_browser_state"] = {}, options?: CallOptions): Promise<Answer<"get_browser_state">> {
    return this.callFrom(this.get_browser_state, "get_browser_state", args, options);
  }
  /** Load an http, https or about address in a tab, and wait for it. */
  browser_navigate(args: ToolArguments["browser_navigate"], options?: CallOptions): Promise<Answer<"browser_navigate">> {
    return this.callFrom(this.browser_navigate, "browser_navigate", args, options);
  }
  /** Click an element or a point of a web page, in the background. */
  browser_click(args: ToolArguments["browser_click"] = {}, options?: CallOptions): Promise<Answer<"browser_click">> {
    return this.callFrom(this.browser_click, "browser_click", args, options);
  }
  /** Type into a field of a web page, or choose in a select, and read it back. */
  browser_type(args: ToolArguments["browser_type"] = {}, options?: CallOptions): Promise<Answer<"browser_type">> {
    return this.callFrom(this.browser_type, "browser_type", args, options);
  }
  /** Choose an option in a select of a web page, and read it back. */
  browser_select(args: ToolArguments["browser_select"] = {}, options?: CallOptions): Promise<Answer<"browser_select">> {
    return this.callFrom(this.browser_select, "browser_select", args, options);
  }
  /** Hover, right-click, double-click, scroll or drag in a web page, in the background. */
  browser_pointer(args: ToolArguments["browser_pointer"], options?: CallOptions): Promise<Answer<"browser_pointer">> {
    return this.callFrom(this.browser_pointer, "browser_pointer", args, options);
  }
  /** Read, accept or dismiss a web page's alert, confirm or prompt. */
  browser_dialog(args: ToolArguments["browser_dialog"], options?: CallOptions): Promise<Answer<"browser_dialog">> {
    return this.callFrom(this.browser_dialog, "browser_dialog", args, options);
  }
  /** Give files to a web page's file input, with no file dialog. */
  browser_set_input_files(args: ToolArguments["browser_set_input_files"], options?: CallOptions): Promise<Answer<"browser_set_input_files">> {
    return this.callFrom(this.browser_set_input_files, "browser_set_input_files", args, options);
  }
  /** Click a link or button of a web page, and save the file that it gives. */
  browser_download(args: ToolArguments["browser_download"], options?: CallOptions): Promise<Answer<"browser_download">> {
    return this.callFrom(this.browser_download, "browser_download", args, options);
  }
  /** Wait for an element, a text or a value to appear on a web page, or to go. */
  browser_wait_for(args: ToolArguments["browser_wait_for"] = {}, options?: CallOptions): Promise<Answer<"browser_wait_for">> {
    return this.callFrom(this.browser_wait_for, "browser_wait_for", args, options);
  }
  /** Read the text of a browser window's page, or query its elements. */
  page(args: ToolArguments["page"], options?: CallOptions): Promise<Answer<"page">> {
    return this.callFrom(this.page, "page", args, options);
  }
  /** Take a picture of a monitor, or of all, as the person sees it. */
  get_desktop_state(args: ToolArguments["get_desktop_state"] = {}, options?: CallOptions): Promise<Answer<"get_desktop_state">> {
    return this.callFrom(this.get_desktop_state, "get_desktop_state", args, options);
  }
  /** Enlarge a region of a window's last screenshot, from a fresh full-size picture. */
  zoom(args: ToolArguments["zoom"], options?: CallOptions): Promise<Answer<"zoom">> {
    return this.callFrom(this.zoom, "zoom", args, options);
  }
  /** List the text in a picture that was just taken, with where to click it. */
  parse_visual_regions(args: ToolArguments["parse_visual_regions"] = {}, options?: CallOptions): Promise<Answer<"parse_visual_regions">> {
    return this.callFrom(this.parse_visual_regions, "parse_visual_regions", args, options);
  }
  /** Give a monitor's size in physical pixels, and its scale. */
  get_screen_size(args: ToolArguments["get_screen_size"] = {}, options?: CallOptions): Promise<Answer<"get_screen_size">> {
    return this.callFrom(this.get_screen_size, "get_screen_size", args, options);
  }
  /** Give the position of the real cursor, in screen pixels. */
  get_cursor_position(args: ToolArguments["get_cursor_position"] = {}, options?: CallOptions): Promise<Answer<"get_cursor_position">> {
    return this.callFrom(this.get_cursor_position, "get_cursor_position", args, options);
  }
  /** List the pictures that actions with proof saved, newest first. */
  list_proofs(args: ToolArguments["list_proofs"] = {}, options?: CallOptions): Promise<Answer<"list_proofs">> {
    return this.callFrom(this.list_proofs, "list_proofs", args, options);
  }
  /** Wait for a window, an element, a text or a value to appear, or to go. */
  wait_for(args: ToolArguments["wait_for"] = {}, options?: CallOptions): Promise<Answer<"wait_for">> {
    return this.callFrom(this.wait_for, "wait_for", args, options);
  }
  /** Check claims about a window and its elements, until they hold or the time is up. */
  verify_state(args: ToolArguments["verify_state"], options?: CallOptions): Promise<Answer<"verify_state">> {
    return this.callFrom(this.verify_state, "verify_state", args, options);
  }
  /** Say whether, and where, a window's pixels have changed since its last picture or the last such check. */
  verify_change(args: ToolArguments["verify_change"] = {}, options?: CallOptions): Promise<Answer<"verify_change">> {
    return this.callFrom(this.verify_change, "verify_change", args, options);
  }
  /** List what the clipboard holds and, if asked, give its text. */
  clipboard_read(args: ToolArguments["clipboard_read"] = {}, options?: CallOptions): Promise<Answer<"clipboard_read">> {
    return this.callFrom(this.clipboard_read, "clipboard_read", args, options);
  }
  /** Replace the clipboard with text, an image or a file. */
  clipboard_write(args: ToolArguments["clipboard_write"] = {}, options?: CallOptions): Promise<Answer<"clipboard_write">> {
    return this.callFrom(this.clipboard_write, "clipboard_write", args, options);
  }
  /** Point the agent cursor at something, for the person to see. */
  move_cursor(args: ToolArguments["move_cursor"], options?: CallOptions): Promise<Answer<"move_cursor">> {
    return this.callFrom(this.move_cursor, "move_cursor", args, options);
  }
  /** Show or hide this session's agent cursor. */
  set_agent_cursor_enabled(args: ToolArguments["set_agent_cursor_enabled"], options?: CallOptions): Promise<Answer<"set_agent_cursor_enabled">> {
    return this.callFrom(this.set_agent_cursor_enabled, "set_agent_cursor_enabled", args, options);
  }
  /** Choose how this session's agent cursor moves. */
  set_agent_cursor_motion(args: ToolArguments["set_agent_cursor_motion"] = {}, options?: CallOptions): Promise<Answer<"set_agent_cursor_motion">> {
    return this.callFrom(this.set_agent_cursor_motion, "set_agent_cursor_motion", args, options);
  }
  /** Choose how this session's agent cursor looks. */
  set_agent_cursor_theme(args: ToolArguments["set_agent_cursor_theme"], options?: CallOptions): Promise<Answer<"set_agent_cursor_theme">> {
    return this.callFrom(this.set_agent_cursor_theme, "set_agent_cursor_theme", args, options);
  }
  /** Say where this session's agent cursor is, and how it is set. */
  get_agent_cursor_state(args: ToolArguments["get_agent_cursor_state"] = {}, options?: CallOptions): Promise<Answer<"get_agent_cursor_state">> {
    return this.callFrom(this.get_agent_cursor_state, "get_agent_cursor_state", args, options);
  }
  /** Record every action from now on, with pictures before and after, to review or replay. */
  start_recording(args: ToolArguments["start_recording"], options?: CallOptions): Promise<Answer<"start_recording">> {
    return this.callFrom(this.start_recording, "start_recording", args, options);
  }
  /** Stop the recording, and finish its video. */
  stop_recording(args: ToolArguments["stop_recording"] = {}, options?: CallOptions): Promise<Answer<"stop_recording">> {
    return this.callFrom(this.stop_recording, "stop_recording", args, options);
  }
  /** Say whether a recording is on, and how it is going. */
  get_recording_state(args: ToolArguments["get_recording_state"] = {}, options?: CallOptions): Promise<Answer<"get_recording_state">> {
    return this.callFrom(this.get_recording_state, "get_recording_state", args, options);
  }
  /** Do a recording's actions again, also on a restarted app. */
  replay_trajectory(args: ToolArguments["replay_trajectory"], options?: CallOptions): Promise<Answer<"replay_trajectory">> {
    return this.callFrom(this.replay_trajectory, "replay_trajectory", args, options);
  }
  /** Install ffmpeg with winget, for video. */
  install_ffmpeg(args: ToolArguments["install_ffmpeg"] = {}, options?: CallOptions): Promise<Answer<"install_ffmpeg">> {
    return this.callFrom(this.install_ffmpeg, "install_ffmpeg", args, options);
  }
  /** Start a labelled session, or revive one that was ended. */
  start_session(args: ToolArguments["start_session"] = {}, options?: CallOptions): Promise<Answer<"start_session">> {
    return this.callFrom(this.start_session, "start_session", args, options);
  }
  /** End a session: drop its tokens and undo what it holds. */
  end_session(args: ToolArguments["end_session"] = {}, options?: CallOptions): Promise<Answer<"end_session">> {
    return this.callFrom(this.end_session, "end_session", args, options);
  }
  /** Show a session and when it expires, without keeping it alive. */
  get_session(args: ToolArguments["get_session"] = {}, options?: CallOptions): Promise<Answer<"get_session">> {
    return this.callFrom(this.get_session, "get_session", args, options);
  }
  /** List this caller's active sessions, oldest first. */
  list_sessions(args: ToolArguments["list_sessions"] = {}, options?: CallOptions): Promise<Answer<"list_sessions">> {
    return this.callFrom(this.list_sessions, "list_sessions", args, options);
  }
  /** Show a session's deprecated capture scope. */
  get_session_state(args: ToolArguments["get_session_state"] = {}, options?: CallOptions): Promise<Answer<"get_session_state">> {
    return this.callFrom(this.get_session_state, "get_session_state", args, options);
  }
  /** Deprecated: move a session with capture_scope auto to the desktop scope, for good. */
  escalate_session(args: ToolArguments["escalate_session"], options?: CallOptions): Promise<Answer<"escalate_session">> {
    return this.callFrom(this.escalate_session, "escalate_session", args, options);
  }
  /** Show the settings. */
  get_config(args: ToolArguments["get_config"] = {}, options?: CallOptions): Promise<Answer<"get_config">> {
    return this.callFrom(this.get_config, "get_config", args, options);
  }
  /** Change a setting: for the session that is named, or else for every later call. */
  set_config(args: ToolArguments["set_config"] = {}, options?: CallOptions): Promise<Answer<"set_config">> {
    return this.callFrom(this.set_config, "set_config", args, options);
  }
  /** Show the driver's integrity level, above which no app can be operated. */
  check_permissions(args: ToolArguments["check_permissions"] = {}, options?: CallOptions): Promise<Answer<"check_permissions">> {
    return this.callFrom(this.check_permissions, "check_permissions", args, options);
  }
  /** Check that the driver can read and capture this desktop. */
  health_report(args: ToolArguments["health_report"] = {}, options?: CallOptions): Promise<Answer<"health_report">> {
    return this.callFrom(this.health_report, "health_report", args, options);
  }
  /** Download the ocr extension, which recognises text. */
  install_extension(args: ToolArguments["install_extension"], options?: CallOptions): Promise<Answer<"install_extension">> {
    return this.callFrom(this.install_extension, "install_extension", args, options);
  }
  /** Ask the release source whether there is a newer cua-driver. */
  check_for_update(args: ToolArguments["check_for_update"] = {}, options?: CallOptions): Promise<Answer<"check_for_update">> {
    return this.callFrom(this.check_for_update, "check_for_update", args, options);
  }
  /** Read a short guide to using this driver. */
  get_guide(args: ToolArguments["get_guide"] = {}, options?: CallOptions): Promise<Answer<"get_guide">> {
    return this.callFrom(this.get_guide, "get_guide", args, options);
  }
}
