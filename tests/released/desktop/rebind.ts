// The sample session is of a form that closed long ago, so its tokens are rightly stale. To show that all else in it
// still serves, a copy is given the handles and the process of a running form. This file knows format version 1 only.
import assert from "node:assert/strict";
import { join } from "node:path";
import { SNAPSHOT_ID } from "../release.ts";

const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const SAVE_BUTTON_ID = 120;

function startTimeOf(pid: number): string {
  const kernel32 = Deno.dlopen("kernel32.dll", {
    OpenProcess: { parameters: ["u32", "i32", "u32"], result: "pointer" },
    GetProcessTimes: { parameters: ["pointer", "buffer", "buffer", "buffer", "buffer"], result: "i32" },
    CloseHandle: { parameters: ["pointer"], result: "i32" },
  }).symbols;
  const created = new BigUint64Array(1);
  const unused = new BigUint64Array(1);
  const process = kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
  assert.ok(kernel32.GetProcessTimes(process, created, unused, unused, unused));
  kernel32.CloseHandle(process);
  return String(created[0]);
}

function controlOf(window: number, id: number): number {
  const user32 = Deno.dlopen("user32.dll", { GetDlgItem: { parameters: ["usize", "i32"], result: "usize" } }).symbols;
  return Number(user32.GetDlgItem(BigInt(window), id));
}

/** How far the middle of the Save button is below the window's top. The title and the menu grow with the DPI. */
export function saveButtonDepth(window: number): number {
  const user32 =
    Deno.dlopen("user32.dll", { GetWindowRect: { parameters: ["usize", "buffer"], result: "i32" } }).symbols;
  const frame = new Int32Array(4);
  const button = new Int32Array(4);
  assert.ok(user32.GetWindowRect(BigInt(window), frame));
  assert.ok(user32.GetWindowRect(BigInt(controlOf(window, SAVE_BUTTON_ID)), button));
  const [, top, , bottom] = button;
  return (top + bottom) / 2 - frame[1];
}

/** Edits the data of a store file, and renews its checksum, which is FNV-1a. */
function editData(path: string, edit: (data) => void): void {
  const { data } = JSON.parse(Deno.readTextFileSync(path));
  edit(data);
  const text = JSON.stringify(data);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  Deno.writeTextFileSync(path, `{"version":1,"checksum":${hash >>> 0},"data":${text}}`);
}

/** Points the session in `folder` at a running form: its window, its process and its Save button. */
export function rebindSession(folder: string, { pid, window_id }: { pid: number; window_id: number }): void {
  editData(join(folder, "session.json"), ({ windows: [window] }) => {
    Deno.renameSync(join(folder, `picture-${window.id}.bin`), join(folder, `picture-${window_id}.bin`));
    window.id = window_id;
  });
  editData(join(folder, `${SNAPSHOT_ID}.json`), (snapshot) => {
    snapshot.window = { id: window_id, pid, started: startTimeOf(pid) };
    snapshot.rows[0].locator.handle = window_id;
    const save = snapshot.rows.find(({ locator }) => locator?.controlId === SAVE_BUTTON_ID);
    save.locator.handle = controlOf(window_id, SAVE_BUTTON_ID);
  });
}
