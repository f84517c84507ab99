import { Refusal } from "../../platform/model/errors/refusal.ts";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { Catalog } from "../runtime/catalog.ts";
import type { Tool } from "../runtime/tool.ts";

type Loader = (() => Promise<{ tool: Tool }>) & { isStep?: true };

/** Marks a tool that can be a step of a batch, and so a turn of a replay. */
const step = (load: Loader): Loader => Object.assign(load, { isStep: true as const });

/** Every tool, in the order of the manual. Each is loaded when it is first needed. */
const TOOLS: Record<string, Loader> = {
  list_apps: () => import("./apps/list_apps.ts"),
  launch_app: step(() => import("./apps/launch_app.ts")),
  kill_app: () => import("./apps/kill_app.ts"),
  list_windows: () => import("./windows/list_windows.ts"),
  get_window_state: step(() => import("./windows/get_window_state.ts")),
  find_elements: () => import("./windows/find_elements.ts"),
  read_text: step(() => import("./windows/read_text.ts")),
  read_elements: step(() => import("./windows/read_elements.ts")),
  read_table: step(() => import("./windows/read_table.ts")),
  get_accessibility_tree: () => import("./windows/get_accessibility_tree.ts"),
  debug_window_info: () => import("./windows/debug_window_info.ts"),
  bring_to_front: step(() => import("./windows/bring_to_front.ts")),
  release_foreground: step(() => import("./windows/release_foreground.ts")),
  set_window_frame: step(() => import("./windows/set_window_frame.ts")),
  set_window_state: step(() => import("./windows/set_window_state.ts")),
  close_window: step(() => import("./windows/close_window.ts")),
  run_steps: () => import("./run_steps.ts"),
  run_script: () => import("./script/run_script.ts"),
  click: step(() => import("./input/click.ts")),
  double_click: step(() => import("./input/double_click.ts")),
  right_click: step(() => import("./input/right_click.ts")),
  hover: step(() => import("./input/hover.ts")),
  drag: step(() => import("./input/drag.ts")),
  scroll: step(() => import("./input/scroll.ts")),
  type_text: step(() => import("./input/type_text.ts")),
  select_text: step(() => import("./input/select_text.ts")),
  set_value: step(() => import("./input/set_value.ts")),
  press_key: step(() => import("./input/press_key.ts")),
  hotkey: step(() => import("./input/hotkey.ts")),
  invoke_menu: step(() => import("./input/invoke_menu.ts")),
  choose_file: step(() => import("./input/choose_file.ts")),
  note_drop: () => import("./input/note_drop.ts"),
  browser_prepare: step(() => import("./browser/browser_prepare.ts")),
  get_browser_state: step(() => import("./browser/get_browser_state.ts")),
  browser_navigate: step(() => import("./browser/browser_navigate.ts")),
  browser_click: step(() => import("./browser/browser_click.ts")),
  browser_type: step(() => import("./browser/browser_type.ts")),
  browser_select: step(() => import("./browser/browser_select.ts")),
  browser_pointer: step(() => import("./browser/browser_pointer.ts")),
  browser_dialog: step(() => import("./browser/browser_dialog.ts")),
  browser_set_input_files: step(() => import("./browser/browser_set_input_files.ts")),
  browser_download: step(() => import("./browser/browser_download.ts")),
  browser_wait_for: step(() => import("./browser/browser_wait_for.ts")),
  page: () => import("./browser/page.ts"),
  get_desktop_state: () => import("./pictures/get_desktop_state.ts"),
  zoom: () => import("./pictures/zoom.ts"),
  parse_visual_regions: () => import("./pictures/parse_visual_regions.ts"),
  get_screen_size: () => import("./pictures/get_screen_size.ts"),
  get_cursor_position: () => import("./pictures/get_cursor_position.ts"),
  list_proofs: () => import("./pictures/list_proofs.ts"),
  wait_for: step(() => import("./checks/wait_for.ts")),
  verify_state: step(() => import("./checks/verify_state.ts")),
  verify_change: step(() => import("./checks/verify_change.ts")),
  clipboard_read: () => import("./clipboard/clipboard_read.ts"),
  clipboard_write: step(() => import("./clipboard/clipboard_write.ts")),
  move_cursor: () => import("./cursor/move_cursor.ts"),
  set_agent_cursor_enabled: () => import("./cursor/set_agent_cursor_enabled.ts"),
  set_agent_cursor_motion: () => import("./cursor/set_agent_cursor_motion.ts"),
  set_agent_cursor_theme: () => import("./cursor/set_agent_cursor_theme.ts"),
  get_agent_cursor_state: () => import("./cursor/get_agent_cursor_state.ts"),
  start_recording: () => import("./recording/start_recording.ts"),
  stop_recording: () => import("./recording/stop_recording.ts"),
  get_recording_state: () => import("./recording/get_recording_state.ts"),
  replay_trajectory: () => import("./recording/replay_trajectory.ts"),
  install_ffmpeg: () => import("./recording/install_ffmpeg.ts"),
  start_session: () => import("./sessions/start_session.ts"),
  end_session: () => import("./sessions/end_session.ts"),
  get_session: () => import("./sessions/get_session.ts"),
  list_sessions: () => import("./sessions/list_sessions.ts"),
  get_session_state: () => import("./sessions/get_session_state.ts"),
  escalate_session: () => import("./sessions/escalate_session.ts"),
  get_config: () => import("./system/get_config.ts"),
  set_config: () => import("./system/set_config.ts"),
  check_permissions: () => import("./system/check_permissions.ts"),
  health_report: () => import("./system/health_report.ts"),
  install_extension: () => import("./system/install_extension.ts"),
  check_for_update: () => import("./system/check_for_update.ts"),
  get_guide: () => import("./system/get_guide.ts"),
};

const ALIASES: Record<string, string> = { type_text_chars: "type_text", run_actions: "run_steps" };

export const TOOL_NAMES: readonly string[] = Object.keys(TOOLS);

export const STEP_TOOLS: readonly string[] = TOOL_NAMES.filter((name) => TOOLS[name]!.isStep);

export function isToolName(name: string): boolean {
  return Object.hasOwn(TOOLS, name) || Object.hasOwn(ALIASES, name);
}

/** The name that an alias stands for. */
export function ownName(name: string): string {
  return Object.hasOwn(ALIASES, name) ? ALIASES[name]! : name;
}

export async function loadTool(name: string): Promise<Tool> {
  if (isToolName(name)) return (await TOOLS[ownName(name)]!()).tool;
  throw new Refusal("unknown_tool", {
    message: `Unknown tool ${quote(name, 60)}`,
    next: `Did you mean "${nearest(name, TOOL_NAMES)[0]}"?`,
  });
}

export const CATALOG: Catalog = {
  names: TOOL_NAMES,
  stepNames: STEP_TOOLS,
  surfaces: {
    window: {
      wait: "wait_for",
      look: "get_window_state",
      lookDefaults: { since: "latest", include_screenshot: false, tree_format: "markdown" },
    },
    page: { wait: "browser_wait_for", look: "get_browser_state", lookDefaults: { snapshot_format: "semantic_v2" } },
  },
  load: loadTool,
};

export function allTools(): Promise<Tool[]> {
  return Promise.all(TOOL_NAMES.map(loadTool));
}
