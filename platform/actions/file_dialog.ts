// Answers a file or folder dialog: enters the choice, presses OK, and deals with what the dialog says to that.
import { basename, dirname } from "node:path";
import { BN_CLICKED } from "../../ffi/constants/controls.ts";
import { CDM_GETFOLDERPATH } from "../../ffi/constants/dialogs.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import type { Action } from "../input/action.ts";
import { outcomeUnknown, Refusal } from "../model/errors/refusal.ts";
import type { Outcome } from "../model/input/outcome.ts";
import { quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { asRefusal } from "../process/failures.ts";
import { Control } from "../sources/controls/control.ts";
import { planReplaceAll } from "../sources/controls/edit.ts";
import { RemoteMemory } from "../sources/controls/remote_memory.ts";
import { canonicalPath } from "../store/paths.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { describeWindow } from "../windows/resolve.ts";
import type { Window } from "../windows/window.ts";
import { agreeTo, dismiss, leftOpen, type MessageBox, pollKeepingFocus, readMessageBox } from "./file_dialog_boxes.ts";
import { addressOf, type FileDialog } from "./file_dialog_layout.ts";
import {
  type Choice,
  displayName,
  entryAt,
  fileExists,
  namesakesOf,
  pathRejected,
  requireFitting,
} from "./file_dialog_paths.ts";
import { selectInTree } from "./file_dialog_tree.ts";
import { usesWordsFor } from "./file_dialog_words.ts";

/** A dialog that has just opened may still put its own suggestion over what was entered. */
const ENTRY_TRIES = 3;
/** How long a dialog that handles messages may stay open, and say nothing, before that counts as its answer. */
const SILENCE_MS = 3000;
const IDLE_PROBE_MS = 100;
const FOLDER_CHANGE_MS = 2000;
/** How long the app has to raise a box of its own, once the dialog has closed. */
const OWNER_PATIENCE_MS = 750;
/** A dialog that goes on complaining is left to the caller. */
const MAX_BOXES = 4;

async function enterName(action: Action, dialog: FileDialog, text: string): Promise<void> {
  const field = new Control(dialog.field, action.deadline);
  for (let tries = 0; tries < ENTRY_TRIES; tries++) {
    // As an edit, not by WM_SETTEXT, after which the new Save dialog shows the name but still uses the one before.
    await action.deliver(planReplaceAll(field, { text })!);
    if (await field.text(text.length) === text) return;
  }
  throw pathRejected(
    `The name box of ${dialog.window.label} did not take all ${text.length} characters`,
    "Give a shorter path, or fewer paths",
  );
}

async function pressOk(action: Action, { window, okButton }: FileDialog): Promise<void> {
  if (!user32.IsWindowEnabled(okButton)) {
    throw pathRejected(`${window.label} does not accept that choice: its button is disabled`, "Choose another");
  }
  await action.deliver({ commands: true, send: () => new Control(okButton, action.deadline).notify(BN_CLICKED) });
}

export async function shownFolder(dialog: Control): Promise<string> {
  await dialog.send(CDM_GETFOLDERPATH, RemoteMemory.TEXT_LENGTH, dialog.memory.putText(""));
  return dialog.memory.text();
}

/** An Explorer-style dialog takes several names only from the folder that it shows. */
async function goToFolder(action: Action, dialog: FileDialog, folder: string): Promise<void> {
  using control = new Control(dialog.window.id, action.deadline);
  const isThere = async () => canonicalPath(await shownFolder(control)) === canonicalPath(folder);
  if (await isThere()) return;
  if (await entryAt(folder, action.deadline) !== "folder") {
    throw pathRejected(`Cannot choose from ${quote(folder)}: there is no such folder`, "Check the paths");
  }
  await enterName(action, dialog, folder);
  await pressOk(action, dialog);
  if (await pollKeepingFocus(action, FOLDER_CHANGE_MS, isThere)) return;
  throw pathRejected(`${dialog.window.label} did not go to ${quote(folder)}`, "Look at it with get_window_state");
}

async function enterChoice(action: Action, dialog: FileDialog, paths: string[]): Promise<void> {
  const first = paths[0]!;
  if (dialog.style === "tree") return await selectInTree(action, dialog, first);
  if (paths.length === 1) return await enterName(action, dialog, first);
  if (dialog.style === "lists") return await enterName(action, dialog, paths.join(" "));
  if (dialog.style === "explorer") await goToFolder(action, dialog, dirname(first));
  const names = dialog.style === "explorer" ? paths.map((path) => basename(path)) : paths;
  await enterName(action, dialog, names.map((name) => `"${name}"`).join(" "));
}

/** The box that is open over the dialog. One that the app raises afterwards has another owner. */
function boxOver(action: Action, { window }: FileDialog): Window | undefined {
  if (window.enabled) return undefined;
  return action.newWindows().find((other) => other.enabled && other.owner?.id === window.id);
}

/** What the dialog does next. Undefined if it just stays open. */
async function nextReaction(action: Action, dialog: FileDialog, ms: number): Promise<"closed" | Window | undefined> {
  const { window } = dialog;
  const react = () => window.shown ? boxOver(action, dialog) : "closed" as const;
  // The silence counts only once the dialog has stopped working, which on a slow share takes long.
  const isIdle = () => waitUntilIdle(window.id, action.deadline.within(IDLE_PROBE_MS));
  await pollKeepingFocus(action, Infinity, () => react() !== undefined || isIdle());
  const reaction = await pollKeepingFocus(action, ms, react);
  if (!reaction) action.deadline.check("waiting for the dialog to close");
  return reaction;
}

/** A newer folder dialog may go into the folder that was entered, and choose it only at a second press. */
async function pressAgainInside(action: Action, dialog: FileDialog, folder: string): Promise<void> {
  const { window } = dialog;
  const { deadline } = action;
  const names = [folder, await displayName(folder, deadline)].filter(Boolean);
  const isInside = async () => {
    const address = addressOf(dialog).toLowerCase();
    if (!names.some((name) => address.endsWith(` ${name.toLowerCase()}`))) return false;
    // With a name in its box, the press would be for that. The window may close at any moment.
    return await new Control(dialog.field, deadline).text(1).catch(() => undefined) === "";
  };
  const isWaiting = () => window.shown && window.enabled;
  await pollKeepingFocus(action, FOLDER_CHANGE_MS, () => !isWaiting() || isInside());
  if (isWaiting() && await isInside()) await pressOk(action, dialog);
}

/** The file that a box asks to replace, if that is what it asks. */
async function fileAskedAbout(box: MessageBox, path: string, deadline: Deadline): Promise<string | undefined> {
  if (box.kind !== "question") return undefined;
  // The shell's offer to save in another folder names the file too, but has the title of the dialog itself.
  if (box.isTaskDialog && box.window.title === box.window.owner?.title) return undefined;
  const files = await namesakesOf(path, deadline);
  // An app that asks for itself, as WinForms does, has its own words, but names the file.
  const named = files.findLast((file) => box.text.toLowerCase().includes(basename(file).toLowerCase()));
  return named ?? (usesWordsFor("replace", [box.window.title, box.text]) ? files[0] : undefined);
}

function complaintOf({ window }: FileDialog, { text }: MessageBox): Refusal {
  return pathRejected(
    `${window.label} did not take the path, and said ${quote(text, 400)}`,
    "Give another path. The message is dismissed, and the dialog is still open",
    { complaint: text },
  );
}

async function isAnyMissing(paths: string[], deadline: Deadline): Promise<boolean> {
  const entries = await Promise.all(paths.map((path) => entryAt(path, deadline)));
  return entries.includes(undefined);
}

async function agreeIfAllowed(
  action: Action,
  box: MessageBox,
  admit: () => Promise<void>,
): Promise<Refusal | undefined> {
  try {
    await admit();
  } catch (error) {
    await dismiss(action, box);
    return asRefusal(error);
  }
  await agreeTo(action, box);
}

/** Answers a box. Returns the refusal that it amounts to, or nothing if it was the prompt to replace, and agreed to. */
async function answerBox(
  action: Action,
  dialog: FileDialog,
  box: MessageBox,
  choice: Choice & { hasAgreed: boolean },
): Promise<Refusal | undefined> {
  const { deadline } = action;
  const mayReplace = dialog.purpose !== "open" && dialog.purpose !== "folder" && !choice.hasAgreed;
  const replaced = mayReplace ? await fileAskedAbout(box, choice.paths[0]!, deadline) : undefined;
  if (replaced && choice.overwrite) return await agreeIfAllowed(action, box, () => choice.admit(replaced));
  const offersToCreate = box.kind === "question" && dialog.purpose !== "save" &&
    await isAnyMissing(choice.paths, deadline);
  if (!replaced && !offersToCreate && box.kind !== "complaint") throw leftOpen(box);
  await dismiss(action, box);
  return replaced ? fileExists(replaced, { complaint: box.text }) : complaintOf(dialog, box);
}

/** Returns when the dialog has closed, and refuses if it stays open. */
async function seeClosed(action: Action, dialog: FileDialog, choice: Choice): Promise<void> {
  let refusal: Refusal | undefined;
  let hasAgreed = false;
  for (let boxes = 0;; boxes++) {
    // After a complaint, only another that follows at once is of interest.
    const reaction = await nextReaction(action, dialog, refusal ? 0 : SILENCE_MS);
    if (reaction === "closed" && !refusal) return;
    if (reaction === "closed") throw outcomeUnknown(`${refusal!.message}, and then closed`);
    if (!reaction) throw refusal ?? await stayedOpen(action, dialog, choice);
    const box = await readMessageBox(reaction, action);
    if (boxes === MAX_BOXES) throw leftOpen(box);
    const answered = await answerBox(action, dialog, box, { ...choice, hasAgreed });
    hasAgreed ||= !answered;
    refusal ??= answered;
  }
}

/** The refusal for a dialog that has neither closed nor complained. */
async function stayedOpen(action: Action, { window, purpose }: FileDialog, { paths }: Choice): Promise<Refusal> {
  const folder = purpose === "folder" ? paths[0]! : dirname(paths[0]!);
  if (!await entryAt(folder, action.deadline)) {
    const message = `${window.label} did not take the path: there is no folder ${quote(folder)}`;
    return pathRejected(message, "Give another path. The dialog is still open");
  }
  const opened = action.newWindows().map(describeWindow);
  return new Refusal("outcome_unknown", {
    message: `The path was entered and the button pressed, but ${window.label} is still open`,
    next: "Look at it with get_window_state before anything else",
    details: { new_windows: opened.length > 0 ? opened : undefined },
  });
}

/** Gives the app the time to act on the choice, so that a box that it raises is among the action's new windows. */
async function waitForOwner(action: Action, owner: Window | undefined): Promise<void> {
  action.pending = false;
  if (!owner) return;
  const hasSettled = async () => {
    if (!await waitUntilIdle(owner.id, action.deadline.within(IDLE_PROBE_MS))) return false;
    return !owner.exists || owner.enabled || action.newWindows().length > 0;
  };
  await pollKeepingFocus(action, OWNER_PATIENCE_MS, hasSettled);
  action.pending = !await waitUntilIdle(owner.id, action.deadline.within(OWNER_PATIENCE_MS));
}

/** The action is on the dialog's window. What the app then does with the choice is not known here. */
export async function chooseInDialog(action: Action, found: FileDialog, choice: Choice): Promise<Outcome> {
  const { label, owner } = found.window;
  const { paths } = choice;
  const isForFolder = found.mayTakeFolder && await entryAt(paths[0]!, action.deadline) === "folder";
  const dialog: FileDialog = isForFolder ? { ...found, purpose: "folder" } : found;
  await requireFitting(dialog, choice, action.deadline);
  try {
    await enterChoice(action, dialog, paths);
    await pressOk(action, dialog);
    if (dialog.purpose === "folder" && dialog.style === "item") await pressAgainInside(action, dialog, paths[0]!);
    await seeClosed(action, dialog, choice);
  } catch (error) {
    // A box that closes activates the dialog, some time later.
    await action.finishWatchingForeground([dialog.window]);
    throw error;
  }
  await waitForOwner(action, owner);
  const chosen = paths.length === 1 ? quote(paths[0]!) : `${paths.length} paths`;
  const summary = `Entered ${chosen} in ${label}, which closed`;
  return { effect: "confirmed", via: "control_message", evidence: "window_change", summary };
}
