// Reads a capability manifest: the list of every tool and resource that is granted.
import { dirname, isAbsolute } from "node:path";
import { expandVariables } from "../../platform/model/programs/command_line.ts";
import { isSecretName, SECRET_NAME_RULE, secretKey } from "../../platform/model/text/secret_name.ts";
import { canonicalPath } from "../../platform/store/paths.ts";
import type { KnownTools } from "./known_tools.ts";
import { toolNameSchema } from "./tool_name.ts";
import { faultAt, readYaml } from "./yaml_file.ts";
import * as z from "zod";

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000 };

/** Tools on windows or the display that neither show a page nor act on one by themselves. */
const BLIND_TO_PAGES = [
  "list_windows",
  "list_apps",
  "run_steps",
  "replay_trajectory",
  "get_screen_size",
  "get_cursor_position",
];

function toMilliseconds(duration: string): number {
  const unit = duration.at(-1) as keyof typeof UNIT_MS;
  return parseInt(duration) * UNIT_MS[unit];
}

/** On Windows `\folder` counts as absolute, but it depends on the current drive. */
function isFullPath(path: string): boolean {
  const hasDriveOrServer = /^([a-z]:|[\\/]{2})/i.test(path);
  return isAbsolute(path) && (Deno.build.os !== "windows" || hasDriveOrServer);
}

function isPlainPath(path: string): boolean {
  const parts = path.split(/[\\/]/);
  const endsWithSeparator = parts.length > 1 && parts.at(-1) === "";
  return !parts.includes("..") && !endsWithSeparator;
}

function isOrigin(text: string): boolean {
  return /^https?:\/\/[^/?#@*\\]+\/?$/i.test(text) && URL.canParse(text);
}

function hasNoRepeats(items: unknown[]): boolean {
  const distinct = new Set(items.map((item) => JSON.stringify(item)));
  return distinct.size === items.length;
}

/** A list without repeats, which is empty if it is left out. */
function listOf<T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> {
  return z.array(item).refine(hasNoRepeats, "an entry is repeated").default([]);
}

/** A file's grant may also be its path alone. */
function expandFileGrant(given: unknown): unknown {
  return typeof given === "string" ? { file: given } : given;
}

const DURATION = z.string()
  .regex(/^[1-9]\d*[smh]$/, "a duration is a number and s, m or h")
  .transform(toMilliseconds)
  .refine((ms) => ms <= 24 * UNIT_MS.h, "it is over 24h");

const PATH = z.string()
  .transform(expandVariables)
  .refine((path) => !/%\w+%/.test(path), "it holds a variable that is not set")
  .refine(isFullPath, "it is not an absolute path")
  .refine(isPlainPath, 'it holds "..", or ends with a separator')
  .transform(canonicalPath)
  .refine((path) => dirname(path) !== path, "it is a whole drive");

const ORIGIN = z.string()
  .refine(isOrigin, {
    error: "an origin is http:// or https://, a host and any port, with no path or wildcard",
    abort: true,
  })
  .transform((text) => new URL(text).origin);

const ID = z.int().min(1);
const WINDOW = z.strictObject({ pid: ID, window_id: ID });
const FILE = z.strictObject({ file: PATH.optional(), dir: PATH.optional(), recursive: z.boolean().default(false) });
const FILES = listOf(z.preprocess(expandFileGrant, FILE));
const CONFIG_CHANGE = z.strictObject({ key: z.string(), value: z.unknown() });

const APP = z.strictObject({
  executable: PATH.optional(),
  bundle_id: z.string().min(1).toLowerCase().optional(),
  launch: z.boolean().default(false),
  windows: z.literal("all").optional(),
  terminate: z.enum(["deny", "driver_launched", "any"]).default("deny"),
}).refine((app) => Boolean(app.executable) !== Boolean(app.bundle_id), "give one of executable and bundle_id");

const RESOURCES = z.strictObject({
  apps: listOf(APP),
  desktop: z.strictObject({
    display: z.boolean().default(false),
    applications: listOf(ID),
    windows: listOf(WINDOW),
  }).prefault({}),
  files: z.strictObject({ read: FILES, write: FILES }).prefault({}),
  secrets: listOf(z.string().refine(isSecretName, SECRET_NAME_RULE).transform(secretKey)),
  processes: z.strictObject({ terminate: listOf(ID) }).prefault({}),
  driver_configuration: z.strictObject({ changes: listOf(CONFIG_CHANGE) }).prefault({}),
  browser: z.strictObject({
    profiles: listOf(z.strictObject({ kind: z.enum(["isolated", "existing_profile"]) })),
    existing_profiles: listOf(WINDOW),
    origins: listOf(ORIGIN),
  }).prefault({}),
});

export interface Manifest {
  version: 3;
  /** In milliseconds, from the start of the process, or of its trusted session. */
  expires_after?: number;
  /** In milliseconds, from the last call. */
  idle_timeout?: number;
  allow: { tools: string[] };
  deny: { tools: string[] };
  resources: z.output<typeof RESOURCES>;
}

function allowsNoDeniedTool({ allow, deny }: Manifest): boolean {
  return deny.tools.every((tool) => !allow.tools.includes(tool));
}

function idlesOutBeforeExpiry({ expires_after = Infinity, idle_timeout = 0 }: Manifest): boolean {
  return idle_timeout <= expires_after;
}

function manifestSchema(tools: KnownTools): z.ZodType<Manifest> {
  const toolList = z.strictObject({ tools: listOf(toolNameSchema(tools)) });
  return z.strictObject({
    version: z.literal(3),
    expires_after: DURATION.optional(),
    idle_timeout: DURATION.optional(),
    allow: toolList.refine((allow) => allow.tools.length > 0, "it allows no tool"),
    deny: toolList.prefault({}),
    resources: RESOURCES.prefault({}),
  })
    .refine(allowsNoDeniedTool, { error: "a tool is both allowed and denied", path: ["deny"] })
    .refine(idlesOutBeforeExpiry, { error: "it is longer than expires_after", path: ["idle_timeout"] });
}

export function readManifest(name: string, bytes: Uint8Array, tools: KnownTools): Manifest {
  return readYaml(name, bytes, manifestSchema(tools));
}

/** As `readManifest`, and requires that no allowed tool could see or leave a page past the origins. */
export async function readCheckedManifest(name: string, bytes: Uint8Array, tools: KnownTools): Promise<Manifest> {
  const manifest = readManifest(name, bytes, tools);
  if (manifest.resources.browser.origins.length === 0) return manifest;
  for (const [index, tool] of manifest.allow.tools.entries()) {
    const { touches } = await tools.describe(tool);
    const worksOnScreen = touches === "windows" || touches === "display";
    if (!worksOnScreen || BLIND_TO_PAGES.includes(tool)) continue;
    const problem = `${tool} does not keep to browser origins, so it cannot be allowed beside them`;
    throw faultAt(name, bytes, ["allow", "tools", index], problem);
  }
  return manifest;
}
