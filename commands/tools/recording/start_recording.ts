import * as z from "zod";
import { messageOf } from "../../../platform/model/errors/refusal.ts";
import { requireGranted } from "../../../platform/permissions/permissions.ts";
import {
  activeRecorder,
  noteError,
  noteInSessionFile,
  type Recorder,
  startRecorder,
  valuesToRedact,
} from "../../../platform/recording/recorder.ts";
import { startVideo } from "../../../platform/recording/video.ts";
import { cursorPosition, virtualScreen } from "../../../platform/windows/displays.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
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
    noteInSessionFile(recorder.folder, { video: { present: false, error } });
    await noteError(call.session.store, recorder, error);
  }
}

/** Turns that are written cannot be redacted afterwards. */
function requireRedacting(active: Recorder, values: readonly string[]): void {
  if (values.every((value) => valuesToRedact(active)?.includes(value))) return;
  throw invalidArguments(
    "That folder is being recorded into already, without these redact_values",
    "Name a new folder",
  );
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
    redact_values: z.array(z.string().min(1)).min(1).max(64).optional().describe(
      "Secrets to keep out of its text files. Pictures still show them",
    ),
    ...SESSION,
  }),
  output: RECORDING_STATE,
  async run(call, args) {
    const { redact_values: redactValues = [] } = args;
    if (redactValues.length > 0) requireLongRunning(call, "A list of values to redact");
    const folder = grantedFolder(call, args.output_dir, "write", 2);
    const active = await activeRecorder(call.session.store);
    if (active?.folder === folder) {
      requireRedacting(active, redactValues);
      return recordingState(call);
    }
    const recorder = await startRecorder(call.session, {
      folder,
      trees: args.include_accessibility_tree,
      stateMs: args.state_timeout_ms,
      restrictions: call.authority.restrictions,
    }, redactValues);
    if (args.record_video) await tryStartVideo(call, recorder);
    return recordingState(call);
  },
});
