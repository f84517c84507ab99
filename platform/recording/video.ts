import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { join } from "node:path";
import type { Point, Rect } from "../model/geometry/geometry.ts";
import { Deadline, settlesWithin } from "../model/time/deadline.ts";
import { killWithJob } from "../process/job.ts";
import { unlessMissing } from "../store/files.ts";
import { findFfmpeg, H264, lastLines, NO_FFMPEG, type ProgramResult, startQuietly } from "./ffmpeg.ts";
import { POINTER_FILE, type SessionFile, VIDEO_FILE } from "./folder.ts";
import { closeRecording, noteInSessionFile, type Recorder, videos } from "./recorder.ts";

const FRAMES_PER_SECOND = 30;
const START_TIMEOUT_MS = 8000;
const STOP_TIMEOUT_MS = 5000;
const WATCH_INTERVAL_MS = 1000;

/** What is filmed, and where the real pointer is on it. */
export interface Screen {
  area: Rect;
  pointer(): Point | undefined;
}

interface PointerTracker {
  /** Returns how many samples were written. */
  stop(): number;
}

/** Appends the real pointer's position to the recording's pointer file, whenever it has changed. */
function trackPointer({ folder, startedAt }: Recorder, screen: Screen): PointerTracker {
  let sampleCount = 0;
  let last: Point | undefined;

  async function sample(): Promise<void> {
    const at = screen.pointer();
    if (!at || (at.x === last?.x && at.y === last.y)) return;
    last = { x: at.x, y: at.y };
    const line = JSON.stringify({ t_ms: Date.now() - startedAt, ...at }) + "\n";
    try {
      await Deno.writeTextFile(join(folder, POINTER_FILE), line, { append: true });
      sampleCount++;
    } catch {
      // A lost sample is no reason to stop filming.
    }
  }

  const timer = setInterval(sample, 1000 / FRAMES_PER_SECOND);
  return {
    stop(): number {
      clearInterval(timer);
      return sampleCount;
    },
  };
}

/** The arguments that have ffmpeg film the desktop into a file. */
function filmingArguments(path: string): string[] {
  const frameRate = String(FRAMES_PER_SECOND);
  const input = ["-f", "gdigrab", "-framerate", frameRate, "-i", "desktop"];
  const evenSides = ["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"];
  const encoding = [...H264, "-preset", "ultrafast", "-tune", "zerolatency"];
  // In fragments of a second, so that the file plays even if ffmpeg is killed.
  const fragments = ["-g", frameRate, "-movflags", "+frag_keyframe+empty_moov", "-flush_packets", "1"];
  return ["-loglevel", "error", "-n", ...input, ...evenSides, ...encoding, ...fragments, path];
}

/** Asks ffmpeg to finish its file, and kills it if it does not. */
async function stopFfmpeg(
  child: ChildProcessWithoutNullStreams,
  ended: Promise<ProgramResult>,
): Promise<ProgramResult> {
  child.stdin.end("q");
  if (await settlesWithin(ended, STOP_TIMEOUT_MS)) return await ended;
  child.kill("SIGKILL");
  // What a launcher has started may outlive it and hold the pipes, so nothing more is waited for.
  return { success: false, said: "it did not stop when it was asked to" };
}

async function closeIfUnwanted(folder: string, isWanted: () => Promise<boolean>): Promise<void> {
  try {
    if (!await isWanted()) await closeRecording(folder);
  } catch {
    // This runs on a timer, so there is no caller to tell.
  }
}

function hasContent(path: string): boolean {
  const size = unlessMissing(() => Deno.statSync(path).size) ?? 0;
  return size > 0;
}

/** Films the screen until the recording is closed, or no longer `isWanted`. It throws if ffmpeg does not get going. */
export async function startVideo(recorder: Recorder, screen: Screen, isWanted: () => Promise<boolean>): Promise<void> {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg) throw new Error(NO_FFMPEG);
  const path = join(recorder.folder, VIDEO_FILE);
  const { child, ended } = await startQuietly(ffmpeg, filmingArguments(path));
  // The job object ends ffmpeg if this process dies.
  const job = Deno.build.os === "windows" && child.pid ? killWithJob(child.pid) : null;
  const video = { running: true, stop };
  ended.then(() => {
    video.running = false;
  });

  const hasBegunOrEnded = await new Deadline(START_TIMEOUT_MS).poll(() => !video.running || hasContent(path));
  const begunAt = Date.now();
  const tracker = trackPointer(recorder, screen);
  const watchTimer = setInterval(() => closeIfUnwanted(recorder.folder, isWanted), WATCH_INTERVAL_MS);
  const facts = {
    present: true,
    path: VIDEO_FILE,
    absolute_path: path,
    area: screen.area,
    offset_ms: begunAt - recorder.startedAt,
  };

  async function stop(): Promise<Pick<SessionFile, "video" | "cursor">> {
    const durationMs = Date.now() - begunAt;
    const sampleCount = tracker.stop();
    clearInterval(watchTimer);
    const { success, said } = await stopFfmpeg(child, ended);
    job?.[Symbol.dispose]();
    const error = success ? undefined : `ffmpeg failed: ${lastLines(said)}`;
    return {
      video: { ...facts, duration_ms: durationMs, finalized: success, error },
      cursor: { present: sampleCount > 0, sample_count: sampleCount },
    };
  }

  if (!hasBegunOrEnded || !video.running) {
    const stopped = await stop();
    throw new Error(stopped.video.error ?? "ffmpeg did not begin to film");
  }
  videos.set(recorder.folder, video);
  noteInSessionFile(recorder.folder, { video: facts });
}
