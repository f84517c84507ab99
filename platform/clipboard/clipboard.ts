// The clipboard as the driver uses it: one call at a time, and always through the helper process.
import { HelperProcess } from "../helper/helper_process.ts";
import type { Clip, ClipboardBackup, ClipboardContent } from "../helper/protocol.ts";
import { messageOf } from "../model/errors/refusal.ts";
import type { Outcome } from "../model/input/outcome.ts";
import { Deadline } from "../model/time/deadline.ts";
import { takeTurn } from "../process/named_lock.ts";

const doing = "using the clipboard";
const RETURN_TIMEOUT_MS = 4000;
/** Restoring from the backup also has to start a process. */
const RESTORE_TIMEOUT_MS = 10_000;

/**
 * The person's clipboard, from before a paste replaces it until it is back. The helper process has a copy too, so
 * either process can be killed without losing it.
 */
let backup: ClipboardBackup | undefined;

export async function clipboardContent(includeText: boolean, deadline: Deadline): Promise<ClipboardContent> {
  using _lock = await takeTurn("clipboard", deadline, doing);
  return await HelperProcess.shared.ask("readClipboard", [includeText], { deadline, doing });
}

export async function setClipboard(clip: Clip, deadline: Deadline): Promise<string[]> {
  using _lock = await takeTurn("clipboard", deadline, doing);
  return await HelperProcess.shared.ask("writeClipboard", [clip], { deadline, doing });
}

/** False if the helper process has ended, or does not have the person's content. */
async function returnThrough(helper: HelperProcess): Promise<boolean> {
  if (!helper.alive) return false;
  try {
    return await helper.ask("returnClipboard", [], { deadline: new Deadline(RETURN_TIMEOUT_MS), doing });
  } catch (error) {
    if (helper.alive) throw error;
    return false;
  }
}

/** Gives the person their clipboard back, whatever time the call has left. Returns the reason if it could not. */
async function giveClipboardBack(borrower: HelperProcess): Promise<string | undefined> {
  try {
    const returned = await returnThrough(borrower);
    if (!returned && backup) {
      // Not the shared process, which another call's deadline could kill as well.
      using helper = new HelperProcess();
      await helper.ask("restoreClipboard", [backup], { deadline: new Deadline(RESTORE_TIMEOUT_MS), doing });
    }
    backup = undefined;
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Runs a paste with `text` on the clipboard, and then gives the person theirs back. */
export async function withClipboardText(
  text: string,
  deadline: Deadline,
  paste: () => Promise<Outcome>,
): Promise<Outcome> {
  using _lock = await takeTurn("clipboard", deadline, doing);
  const helper = HelperProcess.shared;
  // A request of its own, so that the backup is here before anything is replaced.
  const current = await helper.ask("backUpClipboard", [], { deadline, doing });
  if (current) backup = current;

  let outcome: Outcome;
  let failure: string | undefined;
  try {
    await helper.ask("borrowClipboard", [text], { deadline, doing });
    outcome = await paste();
  } finally {
    failure = await giveClipboardBack(helper);
  }
  if (failure === undefined) return outcome;
  return { ...outcome, summary: `${outcome.summary}. The clipboard was not restored: ${failure}` };
}
