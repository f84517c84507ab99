import { join } from "node:path";
import { CACHE, cached, CHECKOUT, progress } from "./cache.ts";
import { run } from "./programs.ts";
import { debianRoot, insideRoot, ON_WINDOWS, withOnly } from "./provision.ts";

/** A place where Windows programs run: this machine's desktop, or Wine on a virtual screen. */
export interface Desktop extends AsyncDisposable {
  /** A command that runs `argv` there. Paths in `argv` and `env` must come from `windowsPath`. */
  command(argv: string[], options?: Deno.CommandOptions): Deno.Command;
}

const SCRIPT = `/host${import.meta.dirname}/desktop.sh`;
const SHARED_PID_FILE = join(CACHE, "shared-desktop.pid");
const WINE_ENV = {
  DISPLAY: ":73",
  SCREEN: Deno.env.get("CUA_LAB_SCREEN") ?? "1600x1000",
  DPI: Deno.env.get("CUA_LAB_DPI") ?? "96",
  WINEPREFIX: "/tmp/prefix",
  WINEDEBUG: Deno.env.get("WINEDEBUG") ?? "-all",
  WINEDLLOVERRIDES: "mshtml=;winedbg.exe=",
  DENO_DIR: "C:\\deno",
  DENO_NO_UPDATE_CHECK: "1",
};

const nativeDesktop: Desktop = {
  command: ([program, ...args], options) => new Deno.Command(program!, { args, ...options }),
  [Symbol.asyncDispose]: () => Promise.resolve(),
};

/** How a Windows program names a file of this machine. */
export function windowsPath(path: string): string {
  return ON_WINDOWS ? path : `Z:${path.replaceAll("/", "\\")}`;
}

/** A new, empty desktop. Disposing of it, or the end of this process, ends every program on it. */
export async function privateDesktop(): Promise<Desktop> {
  if (ON_WINDOWS) return nativeDesktop;
  const holder = await startWine("attached");
  return wineDesktop(holder.pid, async () => {
    await holder.stdin.close();
    await holder.status;
  });
}

/** The desktop that stays up between tasks, so that one `deno task cua` finds the windows of the last. */
export async function sharedDesktop(): Promise<Desktop> {
  if (ON_WINDOWS) return nativeDesktop;
  await Deno.mkdir(CACHE, { recursive: true });
  using lock = await Deno.open(`${SHARED_PID_FILE}.lock`, { create: true, write: true });
  await lock.lock(true);
  let pid = sharedHolder();
  if (pid === undefined) {
    progress("starting a desktop, which stays up until `deno task lab stop`");
    const holder = await startWine("detached");
    holder.unref();
    pid = holder.pid;
    await Deno.writeTextFile(SHARED_PID_FILE, String(pid));
  }
  return wineDesktop(pid, () => Promise.resolve());
}

export function stopSharedDesktop(): void {
  const pid = sharedHolder();
  if (pid !== undefined) Deno.kill(pid, "SIGKILL");
}

function sharedHolder(): number | undefined {
  try {
    const pid = Number(Deno.readTextFileSync(SHARED_PID_FILE));
    return /desktop\.sh\0serve\0.*\0detached/.test(Deno.readTextFileSync(`/proc/${pid}/cmdline`)) ? pid : undefined;
  } catch {
    return undefined;
  }
}

async function startWine(life: "attached" | "detached"): Promise<Deno.ChildProcess> {
  const root = await debianRoot();
  const template = await cached("prefix-1", "creating the Wine prefix (once)", async (folder) => {
    await run(insideRoot(root, ["sh", SCRIPT, "create", `/host${folder}`], WINE_ENV));
  });
  // deno.exe reads the packages that this machine's Deno has downloaded.
  await run([Deno.execPath(), "install", "--frozen"], { cwd: CHECKOUT });
  const { npmCache } = JSON.parse(await run([Deno.execPath(), "info", "--json"]));
  const env = { ...WINE_ENV, NPM_CACHE: `/host${npmCache}` };
  const [program, ...args] = insideRoot(root, ["sh", SCRIPT, "serve", `/host${template}`, life], env);
  const attached = life === "attached";
  const holder = new Deno.Command(program!, {
    args,
    detached: !attached,
    stdin: attached ? "piped" : "null",
    stdout: "piped",
    stderr: attached ? "inherit" : "null",
  }).spawn();
  const lines = holder.stdout.getReader();
  const { done } = await lines.read();
  await lines.cancel();
  if (done) throw new Error("The lab's desktop did not start. It needs root, with `unshare` and `mount` allowed.");
  return holder;
}

function wineDesktop(holder: number, stop: () => Promise<void>): Desktop {
  const init = Deno.readTextFileSync(`/proc/${holder}/task/${holder}/children`).trim();
  const registry = Deno.env.get("NPM_CONFIG_REGISTRY") ?? Deno.env.get("npm_config_registry");
  return {
    command(argv, { env, cwd, ...options } = {}) {
      const all = { ...WINE_ENV, ...(registry && { NPM_CONFIG_REGISTRY: registry }), ...env };
      const start = ["sh", "-c", 'cd "$0" && exec /usr/lib/wine/wine64 "$@"', `/host${cwd ?? Deno.cwd()}`, ...argv];
      const args = ["--target", init, "--mount", "--pid", "--root", "--wd", ...withOnly(all), ...start];
      return new Deno.Command("nsenter", { args, ...options });
    },
    [Symbol.asyncDispose]: stop,
  };
}
