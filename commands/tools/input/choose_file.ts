import { extname } from "node:path";
import { chooseInDialog } from "../../../platform/actions/file_dialog.ts";
import { asFileDialog, type FileDialog, fileDialogsOf } from "../../../platform/actions/file_dialog_layout.ts";
import {
  type Choice,
  entryAt,
  extensionOfType,
  pathRejected,
  requirePlainPath,
  withAddedExtension,
} from "../../../platform/actions/file_dialog_paths.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { permissionDenied } from "../../../platform/permissions/permissions.ts";
import { requireReadable } from "../../../platform/sources/read_tree.ts";
import { blockingDialog } from "../../../platform/windows/listing.ts";
import { waitForOpening } from "../../../platform/windows/opening.ts";
import { describeWindow } from "../../../platform/windows/resolve.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { observationOf, planObservation, runObservation, withObservation } from "../../acting/observe_after.ts";
import { act, WINDOW_ACTION, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { admit } from "../../runtime/gate.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { matchingWindows, namesWindow } from "../../runtime/window_arguments.ts";
import { findMsOf, namedWindow } from "../../targets/addressing.ts";
import { grantedFile, grantedFolder } from "../../targets/files.ts";
import * as z from "zod";

/** How long the dialog has to appear, and then to read its folder. The first one of an app loads the shell. */
const APPEAR_MS = 5000;
const MAX_PATHS = 100;

const INPUT = z.object({
  path: marked(z.string().min(1).optional().describe("A file, or for a folder dialog a folder"), "path"),
  paths: marked(
    z.array(z.string().min(1)).min(1).max(MAX_PATHS).optional().describe(
      "Several files of one folder, in place of path",
    ),
    "path",
  ),
  overwrite: z.boolean().optional().describe("Replace the file if it exists"),
  ...WINDOW_ACTION,
});
type Input = z.output<typeof INPUT>;

function givenPaths({ path, paths }: Input): string[] {
  if (path !== undefined && paths) throw invalidArguments("Both path and paths are given", "Give one of them");
  if (path !== undefined) return [path];
  if (paths) return paths;
  throw invalidArguments("No path is given", "Pass path, or paths for several files");
}

/** The dialogs that the arguments name. A name that fits both a dialog and its owner, as their app's does, will do. */
function namedDialogs(call: Call, args: Input): Window[] {
  const matches = namesWindow(args) ? matchingWindows(call, args) : [];
  if (namesWindow(args) && matches.length === 0) return [];
  const isOverTheRest = (window: Window) => matches.every((other) => other === window || window.isOwnedBy(other));
  const named = namedWindow(call, { ...args, window_id: args.window_id ?? matches.find(isOverTheRest)?.id });
  return fileDialogsOf(call.permissions, named);
}

async function awaitDialog(call: Call, args: Input): Promise<FileDialog> {
  const { deadline, permissions } = call;
  const dialogs = await waitForOpening({
    find: () => namedDialogs(call, args),
    isWatched: (other) => matchingWindows(call, args).some((named) => other.isRelatedTo(named)),
    waitMs: Math.max(APPEAR_MS, findMsOf(call)),
    idleMs: APPEAR_MS,
  }, deadline);
  if (dialogs.length > 1) {
    throw new Refusal("ambiguous_window_target", {
      message: `${dialogs.length} file dialogs are open for that window`,
      next: "Pass the window_id of one of the candidates",
      details: { candidates: dialogs.map(describeWindow) },
    });
  }
  // It has its last words and controls only now that it has finished opening.
  const dialog = dialogs[0] && asFileDialog(dialogs[0]);
  if (dialog) {
    await requireReadable(dialog.window, call);
    return dialog;
  }
  if (deadline.signal?.aborted) throw deadline.expired("waiting for the dialog");
  const window = namedWindow(call, args);
  const other = window.enabled ? undefined : blockingDialog(permissions, window);
  throw new Refusal("window_target_not_found", {
    message: `${window.label} is no Open, Save As or folder dialog of the system's, and has none open`,
    next: other
      ? `Read and answer ${other.label}, window ${other.id}, which blocks it`
      : "Open the dialog first. In one that the app draws itself, use set_value and click",
    details: { dialog: other && describeWindow(other) },
  });
}

/** The absolute path, if the manifest grants all that the dialog may do with it. */
function grantedPath(call: Call, { purpose }: FileDialog, given: string): string {
  if (purpose === "folder") return grantedFolder(call, given, "read");
  if (/[\\/]$/.test(given)) {
    throw pathRejected(`Cannot choose ${quote(given)}: it is a folder, and the dialog takes a file`, "Add a file name");
  }
  if (call.authority.manifest && /\.(lnk|url)[. ]*$/i.test(given)) {
    throw permissionDenied("capability manifest", "a dialog follows a shortcut, which may lead to any file");
  }
  if (!purpose) grantedFile(call, given, "read");
  return grantedFile(call, given, purpose === "open" ? "read" : "write");
}

/** Judges a name that the dialog may make of a given one, as if the caller had given it. */
async function admitVariant(call: Call, args: Input, dialog: FileDialog, path: string): Promise<void> {
  grantedPath(call, dialog, path);
  await admit(call.tool, call, { ...args, ...args.paths ? { paths: [path] } : { path } });
}

async function admitAddedExtension(call: Call, args: Input, dialog: FileDialog, choice: Choice): Promise<void> {
  for (const path of choice.paths) {
    // An Open dialog adds one only to a name that it does not find.
    if (dialog.purpose === "open" && await entryAt(path, call.deadline)) continue;
    const extended = withAddedExtension(path, choice.extension);
    if (extended) await admitVariant(call, args, dialog, extended);
    // Which one it would add is unknown, so all must be granted.
    else if (!extname(path)) grantedPath(call, dialog, `${path}.*`);
  }
}

async function grantedChoice(call: Call, args: Input, dialog: FileDialog): Promise<Choice> {
  const choice = {
    paths: givenPaths(args).map((given) => grantedPath(call, dialog, given)),
    overwrite: args.overwrite === true,
    extension: await extensionOfType(dialog, call.deadline),
    admit: (path: string) => admitVariant(call, args, dialog, path),
  };
  // The caller's folder is part of what the dialog will read.
  for (const path of choice.paths) requirePlainPath(path);
  if (dialog.purpose !== "folder") await admitAddedExtension(call, args, dialog, choice);
  return choice;
}

export const tool = defineTool({
  name: "choose_file",
  summary: "Answer an Open, Save As or folder dialog with a path.",
  details: "window is the dialog or its owner. Confirmed means that the dialog closed.",
  example: { window: "Save As", path: "C:\\Users\\Public\\notes.txt" },
  risk: "input",
  touches: "windows",
  timeoutMs: 15_000,
  input: INPUT,
  output: ACTION_RESULT,
  check: (args) => givenPaths(args).forEach(requirePlainPath),
  step: { ...WINDOW_ACTION_STEP, shortForm: "path", awaitsDialog: true },
  cursor: "text",
  async run(call, args) {
    const observation = await planObservation(call, "window", args.observe);
    const dialog = await awaitDialog(call, args);
    const choice = await grantedChoice(call, args, dialog);
    const { id, owner } = dialog.window;
    const target = { window_id: id, observe: false };
    const answer = await act(call, target, ({ action }) => chooseInDialog(action, dialog, choice));
    if (!observation) return answer;
    const box = owner && !owner.enabled ? blockingDialog(call.permissions, owner) : undefined;
    return await withObservation(answer, () => runObservation(call, observationOf(observation, box ?? owner)));
  },
});
