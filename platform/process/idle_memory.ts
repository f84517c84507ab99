// Gives back the memory of a driver that nobody is calling. Left alone, the engine keeps all the code that it has compiled.

/** After so long a pause, nobody notices that the next call has to compile its code again. */
const IDLE_MS = 30_000;

/** `ENGINE_OPTION` makes the engine offer this. A process that was started without it has none. */
declare const collectGarbage: ((how: { type: "major"; execution: "sync"; flavor: "last-resort" }) => void) | undefined;

let timer: ReturnType<typeof setTimeout> | undefined;

function giveMemoryBack(): void {
  if (typeof collectGarbage === "function") collectGarbage({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** Notes that a call has ended. If no other ends soon, the engine drops all that it can. */
export function restartIdleTime(): void {
  clearTimeout(timer);
  timer = setTimeout(giveMemoryBack, IDLE_MS);
  Deno.unrefTimer(timer);
}
