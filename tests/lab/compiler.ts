import { join } from "node:path";
import { CACHE } from "./cache.ts";
import { run } from "./programs.ts";
import { debianRoot, insideRoot, ON_WINDOWS, zigExe } from "./provision.ts";

/** Each compiler of the Debian root, and the target with which Zig takes its place on Windows. */
const ZIG_TARGETS = {
  "x86_64-w64-mingw32-gcc": "x86_64-windows-gnu",
  "x86_64-w64-mingw32-g++": "x86_64-windows-gnu",
  "i686-w64-mingw32-gcc": "x86-windows-gnu",
};

/** GCC's flags that Zig spells in another way. */
const ZIG_FLAGS: Record<string, string[]> = {
  "-mwindows": ["-Wl,--subsystem,windows", "-lgdi32"],
  "-mconsole": ["-Wl,--subsystem,console"],
};

export type Compiler = keyof typeof ZIG_TARGETS;

/** Runs a mingw-w64 compiler in the folder `cwd`. Arguments may hold absolute paths of this machine. */
export async function compile(compiler: Compiler, args: string[], cwd: string): Promise<void> {
  if (ON_WINDOWS) {
    const cache = join(CACHE, "zig-cache");
    const env = { ZIG_GLOBAL_CACHE_DIR: cache, ZIG_LOCAL_CACHE_DIR: cache };
    const spelled = args.flatMap((arg) => ZIG_FLAGS[arg] ?? arg);
    await run([await zigExe(), "cc", "-target", ZIG_TARGETS[compiler], ...spelled], { cwd, env });
    return;
  }
  const inside = args.map((arg) => arg.startsWith("/") ? `/host${arg}` : arg);
  await run(insideRoot(await debianRoot(), ["env", "-C", `/host${cwd}`, compiler, ...inside]));
}
