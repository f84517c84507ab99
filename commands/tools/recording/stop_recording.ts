import * as z from "zod";
import { stopRecorder } from "../../../platform/recording/recorder.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { RECORDING_STATE, recordingState } from "./recording_state.ts";

export const tool = defineTool({
  name: "stop_recording",
  summary: "Stop the recording, and finish its video.",
  example: {},
  risk: "state",
  touches: "nothing",
  anywhere: true,
  unrecorded: true,
  timeoutMs: 10_000,
  input: z.object({ ...SESSION }),
  output: RECORDING_STATE,
  async run(call) {
    await stopRecorder(call.session.store);
    return recordingState(call);
  },
});
