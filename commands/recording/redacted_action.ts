import { redactData } from "../../platform/model/text/redact.ts";
import type { ActionFile } from "../../platform/recording/folder.ts";

/** A turn's action without the values. If repeating it would need one of them, it is marked and cannot be repeated. */
export function redactedAction(action: ActionFile, values: readonly string[]): ActionFile {
  // These are the driver's own words and numbers, which can equal a value only by chance.
  const { tool, timestamp, error_code } = action;
  const clean = { ...redactData(action, values), tool, timestamp, error_code };
  const callOf = (file: ActionFile) => JSON.stringify([file.arguments, file.replay]);
  return callOf(clean) === callOf(action) ? clean : { ...clean, redacted: true, replay: null };
}
