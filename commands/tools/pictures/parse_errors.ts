// A failed parse, in the codes and fields that upstream's clients read.
import { Refusal, type RefusalCode } from "../../../platform/model/errors/refusal.ts";
import { asRefusal } from "../../../platform/process/failures.ts";

const UPSTREAM_CODES: Partial<Record<RefusalCode, RefusalCode>> = {
  capture_id_invalid: "capture_not_found",
  window_target_not_found: "capture_stale",
  system_error: "inference_failed",
  internal_error: "inference_failed",
};

/** After these the same call may succeed. */
const RETRYABLE: readonly RefusalCode[] = ["timeout", "cancelled", "inference_failed"];

export function parseRefusal(error: unknown): Refusal {
  const { code: ownCode, message, next, details } = asRefusal(error);
  const code = UPSTREAM_CODES[ownCode] ?? ownCode;
  return new Refusal(code, { message, next, details: { ...details, message, retryable: RETRYABLE.includes(code) } });
}
