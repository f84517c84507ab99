// One cursor's window, in the overlay process.
import { user32 } from "../../ffi/dlls/user32.ts";
import { CURSOR_CLASS } from "../capture/hide_for_capture.ts";
import { quote } from "../model/text/text.ts";
import { workAreaAt } from "../windows/displays.ts";
import { windowAt } from "../windows/listing.ts";
import { type Appearance, colourOf, cursorLayers, DEFAULT_THEME, dockedLayers, THEMES } from "./cursor_art.ts";
import { type Leg, type Pose, poseAt } from "./cursor_timeline.ts";
import { createLayeredWindow, showLayers } from "./layered_window.ts";
import { type CursorUpdate, DRAWN_PROPERTY } from "./protocol.ts";
import { drawTagText } from "./tag_text.ts";
import { findTheme } from "./themes.ts";
import * as w from "../../ffi/constants/windows.ts";

/** How long a cursor stays hidden for a picture, so that it comes back even if the driver that asked has died. */
const LONGEST_HIDE_MS = 1000;
const LONGEST_LABEL = 24;
const LONGEST_WINDOW_NAME = 40;

/** What is worked out once for each leg, and not for every frame. */
interface PreparedLeg {
  leg: Leg;
  inSight: boolean;
  appearance: Appearance;
  /** What the tag says. */
  text: string;
}

/** All that decides how a docked tag looks. */
function dockedLook({ leg, text, appearance }: PreparedLeg, row: number, opacity: number): string {
  const { theme, colour, scale, screen } = appearance;
  return JSON.stringify([leg.action, text, theme.fill, theme.edge, colour, scale, screen, row, opacity]);
}

/** Whether the person can see the leg's goal: it names no window, or its window is the top one there. */
function isInSight(leg: Leg): boolean {
  if (!leg.window) return true;
  return windowAt(leg.to)?.id === leg.window.id;
}

function prepareLeg(leg: Leg, { label, theme }: CursorUpdate, last?: PreparedLeg): PreparedLeg {
  const inSight = isInSight(leg);
  // A docked tag goes on the primary display, which has the origin.
  const { bounds, scale } = workAreaAt(inSight ? leg.to : { x: 0, y: 0 });
  // The label is escaped as if quoted, and shown without the quotation marks.
  let text = quote(label, LONGEST_LABEL).slice(1, -1);
  if (!inSight) text += ` is working in ${quote(leg.window!.name, LONGEST_WINDOW_NAME)}`;
  const hasSameTag = last?.text === text && last.appearance.scale === scale;
  const appearance = {
    theme: findTheme(theme) ?? THEMES[DEFAULT_THEME]!,
    colour: colourOf(label),
    scale,
    tagText: hasSameTag ? last.appearance.tagText : drawTagText(text, scale),
    screen: bounds,
  };
  return { leg, inSight, appearance, text };
}

export class CursorWindow implements Disposable {
  readonly handle: number;
  #prepared?: PreparedLeg;
  /** The look of the docked tag that the window shows, if it shows one. */
  #docked?: string;
  /** How many pictures of the screen it is hidden for, and when it stops waiting for them. */
  #captures = 0;
  #hiddenUntil = 0;

  constructor(public state: CursorUpdate) {
    this.handle = createLayeredWindow(CURSOR_CLASS, state.id);
  }

  /** Has the next frame ask again whether the target is in sight, since windows may have moved. */
  invalidate(): void {
    this.#prepared = undefined;
    this.#docked = undefined;
  }

  /** Hides the window for one more picture of the screen. */
  beginCapture(): void {
    this.#countCaptures(1);
    user32.ShowWindow(this.handle, w.SW_HIDE);
    this.#docked = undefined;
  }

  /** Lets the next frame show the window again, unless another picture is being taken. */
  endCapture(): void {
    this.#countCaptures(-1);
  }

  /** Draws a frame. Returns how long that can stay, or undefined once it has faded. `row` is its place among docked tags. */
  draw(row: number): number | undefined {
    const now = Date.now();
    const pose = poseAt(this.state, now);
    if (!pose) return undefined;
    if (this.#captures > 0 && now < this.#hiddenUntil) return this.#hiddenUntil - now;
    if (this.#prepared?.leg !== pose.leg) this.#prepared = prepareLeg(pose.leg, this.state, this.#prepared);
    if (this.#show(this.#prepared, pose, row)) user32.SetPropW(this.handle, DRAWN_PROPERTY, this.state.number);
    return pose.steadyMs;
  }

  [Symbol.dispose](): void {
    user32.RemovePropW(this.handle, DRAWN_PROPERTY);
    user32.DestroyWindow(this.handle);
  }

  /** False if Windows refuses. A docked tag does not move with the cursor, so it is painted only when it changes. */
  #show(prepared: PreparedLeg, pose: Pose, row: number): boolean {
    const { inSight, appearance } = prepared;
    const docked = inSight ? undefined : dockedLook(prepared, row, pose.opacity);
    if (docked !== undefined && docked === this.#docked) return true;
    const layers = inSight ? cursorLayers(pose, appearance) : dockedLayers(pose.leg.action, row, appearance);
    const isShown = showLayers(this.handle, layers, pose.opacity);
    this.#docked = isShown ? docked : undefined;
    return isShown;
  }

  #countCaptures(change: number): void {
    if (Date.now() >= this.#hiddenUntil) this.#captures = 0;
    this.#captures = Math.max(0, this.#captures + change);
    this.#hiddenUntil = Date.now() + LONGEST_HIDE_MS;
  }
}
