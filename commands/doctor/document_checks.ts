// The self-test on apps that show files. Each gets a folder of the test's own, and is left alone if it is in use.
import { basename, join } from "node:path";
import { stemOf } from "../../platform/model/programs/apps.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { allWindows, shownHandles } from "../../platform/windows/listing.ts";
import { Window } from "../../platform/windows/window.ts";
import { call, expect, notAvailable } from "./checks.ts";

const OPEN_WAIT_MS = 20_000;
const EFFECT_WAIT_MS = 5000;
const EXPLORER_CLASS = "CabinetWClass";

interface Row {
  element_index: number;
  element_token: string;
  parent_index?: number;
  role: string;
  label?: string;
  value?: string;
  automation_id?: string;
}

/** Ends the check if the app has a window, on any virtual desktop: the test's file could open as a tab of that. */
function requireClosed(isOfApp: (window: Window) => boolean): void {
  const windows = shownHandles().flatMap((handle) => Window.at(handle) ?? []);
  if (windows.some(isOfApp)) notAvailable("it is open, and may be in use");
}

async function removeFolder(folder: string): Promise<boolean> {
  try {
    await Deno.remove(folder, { recursive: true });
    return true;
  } catch {
    // An app that is closing still has a file open.
    return false;
  }
}

/** Makes a folder whose name no other window's title has. `cleanup` removes it. */
async function makeFolder(cleanup: AsyncDisposableStack): Promise<string> {
  const folder = await Deno.makeTempDir({ prefix: "cua-self-test-" });
  cleanup.defer(async () => {
    await new Deadline(EFFECT_WAIT_MS).poll(() => removeFolder(folder));
  });
  return folder;
}

/** Launches an app, and returns the new window that has `title` in its title. `cleanup` closes it. */
async function openWindow(launch: object, title: string, cleanup: AsyncDisposableStack): Promise<Window> {
  const earlier = new Set(allWindows().map(({ id }) => id));
  const launched = await call("launch_app", launch, "app_not_found");
  if (launched.code) notAvailable("it is not installed");
  const isOurs = (window: Window) => !earlier.has(window.id) && window.title.includes(title);
  const window = await new Deadline(OPEN_WAIT_MS).poll(() => allWindows().find(isOurs));
  expect(window, "no new window showed the test's file");
  cleanup.defer(async () => {
    if (window.exists) await call("close_window", { window_id: window.id }, "window_target_not_found");
  });
  return window;
}

async function readRows(window: Window): Promise<Row[]> {
  const { elements } = await call("get_window_state", { window_id: window.id, include_screenshot: false });
  return elements as Row[];
}

/** Waits for an element, and returns the arguments that name it. */
async function waitForRow(window: Window, what: string, fits: (row: Row) => boolean): Promise<object> {
  const row = await new Deadline(OPEN_WAIT_MS).poll(async () => (await readRows(window)).find(fits));
  expect(row, `${what} is not in the tree`);
  return { element_token: row.element_token };
}

async function callConfirmed(tool: string, args: object): Promise<void> {
  const { effect } = await call(tool, args);
  expect(effect === "confirmed", `${tool}: ${effect}`);
}

/** Windows 11's Notepad would bring the tab back the next time that it starts. */
async function closeTab(window: Window, title: string): Promise<void> {
  const rows = await readRows(window);
  const tab = rows.find(({ role, label }) => role === "TabItem" && label?.includes(title));
  const button = tab &&
    rows.find((row) => row.parent_index === tab.element_index && row.automation_id === "CloseButton");
  if (button) await call("click", { element_token: button.element_token });
}

/** It types only where it may take the focus, because Windows 11's Notepad cannot be made to save without. */
export async function checkNotepad(mayTakeFocus: boolean): Promise<string> {
  requireClosed(({ app }) => stemOf(app.name) === "notepad");
  await using cleanup = new AsyncDisposableStack();
  const folder = await makeFolder(cleanup);
  const title = basename(folder);
  const file = join(folder, `${title}.txt`);
  await Deno.writeTextFile(file, `Hello ${title}`);
  const window = await openWindow({ name: "notepad.exe", urls: [file] }, title, cleanup);
  cleanup.defer(() => closeTab(window, title));

  const editor = await waitForRow(window, "the file's text", ({ value }) => value?.trim() === `Hello ${title}`);
  await callConfirmed("select_text", { ...editor, text: title });
  if (!mayTakeFocus) return "read and selected; --foreground also types and saves";
  await callConfirmed("type_text", { ...editor, text: "Ada" });
  // Windows 11's Notepad brings back the person's tabs too, and Ctrl+S saves whichever is shown.
  expect(window.title.includes(title), "another tab has come to the front");
  await call("hotkey", { window_id: window.id, keys: ["ctrl", "s"], delivery_mode: "foreground" });
  const wasSaved = await new Deadline(EFFECT_WAIT_MS).poll(() => fileHolds(file, "Hello Ada"));
  expect(wasSaved, "the file does not hold what was typed");
  return "typed and saved";
}

async function fileHolds(file: string, text: string): Promise<boolean> {
  try {
    return (await Deno.readTextFile(file)).includes(text);
  } catch {
    // The app is writing it.
    return false;
  }
}

export async function checkExplorer(): Promise<void> {
  requireClosed(({ className }) => className === EXPLORER_CLASS);
  await using cleanup = new AsyncDisposableStack();
  const folder = await makeFolder(cleanup);
  await Deno.mkdir(join(folder, "Alpha"));
  const window = await openWindow({ path: folder }, basename(folder), cleanup);
  const item = await waitForRow(
    window,
    "the folder's item",
    ({ role, label }) => role === "ListItem" && label === "Alpha",
  );
  await callConfirmed("click", item);
}

export async function checkExcel(): Promise<void> {
  await using cleanup = new AsyncDisposableStack();
  const folder = await makeFolder(cleanup);
  const title = basename(folder);
  const file = join(folder, `${title}.csv`);
  // One column, since the separator depends on the person's language.
  await Deno.writeTextFile(file, "Answer\r\n42\r\n");
  // "/x" starts a process of its own, apart from the person's workbooks.
  const window = await openWindow({ name: "excel.exe", additional_arguments: ["/x", file] }, title, cleanup);
  const cell = await waitForRow(window, "the cell's value", (row) => row.automation_id === "A2" && row.value === "42");
  await callConfirmed("click", cell);
}
