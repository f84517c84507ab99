// Looks for a program that is installed, but that neither the Start menu nor the PATH knows.
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { programFilesFolders } from "../process/known_folders.ts";

/** As deep as Program Files\Maker\Product\bin. */
const DEEPEST_FOLDER = 3;
const SEARCH_MS = 500;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Some, such as WindowsApps, may not be listed.
    return [];
  }
}

function programFolders(): string[] {
  const local = Deno.env.get("LOCALAPPDATA");
  return local ? [...programFilesFolders(), join(local, "Programs")] : programFilesFolders();
}

/** The path of the shallowest file of this name in the folders that programs are installed to, if one is soon found. */
export function findInProgramFiles(file: string): string | undefined {
  const end = performance.now() + SEARCH_MS;
  const queue = programFolders().map((folder) => ({ folder, depth: 0 }));
  for (const { folder, depth } of queue) {
    if (performance.now() > end) break;
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.isFile() && entry.name.toLowerCase() === file.toLowerCase()) return path;
      if (entry.isDirectory() && depth < DEEPEST_FOLDER) queue.push({ folder: path, depth: depth + 1 });
    }
  }
  return undefined;
}
