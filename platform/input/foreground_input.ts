// Real input into the window that is in front. It stops as soon as that window no longer is.
import { Refusal } from "../model/errors/refusal.ts";
import type { Point } from "../model/geometry/geometry.ts";
import { type Gesture, modifiersOf, mouseSteps } from "../model/input/gesture.ts";
import { type Chord, MODIFIER_KEYS } from "../model/input/keys.ts";
import { withPlainLineBreaks } from "../model/text/text.ts";
import { sleep } from "../model/time/deadline.ts";
import { activate } from "../windows/foreground.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { windowOnTopAt } from "../windows/points.ts";
import type { Window } from "../windows/window.ts";
import type { Action } from "./action.ts";
import { resolveChord } from "./layout.ts";
import { RealInput } from "./real_input.ts";
import { foregroundUnavailable, isPopUp } from "./takeover.ts";

/** How many characters go out between two looks at whether the app keeps up. */
const BURST_LENGTH = 16;
/** How long a window that has just been activated gets to rise, and how long it must then stay on top. */
const RISE_PATIENCE_MS = 500;
const STAY_ON_TOP_MS = 50;
/** How long a window gets to notice that the cursor has entered it. */
const CURSOR_ARRIVAL_MS = 40;
/** Input is routed when the app fetches it, so the window must stay in front, and WPF needs the cursor to stay, a while. */
const AFTER_KEYS_MS = 40;
const AFTER_MOUSE_MS = 120;

/** How many steps were sent before the person switched away; undefined if all were. */
type Interrupted = number | undefined;

type InputSequence = (input: RealInput) => Promise<Interrupted>;

/** Plays a sequence, and releases whatever it leaves down. */
async function playAndRelease(play: InputSequence): Promise<Interrupted> {
  using input = new RealInput();
  return await play(input);
}

async function inject(action: Action, waitAfterMs: number, play: InputSequence): Promise<Interrupted> {
  if (!action.inFront) throw foregroundUnavailable(action.window);
  let interrupted: Interrupted;
  await action.deliver({
    unstoppable: true,
    async send(): Promise<void> {
      interrupted = await playAndRelease(play);
      await sleep(waitAfterMs);
    },
  });
  return interrupted;
}

export async function injectChord(action: Action, chord: Chord): Promise<void> {
  const { key, modifiers } = resolveChord(chord, action.window.thread);
  // The keys are only pressed here: `inject` releases them, last first.
  await inject(action, AFTER_KEYS_MS, (input) => {
    for (const modifier of modifiers) input.key(MODIFIER_KEYS[modifier], "down");
    input.key(key, "down");
    return Promise.resolve(undefined);
  });
}

function requireTakesInjectedText(window: Window): void {
  if (!window.quirk.dropsTextOnArm) return;
  if (!Deno.env.get("PROCESSOR_IDENTIFIER")?.startsWith("ARM")) return;
  throw new Refusal("input_delivery_unavailable", {
    message: "Cannot type into a console on ARM64: it accepts injected text and drops it",
    next: "Run the command as a process instead",
    details: {
      target_class: window.className,
      event_kind: "text_input",
      retryable: false,
      alternative_route: "process_or_pty",
    },
  });
}

export function injectText(action: Action, text: string, delayMs: number): Promise<Interrupted> {
  const { window, deadline } = action;
  requireTakesInjectedText(window);
  return inject(action, AFTER_KEYS_MS, async (input) => {
    let typed = 0;
    for (const character of withPlainLineBreaks(text)) {
      deadline.check("typing");
      if (!action.inFront) return typed;
      input.character(character);
      typed++;
      if (delayMs > 0) await deadline.pause(delayMs);
      if (character === "\n" || typed % BURST_LENGTH === 0) await waitUntilIdle(window.id, deadline);
    }
    return undefined;
  });
}

/** Whether real input at a point would reach the window or, in the foreground, a menu or drop-down of its app. */
async function isOnTop(action: Action, at: Point): Promise<boolean> {
  const { window, deadline, mode } = action;
  const top = await windowOnTopAt(at, deadline);
  if (!top) return false;
  if (top.id === window.id) return true;
  return mode === "foreground" && top.isRelatedTo(window) && isPopUp(top);
}

/** Waits for a window that has just been activated to be on top. It takes a moment, and the order may change once more. */
async function risesToTop(action: Action, at: Point): Promise<boolean> {
  const hasRisen = await action.deadline.within(RISE_PATIENCE_MS).poll(async () => {
    if (!await isOnTop(action, at)) return false;
    await sleep(STAY_ON_TOP_MS);
    return isOnTop(action, at);
  });
  return hasRisen === true;
}

/** Refuses a covered point. Real input goes to whatever is on top, which can be above even the foreground window. */
export async function requireUncovered(action: Action, at: Point): Promise<void> {
  const { window, deadline, mode } = action;
  if (mode === "desktop") return;
  const isUncovered = mode === "foreground" ? await risesToTop(action, at) : await isOnTop(action, at);
  if (isUncovered) return;
  const cover = await windowOnTopAt(at, deadline);
  const coverName = cover && action.permissions.window(cover) ? cover.label : "something else";
  throw new Refusal("background_occluded", {
    message: `Cannot reach that point of ${window.label}: ${coverName} covers it`,
    next: mode === "foreground"
      ? "Move the window with set_window_frame"
      : 'Act by element, or use delivery_mode "foreground"',
  });
}

/** What comes between a gesture's first move and its press. */
async function prepareToPress(action: Action, input: RealInput, gesture: Gesture, at: Point): Promise<void> {
  // A window that the cursor has just entered may read the keyboard afresh, so modifiers go down after that.
  await action.deadline.pause(CURSOR_ARRIVAL_MS);
  // A raise that was under way may have covered it since, and the press must not land in that window.
  if (action.mode === "foreground" && action.inFront && !await isOnTop(action, at)) {
    await activate(action.window);
    await requireUncovered(action, at);
  }
  for (const modifier of modifiersOf(gesture)) input.key(MODIFIER_KEYS[modifier], "down");
}

export async function injectGesture(action: Action, gesture: Gesture, at: Point): Promise<Interrupted> {
  await requireUncovered(action, at);
  return inject(action, AFTER_MOUSE_MS, async (input) => {
    let sent = 0;
    for (const step of mouseSteps(gesture, at)) {
      action.deadline.check("moving the mouse");
      if (step.type === "pause") {
        await action.deadline.pause(step.ms);
        continue;
      }
      // A press can itself bring a dialog forward, and its release is due whatever is in front.
      if (step.type !== "up" && !action.inFront) return sent;
      input.mouse(step);
      sent++;
      if (sent === 1 && step.type === "move") await prepareToPress(action, input, gesture, at);
    }
    return undefined;
  });
}
