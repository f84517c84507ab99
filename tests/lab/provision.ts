import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cached, progress } from "./cache.ts";
import { isInstalled, run } from "./programs.ts";

const DENO_VERSION = "2.9.6";
const POWERSHELL_VERSION = "7.5";
const PYTHON_VERSION = "3.12";
const ZIG_VERSION = "0.14.1";
const FFMPEG_VERSION = "7";
const UPSTREAM_VERSION = "0.34.0";
const ROOT_PACKAGES = [
  ...["wine", "wine64", "wine32:i386", "xvfb", "xauth", "openbox", "xcompmgr", "fonts-wine", "fonts-dejavu-core"],
  ...["g++-mingw-w64-x86-64-win32", "gcc-mingw-w64-i686-win32"],
];

export const ON_WINDOWS = Deno.build.os === "windows";

/** The command line that runs `argv` inside the Debian root, in namespaces that end with it. */
export function insideRoot(root: string, argv: string[], env: Record<string, string> = {}): string[] {
  const enter = join(import.meta.dirname!, "enter.sh");
  return ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", enter, root, ...withOnly(env), ...argv];
}

/** A command prefix that replaces the host's environment, whose paths mean nothing inside the root. */
export function withOnly(env: Record<string, string>): string[] {
  const all = { PATH: "/usr/sbin:/usr/bin", HOME: "/tmp", LANG: "C.UTF-8", ...env };
  return ["/usr/bin/env", "-i", ...Object.entries(all).map(([name, value]) => `${name}=${value}`)];
}

/** Debian 13 with Wine 10 and mingw-w64. The host's own Wine may be too old, and its libc is left alone. */
export function debianRoot(): Promise<string> {
  if (Deno.build.os !== "linux" || Deno.build.arch !== "x86_64" || Deno.uid() !== 0) {
    throw new Error("The lab runs Wine in a chroot, which needs root on x86-64 Linux: run this task with sudo.");
  }
  return cached("root-1", "installing Debian 13 with Wine and mingw-w64 (3 GB, a few minutes, once)", async (root) => {
    await hostProgram("debootstrap");
    await run(["debootstrap", "--variant=minbase", "trixie", root, ...await debianMirror()]);
    for (const file of ["/etc/resolv.conf", "/etc/hosts"]) await Deno.copyFile(file, root + file);
    progress("base system done; installing its packages");
    const install = `apt-get install -y --no-install-recommends ${ROOT_PACKAGES.join(" ")}`;
    const script = `dpkg --add-architecture i386 && apt-get update && ${install} && apt-get clean`;
    await run(insideRoot(root, ["sh", "-c", script], aptEnvironment()));
  });
}

function aptEnvironment(): Record<string, string> {
  const proxies = Object.entries(Deno.env.toObject()).filter(([name]) => /_proxy$/i.test(name));
  return { DEBIAN_FRONTEND: "noninteractive", ...Object.fromEntries(proxies) };
}

/** Unpacks Debian packages, given as `name=version`, into a folder of their own. The root stays as it was built. */
export async function debianPackages(name: string, specs: string[]): Promise<string> {
  const root = await debianRoot();
  return await cached(name, `downloading ${specs.join(" and ")}`, async (folder) => {
    const script = 'cd /tmp && apt-get download "$@" && for deb in *.deb; do dpkg-deb -x "$deb" "$0"; done';
    await run(insideRoot(root, ["sh", "-ec", script, `/host${folder}`, ...specs], aptEnvironment()));
  });
}

let installing: Promise<unknown> = Promise.resolve();

/** Runs one installation at a time, since a package manager locks its cache. */
function inTurn(install: () => Promise<unknown>): Promise<unknown> {
  return installing = installing.then(install);
}

/** A program of this machine, from a Debian package if it is missing. */
export async function hostProgram(name: string, debianPackage = name): Promise<string> {
  await inTurn(async () => {
    if (await isInstalled(name)) return;
    if (!await isInstalled("apt-get")) throw new Error(`The lab needs ${name}: install it and try again.`);
    progress(`installing ${name}`);
    await run(["apt-get", "update"]);
    await run(["apt-get", "install", "-y", "--no-install-recommends", debianPackage], {
      env: { DEBIAN_FRONTEND: "noninteractive" },
    });
  });
  return name;
}

/** This machine's Debian mirror, or nothing, which leaves debootstrap its default. */
async function debianMirror(): Promise<string[]> {
  const targets = await run(["apt-get", "indextargets", "--format", "$(REPO_URI) $(LABEL)"]).catch(() => "");
  return /^(https?:\S+) Debian$/m.exec(targets)?.slice(1) ?? [];
}

/** On Windows npm is a script, which only the shell can start. */
export const NPM = ON_WINDOWS ? ["cmd", "/c", "npm"] : ["npm"];

export function npmPackage(name: string, spec: string): Promise<string> {
  return cached(name, `downloading ${spec}`, async (folder) => {
    const archive = (await run([...NPM, "pack", "--silent", spec], { cwd: folder })).trim();
    await run(["tar", "-xzf", archive, "--strip-components=1"], { cwd: folder });
    await Deno.remove(join(folder, archive));
  });
}

/** On Windows every tool of the tests comes through micromamba, so without it nothing is begun. */
export async function requireMicromambaOnWindows(): Promise<void> {
  if (!ON_WINDOWS || await isInstalled("micromamba")) return;
  throw new Error(
    "The tests get their C compiler, PowerShell 7 and other tools through micromamba, which is not on the PATH.\n" +
      "Run this, and try again in a new terminal:\n\n  winget install Mamba.Micromamba\n",
  );
}

