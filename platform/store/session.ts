import { enforceLimit } from "../model/errors/limits.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import { staleToken } from "../model/tree/token.ts";
import { findCapture, newCaptureId, withCapture } from "./captures.ts";
import { hadDamagedRecord, idleLimitMs, liveRecord, readRecord, RECORD, retire, sweep } from "./expiry.ts";
import type { CaptureRecord, Cleanups, Origin, SessionRecord, Settings, Snapshot, WindowRecord } from "./records.ts";
import type { SessionData, SessionStore } from "./session_store.ts";
import { wasRevoked } from "./stops.ts";

export const DEFAULT_LABEL = "default";
/** Beyond this many windows a session forgets the one that it changed longest ago. */
const WINDOWS_KEPT = 32;
/** Only this many of them, those that it changed last, keep their picture. */
const PICTURES_KEPT = 4;
/** A touch writes the record only once this share of the idle limit has passed, which is a second by default. */
const TOUCH_SHARE = 1 / 300;

/** The two snapshots that a window can have: of its last read, and of its last search. */
type SnapshotSlot = "snapshotId" | "foundId";

/** What a call has learnt of a window. */
export type WindowChange = Omit<WindowRecord, "id" | SnapshotSlot> & { capture?: CaptureRecord };

/** What one label remembers between calls. */
export class Session {
  /** The settings as they were when this call began. */
  settings: Settings = {};
  readonly #data: SessionData;
  #startedAt = 0;

  constructor(
    readonly store: SessionStore,
    readonly label: string,
    private readonly origin: Origin = { transport: "cli", clientKind: "cli" },
  ) {
    enforceLimit("labelLength", label.length);
    this.#data = store.sessionData(label);
  }

  /** Tells it from every other session that this process serves. */
  get key(): string {
    return `${this.store.id}/${this.label}`;
  }

  /** Whether this is the session of the calls that give no label. */
  get implicit(): boolean {
    return this.label === DEFAULT_LABEL;
  }

