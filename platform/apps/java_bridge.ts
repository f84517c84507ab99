// Turns the Java Access Bridge on for one app as it starts. A runtime that lacks the bridge would not start with it on.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Start } from "../model/programs/start.ts";
import { realPath } from "../store/paths.ts";

const PROPERTY = "javax.accessibility.assistive_technologies";
const OPTION = `-D${PROPERTY}=com.sun.java.accessibility.AccessBridge`;
const TOOL_OPTIONS = "JAVA_TOOL_OPTIONS";
const OPTION_VARIABLES = [TOOL_OPTIONS, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/** The launchers that take a JVM option as an argument, which unlike a variable does not pass on to child processes. */
const ARGUMENTS = new Map([["java.exe", OPTION], ["javaw.exe", OPTION], ["jconsole.exe", `-J${OPTION}`]]);
/** Where a launcher keeps its runtime's `bin` folder, from its own. */
const RUNTIME_FOLDERS = [".", "runtime/bin", "jre/bin", "jbr/bin", "../jre/bin", "../jbr/bin"];

/** Whether the runtime with this `bin` folder has the bridge. The second name is Java 8's. */
export function hasAccessBridge(folder: string): boolean {
  return ["javaaccessbridge.dll", "JavaAccessBridge-64.dll"].some((name) => existsSync(join(folder, name)));
}

function runsOnJavaWithBridge(exe: string): boolean {
  const folders = RUNTIME_FOLDERS.map((folder) => join(dirname(realPath(exe)), folder));
  const runtime = folders.find((folder) => existsSync(join(folder, "java.dll")));
  return runtime !== undefined && hasAccessBridge(runtime);
}

/** Whether the user has chosen assistive technologies, which the option would replace, or has left modules out. */
function isDecidedByUser(start: Start): boolean {
  const options = [start.arguments, ...OPTION_VARIABLES.map((name) => Deno.env.get(name))].join(" ");
  if (options.includes(PROPERTY) || options.includes("--limit-modules")) return true;
  const file = join(Deno.env.get("USERPROFILE") ?? "", ".accessibility.properties");
  return existsSync(file) && /^\s*assistive_technologies\s*[=:]\s*\S/m.test(readFileSync(file, "latin1"));
}

/**
 * The start with the bridge on, if it is that of a Java app. It may add to this process's environment until the result
 * is disposed of, so it is only for the helper process, and comes after `useAppEnvironment`.
 */
export function withJavaBridge(start: Start): Start & Disposable {
  const unchanged = { ...start, [Symbol.dispose]() {} };
  const exe = start.kind === "program" ? start.target : start.openedBy;
  if (!exe || !runsOnJavaWithBridge(exe) || isDecidedByUser(start)) return unchanged;
  const argument = start.kind === "program" && ARGUMENTS.get(basename(exe).toLowerCase());
  if (argument) return { ...unchanged, arguments: `${argument} ${start.arguments}` };

  const own = Deno.env.get(TOOL_OPTIONS);
  Deno.env.set(TOOL_OPTIONS, `${own ?? ""} ${OPTION}`.trim());
  const restore = () => own === undefined ? Deno.env.delete(TOOL_OPTIONS) : Deno.env.set(TOOL_OPTIONS, own);
  return { ...start, [Symbol.dispose]: restore };
}