/** Installs packages of conda-forge into an environment of their own, and returns its folder. */
export async function condaPackage(name: string, spec: string[]): Promise<string> {
  const folder = await cached(name, `downloading ${name}`, async (into) => {
    await requireMicromambaOnWindows();
    const create = ["micromamba", "create", "-y", "-p", join(into, "env"), "--override-channels", "-c", "conda-forge"];
    await inTurn(() => run([...create, ...spec]));
  });
  return join(folder, "env");
}

/** The PATH on which the programs of a conda environment for Windows, and their libraries, are found. */
function pathWith(environment: string): string {
  return [join(environment, "Library", "bin"), Deno.env.get("PATH")].join(delimiter);
}

/** Runs pip. Windows has none, and its `python` may only open the Store. */
async function pip(args: string[]): Promise<void> {
  if (!ON_WINDOWS) {
    await run([await hostProgram("pip", "python3-pip"), ...args]);
    return;
  }
  const home = await condaPackage(`pip-${PYTHON_VERSION}`, [`python=${PYTHON_VERSION}`, "pip"]);
  await run([join(home, "python.exe"), "-m", "pip", ...args], { env: { PATH: pathWith(home) } });
}

/**
 * Unpacks wheels for Windows, given as `name==version`, into one folder, from the index that pip is configured for.
 * What they depend on is left out.
 */
export async function wheels(name: string, specs: string[]): Promise<string> {
  return await cached(name, `downloading ${specs.join(" and ")}`, async (folder) => {
    const forWindows = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"];
    await pip(["install", "--target", folder, "--no-deps", "--no-compile", ...forWindows, ...specs]);
  });
}

/** Python for Windows, which runs what `wheels` unpacks. Tk's wish.exe comes with it. Undefined without micromamba. */
export async function pythonExe(): Promise<string | undefined> {
  if (!await isInstalled("micromamba")) return undefined;
  const packages = [`python=${PYTHON_VERSION}`, "tk=8.6", "libexpat", "libffi", "libzlib", "vc14_runtime"];
  const spec = ["--platform", "win-64", "--no-deps", ...packages];
  const home = await condaPackage(`python-with-expat-${PYTHON_VERSION}`, spec);
  return join(home, "python.exe");
}

/** Zig for Windows, from its makers' wheel. It is a C and C++ compiler with mingw-w64 for both 32 and 64 bits. */
export async function zigExe(): Promise<string> {
  return join(await wheels(`zig-${ZIG_VERSION}`, [`ziglang==${ZIG_VERSION}`]), "ziglang", "zig.exe");
}

/** Makes sure that this process, and what it starts, finds ffmpeg on the PATH. */
export async function ffmpegOnPath(): Promise<string> {
  if (ON_WINDOWS && !await isInstalled("ffmpeg")) Deno.env.set("PATH", pathWith(await ffmpegForWindows()));
  return await hostProgram("ffmpeg");
}

function ffmpegForWindows(): Promise<string> {
  return condaPackage(`ffmpeg-${FFMPEG_VERSION}`, [`ffmpeg=${FFMPEG_VERSION}.*=gpl*`]);
}

export async function denoExe(): Promise<string> {
  if (ON_WINDOWS) return Deno.execPath();
  return join(await npmPackage(`deno-${DENO_VERSION}`, `@deno/win32-x64@${DENO_VERSION}`), "deno.exe");
}

/** Upstream's library, as a peer to compare with; undefined on a Windows machine without npm. */
export async function upstreamLibrary(): Promise<string | undefined> {
  // Asking for node would not tell, since Deno answers in its place.
  if (ON_WINDOWS && !await run(["where.exe", "npm"]).catch(() => "")) return undefined;
  const spec = `@trycua/cua-driver-win32-x64-msvc@${UPSTREAM_VERSION}`;
  return join(await npmPackage(`upstream-${UPSTREAM_VERSION}`, spec), "cua_driver_sdk.dll");
}

/** The folder of PowerShell 7 for Windows, which brings WPF and WinForms. Undefined without micromamba. */
export async function powerShell(): Promise<string | undefined> {
  // Not one that Windows has installed: its .NET may be any version, and the Store's is only an alias.
  if (!await isInstalled("micromamba")) return undefined;
  const spec = ["--platform", "win-64", "--no-deps", `powershell=${POWERSHELL_VERSION}`];
  return join(await condaPackage(`powershell-${POWERSHELL_VERSION}`, spec), "powershell");
}

/** Undefined where it is neither installed nor to be had. */
export async function actionlint(): Promise<string | undefined> {
  if (await isInstalled("actionlint")) return "actionlint";
  if (!await isInstalled("micromamba")) return undefined;
  const home = await condaPackage("actionlint", ["actionlint"]);
  const places = ["bin/actionlint", "bin/actionlint.exe", "Library/bin/actionlint.exe"];
  return places.map((place) => join(home, place)).find((path) => existsSync(path));
}

/** The home folder of OpenJDK for Windows. Undefined without micromamba. */
export async function javaHome(): Promise<string | undefined> {
  if (!await isInstalled("micromamba")) return undefined;
  const home = await condaPackage("openjdk-21", ["--platform", "win-64", "--no-deps", "openjdk=21"]);
  return join(home, "Library", "lib", "jvm");
}
