// The trees of the windows that the pointer passes over. They are read on the side, so no app can hold the pointer up.
import { messageOf } from "../../../platform/model/errors/refusal.ts";
import type { Rect } from "../../../platform/model/geometry/geometry.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import { stopRefusal } from "../../../platform/store/stops.ts";
import type { SurfaceTree } from "../../../platform/surface/surface.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import type { Window } from "../../../platform/windows/window.ts";
import type { Authority } from "../../authority/authority.ts";
import { windowReadings } from "../../runtime/found_arguments.ts";
import { requireUnexpired, toolDenial } from "../../runtime/gate.ts";

const READ_TIMEOUT_MS = 15_000;
const SHORTEST_REST_MS = 1000;
/** An app is left alone for this many times as long as it took to read, so that a slow one stays usable. */
const REST_FACTOR = 3;

/** A window's tree, or why there is none. */
export type Reading = { tree: SurfaceTree } | { problem: string };

/** Refuses what the authority would refuse `get_window_state`: on this window, or without one on all. */
export function requireMayRead(authority: Authority, window?: Window): void {
  const readings = window && windowReadings({}, window);
  const refusal = stopRefusal("default") ?? toolDenial(authority, "get_window_state", readings);
  if (refusal) throw refusal;
  requireUnexpired(authority);
}

export async function readWindow(authority: Authority, window: Window): Promise<Reading> {
  try {
    requireMayRead(authority, window);
    const context = { permissions: authority.permissions, deadline: new Deadline(READ_TIMEOUT_MS) };
    return { tree: await new WindowSurface(window).readTree(context, { recognition: {} }) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** What a reading is good for. The frames in it are on the screen, so they are wrong once the window has moved. */
function placeOf(id: number, { x, y, width, height }: Rect): string {
  return [id, x, y, width, height].join();
}

export class Readings {
  #last?: { place: string; reading: Reading; dueAt: number };
  #wanted?: string;
  /** The ids of the windows that are being read. */
  readonly #busy = new Set<number>();

  constructor(private readonly authority: Authority) {}

  /** The latest reading of a window, or undefined until there is one. Asking keeps it up to date. */
  of(window: Window): Reading | undefined {
    const place = placeOf(window.id, window.bounds);
    this.#wanted = place;
    const last = this.#last?.place === place ? this.#last : undefined;
    const isDue = !last || performance.now() >= last.dueAt;
    if (isDue && !this.#busy.has(window.id)) this.#read(window, place);
    return last?.reading;
  }

  async #read(window: Window, place: string): Promise<void> {
    const start = performance.now();
    this.#busy.add(window.id);
    const reading = await readWindow(this.authority, window);
    this.#busy.delete(window.id);
    const end = performance.now();
    const dueAt = end + Math.max(SHORTEST_REST_MS, REST_FACTOR * (end - start));
    if (place === this.#wanted) this.#last = { place, reading, dueAt };
  }
}
