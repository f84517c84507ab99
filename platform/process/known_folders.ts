import { FOLDERID_ProgramFiles, FOLDERID_ProgramFilesX86 } from "../../ffi/com/shell.ts";
import { ole32 } from "../../ffi/dlls/ole.ts";
import { shell32 } from "../../ffi/dlls/shell.ts";
import type { Guid } from "../../ffi/guid.ts";
import { OutPointer, wideAt } from "../../ffi/memory.ts";
import { own } from "../../ffi/resource.ts";

/** The paths of those of the known folders that exist. */
export function knownFolders(...ids: Guid[]): string[] {
  return ids.flatMap((id) => {
    const out = new OutPointer();
    const result = shell32.SHGetKnownFolderPath(id, 0, null, out);
    using path = own(out.value, ole32.CoTaskMemFree);
    return result >= 0 && path ? [wideAt(path.address)] : [];
  });
}

/** Program Files, for 64-bit and for 32-bit programs. */
export function programFilesFolders(): string[] {
  return knownFolders(FOLDERID_ProgramFiles, FOLDERID_ProgramFilesX86);
}
