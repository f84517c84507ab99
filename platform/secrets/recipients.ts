// Reads what the person gives as the program or the site that a secret is for.
import { statSync } from "node:fs";
import { basename } from "node:path";
import { Refusal } from "../model/errors/refusal.ts";
import { quote } from "../model/text/text.ts";
import { listProcesses, processInfo } from "../process/processes.ts";
import { realPath } from "../store/paths.ts";

const BROWSER = /^(chrome|chromium|msedge|msedgewebview2|firefox|brave|opera|vivaldi|iexplore)\.exe$/i;
const RUNTIME =
  /^(javaw?|pythonw?[\d.]*|dotnet|pwsh|powershell|mshta|[wc]script|wish\d*|rundll32|msaccess|excel)\.exe$/i;

function unusable(given: string, reason: string, next: string): Refusal {
  return new Refusal("invalid_arguments", { message: `Cannot keep a secret for ${quote(given)}: ${reason}`, next });
}

function runningProgram(given: string): string {
  const names = [given.toLowerCase(), `${given.toLowerCase()}.exe`];
  const running = listProcesses().filter(({ name }) => names.includes(name.toLowerCase()));
  const paths = running.map(({ pid }) => processInfo(pid).path).filter(Boolean).map(realPath);
  const [path, ...others] = new Set(paths);
  if (!path) throw unusable(given, "no program of that name is open", "Open it first, or give its full path");
  if (others.length === 0) return path;
  throw unusable(given, "several programs of that name are open", `Give one of ${[path, ...others].join(", ")}`);
}

function programFile(given: string): string {
  const path = realPath(given);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw unusable(given, "there is no such file", "Check the path");
  }
  if (/\.exe$/i.test(path)) return path;
  throw unusable(given, "it is no .exe", "Give the program that shows the window, not a shortcut or a script");
}

/** The full path of an exe, from a path or from the name of one that runs. A name alone would fit any file. */
export function programAt(given: string): string {
  if (BROWSER.test(basename(given)) || BROWSER.test(`${given}.exe`)) {
    throw unusable(given, "a browser shows any site", "Name the site, as in --origin https://example.com");
  }
  return /[\\/]/.test(given) ? programFile(given) : runningProgram(given);
}

/** Whether the exe is known to lend its name to whatever it is asked to run, as Java does. */
export function runsOtherPrograms(path: string): boolean {
  return RUNTIME.test(basename(path));
}

/** The origin of an address, which may be that of any page of the site. */
export function originOf(address: string): string {
  const url = URL.parse(address);
  if (url && /^https?:$/.test(url.protocol) && !url.hostname.includes("*")) return url.origin;
  throw unusable(address, "it is not the address of one site", "Write it as in https://example.com");
}
