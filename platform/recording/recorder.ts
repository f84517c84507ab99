// A session store has one recorder, for all its sessions. It is on while the session that started it still holds it.
import { redactData } from "../model/text/redact.ts";
import { liveRecord } from "../store/expiry.ts";
import { Session } from "../store/session.ts";
import type { SessionStore } from "../store/session_store.ts";
import { claimFolder, noteTurnCount, type SessionFile, updateSessionFile } from "./folder.ts";

/** The name of the store's common piece that holds the recorder. */
const PIECE = "recorder";

/** The stored state of a recording. */
export interface Recorder {
  folder: string;
  /** The label of the session that started it. */
  owner: string;
  startedAt: number;
  nextTurn: number;
  /** Whether each turn stores the tree before and after. */
  trees: boolean;
  /** How long the tree and picture of one moment may take. */
  stateMs: number;
  /** The restrictions of the process that started it. A recording must not see what a freer process does. */
  restrictions: readonly string[];
  /** It has values to redact, which only the process that started it knows. */
  redacts?: boolean;
  error?: string;
}

interface Video {
  running: boolean;
  /** Returns what the session file should say of the video. */
  stop(): Promise<Partial<SessionFile>>;
}

/** The videos that this process is taking, by folder. */
export const videos = new Map<string, Video>();

/** The values to redact from the recordings that this process has started, by folder. They are never stored. */
const secrets = new Map<string, readonly string[]>();

/** The values that the recording's files must not hold. Undefined if this process does not know them. */
export function valuesToRedact({ folder, redacts }: Recorder): readonly string[] | undefined {
  return redacts ? secrets.get(folder) : [];
}

/** Changes some fields of a recording's session file. A video's path or error may hold a value to redact. */
export function noteInSessionFile(folder: string, change: Partial<SessionFile>): void {
  updateSessionFile(folder, redactData(change, secrets.get(folder) ?? []));
}

/** The last recording, on or off. */
export function lastRecorder(store: SessionStore): Recorder | undefined {
  return store.common.read(PIECE) as Recorder | undefined;
}

/** The recording that is on, if one is. */
export async function activeRecorder(store: SessionStore): Promise<Recorder | undefined> {
  // Most stores have never recorded, and need not be locked to find that out.
  if (!lastRecorder(store)) return undefined;
  return await store.locked(() => {
    const recorder = lastRecorder(store)!;
    const owner = liveRecord(store.sessionData(recorder.owner));
    return owner?.cleanups.recording === recorder.folder ? recorder : undefined;
  });
}

/** Starts a recording for the session, and stops the one that was on. */
export async function startRecorder(
  session: Session,
  given: Pick<Recorder, "folder" | "trees" | "stateMs" | "restrictions">,
  redactValues: readonly string[] = [],
): Promise<Recorder> {
  const redacts = redactValues.length > 0;
  const recorder = { ...given, redacts, owner: session.label, startedAt: Date.now(), nextTurn: 1 };
  claimFolder(given.folder, recorder.startedAt);
  await stopRecorder(session.store);
  if (redacts) secrets.set(given.folder, redactValues);
  await session.change(({ cleanups }) => {
    session.store.common.write(PIECE, recorder);
    return { cleanups: { ...cleanups, recording: given.folder } };
  });
  return recorder;
}

/** Changes the recorder, unless another recording has started since. Returns it as it was before. */
function changeRecorder(
  store: SessionStore,
  folder: string,
  edit: (recorder: Recorder) => Partial<Recorder>,
): Promise<Recorder> {
  return store.locked(() => {
    const recorder = lastRecorder(store)!;
    if (recorder.folder === folder) store.common.write(PIECE, { ...recorder, ...edit(recorder) });
    return recorder;
  });
}

/** Keeps what went wrong, for `get_recording_state` to tell. */
export async function noteError(store: SessionStore, { folder }: Recorder, error: string): Promise<void> {
  await changeRecorder(store, folder, () => ({ error }));
}

/** The number of the next turn, if this recording is still the latest. A turn keeps the recording's owner from expiring. */
export async function takeTurnNumber(store: SessionStore, { folder, owner }: Recorder): Promise<number | undefined> {
  try {
    await new Session(store, owner).touch();
  } catch {
    // The owner may have ended during the call, whose turn is still recorded.
  }
  const before = await changeRecorder(store, folder, ({ nextTurn }) => ({ nextTurn: nextTurn + 1 }));
  return before.folder === folder ? before.nextTurn : undefined;
}

/** Stops the recording that is on. With `only`, a recording that another call has started since is left on. */
export async function stopRecorder(store: SessionStore, only?: Recorder): Promise<void> {
  const recorder = await activeRecorder(store);
  if (!recorder) return;
  if (only && only.folder !== recorder.folder) return;
  const owner = new Session(store, recorder.owner);
  await owner.change(({ cleanups }) => ({ cleanups: { ...cleanups, recording: undefined } }));
  await closeRecording(recorder.folder, recorder.nextTurn - 1);
}

/**
 * Finishes a recording's folder. Every turn is whole as soon as it is made, so only their count and a video are left.
 * `numberedTurns` is how many numbers were given out, where that is known.
 */
export async function closeRecording(folder: string, numberedTurns = 0): Promise<void> {
  try {
    noteTurnCount(folder, numberedTurns);
  } catch {
    // A recording must be able to stop on a full disk, and it replays without the count.
  }
  const video = videos.get(folder);
  videos.delete(folder);
  try {
    if (video) noteInSessionFile(folder, await video.stop());
  } finally {
    secrets.delete(folder);
  }
}
