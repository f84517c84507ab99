// The user's settings: what they are, and how config.json is read and changed.
import { type ObjectNode, parse as parseWithLocations } from "@humanwhocodes/momoa";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { CURSOR_EFFECTS, MOTION_STYLES, MOTION_TIMINGS } from "../../platform/model/geometry/cursor_motion.ts";
import { parseChord } from "../../platform/model/input/keys.ts";
import { decodeText } from "../../platform/model/text/decode.ts";
import { saveFile, unlessMissing } from "../../platform/store/files.ts";
import { homePath } from "../../platform/store/home.ts";
import { newerFileRefusal } from "../../platform/store/newer_version.ts";
import { diskStore } from "../../platform/store/session_store.ts";
import { isRecord, readAs } from "./arguments.ts";
import { EFFECT_DESCRIPTIONS, MOTION_DESCRIPTIONS } from "./cursor_descriptions.ts";
import { RELEASE_SOURCE } from "./version.ts";
import * as z from "zod";

const FORMAT_VERSION = 1;

export const TREE_FORMATS = ["markdown", "elements", "both"] as const;

function isHotkey(text: string): boolean {
  try {
    return text === "off" || parseChord([text]).modifiers.length > 0;
  } catch {
    return false;
  }
}

type EffectSettings = Record<`cursor.motion.effects.${typeof CURSOR_EFFECTS[number]}`, z.ZodOptional<z.ZodBoolean>>;

/** A setting for each effect of the agent cursor. */
function effectSettings(): EffectSettings {
  const entries = CURSOR_EFFECTS.map((name) => [
    `cursor.motion.effects.${name}`,
    z.boolean().optional().describe(EFFECT_DESCRIPTIONS[name]),
  ]);
  return Object.fromEntries(entries);
}

export const MOTION_SETTINGS = {
  "cursor.motion.style": z.enum(MOTION_STYLES).default("signature_arc").describe(MOTION_DESCRIPTIONS.style),
  "cursor.motion.timing": z.enum(MOTION_TIMINGS).default("native").describe(MOTION_DESCRIPTIONS.timing),
  ...effectSettings(),
};

/** Every setting, with its default. The manual's table is made from this. */
export const CONFIG = z.object({
  max_image_dimension: z.int().min(0).default(1568).describe("Longest side of a window's picture; 0 is no limit"),
  tree_format: z.enum(TREE_FORMATS).default("both").describe("How get_window_state gives the tree, unless a call says"),
  allow_pointer_injection: z.boolean().default(false).describe(
    "Let background clicks use a pen, which can move the cursor",
  ),
  confirmations: z.enum(["batches", "all", "off"]).default("batches").describe(
    "Where paying, sending and destroying need a confirmation",
  ),
  confirm_outward_words: z.array(z.string().min(1)).default([]).describe(
    "More words that mark a button as paying, sending or publishing",
  ),
  confirm_destructive_words: z.array(z.string().min(1)).default([]).describe(
    "More words that mark a button as destroying",
  ),
  disable_run_script: z.boolean().default(false).describe("Remove the tool run_script"),
  stop_hotkey: z.string().default("ctrl+alt+shift+q").refine(isHotkey, "it is neither a key with a modifier nor off")
    .describe("The emergency stop, or off"),
  release_source: z.string().default(RELEASE_SOURCE).describe("The URL or folder that updates come from"),
  release_channel: z.enum(["stable", "nightly"]).default("stable").describe("Which releases an update takes"),
  "cursor.enabled": z.boolean().default(true).describe("Show agent cursors, unless a session says otherwise"),
  ...MOTION_SETTINGS,
  capture_mode: z.enum(["ax", "vision"]).default("ax").describe("Kept for upstream's clients; it has no effect"),
});

export type Config = z.output<typeof CONFIG>;

export function configPath(): string {
  return homePath("config.json");
}

function invalidConfig(problem: string, line?: number): Refusal {
  const place = line ? `${configPath()}, line ${line}` : configPath();
  return new Refusal("config_invalid", {
    message: `Cannot read ${place}: ${problem}`,
    next: "Correct the file, or set it aside with `cua-driver config reset`",
    details: { line },
  });
}

/** Checks settings and fills in the defaults of all others. */
function checkSettings(settings: Record<string, unknown>): Config {
  return readAs(CONFIG, settings, "See `cua-driver config get`");
}

/** Refuses a file that a newer release wrote. Any other passes, whole or broken. */
function refuseNewer(bytes: Uint8Array): void {
  let version: number;
  try {
    version = Number(JSON.parse(decodeText(bytes)).version);
  } catch {
    return;
  }
  if (version > FORMAT_VERSION) throw newerFileRefusal(configPath(), version, "config_invalid");
}

