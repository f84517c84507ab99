// Works out what the names and paths of a launch mean. This runs in the helper process, because looking at a path on a
// dead network drive blocks.
import { existsSync, statSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { ERROR_SUCCESS } from "../../ffi/constants/errors.ts";
import { HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE, RRF_RT_REG_SZ } from "../../ffi/constants/registry.ts";
import { ASSOCF_IS_PROTOCOL, ASSOCSTR_EXECUTABLE } from "../../ffi/constants/shell.ts";
import { advapi32 } from "../../ffi/dlls/advapi32.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { shlwapi } from "../../ffi/dlls/shell.ts";
import { fromWide } from "../../ffi/memory.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { exactApp, type InstalledApp, isAumid, isUrl, prefixedApp } from "../model/programs/apps.ts";
import { expandVariables, splitProgram } from "../model/programs/command_line.ts";
import type { LocatedTargets, Start } from "../model/programs/start.ts";
import { nearest } from "../model/text/nearest.ts";
import { quote } from "../model/text/text.ts";
import { useAppEnvironment } from "./app_environment.ts";
import { readCatalog } from "./catalog_reader.ts";
import { findInProgramFiles } from "./program_files.ts";

const APP_PATHS = "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths";
const LONGEST_PATH_SHOWN = 260;
const buffer = new Uint16Array(32_768);

function withExe(name: string): string {
  return /\.exe$/i.test(name) ? name : `${name}.exe`;
}

/** The path that a program has registered under App Paths. */
function findInAppPaths(file: string): string | undefined {
  for (const hive of [HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE]) {
    const size = Uint32Array.of(buffer.byteLength);
    const status = advapi32.RegGetValueW(hive, `${APP_PATHS}\\${file}`, null, RRF_RT_REG_SZ, null, buffer, size);
    if (status !== ERROR_SUCCESS) continue;
    const path = fromWide(buffer).replaceAll('"', "");
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
    return isFile ? path : withExe(path);
  }
  return undefined;
}

/** Finds a program as the Run dialog does, except that the working folder is not searched. */
function findOnPath(name: string): string | undefined {
  const file = withExe(name);
  const root = Deno.env.get("SystemRoot");
  const path = Deno.env.get("PATH") ?? "";
  const folders = `${root}\\System32;${root};${path}`;
  if (kernel32.SearchPathW(folders, file, null, buffer.length, buffer, null) > 0) return fromWide(buffer);
  return findInAppPaths(file);
}

/** The exe that is registered for an extension or a URL scheme. */
function associatedExe(key: string, flags: number): string | undefined {
  if (!key) return undefined;
  const size = Uint32Array.of(buffer.length);
  const status = shlwapi.AssocQueryStringW(flags, ASSOCSTR_EXECUTABLE, key, null, buffer, size);
  return status === 0 ? fromWide(buffer) : undefined;
}

/** The exe that opens a document, folder or URL, where one is registered. */
function handlerOf(target: string): string | undefined {
  if (isAumid(target)) return undefined;
  if (/^ms-settings:/i.test(target)) return "SystemSettings.exe";
  if (isUrl(target)) return associatedExe(target.split(":")[0]!, ASSOCF_IS_PROTOCOL);
  if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) return "explorer.exe";
  return associatedExe(extname(target), 0);
}

function locateInstalled({ program, appId = "" }: InstalledApp): Start {
  if (!program) return locateDirectly(`shell:AppsFolder\\${appId}`, "")!;
  const folder = existsSync(program.folder) ? program.folder : dirname(program.path);
  return { kind: "program", target: program.path, arguments: program.arguments, folder };
}

/** Locates a file, with or without arguments after it. Undefined for a bare name that is no file. */
function locateFile(line: string, cwd: string): Start | undefined {
  const isWholePath = existsSync(resolve(cwd, line));
  const { program, rest } = isWholePath ? { program: line, rest: "" } : splitProgram(line);
  const hasFolder = /[\\/]/.test(program);
  const isExe = /\.exe$/i.test(program);
  const startOf = (target: string): Start => ({
    kind: isExe ? "program" : "shell",
    target,
    arguments: rest,
    folder: cwd,
  });

  const onPath = isExe && !hasFolder ? findOnPath(program) : undefined;
  if (onPath) return startOf(onPath);
  const local = resolve(cwd, program);
  const looksLikeFile = hasFolder || extname(program) !== "";
  if (looksLikeFile && existsSync(local)) return startOf(local);
  if (!hasFolder) return undefined;
  throw new Refusal("app_not_found", {
    message: `Cannot open ${quote(local)}: it does not exist`,
    next: "Check the path",
  });
}

/** Replaces each %NAME% from the app's environment, so that a refusal cannot quote a variable that is withheld. */
function expandAsForApp(text: string): string {
  if (!text.includes("%")) return text;
  using _environment = useAppEnvironment();
  return expandVariables(text);
}

/** Locates what needs no list of apps: an AUMID, a URL or a file. */
function locateDirectly(text: string, cwd: string): Start | undefined {
  const id = text.replace(/^shell:appsfolder\\/i, "");
  if (isAumid(id)) return { kind: "package", target: id, arguments: "" };
  if (isUrl(text)) return { kind: "shell", target: text, arguments: "" };
  return locateFile(expandAsForApp(text), cwd);
}

/** A program that is found only by searching is suggested, not started: it may be another of the same name. */
function adviceForUnknownApp(name: string, apps: readonly InstalledApp[]): string {
  const unlisted = findInProgramFiles(withExe(name));
  if (unlisted) return `If you mean ${quote(unlisted, LONGEST_PATH_SHOWN)}, give that as path`;
  const advice = "Give its path, or a name from list_apps";
  const similar = nearest(name, apps.map((app) => app.name), 3);
  if (similar.length === 0) return advice;
  return `${advice}. The nearest names are ${similar.map((other) => quote(other)).join(", ")}`;
}

function appNotFound(name: string, apps: readonly InstalledApp[]): Refusal {
  return new Refusal("app_not_found", {
    message: `Cannot find an app named ${quote(name, 80)}`,
    next: adviceForUnknownApp(name, apps),
  });
}

/** Tries an exact name, a program on the PATH, a package's family name, and then the shortest name that starts so. */
function locateByName(name: string, cwd: string): Start {
  const apps = readCatalog();
  const exact = exactApp(apps, name);
  if (exact) return locateInstalled(exact);
  const onPath = findOnPath(name);
  if (onPath) return { kind: "program", target: onPath, arguments: "", folder: cwd };
  const app = apps.find(({ appId }) => appId?.split("!")[0] === name) ?? prefixedApp(apps, name);
  if (!app) throw appNotFound(name, apps);
  return locateInstalled(app);
}

function exesThatShow(main: Start | undefined, opening: string[]): string[] {
  if (main?.kind === "program") return [main.target];
  const targets = main ? [main.target] : opening;
  return targets.flatMap((target) => handlerOf(target) ?? []);
}

export function locateTargets(app: string | null, open: string[], cwd: string): LocatedTargets {
  const opening = open.map((item) => {
    if (isUrl(item)) return item;
    return locateDirectly(item, cwd)?.target ?? item;
  });
  let main: Start | undefined;
  if (app !== null) main = locateDirectly(app, cwd) ?? locateByName(app, cwd);
  return { main, opening, exes: exesThatShow(main, opening) };
}
