// A recording on disk, in upstream's format. Fields that upstream lacks are optional, so its recordings open too.
import { join } from "node:path";
import { messageOf, Refusal } from "../model/errors/refusal.ts";
import type { Point, Rect } from "../model/geometry/geometry.ts";
import { decodeText } from "../model/text/decode.ts";
import { quote } from "../model/text/text.ts";
import { namesIn, renameWithRetry, replaceFile, toBytes } from "../store/files.ts";
import { newerFileRefusal } from "../store/newer_version.ts";

const FORMAT_VERSION = 1;
const TURN_PREFIX = "turn-";
const SESSION_FILE = "session.json";
export const VIDEO_FILE = "recording.mp4";
export const POINTER_FILE = "cursor.jsonl";

/** The content of `session.json`, which describes the recording as a whole. */
export interface SessionFile {
  schema_version: number;
  /** Unix milliseconds, whatever its name says. */
  started_at_monotonic_ms: number;
  video: {
    present: boolean;
    path?: string;
    absolute_path?: string;
    duration_ms?: number;
    finalized?: boolean;
    error?: string;
    /** The part of the screen that it shows, and how long after the recording's start it begins. */
    area?: Rect;
    offset_ms?: number;
  };
  cursor: { present: boolean; sample_count: number };
  /** How many turns it had when it stopped. Without this, the loss of the last ones would leave no trace. */
  turn_count?: number;
}

/** A modal dialog that was open during a turn. Only a message box has `buttons`. */
export interface RecordedDialog {
  title: string;
  buttons?: string[];
}

/** The content of a turn's `action.json`. */
export interface ActionFile {
  tool: string;
  arguments: Record<string, unknown>;
  result_summary?: string;
  result_error?: boolean;
  timestamp?: string;
  t_ms_from_session_start?: number;
  t_start_ms_from_session_start?: number;
  /** In the picture before the action. */
  click_point?: Point;
  action_truth?: { effect?: string; route?: string; transport?: string; [field: string]: unknown };
  screen_point?: Point;
  error_code?: string;
  window?: { app_name: string; title: string };
  /** The rows of the tree that changed. */
  diff?: string;
  /** The app's modal dialogs before or after the call. Absent where that was not looked at. */
  dialogs?: RecordedDialog[];
  /** Arguments that do the same on a restarted app. Null if nothing was sent. */
  replay?: Record<string, unknown> | null;
  /** The call held one of the values that the recording was told to redact. */
  redacted?: true;
}

/** One recorded call, as it was read from its folder. */
export interface StoredTurn {
  name: string;
  number: number;
  folder: string;
  action?: ActionFile;
  /** Why there is no action. */
  problem?: string;
}

function readJson(path: string): unknown {
  return JSON.parse(decodeText(Deno.readFileSync(path)));
}

/** The text of one of a recording's JSON files. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, null, 2) + "\n";
}

export function invalidRecording(
  folder: string,
  reason: string,
  next = "Name a folder that start_recording has filled",
): Refusal {
  return new Refusal("recording_invalid", { message: `Cannot use the recording ${quote(folder)}: ${reason}`, next });
}

/** The session file, or undefined if it is missing or damaged, since the turns stand without it. */
export function readSessionFile(folder: string): SessionFile | undefined {
  let file: SessionFile | undefined;
  try {
    file = readJson(join(folder, SESSION_FILE)) as SessionFile;
  } catch {
    return undefined;
  }
  if (file?.schema_version > FORMAT_VERSION) {
    const { message } = newerFileRefusal(join(folder, SESSION_FILE), file.schema_version);
    throw new Refusal("recording_invalid", { message, next: "Update cua-driver" });
  }
  return file?.video ? file : undefined;
}

function isTurnName(name: string): boolean {
  return /^turn-\d+$/.test(name);
}

function turnNumberOf(name: string): number {
  return Number(name.slice(TURN_PREFIX.length));
}

/** Whether a recording uses this name. Windows compares names without case. */
function isRecordingEntry(name: string): boolean {
  const lowerCase = name.toLowerCase();
  return isTurnName(lowerCase) || [SESSION_FILE, VIDEO_FILE, POINTER_FILE].includes(lowerCase);
}

