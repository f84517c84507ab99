// Installs and removes the extension. Its folder is filled under another name, and renamed once all files have passed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { download, type ProgressListener } from "../../install/download.ts";
import { installFailed } from "../../install/installation.ts";
import { messageOf, Refusal } from "../../model/errors/refusal.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { createInFolder, removePath, renameWithRetry } from "../../store/files.ts";
import { extensionFolder, isInstalled, matchesPin, OCR_FILES, type PinnedFile, readIfIntact } from "./files.ts";

/** A virus scanner holds new files of this size for some seconds. */
const RENAME_TIMEOUT_MS = 10_000;
const NAMES_FILES = "Nothing was changed. `cua-driver extension info ocr` lists the files and where each comes from";

export interface InstallOptions {
  /** A folder or a mirror that has the files under their names. It ends in a slash. Without it, their makers. */
  from?: URL;
  onProgress?: ProgressListener;
  deadline?: Deadline;
}

async function fetchVerified(file: PinnedFile, { from, onProgress, deadline }: InstallOptions): Promise<Uint8Array> {
  const url = from ? new URL(file.name, from) : new URL(file.url);
  const place = url.protocol === "file:" ? fileURLToPath(url) : url.href;
  const wrongFile = installFailed(`Cannot use ${place}: it does not have the pinned SHA-256`, NAMES_FILES);
  const downloading = download(url, (done) => {
    deadline?.check("downloading");
    if (done > file.bytes) throw wrongFile;
    onProgress?.(done, file.bytes);
  });
  const content = await (deadline?.race("downloading", downloading) ?? downloading);
  if (!content) throw installFailed(`Cannot get ${place}: there is no such file`, NAMES_FILES);
  if (!matchesPin(file, content)) throw wrongFile;
  return content;
}

/** Gets and checks files one after another. The progress is that of them all. */
export async function fetchFiles(files: PinnedFile[], options: InstallOptions): Promise<Map<string, Uint8Array>> {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const contents = new Map<string, Uint8Array>();
  let fetched = 0;
  for (const file of files) {
    const onProgress = (done: number) => options.onProgress?.(fetched + done, total);
    contents.set(file.name, await fetchVerified(file, { ...options, onProgress }));
    fetched += file.bytes;
  }
  return contents;
}

/** Runs a change of the folder, for one process at a time. It is given two names that it may use beside the folder. */
async function changeFolder<T>(change: (draft: string, old: string) => T | Promise<T>): Promise<T> {
  const folder = extensionFolder();
  const draft = `${folder}.new`;
  const old = `${folder}.old`;
  const lockFile = `${folder}.lock`;
  try {
    using lock = createInFolder(lockFile, () => Deno.openSync(lockFile, { create: true, write: true }));
    if (!lock.tryLockSync(true)) {
      throw installFailed("The ocr extension is being changed already", "Wait for that to end");
    }
    // A process that was killed may have left these.
    [draft, old].forEach(removePath);
    try {
      return await change(draft, old);
    } finally {
      [draft, old].forEach(removePath);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw installFailed(`Cannot change ${folder}: ${messageOf(error)}`, "Check that folder and the free space");
  }
}

function replaceFolder(draft: string, old: string): void {
  const folder = extensionFolder();
  if (isInstalled()) renameWithRetry(folder, old, RENAME_TIMEOUT_MS);
  try {
    renameWithRetry(draft, folder, RENAME_TIMEOUT_MS);
  } catch (error) {
    if (existsSync(old)) Deno.renameSync(old, folder);
    throw error;
  }
}

/** Gets each file that is missing or is not the pinned one. False if there was none. */
export function installExtension(options: InstallOptions): Promise<boolean> {
  return changeFolder(async (draft, old) => {
    const files = Object.values(OCR_FILES);
    const kept = new Map(files.map((file) => [file.name, readIfIntact(extensionFolder(), file)]));
    const wanted = files.filter(({ name }) => !kept.get(name));
    if (wanted.length === 0) return false;
    const fetched = await fetchFiles(wanted, options);
    Deno.mkdirSync(draft);
    for (const { name } of files) Deno.writeFileSync(join(draft, name), kept.get(name) ?? fetched.get(name)!);
    replaceFolder(draft, old);
    return true;
  });
}

/** False if it was not installed. */
export function removeExtension(): Promise<boolean> {
  return changeFolder((_draft, old) => {
    if (!isInstalled()) return false;
    renameWithRetry(extensionFolder(), old, RENAME_TIMEOUT_MS);
    return true;
  });
}
