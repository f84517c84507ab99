// A capture is a picture that a caller can name. Its id is `capture_<session>_<time><random>`, in hexadecimal.
import { createHash } from "node:crypto";
import { Refusal, type RefusalCode } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import type { CaptureRecord, SessionRecord } from "./records.ts";

const LIFETIME_MS = 60_000;
const MOST_KEPT = 32;
const TIME_DIGITS = 11;
const RANDOM_DIGITS = 5;
const CAPTURE_ID = /^capture_(?<generation>[0-9a-f]{32})_(?<time>[0-9a-f]{11})[0-9a-f]{5}$/;

/** One life of one label. A session that has ended and started again is another. */
type Generation = Pick<SessionRecord, "label" | "startedAt">;

function hashOf({ label, startedAt }: Generation): string {
  return createHash("sha256").update(JSON.stringify([label, startedAt])).digest("hex").slice(0, 32);
}

export function newCaptureId(generation: Generation): string {
  const time = Date.now().toString(16).padStart(TIME_DIGITS, "0");
  return `capture_${hashOf(generation)}_${time}${crypto.randomUUID().slice(0, RANDOM_DIGITS)}`;
}

/** An id carries its time, so it is known to have expired after its record has gone. */
function hasExpired(id: string): boolean {
  const takenAt = parseInt(CAPTURE_ID.exec(id)!.groups!.time!, 16);
  return Date.now() - takenAt > LIFETIME_MS;
}

/** The captures that a session keeps once it has taken one more, oldest first. */
export function withCapture(captures: readonly CaptureRecord[], added: CaptureRecord): CaptureRecord[] {
  const live = captures.filter(({ id }) => !hasExpired(id));
  return [...live, added].slice(-MOST_KEPT);
}

export function captureRefusal(code: RefusalCode, reason: string): Refusal {
  return new Refusal(code, {
    message: `Cannot use that capture: ${reason}`,
    next: "Take a new picture in this session, and aim by its capture_id",
  });
}

/** The session's capture with this id, unless it has expired or is used up. */
export function findCapture(record: SessionRecord, id: string): CaptureRecord {
  const parts = CAPTURE_ID.exec(id)?.groups;
  if (!parts) throw captureRefusal("capture_id_invalid", `${quote(id, 70)} is malformed`);
  if (parts.generation !== hashOf(record)) {
    throw captureRefusal("capture_generation_mismatch", "it belongs to another session, or to one that has ended");
  }
  if (hasExpired(id)) throw captureRefusal("capture_expired", `it is over ${LIFETIME_MS / 1000} s old`);
  const capture = record.captures?.find((other) => other.id === id);
  if (!capture) throw captureRefusal("capture_not_found", `it is not among the session's last ${MOST_KEPT}`);
  if (capture.used) throw captureRefusal("capture_not_found", "a click has used it up");
  return capture;
}
