// What a file dialog would answer with if OK were pressed now.
import { isAbsolute, join } from "node:path";
import { IDCANCEL } from "../../ffi/constants/dialogs.ts";
import type { Rect } from "../model/geometry/geometry.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { VALUE_PREVIEW_LENGTH } from "../model/tree/node.ts";
import { Control } from "../sources/controls/control.ts";
import { rectOf } from "../windows/handles.ts";
import { shownFolder } from "./file_dialog.ts";
import { addressOf, childWithId, type FileDialog } from "./file_dialog_layout.ts";

/** Empty where the dialog shows only a name for its folder, such as "Documents". */
async function folderOf(dialog: FileDialog, deadline: Deadline): Promise<string> {
  if (dialog.style !== "explorer") return /([a-z]:\\|\\\\).*/i.exec(addressOf(dialog))?.[0] ?? "";
  using control = new Control(dialog.window.id, deadline);
  return await shownFolder(control);
}

/** `path` is empty if nothing is named, and relative if the folder is unknown. `cancel` is where that button is. */
export async function readShownChoice(
  dialog: FileDialog,
  deadline: Deadline,
): Promise<{ path: string; cancel?: Rect }> {
  const cancelButton = childWithId(dialog.window.id, IDCANCEL);
  const cancel = cancelButton ? rectOf(cancelButton) : undefined;
  if (dialog.style === "tree") return { path: "", cancel };
  using field = new Control(dialog.field, deadline);
  const name = (await field.text(VALUE_PREVIEW_LENGTH)).trim().replace(/^"([^"]*)"$/, "$1");
  if (name === "" || isAbsolute(name)) return { path: name, cancel };
  return { path: join(await folderOf(dialog, deadline), name), cancel };
}
