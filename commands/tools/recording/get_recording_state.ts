import * as z from "zod";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { RECORDING_STATE, recordingState } from "./recording_state.ts";

export const tool = defineTool({
  name: "get_recording_state",
  summary: "Say whether a recording is on, and how it is going.",
  example: {},
  risk: "read",
  touches: "nothing",
  anywhere: true,
  input: z.object({ ...SESSION }),
  output: RECORDING_STATE,
  run: recordingState,
});
