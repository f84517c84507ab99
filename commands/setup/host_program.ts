// Finds a host's command on the PATH, and runs it without a shell.
import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { quote } from "../../platform/model/text/text.ts";

const RUN_MS = 60_000;
/** In a shim of npm, pnpm or Yarn: the file that gets the arguments, named from the shim's own folder. */
const SHIM_TARGET = /"%~?dp0%?\\([^"%]+)"\s+%\*/;

/** Unlike Windows' own search, this never looks in the working folder. */
export function findProgram(name: string, extensions = [".exe", ".cmd"]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => folder.replaceAll('"', ""));
  const files = folders.filter(isAbsolute).flatMap((folder) => extensions.map((end) => join(folder, name + end)));
  return files.find((file) => existsSync(file));
}

/** What a .cmd shim would start. cmd.exe reads a shim's arguments again, and acts on a path's `&`, `%` and `^`. */
function behindShim(shim: string): string[] {
  const relative = SHIM_TARGET.exec(Deno.readTextFileSync(shim))?.[1];
  if (!relative) throw new Error(`Cannot tell what ${shim} starts. Run the command that mcp-config prints`);
  const target = join(dirname(shim), ...relative.split("\\"));
  if (target.endsWith(".exe")) return [target];
  const beside = join(dirname(shim), "node.exe");
  const node = existsSync(beside) ? beside : findProgram("node", [".exe"]);
  if (!node) throw new Error(`${shim} needs node.exe, which is not on the PATH`);
  return [node, target];
}

/** Runs a program that `findProgram` gave, and throws with what it printed unless it succeeds. */
export async function runProgram(file: string, args: string[]): Promise<void> {
  const [program, ...start] = file.endsWith(".cmd") ? behindShim(file) : [file];
  const signal = AbortSignal.timeout(RUN_MS);
  const command = new Deno.Command(program!, { args: [...start, ...args], stdin: "null", signal });
  const { success, stdout, stderr } = await command.output();
  if (success) return;
  if (signal.aborted) throw new Error(`${file} did not end within ${RUN_MS / 1000} s`);
  const printed = new TextDecoder().decode(stderr.length > 0 ? stderr : stdout);
  throw new Error(`${file} failed: ${quote(printed.trim(), 300)}`);
}