/** Claims a folder for a new recording by creating its session file, so that none is ever written over another. */
export function claimFolder(folder: string, startedAt: number): void {
  const file: SessionFile = {
    schema_version: FORMAT_VERSION,
    started_at_monotonic_ms: startedAt,
    video: { present: false },
    cursor: { present: false, sample_count: 0 },
  };
  try {
    Deno.mkdirSync(folder, { recursive: true });
    if (namesIn(folder).some(isRecordingEntry)) {
      throw new Error("it holds a recording already");
    }
    Deno.writeTextFileSync(join(folder, SESSION_FILE), toJson(file), { createNew: true });
  } catch (error) {
    throw new Refusal("file_error", {
      message: `Cannot record into ${quote(folder)}: ${messageOf(error)}`,
      next: "Name a new folder",
    });
  }
}

/** Changes some fields of the session file. One that is missing or damaged is left so. */
export function updateSessionFile(folder: string, change: Partial<SessionFile>): void {
  const file = readSessionFile(folder);
  if (file) replaceFile(join(folder, SESSION_FILE), toJson({ ...file, ...change }));
}

/** Writes a turn. It gets its name only once all its files are written, so a crash leaves no half of one. */
export async function writeTurn(
  folder: string,
  number: number,
  files: Record<string, string | Uint8Array | undefined>,
): Promise<void> {
  const name = TURN_PREFIX + String(number).padStart(5, "0");
  const draft = join(folder, `.unfinished-${name}`);
  await Deno.mkdir(draft);
  try {
    for (const [file, content] of Object.entries(files)) {
      if (content) await Deno.writeFile(join(draft, file), toBytes(content));
    }
    renameWithRetry(draft, join(folder, name));
  } catch (error) {
    await discardDraft(draft);
    throw error;
  }
}

async function discardDraft(draft: string): Promise<void> {
  try {
    await Deno.remove(draft, { recursive: true });
  } catch {
    // A draft that stays is never read, and the failure to report is the one that came first.
  }
}

/** The names of the turns' folders, in the order of their numbers. */
function turnNames(folder: string): string[] {
  try {
    const names = namesIn(folder).filter(isTurnName);
    return names.sort((a, b) => turnNumberOf(a) - turnNumberOf(b));
  } catch (error) {
    throw invalidRecording(folder, messageOf(error));
  }
}

function readTurn(folder: string, name: string): StoredTurn {
  const turn = { name, number: turnNumberOf(name), folder: join(folder, name) };
  try {
    const action = readJson(join(turn.folder, "action.json")) as ActionFile;
    if (typeof action?.tool !== "string") throw new Error("it names no tool");
    return { ...turn, action: { ...action, arguments: action.arguments ?? {} } };
  } catch (error) {
    return { ...turn, problem: `action.json cannot be read: ${messageOf(error)}` };
  }
}

/** All turns in order. A folder without any is refused. */
export function readTurns(folder: string): StoredTurn[] {
  // This refuses the recording of a newer release.
  readSessionFile(folder);
  const names = turnNames(folder);
  if (names.length === 0) throw invalidRecording(folder, "it has no turns");
  return names.map((name) => readTurn(folder, name));
}

/** The highest turn number that the recording is known to have had, by its folders and by its session file. */
function lastTurnNumber(folder: string): number {
  const lastName = turnNames(folder).at(-1);
  const lastPresent = lastName ? turnNumberOf(lastName) : 0;
  const noted = readSessionFile(folder)?.turn_count ?? 0;
  // The file may hold anything.
  return Number.isSafeInteger(noted) ? Math.max(noted, lastPresent) : lastPresent;
}

/** Notes in the session file how many turns the recording has. `numbered` also counts those that were never written. */
export function noteTurnCount(folder: string, numbered: number): void {
  updateSessionFile(folder, { turn_count: Math.max(numbered, lastTurnNumber(folder)) });
}

/** How many turns the folder lacks from the number `fromTurn` on: in gaps, and at the end of a stopped recording. */
export function countMissingTurns(folder: string, fromTurn: number): number {
  const expected = lastTurnNumber(folder) - fromTurn + 1;
  const present = turnNames(folder).filter((name) => turnNumberOf(name) >= fromTurn);
  return Math.max(0, expected - present.length);
}
