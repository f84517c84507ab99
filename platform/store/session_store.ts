import { createHash } from "node:crypto";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { messageOf, Refusal } from "../model/errors/refusal.ts";
import { Deadline } from "../model/time/deadline.ts";
import { createInFolder, namesIn, removePath, replaceFile, unlessMissing } from "./files.ts";
import { homePath } from "./home.ts";
import { isNewerFile, newerFileRefusal } from "./newer_version.ts";
import { newerVersion, seal, unseal } from "./sealed.ts";

/**
 * How long to wait for the store's lock. It is not the call's own deadline: what a call has done must be remembered
 * even if that has just passed.
 */
const LOCK_TIMEOUT_MS = 5000;

/**
 * The named pieces of plain data that one session keeps. A damaged piece reads as missing. Reading one that a newer
 * release wrote is refused, and it is never removed.
 */
export interface SessionData {
  /** Whether a piece was written, even if it is damaged. */
  has(name: string): boolean;
  read(name: string): unknown;
  write(name: string, data: unknown): void;
  /** With `stamp`, undefined if other bytes have taken their place. The next write may change what this returns. */
  readBytes(name: string, stamp?: number): Uint8Array | undefined;
  /**
   * Stores a copy, and returns a stamp that tells it from other bytes of that name. `unchanged` says that the same bytes
   * have just been read from there, so no file need be written.
   */
  writeBytes(name: string, bytes: Uint8Array, how?: { unchanged?: boolean }): number;
  /** Removes every piece but those named. */
  keepOnly(names: readonly string[]): void;
  remove(): void;
}

/** Where sessions are kept: on disk for the command line, in memory for an MCP connection. */
export interface SessionStore {
  /** Equal for two stores that hold the same sessions. */
  id: string;
  sessionData(label: string): SessionData;
  allSessionData(): SessionData[];
  /** What belongs to all its sessions. Reading it needs no lock. */
  common: SessionData;
  /** Runs `work` while no other process uses the store. A session's data may be used only inside it. */
  locked<T>(work: () => T): Promise<T>;
}

/** The pieces of each label in a memory store. Those under null are the common ones. */
type PiecesByLabel = Map<string | null, Map<string, unknown>>;

/** In memory nothing but a write can change bytes, so the number of that write stamps them. */
interface StampedBytes {
  bytes: Uint8Array;
  stamp: number;
}

let lastStamp = 0;

function memoryData(all: PiecesByLabel, label: string | null): SessionData {
  function read(name: string): unknown {
    return all.get(label)?.get(name);
  }
  function write(name: string, data: unknown): void {
    const pieces = all.get(label) ?? new Map<string, unknown>();
    pieces.set(name, data);
    all.set(label, pieces);
  }
  return {
    has: (name) => read(name) !== undefined,
    read,
    write,
    readBytes(name, stamp): Uint8Array | undefined {
      const kept = read(name) as StampedBytes | undefined;
      return stamp === undefined || stamp === kept?.stamp ? kept?.bytes : undefined;
    },
    writeBytes(name, bytes): number {
      const kept = read(name) as StampedBytes | undefined;
      // A window's pictures mostly have one size, and touching new memory costs several times the copy.
      const copy = kept?.bytes.length === bytes.length ? kept.bytes : new Uint8Array(bytes.length);
      copy.set(bytes);
      lastStamp++;
      write(name, { bytes: copy, stamp: lastStamp });
      return lastStamp;
    },
    keepOnly(names): void {
      const pieces = all.get(label);
      if (!pieces) return;
      for (const name of pieces.keys()) {
        if (!names.includes(name)) pieces.delete(name);
      }
    },
    remove(): void {
      all.delete(label);
    },
  };
}

/** A store that only this process sees. It needs no lock, since all work on it is synchronous. */
export function memoryStore(): SessionStore {
  const all: PiecesByLabel = new Map();
  return {
    id: crypto.randomUUID(),
    sessionData: (label) => memoryData(all, label),
    common: memoryData(all, null),
    allSessionData(): SessionData[] {
      const labels = [...all.keys()].filter((label) => label !== null);
      return labels.map((label) => memoryData(all, label));
    },
    locked: (work) => Promise.try(work),
  };
}

/** Pieces as the files of a folder: `name.json` for data, and `name.bin` for bytes, whose stamp is their CRC-32. */
export function folderData(folder: string): SessionData {
  const dataPath = (name: string) => join(folder, `${name}.json`);
  const bytesPath = (name: string) => join(folder, `${name}.bin`);
  function keepOnly(names: readonly string[]): void {
    const kept = new Set(names.flatMap((name) => [`${name}.json`, `${name}.bin`]));
    for (const file of namesIn(folder)) {
      const path = join(folder, file);
      if (!kept.has(file) && !isNewerFile(path)) removePath(path);
    }
  }
  return {
    has: (name) => unlessMissing(() => Deno.statSync(dataPath(name))) !== undefined,
    read(name): unknown {
      const text = unlessMissing(() => Deno.readTextFileSync(dataPath(name))) ?? "";
      const version = newerVersion(text);
      if (version) throw newerFileRefusal(dataPath(name), version);
      return unseal(text);
    },
    write: (name, data) => replaceFile(dataPath(name), seal(data)),
    readBytes(name, stamp): Uint8Array | undefined {
      const bytes = unlessMissing(() => Deno.readFileSync(bytesPath(name)));
      if (!bytes || stamp === undefined) return bytes;
      return crc32(bytes) === stamp ? bytes : undefined;
    },
    writeBytes(name, bytes, how): number {
      if (!how?.unchanged) replaceFile(bytesPath(name), bytes);
      return crc32(bytes);
    },
    keepOnly,
    remove(): void {
      keepOnly([]);
      if (namesIn(folder).length === 0) removePath(folder);
    },
  };
}

/**
 * The name of a label's folder, which is a hash. A label is any text, so it never becomes a path: "CON", "..\x" and
 * "Run" beside "run" are all harmless.
 */
function folderNameOf(label: string): string {
  const digest = createHash("sha256").update(JSON.stringify(label)).digest("hex");
  return digest.slice(0, 32);
}

/** The folders of all sessions in a store on disk. */
export function sessionFolders(root: string): string[] {
  const names = namesIn(root).filter((name) => /^[0-9a-f]{32}$/.test(name));
  return names.map((name) => join(root, name));
}

/** Runs `work` while holding the store's lock file. Closing that file, or dying, releases it. */
async function runLocked<T>(root: string, work: () => T): Promise<T> {
  const path = join(root, "lock");
  try {
    using lock = createInFolder(path, () => Deno.openSync(path, { create: true, write: true }));
    // It polls, because a blocking lock would park a thread of the pool.
    const isLocked = await new Deadline(LOCK_TIMEOUT_MS).poll(() => lock.tryLockSync(true));
    if (!isLocked) throw new Error("another process keeps it locked");
    return work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("store_unavailable", {
      message: `Cannot use the session store in ${root}: ${messageOf(error)}`,
      next: "Free some disk space, or set CUA_DRIVER_HOME to a folder that you may write to",
    });
  }
}

/** The store that all of the user's driver processes share. */
export function diskStore(root: string = homePath("sessions")): SessionStore {
  return {
    id: root,
    sessionData: (label) => folderData(join(root, folderNameOf(label))),
    common: folderData(root),
    allSessionData: () => sessionFolders(root).map(folderData),
    locked: (work) => runLocked(root, work),
  };
}
