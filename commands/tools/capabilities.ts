// Upstream's words for what a tool can do. Hermes Agent leaves out the arguments whose word it does not find.
import type { Listing } from "../runtime/schemas.ts";

const CLICK = ["input.pointer.click", "input.pointer.click.left"];
const TREE = ["accessibility.tree", "accessibility.tree.structured"];
const WINDOW_CAPTURE = ["screen.capture", "screen.capture.window"];

/** Only upstream's tools have words of their own. */
const OF_TOOL: Record<string, string[]> = {
  list_apps: ["app.list"],
  launch_app: ["app.launch"],
  kill_app: ["app.kill"],
  list_windows: ["window.list"],
  get_window_state: [
    "accessibility.window_state",
    ...TREE,
    "accessibility.tree.bounded",
    "accessibility.element_tokens",
    ...WINDOW_CAPTURE,
  ],
  get_accessibility_tree: TREE,
  debug_window_info: ["window.debug_info"],
  bring_to_front: ["window.activate"],
  set_window_frame: ["window.frame.set"],
  run_steps: ["input.batch"],
  run_script: ["input.script"],
  click: CLICK,
  double_click: [...CLICK, "input.pointer.click.double"],
  right_click: ["input.pointer.click", "input.pointer.click.right"],
  drag: ["input.pointer.drag"],
  scroll: ["input.pointer.scroll", "input.scroll.coordinates"],
  type_text: ["input.keyboard.type"],
  set_value: ["input.keyboard.type"],
  press_key: ["input.keyboard.press"],
  hotkey: ["input.keyboard.hotkey"],
  invoke_menu: ["menu.path.invoke", "accessibility.menu.native"],
  browser_prepare: ["browser.prepare"],
  get_browser_state: ["browser.state"],
  browser_navigate: ["browser.navigate"],
  browser_click: ["browser.input.click"],
  browser_type: ["browser.input.type"],
  browser_select: ["browser.input.select"],
  browser_pointer: ["browser.input.pointer"],
  browser_dialog: ["browser.dialog"],
  browser_set_input_files: ["browser.input.files"],
  browser_download: ["browser.download"],
  page: ["page.action"],
  get_desktop_state: ["screen.capture", "screen.dimensions"],
  zoom: [...WINDOW_CAPTURE, "screen.capture.region"],
  get_screen_size: ["screen.dimensions"],
  get_cursor_position: ["screen.cursor.position"],
  verify_state: ["state.verify", "state.verify.window", "state.verify.element", "state.observe.visual_evidence"],
  clipboard_read: ["clipboard.read", "clipboard.types"],
  clipboard_write: [
    "clipboard.write",
    "clipboard.write.text",
    "clipboard.write.image",
    "clipboard.write.file_url",
    "clipboard.types",
  ],
  move_cursor: ["agent_cursor.move", "input.pointer.move"],
  set_agent_cursor_enabled: ["agent_cursor.set_enabled"],
  set_agent_cursor_motion: ["agent_cursor.set_motion"],
  set_agent_cursor_theme: ["agent_cursor.set_theme"],
  get_agent_cursor_state: ["agent_cursor.state"],
  start_recording: ["recording.start"],
  stop_recording: ["recording.stop"],
  get_recording_state: ["recording.state"],
  replay_trajectory: ["recording.replay"],
  install_ffmpeg: ["recording.install_dependency"],
  start_session: ["session.lifecycle.start", "session.capture_scope"],
  end_session: ["session.lifecycle.end"],
  get_session: ["session.lifecycle.read"],
  list_sessions: ["session.lifecycle.list"],
  get_session_state: ["session.capture_scope.read"],
  escalate_session: ["session.capture_scope.escalate"],
  get_config: ["system.config.read"],
  set_config: ["system.config.write"],
  get_guide: ["driver.guide"],
  check_for_update: ["driver.update_check"],
};

/** Any tool that offers the parameter has the word. */
const OF_PARAMETER = { element_token: "accessibility.element_tokens", delivery_mode: "input.delivery_mode" };

export function capabilitiesOf({ name, inputSchema }: Listing): string[] {
  const words = new Set(OF_TOOL[name]);
  for (const [parameter, word] of Object.entries(OF_PARAMETER)) {
    if (inputSchema.properties?.[parameter]) words.add(word);
  }
  return [...words];
}
