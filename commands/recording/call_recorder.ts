import { activeRecorder, valuesToRedact } from "../../platform/recording/recorder.ts";
import type { CallRecording } from "../runtime/call_recording.ts";
import type { Arguments, Call } from "../runtime/tool.ts";

const NOT_RECORDED = "This call is not recorded: only the process that started the recording knows what to redact.";

/** Begins to record a call. A recording that was started under restrictions gets only calls that are under them too. */
export async function startRecording(call: Call, args: Arguments): Promise<CallRecording | undefined> {
  const recorder = await activeRecorder(call.session.store);
  if (!recorder?.restrictions.every((word) => call.authority.restrictions.includes(word))) return undefined;
  const secrets = valuesToRedact(recorder);
  if (!secrets) {
    if (!call.notices.includes(NOT_RECORDED)) call.notices.push(NOT_RECORDED);
    return undefined;
  }
  const { RecordedCall } = await import("./recorded_call.ts");
  return new RecordedCall(recorder, secrets, call, args);
}
