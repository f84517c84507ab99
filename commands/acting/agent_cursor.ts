// A session's agent cursor: its settings, and moving it to each action.
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { CURSOR_EFFECTS, type Motion, resolveMotion } from "../../platform/model/geometry/cursor_motion.ts";
import { centre, type Point } from "../../platform/model/geometry/geometry.ts";
import { AgentCursor, type Look, prefersReducedMotion } from "../../platform/overlay/cursor.ts";
import { DEFAULT_THEME } from "../../platform/overlay/cursor_art.ts";
import type { Window } from "../../platform/windows/window.ts";
import type { Call } from "../runtime/tool.ts";
import { chosenLook, defaultMotion } from "./cursor_defaults.ts";

/** How long the cursor lets an action go first. A short one is then over before the overlay competes for the processor. */
const HEAD_START_MS = 30;

/** The moves that have not been made yet, oldest first. */
const waitingMoves = new Set<() => Promise<void>>();

/** Makes the waiting moves now, for a call that must find the cursor where the last action has sent it. */
async function catchUp(): Promise<void> {
  for (const move of waitingMoves) await move();
}

/** How the cursor moves: as configured, with the session's own settings on top. */
export function motionOf(call: Call): Motion {
  const config = call.config();
  const effects = Object.fromEntries(CURSOR_EFFECTS.map((name) => [name, config[`cursor.motion.effects.${name}`]]));
  const configured = { style: config["cursor.motion.style"], timing: config["cursor.motion.timing"], effects };
  return resolveMotion(configured, defaultMotion(), call.session.settings.cursor?.motion ?? {});
}

function canShowOverlay(call: Call): boolean {
  return call.longRunning && call.authority.overlay;
}

/** Whether the session's actions show the cursor. */
export function isCursorEnabled(call: Call): boolean {
  if (!canShowOverlay(call)) return false;
  return call.session.settings.cursor?.enabled ?? call.config()["cursor.enabled"];
}

function lookOf(call: Call): Look {
  const { label, implicit } = call.session;
  const { theme = DEFAULT_THEME, reducedMotion = "auto" } = chosenLook(call);
  const still = reducedMotion === "auto" ? prefersReducedMotion() : reducedMotion === "on";
  return { label: implicit ? "Agent" : label, theme, motion: motionOf(call), still };
}

/** The session's cursor, if this process has shown it. */
export async function existingCursor({ session }: Call): Promise<AgentCursor | undefined> {
  await catchUp();
  const record = await session.peek();
  return AgentCursor.find(record?.cleanups.cursor);
}

export function cursorUnavailable(reason: string, next: string): Refusal {
  return new Refusal("facility_unavailable", { message: `No agent cursor can be shown: ${reason}`, next });
}

export function requireOverlay({ authority, longRunning }: Call): void {
  if (!authority.overlay) throw cursorUnavailable("the driver was started with --no-overlay", "Do without it");
  if (!longRunning) {
    throw cursorUnavailable(
      "this process ends with the call",
      "Start `cua-driver serve` and call again, or use `cua-driver mcp` or `cua-driver run`",
    );
  }
}

/** Shows a change of the session's settings on the cursor that is showing. */
export async function restyleCursor(call: Call): Promise<void> {
  const cursor = await existingCursor(call);
  if (!isCursorEnabled(call)) cursor?.hide();
  else if (cursor?.pose) cursor.goTo(lookOf(call), []);
}

/** Where the cursor is sent. */
export interface CursorTarget {
  window?: Window;
  /** On the screen. Without any, the cursor stays where it is in the window, or goes to its middle. */
  points?: (Point | undefined)[];
  /** As upstream reports them: the delivery, then the way of aiming. */
  modifiers?: string[];
}

/** The id of the session's cursor, which is made on first use; undefined if the session has ended. */
async function ensureCursorId({ session }: Call): Promise<string | undefined> {
  const record = await session.peek();
  if (!record) return undefined;
  if (record.cleanups.cursor) return record.cleanups.cursor;
  let id: string | undefined;
  await session.change(({ cleanups }) => {
    // Another call may have made one meanwhile.
    id = cleanups.cursor ?? crypto.randomUUID();
    return { cleanups: { ...cleanups, cursor: id } };
  });
  return id;
}

/** Where the cursor already is in the window, or else the window's middle. */
function restingPoint({ goal }: AgentCursor, window: Window): Point {
  return goal?.window?.id === window.id ? goal.to : centre(window.bounds);
}

async function sendCursor(call: Call, target: CursorTarget): Promise<AgentCursor | undefined> {
  const { window, points = [], modifiers = [] } = target;
  const id = await ensureCursorId(call);
  if (!id) return undefined;
  const cursor = AgentCursor.of(id);
  const stops = points.filter((point) => point !== undefined);
  if (stops.length === 0) {
    // A key may have closed the window by now.
    if (!window?.exists) return cursor;
    stops.push(restingPoint(cursor, window));
  }
  const action = call.tool.cursor ?? "idle";
  const place = window && { id: window.id, name: window.title || window.app.name };
  cursor.modifiers = modifiers;
  cursor.goTo(lookOf(call), stops.map((to) => ({ to, action, window: place })));
  return cursor;
}

/** Sends the session's cursor through the target's points, showing what the running tool does. */
export async function moveCursor(call: Call, target: CursorTarget): Promise<AgentCursor | undefined> {
  await catchUp();
  return await sendCursor(call, target);
}

/** Lets the cursor follow an action, which does not wait for it. */
export function showCursor(call: Call, target: CursorTarget & { window: Window }): void {
  if (!canShowOverlay(call)) return;
  const timer = setTimeout(move, HEAD_START_MS);
  let moving: Promise<void> | undefined;
  waitingMoves.add(move);

  function move(): Promise<void> {
    moving ??= send();
    return moving;
  }

  async function send(): Promise<void> {
    clearTimeout(timer);
    try {
      if (isCursorEnabled(call)) await sendCursor(call, target);
    } catch {
      // The cursor is only for show, so the action must not fail with it.
    } finally {
      waitingMoves.delete(move);
    }
  }
}
