import { createHash } from "node:crypto";
import { join } from "node:path";
import { cached, CHECKOUT } from "./cache.ts";
import { compile, type Compiler } from "./compiler.ts";
import { privateDesktop, windowsPath } from "./desktop.ts";
import { denoExe, ON_WINDOWS } from "./provision.ts";

const SOURCES = join(CHECKOUT, "fixtures");
const APP_FLAGS = [
  "-municode",
  "-mwindows",
  "-lcomctl32",
  "-lcomdlg32",
  "-luuid",
  "-loleacc",
  "-lole32",
  "-loleaut32",
  "-lws2_32",
];
const MANAGED = "managed_forms.dll";
/** PowerShell exits at once without a console, and `windowsHide` is what gives it one. */
const RUN_POWERSHELL = `
  import { spawnSync } from "node:child_process";
  const [pwsh, ...script] = Deno.args;
  const args = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File", ...script];
  const { status, stdout, stderr } = spawnSync(pwsh, args, { windowsHide: true, encoding: "utf8" });
  console.log(stdout, stderr);
  Deno.exit(status ?? 1);`;

interface Build {
  /** Folder under fixtures/ and the files in it to compile. Any header there may be included. */
  folder: string;
  files: string[];
  compiler: Compiler;
  flags: string[];
}

function app(name: string, compiler: Compiler = "x86_64-w64-mingw32-gcc"): Build {
  return { folder: "win32", files: [`${name}.c`, "fixture.c"], compiler, flags: APP_FLAGS };
}

function filesIn(folder: string, extension: string): string[] {
  return [...Deno.readDirSync(join(SOURCES, folder))].map(({ name }) => name).filter((name) => name.endsWith(extension))
    .sort();
}

const RELAY: Build = {
  folder: "uia_relay",
  files: ["exports.cpp"],
  compiler: "x86_64-w64-mingw32-g++",
  flags: ["-std=c++23", "-shared", "-static", "-lole32", "-loleaut32"],
};
const WINRT: Build = {
  folder: "winrt",
  files: ["exports.c"],
  compiler: "x86_64-w64-mingw32-gcc",
  flags: ["-shared", "-lgdi32", "-lole32", "-lruntimeobject"],
};
const APP_NAMES = filesIn("win32", ".c").map((file) => file.slice(0, -2))
  // Windows has browsers of its own.
  .filter((name) => name !== "fixture" && !(ON_WINDOWS && name === "chrome"));
const BUILDS: Record<string, Build> = {
  ...Object.fromEntries(APP_NAMES.map((name) => [`${name}.exe`, app(name)])),
  // A console program, which is what a shell waits for.
  "launcher.exe": { ...app("launcher"), flags: [...APP_FLAGS, "-mconsole"] },
  "dialogs.exe": { ...app("dialogs"), flags: [...APP_FLAGS, "-lshell32"] },
  "form.dll": { ...app("form"), flags: [...APP_FLAGS, "-shared"] },
  "arguments.dll": {
    folder: "stand_in",
    files: ["arguments.c"],
    compiler: "x86_64-w64-mingw32-gcc",
    flags: ["-shared"],
  },
  "controls32.exe": app("controls", "i686-w64-mingw32-gcc"),
  "lists32.exe": app("lists", "i686-w64-mingw32-gcc"),
  "form32.exe": app("form", "i686-w64-mingw32-gcc"),
  "items32.exe": app("items", "i686-w64-mingw32-gcc"),
  // Windows has UI Automation and WinRT of its own.
  ...(ON_WINDOWS ? {} : { "uia_relay.dll": RELAY, "winrt.dll": WINRT }),
};

/** Compiles what has changed, and returns the path of each program. */
export async function buildFixtures(): Promise<Record<string, string>> {
  const built: Record<string, string> = {};
  await Promise.all(
    Object.entries(BUILDS).map(async ([output, build]) => {
      const files = build.files.map((file) => join(SOURCES, build.folder, file));
      const version = fingerprint(build, build.folder, [...build.files, ...filesIn(build.folder, ".h")]);
      const folder = await cached(`${output}-${version}`, `compiling ${output}`, async (into) => {
        await compile(build.compiler, ["-O1", "-s", "-Wall", "-Werror", "-o", output, ...files, ...build.flags], into);
      });
      built[output] = join(folder, output);
    }),
  );
  return built;
}

/** Compiles fixtures/dotnet/ with the PowerShell in the folder `powerShell`, and returns the assembly's path. */
export async function buildManagedFixtures(powerShell: string): Promise<string> {
  // The assembly binds to the version of .NET that compiled it.
  const runtime = await Deno.readTextFile(join(powerShell, "pwsh.runtimeconfig.json"));
  const name = `${MANAGED}-${fingerprint(runtime, "dotnet", ["compile.ps1", ...filesIn("dotnet", ".cs")])}`;
  const folder = await cached(name, `compiling ${MANAGED}`, async (into) => {
    const paths = [join(powerShell, "pwsh.exe"), join(SOURCES, "dotnet", "compile.ps1"), join(into, MANAGED)];
    await using desktop = await privateDesktop();
    const argv = [windowsPath(await denoExe()), "eval", "--no-config", RUN_POWERSHELL, ...paths.map(windowsPath)];
    const env = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off", NO_COLOR: "1" };
    const { success, stdout } = await desktop.command(argv, { env, stderr: "null" }).output();
    if (!success) throw new Error(`fixtures/dotnet did not compile:\n${new TextDecoder().decode(stdout)}`);
  });
  return join(folder, MANAGED);
}

function fingerprint(settings: unknown, folder: string, files: string[]): string {
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const file of files) hash.update(Deno.readFileSync(join(SOURCES, folder, file)));
  return hash.digest("hex").slice(0, 12);
}