  /** Starts the session if need be, and keeps it from expiring. */
  touch(): Promise<void> {
    return this.store.locked(() => {
      let record = this.#loadOrStart();
      const isStored = record.usedAt > 0;
      if (isStored && wasRevoked(record)) {
        retire(this.#data);
        record = this.#loadOrStart();
      }
      this.settings = record.settings;
      this.#startedAt = record.startedAt;
      if (Date.now() - record.usedAt > idleLimitMs() * TOUCH_SHARE) this.#save(record);
    });
  }

  /** The record, or undefined if the session has not started, has expired or has ended. Looking does not keep it alive. */
  peek(): Promise<SessionRecord | undefined> {
    return this.store.locked(() => {
      const record = liveRecord(this.#data);
      return record?.ended ? undefined : record;
    });
  }

  /** Lets a label that was ended work again. Says whether it had been. */
  revive(): Promise<boolean> {
    return this.store.locked(() => {
      const ended = liveRecord(this.#data)?.ended ?? false;
      if (ended) this.#data.remove();
      return ended;
    });
  }

  /** Drops all state, and hands over the clean-ups. A named label then refuses calls until it is started or expires. */
  end(): Promise<Cleanups> {
    return this.store.locked(() => {
      const record = readRecord(this.#data);
      this.#data.remove();
      if (record && !this.implicit) this.#save({ ...this.#newRecord(), ended: true });
      return record?.cleanups ?? {};
    });
  }

  /** Replaces the settings or the clean-ups with what `edit` makes of the stored record, under the store's lock. */
  change(edit: (record: SessionRecord) => Partial<Pick<SessionRecord, "settings" | "cleanups">>): Promise<void> {
    return this.store.locked(() => {
      const record = this.#loadOrStart();
      const changed = { ...record, ...edit(record) };
      this.settings = changed.settings;
      this.#save(changed);
    });
  }

  /** Changes some settings, and keeps the others. */
  set(changes: Settings): Promise<void> {
    return this.change(({ settings }) => ({ settings: { ...settings, ...changes } }));
  }

  async window(id: number): Promise<WindowRecord | undefined> {
    const record = await this.peek();
    return record?.windows.find((window) => window.id === id);
  }

  /** Changes what is known of a window. A new snapshot replaces the last one. Returns the ids of those dropped. */
  remember(
    id: number,
    { capture, ...change }: WindowChange,
    snapshot?: Snapshot,
    slot: SnapshotSlot = "snapshotId",
  ): Promise<string[]> {
    return this.store.locked(() => {
      const record = this.#loadOrStart();
      const before = record.windows.find((window) => window.id === id);
      const after: WindowRecord = { ...before, ...change, id };
      if (snapshot) after[slot] = snapshot.id;
      const others = record.windows.filter((window) => window !== before);
      const windows = [...others, after].slice(-WINDOWS_KEPT);
      // The record is the commit point: it names a snapshot only once that is whole.
      if (snapshot) this.#data.write(snapshot.id, snapshot);
      const captures = capture ? withCapture(record.captures ?? [], capture) : record.captures;
      this.#save({ ...record, windows, captures });
      if (!snapshot && !change.picture) return [];

      const keptSnapshots = snapshotIdsOf(windows);
      const keptPictures = windows.slice(-PICTURES_KEPT).map((window) => pictureName(window.id));
      this.#data.keepOnly([RECORD, ...keptSnapshots, ...keptPictures]);
      return snapshotIdsOf(record.windows).filter((old) => !keptSnapshots.includes(old));
    });
  }

  /** A snapshot that is still the latest of its window. */
  snapshot(id: string): Promise<Snapshot> {
    return this.store.locked(() => {
      const current = snapshotIdsOf(liveRecord(this.#data)?.windows ?? []);
      const snapshot = current.includes(id) ? this.#data.read(id) as Snapshot | undefined : undefined;
      if (snapshot?.id === id) return snapshot;
      throw staleToken(`snapshot ${id} was replaced by a later read, has expired, or belongs to another session`, {
        current_snapshot_ids: current.filter((other) => other !== id),
      });
    });
  }

  /** A capture for `remember` to store. The session must have been touched. */
  newCapture(facts: Omit<CaptureRecord, "id" | "used">): CaptureRecord {
    return { id: newCaptureId({ label: this.label, startedAt: this.#startedAt }), ...facts };
  }

  capture(id: string): Promise<CaptureRecord> {
    return this.store.locked(() => findCapture(this.#loadOrStart(), id));
  }

  /** Takes a capture and uses it up, in one step, so that two processes cannot both have it. */
  useCapture(id: string): Promise<CaptureRecord> {
    return this.store.locked(() => {
      const record = this.#loadOrStart();
      const capture = findCapture(record, id);
      this.#markCapture(record, id, true);
      return capture;
    });
  }

  restoreCapture(id: string): Promise<void> {
    return this.store.locked(() => this.#markCapture(this.#loadOrStart(), id, false));
  }

  /** Stores the last picture of a window whole, to compare with and to draw proofs on. Returns its stamp. */
  keepPicture(windowId: number, bytes: Uint8Array, how?: { unchanged?: boolean }): Promise<number> {
    return this.store.locked(() => this.#data.writeBytes(pictureName(windowId), bytes, how));
  }

  /** A copy of the window's last picture. With `stamp`, only if that is the one which was given it. */
  picture(windowId: number, stamp?: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.store.locked(() => this.#data.readBytes(pictureName(windowId), stamp)?.slice());
  }

  /** The live record, or else a new one, which is not stored yet and has a `usedAt` of 0. An ended session is refused. */
  #loadOrStart(): SessionRecord {
    const record = liveRecord(this.#data);
    if (record?.ended) {
      throw new Refusal("session_ended", {
        message: `The session ${quote(this.label, 60)} has ended`,
        next: "Call start_session with that label, or use another",
      });
    }
    if (record) return record;
    retire(this.#data);
    enforceLimit("sessions", sweep(this.store).length + 1);
    const fresh = { ...this.#newRecord(), usedAt: 0 };
    if (hadDamagedRecord(this.#data)) fresh.settings.recordWasDamaged = true;
    return fresh;
  }

  #markCapture(record: SessionRecord, id: string, used: boolean): void {
    const captures = record.captures?.map((capture) => capture.id === id ? { ...capture, used } : capture);
    this.#save({ ...record, captures });
  }

  #newRecord(): SessionRecord {
    return {
      label: this.label,
      ...this.origin,
      startedAt: Date.now(),
      usedAt: Date.now(),
      settings: {},
      cleanups: {},
      windows: [],
    };
  }

  #save(record: SessionRecord): void {
    this.#data.write(RECORD, { ...record, usedAt: Date.now() });
  }
}

function pictureName(windowId: number): string {
  return `picture-${windowId}`;
}

function snapshotIdsOf(windows: readonly WindowRecord[]): string[] {
  const ids: string[] = [];
  for (const { snapshotId, foundId } of windows) {
    if (snapshotId) ids.push(snapshotId);
    if (foundId) ids.push(foundId);
  }
  return ids;
}
