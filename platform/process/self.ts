import { fileURLToPath } from "node:url";

/**
 * Caps V8's young generation. Left alone, it grows to tens of megabytes under load, and keeps half of that when idle.
 */
const YOUNG_GENERATION_CAP = "--max-semi-space-size=4";
/** For `idle_memory.ts`: a collection on request, which also drops the code that has not run for 25 s. */
const IDLE_COLLECTION = "--expose-gc-as=collectGarbage,--flush-baseline-code,--bytecode-old-time=25";

export const ENGINE_OPTION = `--v8-flags=${YOUNG_GENERATION_CAP},${IDLE_COLLECTION}`;

/** The command line that starts this same program: the exe, or Deno with the bundle or `main.ts`. */
export function selfCommand(...args: string[]): [string, ...string[]] {
  if (Deno.build.standalone) return [Deno.execPath(), ...args];
  const entry = Deno.mainModule.startsWith("file:") ? fileURLToPath(Deno.mainModule) : Deno.mainModule;
  // The bundle needs no configuration, and must not pick one up from a folder above it.
  const options = entry.endsWith(".js") ? ["--no-config", "--no-lock"] : [];
  return [Deno.execPath(), "run", "-A", "--quiet", ENGINE_OPTION, ...options, entry, ...args];
}
