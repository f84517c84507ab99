import * as z from "zod";
import { messageOf } from "../../../platform/model/errors/refusal.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import { updateSessionFile } from "../../../platform/recording/folder.ts";
import { activeRecorder, noteError, type Recorder, startRecorder } from "../../../platform/recording/recorder.ts";
import { startVideo } from "../../../platform/recording/video.ts";
import { cursorPosition, virtualScreen } from "../../../platform/windows/displays.ts";
import { hasExpired } from "../../runtime/gate.ts";
import { requireLongRunning } from "../../runtime/long_running.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { grantedFolder } from "../../targets/files.ts";
import { RECORDING_STATE, recordingState } from "./recording_state.ts";

/** Another process can end the recording, by a revocation, and cannot stop our ffmpeg. So the video keeps asking. */
async function isStillRecording(call: Call, recorder: Recorder): Promise<boolean> {
  if (hasExpired(call.authority)) return false;
  const active = await activeRecorder(call.session.store);
  return active?.folder === recorder.folder;
}

/** Starts the video. If it cannot be had, the recording goes on without it and says why. */
async function tryStartVideo(call: Call, recorder: Recorder): Promise<void> {
  try {
    requireLongRunning(call, "A video");
    const limitsOrigins = Boolean(call.permissions.origins?.length);
    requireGranted(call.permissions.display && !limitsOrigins, "film the screen");
    const screen = { area: virtualScreen(), pointer: cursorPosition };
    await startVideo(recorder, screen, () => isStillRecording(call, recorder));
  } catch (cause) {
    const error = `There is no video, but turns are recorded: ${messageOf(cause)}`;
    updateSessionFile(recorder.folder, { video: { present: false, error } });
    await noteError(call.session.store, recorder, error);
  }
}

export const tool = defineTool({
  name: "start_recording",
  summary: "Record every action from now on, with pictures before and after, to review or replay.",
  example: { output_dir: "C:\\Users\\Public\\recordings\\save-note" },
  risk: "state",
  touches: "nothing",
  unrecorded: true,
  timeoutMs: 20_000,
  input: z.object({
    output_dir: marked(z.string().min(1).describe("A folder that holds no recording"), "path"),
    record_video: z.boolean().default(false).describe("Film the whole screen too, with ffmpeg"),
    include_accessibility_tree: z.boolean().default(true).describe("Save the window's tree with each turn"),
    state_timeout_ms: z.int().min(100).max(120_000).default(1000).describe("The deadline for each tree and picture"),
    ...SESSION,
  }),
  output: RECORDING_STATE,
  async run(call, args) {
    const folder = grantedFolder(call, args.output_dir, "write", 2);
    const active = await activeRecorder(call.session.store);
    if (active?.folder === folder) return recordingState(call);
    const recorder = await startRecorder(call.session, {
      folder,
      trees: args.include_accessibility_tree,
      stateMs: args.state_timeout_ms,
      restrictions: call.authority.restrictions,
    });
    if (args.record_video) await tryStartVideo(call, recorder);
    return recordingState(call);
  },
});
