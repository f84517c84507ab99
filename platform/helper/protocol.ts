// What the driver and its helper process say to each other: one line of JSON for each request and each reply.
import type { RefusalCode, RefusalFacts } from "../model/errors/refusal.ts";
import type { InstalledApp } from "../model/programs/apps.ts";
import type { LocatedTargets, Start } from "../model/programs/start.ts";

/** What to put on the clipboard. An image and a file are given by their paths. */
export type Clip = { text: string } | { image: string } | { file: string };

export interface ClipboardContent {
  types: string[];
  text: string | null;
}

/** A copy of the clipboard's formats. It is as private as the clipboard, so it is only ever kept in memory. */
export type ClipboardBackup = { format: number; base64: string }[];

/** What a helper process can be asked to do. Arguments and results must survive JSON. */
export interface HelperMethods {
  readCatalog: () => InstalledApp[];
  locateTargets: (app: string | null, open: string[], cwd: string) => LocatedTargets;
  startTarget: (start: Start) => number;
  focusControl: (handle: number) => void;
  readClipboard: (includeText: boolean) => Promise<ClipboardContent>;
  writeClipboard: (clip: Clip) => Promise<string[]>;
  backUpClipboard: () => Promise<ClipboardBackup | null>;
  borrowClipboard: (text: string) => Promise<void>;
  returnClipboard: () => Promise<boolean>;
  restoreClipboard: (backup: ClipboardBackup) => Promise<void>;
}

/** Any such table of methods. */
export type MethodsOf<Methods> = Record<keyof Methods, (...args: never[]) => unknown>;

export type HelperResult<Methods extends MethodsOf<Methods>, Method extends keyof Methods> = Awaited<
  ReturnType<Methods[Method]>
>;

export interface HelperRequest<Methods> {
  id: number;
  method: keyof Methods;
  args: unknown[];
}

export interface HelperReply {
  id: number;
  result?: unknown;
  refusal?: RefusalFacts & { code: RefusalCode };
}

/** How the line of every reply begins. A shell extension that the helper has loaded may print lines of its own. */
export const REPLY_PREFIX = '{"id":';
