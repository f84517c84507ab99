// The folder of the installed exe. A running exe cannot be overwritten, but it can be renamed.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, Refusal } from "../model/errors/refusal.ts";
import { namesIn, removePath, renameWithRetry } from "../store/files.ts";
import { folderData } from "../store/session_store.ts";

/** The record that marks the folder as ours. */
const OWNERSHIP_RECORD = "cua-driver-install";
const START_TIMEOUT_MS = 30_000;
const RENAME_TIMEOUT_MS = 5000;

export function installFolder(): string {
  return join(Deno.env.get("LOCALAPPDATA") ?? "", "Programs", "cua-driver");
}

/** The path of the installed exe, of the one that is being installed, or of the one that is kept for a rollback. */
export function installedExe(stage: "" | ".new" | ".previous" = ""): string {
  return join(installFolder(), `cua-driver${stage}.exe`);
}

export function isInstalledExe(path: string): boolean {
  return path.toLowerCase() === installedExe().toLowerCase();
}

export function isInstalled(): boolean {
  return folderData(installFolder()).read(OWNERSHIP_RECORD) !== undefined;
}

export function installFailed(message: string, next = "Nothing was changed. Try again"): Refusal {
  return new Refusal("install_failed", { message, next });
}

/** Claims the folder, for one installer at a time. Another product's exe there is never touched. */
export function lockInstallation(): Disposable {
  if (!isInstalled()) {
    if (existsSync(installedExe())) {
      throw installFailed(`${installedExe()} is another product's`, "Remove it, or keep using it");
    }
    folderData(installFolder()).write(OWNERSHIP_RECORD, {});
  }
  const lock = Deno.openSync(join(installFolder(), "lock"), { create: true, write: true });
  if (lock.tryLockSync(true)) return lock;
  lock.close();
  throw installFailed("Another install or update is running", "Wait for it to end");
}

/** What an exe prints for `--version`. */
async function readVersionOutput(exe: string): Promise<string> {
  try {
    const signal = AbortSignal.timeout(START_TIMEOUT_MS);
    // Detached, it gets no console window.
    const { stdout } = await new Deno.Command(exe, { args: ["--version"], detached: true, signal }).output();
    return new TextDecoder().decode(stdout);
  } catch (error) {
    throw installFailed(
      `Windows does not start ${exe}, so nothing was changed: ${messageOf(error)}`,
      "If an Application Control policy has blocked it, see docs/install.md. Otherwise get the release again",
    );
  }
}

/** The version that an exe reports, which also proves that it starts. */
export async function versionOf(exe: string): Promise<string> {
  const output = await readVersionOutput(exe);
  const version = /^cua-driver (\S+)/.exec(output)?.[1];
  if (version) return version;
  throw installFailed(`${exe} does not start as cua-driver, so nothing was changed`, "Get the release again");
}

function deleteDiscardedFiles(): void {
  for (const name of namesIn(installFolder())) {
    if (!name.endsWith(".old")) continue;
    try {
      removePath(join(installFolder(), name));
    } catch {
      // It is still running.
    }
  }
}

/** Gets a file out of the way. One that is running is renamed now, and deleted by a later run. */
function discard(path: string): void {
  if (existsSync(path)) {
    const uniquePart = crypto.randomUUID().slice(0, 8);
    renameWithRetry(path, `${path}.${uniquePart}.old`, RENAME_TIMEOUT_MS);
  }
  deleteDiscardedFiles();
}

function isAlreadyInstalled(bytes: Uint8Array): boolean {
  if (!existsSync(installedExe())) return false;
  return Buffer.compare(Deno.readFileSync(installedExe()), bytes) === 0;
}

/** Renames a file to be the installed exe, and what was installed to be the previous one. A failure undoes that. */
function swapIn(replacement: string): void {
  const current = installedExe();
  const previous = installedExe(".previous");
  const hadExe = existsSync(current);
  if (hadExe) {
    discard(previous);
    renameWithRetry(current, previous, RENAME_TIMEOUT_MS);
  }
  try {
    Deno.renameSync(replacement, current);
  } catch (error) {
    if (hadExe) Deno.renameSync(previous, current);
    throw error;
  }
}

/** Makes an exe the installed one, once it has shown that it starts. Returns its version. */
export async function installExe(bytes: Uint8Array, expectedVersion?: string): Promise<string> {
  const candidate = installedExe(".new");
  discard(candidate);
  Deno.writeFileSync(candidate, bytes);
  using cleanup = new DisposableStack();
  cleanup.defer(() => discard(candidate));
  const version = await versionOf(candidate);
  if (expectedVersion !== undefined && version !== expectedVersion) {
    throw installFailed(`The release is ${expectedVersion}, but its exe says ${version}`, "Tell its publisher");
  }
  if (isAlreadyInstalled(bytes)) return version;
  // A virus scanner holds an exe that has just run. This extra rename waits for it, which keeps the swap itself short.
  const ready = `${candidate}.ready`;
  discard(ready);
  renameWithRetry(candidate, ready, RENAME_TIMEOUT_MS);
  cleanup.defer(() => discard(ready));
  swapIn(ready);
  return version;
}

export function readPreviousExe(): Uint8Array {
  const previous = installedExe(".previous");
  if (existsSync(previous)) return Deno.readFileSync(previous);
  throw installFailed("There is no previous version", "Install one with install.ps1 -Version");
}

/** Removes the exes. The one that is running this is left, renamed, for the installer script to delete. */
export function removeExes(): void {
  discard(installedExe());
  discard(installedExe(".new"));
  discard(installedExe(".previous"));
}
