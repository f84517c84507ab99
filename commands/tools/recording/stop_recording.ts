import { join } from "node:path";
import * as z from "zod";
import { quote } from "../../../platform/model/text/text.ts";
import { stopRecorder } from "../../../platform/recording/recorder.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { grantedFile } from "../../targets/files.ts";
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
  input: z.object({
    report: z.boolean().default(false).describe("Also write report.html in its folder, if it has any turn"),
    ...SESSION,
  }),
  output: RECORDING_STATE.extend({ report_path: z.string().optional() }),
  async run(call, args) {
    await stopRecorder(call.session.store);
    const state = await recordingState(call);
    const { output_dir: folder, next_turn: nextTurn } = state.data;
    if (!args.report || folder === null || nextTurn === 1) return state;
    const { REPORT_FILE, saveReport } = await import("../../../platform/recording/report.ts");
    const file = grantedFile(call, join(folder, REPORT_FILE), "write");
    saveReport(folder, file);
    return { text: `${state.text}\nIts report is ${quote(file)}.`, data: { ...state.data, report_path: file } };
  },
});
