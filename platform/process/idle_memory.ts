// Gives back the memory of a driver that nobody is calling. Left alone, the engine keeps all the code that it has compiled.

/** After so long a pause, nobody notices that the next call has to compile its code again. */
const IDLE_MS = 30_000;

/** `ENGINE_OPTION` makes the engine offer this. A process that was started without it has none. */
declare const collectGarbage: ((how: { type: "major"; execution: "sync"; flavor: "last-resort" }) => void) | undefined;

let timer: ReturnType<typeof setTimeout> | undefined;
let runningCalls = 0;

function giveMemoryBack(): void {
  if (typeof collectGarbage === "function") collectGarbage({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** Waits for a call. Once none has been running for a while, the engine drops all that it can. */
export async function asBusy<T>(call: Promise<T>): Promise<T> {
  clearTimeout(timer);
  runningCalls++;
  try {
    return await call;
  } finally {
    runningCalls--;
    if (runningCalls === 0) {
      timer = setTimeout(giveMemoryBack, IDLE_MS);
      Deno.unrefTimer(timer);
    }
  }
}
