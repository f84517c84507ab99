// Reads which apps are installed. This runs in the helper process, because the shell needs a single-threaded apartment,
// and can block for good.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { createInstance, type Ref } from "../../ffi/com/interface.ts";
import { SIGDN_NORMALDISPLAY, SIGDN_PARENTRELATIVEPARSING, STGM_READ } from "../../ffi/constants/shell.ts";
import { shell32 } from "../../ffi/dlls/shell.ts";
import { NativeError } from "../../ffi/errors.ts";
import { fromWide, OutPointer } from "../../ffi/memory.ts";
import { type InstalledApp, isAumid } from "../model/programs/apps.ts";
import { expandVariables } from "../model/programs/command_line.ts";
import { knownFolders } from "../process/known_folders.ts";
import * as com from "../../ffi/com/shell.ts";

/** Packages that are parts of Windows rather than apps. */
const INTERNAL_PACKAGE = /^([0-9a-f]{8}-[0-9a-f]{4}-|Windows\.Internal)/i;

/** All that a Windows Installer shortcut gives as its path. Such an app is started through the folder of apps. */
const INSTALLER_ICON = /\\Installer\\\{/i;

/** What the Start menu lists beside apps: links to web pages, and help files. */
const DOCUMENT = /^https?:|\.(url|html?|chm|txt|pdf)$/i;

function writtenAt(path: string): number | undefined {
  try {
    return Deno.statSync(path).mtime?.getTime();
  } catch {
    return undefined;
  }
}

function shortcutsIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return shortcutsIn(path);
      return /\.lnk$/i.test(path) ? [path] : [];
    });
  } catch {
    return [];
  }
}

/** Calls a method that writes a string into a buffer. */
function readString(fill: (buffer: Uint16Array, size: number) => void): string {
  const buffer = new Uint16Array(4096);
  fill(buffer, buffer.length);
  return fromWide(buffer);
}

/** Undefined for a shortcut that is broken, or that names no exe. */
function readShortcut(file: string): InstalledApp | undefined {
  using link = createInstance(com.CLSID_ShellLink, com.IShellLinkW);
  using stored = com.IPersistFile.adopt(link.QueryInterface(com.IPersistFile.iid))!;
  try {
    stored.Load(file, STGM_READ);
    const path = readString((buffer, size) => link.GetPath(buffer, size, null, 0));
    if (!/\.exe$/i.test(path) || INSTALLER_ICON.test(path)) return undefined;
    const folder = readString((buffer, size) => link.GetWorkingDirectory(buffer, size));
    const args = readString((buffer, size) => link.GetArguments(buffer, size));
    return {
      name: basename(file).slice(0, -".lnk".length),
      program: { path, arguments: args, folder: expandVariables(folder) },
      touched: writtenAt(file),
    };
  } catch (error) {
    if (error instanceof NativeError) return undefined;
    throw error;
  }
}

/** Undefined for a broken entry, which must not cost the others. */
function displayName(item: Ref<typeof com.IShellItem>, form: number): string | undefined {
  try {
    return item.GetDisplayName(form);
  } catch (error) {
    if (!(error instanceof NativeError)) throw error;
  }
}

function isApp(name: string, appId: string): boolean {
  const hasUnresolvedName = name.startsWith("ms-resource:");
  return !hasUnresolvedName && !INTERNAL_PACKAGE.test(appId) && !DOCUMENT.test(appId);
}

function packageDataFolder(appId: string): string {
  const familyName = appId.split("!")[0]!;
  return join(Deno.env.get("LOCALAPPDATA") ?? "", "Packages", familyName);
}

/** Packaged apps, and desktop apps whose shortcuts name no exe. Windows Server Core has no such folder. */
function readAppsFolder(): InstalledApp[] {
  const out = new OutPointer();
  if (shell32.SHGetKnownFolderItem(com.FOLDERID_AppsFolder, 0, null, com.IShellItem.iid, out) < 0) return [];
  using folder = com.IShellItem.adopt(out.value)!;
  using items = com.IEnumShellItems.adopt(folder.BindToHandler(null, com.BHID_EnumItems, com.IEnumShellItems.iid))!;
  const apps: InstalledApp[] = [];
  while (items.Next(1, out) === 1) {
    using item = com.IShellItem.adopt(out.value)!;
    const name = displayName(item, SIGDN_NORMALDISPLAY);
    const appId = displayName(item, SIGDN_PARENTRELATIVEPARSING);
    if (!name || !appId || !isApp(name, appId)) continue;
    const touched = isAumid(appId) ? writtenAt(packageDataFolder(appId)) : undefined;
    apps.push({ name, appId, touched });
  }
  return apps;
}

/** The Start menu's shortcuts, one for each command line. */
function readStartMenu(): InstalledApp[] {
  const byCommandLine = new Map<string, InstalledApp>();
  const folders = knownFolders(com.FOLDERID_Programs, com.FOLDERID_CommonPrograms);
  for (const file of folders.flatMap(shortcutsIn)) {
    const app = readShortcut(file);
    if (!app?.program) continue;
    const commandLine = `${app.program.path} ${app.program.arguments}`.toLowerCase();
    if (!byCommandLine.has(commandLine)) byCommandLine.set(commandLine, app);
  }
  return [...byCommandLine.values()];
}

/** What the Start menu offers now. It is never cached: an app that was installed a moment ago must be there. */
export function readCatalog(): InstalledApp[] {
  const shortcuts = readStartMenu();
  const shortcutNames = new Set(shortcuts.map(({ name }) => name));
  const others = readAppsFolder().filter((app) => isAumid(app.appId!) || !shortcutNames.has(app.name));
  return [...shortcuts, ...others];
}
