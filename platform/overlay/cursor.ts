// The driver's side of an agent cursor. Only `isDrawn` waits for the overlay.
import { SPI_GETCLIENTAREAANIMATION } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { CURSOR_CLASS } from "../capture/hide_for_capture.ts";
import { resolveMotion } from "../model/geometry/cursor_motion.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { addWaypoint, type Pose, poseAt, type Waypoint } from "./cursor_timeline.ts";
import { OverlayClient } from "./overlay_client.ts";
import { type CursorUpdate, DRAWN_PROPERTY } from "./protocol.ts";

/** Keys that follow each other within this time are shown as one. */
const SAME_KEYS_MS = 500;

const overlay = new OverlayClient(() => AgentCursor.anyShowing());

/** Whether the person has turned animations off in Windows. */
export function prefersReducedMotion(): boolean {
  const animates = Int32Array.of(1);
  user32.SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, animates, 0);
  return animates[0] === 0;
}

/** The settings that decide how a cursor is drawn and moves. */
export type Look = Pick<CursorUpdate, "label" | "theme" | "motion" | "still">;

/** A session's cursor: a picture that shows the person where it works. It is not the real pointer. */
export class AgentCursor {
  static readonly #all = new Map<string, AgentCursor>();

  /** How many glides were cut short, because actions came faster than it moves. */
  preempted = 0;
  modifiers: string[] = [];
  #state: CursorUpdate;

  private constructor(id: string) {
    this.#state = { id, number: 0, label: "", theme: "", motion: resolveMotion(), still: false, legs: [] };
  }

  static find(id: string | undefined): AgentCursor | undefined {
    return AgentCursor.#all.get(id ?? "");
  }

  static anyShowing(): boolean {
    return AgentCursor.#all.values().some((cursor) => cursor.pose !== undefined);
  }

  /** The cursor of that id, which is created if there is none. */
  static of(id: string): AgentCursor {
    if (!AgentCursor.#all.has(id)) AgentCursor.#all.set(id, new AgentCursor(id));
    return AgentCursor.#all.get(id)!;
  }

  /** How it looks now, or undefined while it is hidden. */
  get pose(): Pose | undefined {
    return poseAt(this.#state, Date.now());
  }

  /** The last waypoint that it was sent to. */
  get goal(): Waypoint | undefined {
    return this.#state.legs.at(-1);
  }

  get visible(): boolean {
    return user32.IsWindowVisible(this.#window);
  }

  goTo(look: Look, waypoints: Waypoint[]): void {
    if (this.#isShowingKey(look, waypoints)) return;
    for (const waypoint of waypoints) {
      const { legs, preempted } = addWaypoint({ ...this.#state, ...look }, waypoint, Date.now());
      this.#state = { ...this.#state, legs };
      this.preempted += preempted;
    }
    this.#send(look);
  }

  hide(): void {
    if (this.pose) this.#send({ legs: [] });
  }

  remove(): void {
    this.hide();
    AgentCursor.#all.delete(this.#state.id);
  }

  /** Whether its window shows the last update by the deadline. */
  async isDrawn(deadline: Deadline): Promise<boolean> {
    const { number } = this.#state;
    const showsUpdate = () => user32.GetPropW(this.#window, DRAWN_PROPERTY) >= number && this.visible;
    return await deadline.poll(showsUpdate) ?? false;
  }

  /** Whether it has only just been sent there for a key. Another one looks no different, and would cost a redraw. */
  #isShowingKey(look: Look, waypoints: Waypoint[]): boolean {
    const last = this.#state.legs.at(-1);
    if (last?.action !== "key" || Date.now() - last.arrival > SAME_KEYS_MS || !this.pose) return false;
    const { label, theme, motion, still } = this.#state;
    const shown = [{ label, theme, motion, still }, { to: last.to, action: last.action, window: last.window }];
    return JSON.stringify(shown) === JSON.stringify([look, ...waypoints]);
  }

  get #window(): number {
    return user32.FindWindowExW(0, 0, CURSOR_CLASS, this.#state.id);
  }

  #send(change: Partial<CursorUpdate>): void {
    this.#state = { ...this.#state, ...change, number: this.#state.number + 1 };
    overlay.send(this.#state);
  }
}
