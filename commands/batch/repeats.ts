// Keeps the steps of a batch that stopped from running a second time.
import { createHash } from "node:crypto";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import type { StoppedBatch } from "../../platform/store/records.ts";
import type { Session } from "../../platform/store/session.ts";
import type { WindowArguments } from "../runtime/window_arguments.ts";
import type { WrittenStep } from "./read_step.ts";

const BATCHES_KEPT = 16;

/** The same for a batch that is sent again, with or without confirmations. It is stored, so its input keeps its form. */
export function fingerprintOf(window: WindowArguments, steps: readonly WrittenStep[]): string {
  const forms = steps.map(({ waitFor, expect, findMs, name, row, work, condition, window: named }) => {
    const common = { waitFor, expect, findMs, confirm: 0, accord: 0, verb: name, row, condition };
    if (work && "tool" in work) return { ...common, work: { tool: work.tool, args: work.args } };
    return { ...common, work: work && { pauseMs: work.pauseMs }, ...named };
  });
  return createHash("sha256").update(JSON.stringify([window, forms])).digest("hex");
}

/** Records that a batch has stopped, or with undefined that it left nothing to repeat. */
export function noteBatch(
  session: Session,
  fingerprint: string,
  stop: Pick<StoppedBatch, "pause"> | undefined,
): Promise<void> {
  return session.change(({ settings }) => {
    const batches = (settings.stoppedBatches ?? []).filter((batch) => batch.fingerprint !== fingerprint);
    if (stop) batches.push({ fingerprint, ...stop });
    return { settings: { ...settings, stoppedBatches: batches.slice(-BATCHES_KEPT) } };
  });
}

function repeated(message: string): Refusal {
  return new Refusal("batch_repeated", {
    message,
    next: "Look at the window, then send only the steps that are still needed",
  });
}

/** Where a batch that waits for a confirmation goes on; undefined to run it from the start. Refuses a blind repeat. */
export function pauseToResume(
  { settings }: Session,
  fingerprint: string,
  given: { confirm?: boolean; accord?: string }[],
): StoppedBatch["pause"] {
  if (given.some(({ accord }) => accord !== undefined && accord !== settings.accord?.token)) {
    throw new Refusal("confirmation_invalid", {
      message: "The accord token is used up, has expired, or was given for another action. No step has run",
      next: "Look at the window. If the action is still wanted, send only the steps that remain, without accord",
    });
  }
  if (settings.recordWasDamaged) {
    throw repeated("The session's file was damaged, so it is not known whether this batch has stopped midway before");
  }
  const stopped = settings.stoppedBatches?.find((batch) => batch.fingerprint === fingerprint);
  if (!stopped) return undefined;
  const isConfirmed = stopped.pause !== undefined && given.some(({ confirm }) => confirm);
  // After a look, the same batch without a confirmation is a new piece of work.
  if (stopped.seen && !isConfirmed) return undefined;
  if (stopped.pause) return stopped.pause;
  throw repeated(
    "The same request has stopped once after some of its actions had run, and sending it again would repeat them",
  );
}