/** The file's JSON, without the blank space around it. Leading line breaks stay, so that lines keep their numbers. */
function decodeConfig(bytes: Uint8Array): string {
  let text: string;
  try {
    text = decodeText(bytes);
  } catch {
    throw invalidConfig("it is neither UTF-8 nor UTF-16");
  }
  const json = text.trim();
  if (json === "") return "{}";
  const leadingSpace = text.slice(0, text.indexOf(json));
  return leadingSpace.replace(/[^\n]/g, "") + json;
}

function formatConfig(content: Record<string, unknown>): string {
  return JSON.stringify(content, null, 2);
}

/** The line, from 1, of the first syntax error. JSON.parse does not give one. */
function lineOfSyntaxError(json: string): number | undefined {
  try {
    parseWithLocations(json);
    return undefined;
  } catch (error) {
    return (error as { line?: number }).line;
  }
}

/** The lines, from 1, on which a valid JSON object gives a key. */
function linesOfKey(json: string, key: string): number[] {
  const object = parseWithLocations(json).body as ObjectNode;
  const members = object.members.filter(({ name }) => name.type === "String" && name.value === key);
  return members.map((member) => member.loc.start.line);
}

function parseObject(json: string): Record<string, unknown> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw invalidConfig("it is not valid JSON", lineOfSyntaxError(json));
  }
  if (!isRecord(parsed)) throw invalidConfig("it is not a JSON object", 1);
  return parsed;
}

/** Checks one setting of the file, and returns its value. */
function readSetting(json: string, key: string, value: unknown): unknown {
  try {
    return checkSettings({ [key]: value })[key as keyof Config];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const hint = error.next.replace(/[.?]$/, "");
    throw invalidConfig(`${error.message}. ${hint}`, linesOfKey(json, key).at(-1));
  }
}

/** Refuses a setting that is given twice, of which JSON.parse silently keeps the last. */
function refuseRepeatedKeys(json: string, keys: string[]): void {
  for (const key of keys) {
    const repeatedLine = linesOfKey(json, key)[1];
    if (repeatedLine) throw invalidConfig(`${key} is given twice`, repeatedLine);
  }
}

/** The settings that a config file gives. Null values, as everywhere, count as absent. */
export function parseConfig(bytes: Uint8Array): Partial<Config> {
  const json = decodeConfig(bytes);
  const content = parseObject(json);
  const { version = FORMAT_VERSION, ...given } = content;
  if (Number(version) !== FORMAT_VERSION) {
    refuseNewer(bytes);
    const [line] = linesOfKey(json, "version");
    throw invalidConfig(`this release reads version ${FORMAT_VERSION} only`, line);
  }
  const settings: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(given)) {
    settings[key] = readSetting(json, key, value);
  }
  // A file that is just as we write it repeats no key, which spares most calls the slower parser.
  if (json !== formatConfig(content)) refuseRepeatedKeys(json, Object.keys(given));
  return settings;
}

function readConfigFile(): Uint8Array | undefined {
  return unlessMissing(() => Deno.readFileSync(configPath()));
}

function readStoredSettings(): Partial<Config> {
  const bytes = readConfigFile();
  return bytes ? parseConfig(bytes) : {};
}

/** Every setting. The file is read afresh each time, so that a running daemon sees an edit. */
export function readConfig(): Config {
  return CONFIG.parse(readStoredSettings());
}

/** Checks changes, and returns them with their values as they are stored. */
export function checkChanges(changes: Record<string, unknown>): Record<string, unknown> {
  // A key without a value counts as absent, so an unknown one is given a value in order to be refused.
  const withValues = Object.entries(changes).map(([key, value]) => {
    const standIn = key in CONFIG.shape ? undefined : "";
    return [key, value ?? standIn];
  });
  const checked = checkSettings(Object.fromEntries(withValues));
  const updates: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(changes)) {
    updates[key] = value === undefined ? undefined : checked[key as keyof Config];
  }
  return updates;
}

/** Sets settings, or with undefined returns them to their defaults. A file that cannot be read is never overwritten. */
export async function changeConfig(changes: Record<string, unknown>): Promise<Config> {
  const updates = checkChanges(changes);
  return await diskStore().locked(() => {
    const json = formatConfig({ version: FORMAT_VERSION, ...readStoredSettings(), ...updates });
    saveFile(configPath(), `${json}\n`);
    return readConfig();
  });
}

/** Returns every setting to its default. The old file, whole or broken, is kept beside it; its path is returned. */
export function resetConfig(): string | undefined {
  const bytes = readConfigFile();
  if (!bytes) return undefined;
  refuseNewer(bytes);
  const backup = `${configPath()}.${Date.now()}.old`;
  Deno.renameSync(configPath(), backup);
  return backup;
}
