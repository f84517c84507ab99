// The `win` object of scripts: every tool under its own name, and shorter verbs on top of them.
import { titleKey } from "../../platform/model/text/text.ts";
import { picturePath } from "../../platform/store/pictures.ts";
import type { Driver } from "../client/driver.ts";
import { TOOL_NAMES } from "../tools/catalog.ts";
import { runPowerShell } from "./powershell.ts";
import { callFromScript, type Fields, type ScriptResult } from "./tool_calls.ts";

type Verb = (...args: unknown[]) => Promise<ScriptResult>;
type Win = Fields & { call(tool: string, args?: unknown): Promise<ScriptResult> };

/** The arguments by which a call names its own target. */
const TARGET_ARGUMENTS = ["window", "hwnd", "pid", "window_id", "element_token", "scope", "target"];
const ELEMENT_TOKEN = /^s[0-9a-f]{8,}:\d+$/;
const WHEEL_DELTA_PER_NOTCH = 120;

/** Pairs positional values with the names of their parameters. */
function nameValues(names: string[], values: unknown[]): Fields {
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

export function makeWin(driver: Driver): Win {
  /** The window that was last read, which the verbs use when they are given none. */
  let lastRead: { window_id?: unknown; snapshot_id?: unknown } = {};

  function call(tool: string, args: unknown = {}): Promise<ScriptResult> {
    return callFromScript(driver, tool, args);
  }

  /** Turns a verb's options into a tool's arguments, aimed at the last read window unless they name a target. */
  function toolArguments(options: Fields = {}): Fields {
    const { app, delivery, clicks, ...others } = options;
    const namesTarget = app !== undefined || TARGET_ARGUMENTS.some((name) => name in others);
    // Beside a window `app` narrows that, and alone it is the window.
    const appArgument = "window" in others ? { app } : { window: app };
    return {
      ...appArgument,
      window_id: namesTarget ? undefined : lastRead.window_id,
      delivery_mode: delivery,
      count: clicks,
      ...others,
    };
  }

  /** The arguments for a label, a token, a row number of the last read, or an element from `ax.at` or `ax.query`. */
  function elementArguments(element: unknown): Fields {
    if (typeof element === "number") return { element_token: `${lastRead.snapshot_id}:${element}` };
    const text = String(typeof element === "object" ? (element as Fields).element_token : element);
    return ELEMENT_TOKEN.test(text) ? { element_token: text } : { name: text };
  }

  /** A verb that takes the named values in order, and then options. Given one object, it is the tool itself. */
  function verb(tool: string, ...names: string[]): Verb {
    return (...values) => {
      const [first] = values;
      if (typeof first === "object" && !Array.isArray(first)) return call(tool, toolArguments(first as Fields));
      const options = values[names.length] as Fields;
      return call(tool, { ...nameValues(names, values), ...toolArguments(options) });
    };
  }

  /** A verb that takes an element, then the named values, and then options. */
  function elementVerb(tool: string, ...names: string[]): Verb {
    return (element, ...values) => {
      const options = { ...elementArguments(element), ...values[names.length] as Fields };
      return call(tool, { ...nameValues(names, values), ...toolArguments(options) });
    };
  }

  /** A verb that takes either a label or token, or x and y. */
  function pointerVerb(tool: string): Verb {
    const atElement = elementVerb(tool);
    const atPoint = verb(tool, "x", "y");
    return (...values) => typeof values[0] === "string" ? atElement(...values) : atPoint(...values);
  }

  const typeText = verb("type_text", "text");
  const scrollInDirection = verb("scroll", "direction");

  /** Scrolls in a direction, or by a wheel delta, which is negative for down. */
  function scroll(delta: unknown, options: Fields = {}): Promise<ScriptResult> {
    if (typeof delta !== "number") return scrollInDirection(delta, options);
    const direction = delta < 0 ? "down" : "up";
    const amount = Math.max(1, Math.round(Math.abs(delta) / WHEEL_DELTA_PER_NOTCH));
    return call("scroll", { direction, amount, ...toolArguments(options) });
  }

  /** The windows whose app name or title contains the text. */
  async function listWindows(text = ""): Promise<Fields[]> {
    const { windows } = await call("list_windows");
    const wanted = titleKey(text);
    const mentionsText = (name: unknown) => titleKey(String(name)).includes(wanted);
    return (windows as Fields[]).filter((row) => mentionsText(row.app_name) || mentionsText(row.title));
  }

  async function foregroundWindow(): Promise<Fields | undefined> {
    const windows = await listWindows();
    const front = windows.find((row) => row.foreground);
    return front && { ...front, hwnd: front.window_id };
  }

  /** Reads a window, by default the foreground one, and makes it the target of later verbs. */
  async function readWindow(app: unknown, options: Fields): Promise<ScriptResult> {
    const { bring_to_front, ...args } = options;
    const window = app ?? (await foregroundWindow())?.hwnd;
    if (bring_to_front) await call("bring_to_front", { window });
    const state = await call("get_window_state", { window, ...args });
    lastRead = { window_id: state.window_id, snapshot_id: state.snapshot_id };
    state.path = state.screenshot_file_path;
    return state;
  }

  async function captureScreen(args: Fields = {}): Promise<ScriptResult> {
    const path = picturePath();
    const state = await call("get_desktop_state", { display_id: "all", screenshot_out_file: path, ...args });
    state.path = path;
    return state;
  }

  async function findElements(options: Fields): Promise<Fields[]> {
    const { elements, window_id } = await call("find_elements", toolArguments(options));
    // A search numbers its rows differently, so a row number still means one of the last read.
    if (window_id !== lastRead.window_id) lastRead = { window_id };
    return elements as Fields[];
  }

  async function elementAt(x: number, y: number, options: Fields = {}): Promise<Fields | undefined> {
    const [element] = await findElements({ x, y, ...options });
    return element;
  }

  function queryElements(wanted: string | Fields, options: Fields = {}): Promise<Fields[]> {
    const selector = typeof wanted === "string" ? { query: wanted } : wanted;
    return findElements({ ...selector, ...options });
  }

  function verifyChange(appOrOptions?: unknown): Promise<ScriptResult> {
    const options = typeof appOrOptions === "object" ? appOrOptions as Fields : { app: appOrOptions };
    return call("verify_change", toolArguments(options));
  }

  async function listProofs(args: Fields = {}): Promise<Fields[]> {
    const { proofs } = await call("list_proofs", args);
    return proofs as Fields[];
  }

  async function lastProof(): Promise<Fields | undefined> {
    const [newest] = await listProofs({ limit: 1 });
    return newest;
  }

  const tools = Object.fromEntries(TOOL_NAMES.map((tool) => [tool, (args?: Fields) => call(tool, args)]));
  return {
    ...tools,
    call,
    see: (app?: unknown, options: Fields = {}) => readWindow(app, { screenshot_out_file: picturePath(), ...options }),
    state: (app?: unknown, options: Fields = {}) => readWindow(app, { include_screenshot: false, ...options }),
    capture_screen: captureScreen,
    windows: listWindows,
    foreground_window: foregroundWindow,
    click: pointerVerb("click"),
    double_click: pointerVerb("double_click"),
    right_click: pointerVerb("right_click"),
    hover: pointerVerb("hover"),
    drag: verb("drag", "from_x", "from_y", "to_x", "to_y"),
    scroll,
    key: verb("hotkey", "keys"),
    type: typeText,
    paste: (text: string, options: Fields = {}) => typeText(text, { method: "paste", ...options }),
    release: () => call("release_foreground"),
    verify_change: verifyChange,
    note_drop: verb("note_drop", "kind"),
    proofs: listProofs,
    last_proof: lastProof,
    ax: {
      at: elementAt,
      query: queryElements,
      perform: elementVerb("click", "action"),
      set_value: elementVerb("set_value", "value"),
      click: elementVerb("click"),
      hover: elementVerb("hover"),
    },
    script: runPowerShell,
  };
}
