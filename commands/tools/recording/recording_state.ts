// The answer that the tools which start, stop and ask about a recording share.
import { join } from "node:path";
import * as z from "zod";
import { plural, quote } from "../../../platform/model/text/text.ts";
import { readSessionFile, VIDEO_FILE } from "../../../platform/recording/folder.ts";
import { activeRecorder, lastRecorder, type Recorder, videos } from "../../../platform/recording/recorder.ts";
import type { Answer, Call } from "../../runtime/tool.ts";

export const RECORDING_STATE = z.object({
  recording: z.boolean(),
  enabled: z.boolean(),
  output_dir: z.string().nullable(),
  next_turn: z.int(),
  last_error: z.string().nullable(),
  video_active: z.boolean(),
  last_video_path: z.string().nullable(),
  owner: z.string().nullable(),
});

function stateInWords(last: Recorder | undefined, isActive: boolean): string {
  if (!last) return "Not recording.";
  const turnCount = last.nextTurn - 1;
  const recording = `${quote(last.folder)}, ${plural(turnCount, "turn")}`;
  return isActive ? `Recording into ${recording} so far.` : `Not recording. The last recording is ${recording}.`;
}

export async function recordingState(call: Call): Promise<Answer<z.input<typeof RECORDING_STATE>>> {
  const { store } = call.session;
  const active = await activeRecorder(store);
  const last = lastRecorder(store);
  const ffmpeg = last && videos.get(last.folder);
  const video = last && readSessionFile(last.folder)?.video;
  const ffmpegError = ffmpeg?.running === false ? "ffmpeg has ended early" : null;
  const error = last?.error ?? video?.error ?? ffmpegError;

  const lines = [stateInWords(last, active !== undefined)];
  if (error) lines.push(error);
  return {
    text: lines.join("\n"),
    data: {
      recording: active !== undefined,
      enabled: active !== undefined,
      output_dir: last?.folder ?? null,
      next_turn: last?.nextTurn ?? 1,
      last_error: error,
      video_active: ffmpeg?.running ?? false,
      last_video_path: last && video?.absolute_path ? join(last.folder, VIDEO_FILE) : null,
      owner: active?.owner ?? null,
    },
  };
}
