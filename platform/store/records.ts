// The plain data that a session stores. Anything but a new optional field needs a new version in sealed.ts, and a migration.
import type { PictureMapping } from "../model/geometry/coordinates.ts";
import type { MotionChoices } from "../model/geometry/cursor_motion.ts";
import type { Tree, UiNode } from "../model/tree/node.ts";
import type { Row } from "../model/tree/tree.ts";

/** A window, and the process that had it. Handles and pids are both reused; with the start time they are unique. */
export interface WindowIdentity {
  id: number;
  pid: number;
  started: string;
}

/** One read of a window, as its element tokens refer to it. */
export interface Snapshot {
  id: string;
  window: WindowIdentity;
  reader: Tree["reader"];
  rows: Row[];
  /** The query and limits that it was read with. Only reads with the same are compared. */
  view: string;
  /** The lowest element index that has not been given out. */
  firstUnused: number;
}

/** The element that a session last clicked or typed into. It stands in for the focus, which an inactive window lacks. */
export interface Aim {
  node: UiNode;
  /** The control that had the window's own focus at the time. */
  focus?: number;
  /** The session pressed a key there, so wherever the caret stands, it was put there. */
  keyed?: true;
}

/** What a session remembers of one window. */
export interface WindowRecord {
  /** 0 for the desktop. */
  id: number;
  snapshotId?: string;
  /** The snapshot of the last search, which stands beside that of the last read. */
  foundId?: string;
  picture?: PictureMapping;
  zoom?: PictureMapping;
  aim?: Aim;
}

/** A picture that a caller can name. The pixels that the session keeps of a window are those of its last capture. */
export interface CaptureRecord {
  id: string;
  /** What it shows: a window, or else the display with this id. */
  window?: WindowIdentity;
  display?: string;
  mapping: PictureMapping;
  /** The stamp that the store gave its pixels. On disk that is their CRC-32. */
  checksum?: number;
  /** A click has been aimed by it. */
  used?: boolean;
}

/** How a session's calls arrive. */
export interface Origin {
  transport: "cli" | "daemon" | "mcp_stdio" | "mcp_http";
  clientKind: "cli" | "direct" | "mcp" | "python_sdk" | "typescript_sdk";
}

/** A batch that stopped midway, kept so that it is not repeated blindly. */
export interface StoppedBatch {
  fingerprint: string;
  /** The caller has looked at the screen since. */
  seen?: true;
  /** It waits for a confirmation: the step to go on from, and the window that it had reached. */
  pause?: { step: number; window: Record<string, unknown> };
}

export interface Settings {
  captureScope?: "auto" | "window" | "desktop";
  escalation?: { reason: string; detail?: string };
  /** The one outward action that may be confirmed, and its token. */
  accord?: { token: string; action: string };
  /** The latest batches that stopped after some of their steps had run. */
  stoppedBatches?: StoppedBatch[];
  /** This record replaces a damaged one, which may have listed stopped batches. Cleared once the caller has looked. */
  recordWasDamaged?: true;
  /** What the next answer must tell of apps that took the focus after an action had ended: one for each process. */
  focusNotices?: { pid: number; text: string }[];
  cursor?: { enabled?: boolean; motion?: MotionChoices; theme?: string; reducedMotion?: "auto" | "on" | "off" };
}

export interface LaunchedBrowser {
  pid: number;
  started: string;
  profile: string;
  temporary: boolean;
}

/** What must be undone when the session ends, by feature. It is data, so that any process can do the undoing. */
export interface Cleanups {
  /** A window is being held in front, and this is what the person had. */
  foreground?: { held: WindowIdentity; home?: WindowIdentity; cursor?: { x: number; y: number } };
  /** `id` names the session's connections, in the process that has them. */
  browsing?: { id: string; launched: LaunchedBrowser[] };
  /** The id of its agent cursor. */
  cursor?: string;
  /** The folder of the recording that it started. */
  recording?: string;
}

/** The main piece of a session. Its times are Unix milliseconds. */
export interface SessionRecord extends Origin {
  label: string;
  startedAt: number;
  usedAt: number;
  ended?: true;
  settings: Settings;
  cleanups: Cleanups;
  /** Least recently changed first. */
  windows: WindowRecord[];
  /** Oldest first. */
  captures?: CaptureRecord[];
}
