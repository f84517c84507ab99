import {
  VK_CONTROL,
  VK_LBUTTON,
  VK_LWIN,
  VK_MBUTTON,
  VK_MENU,
  VK_RBUTTON,
  VK_RWIN,
  VK_SHIFT,
} from "../../ffi/constants/input.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { LASTINPUTINFO } from "../../ffi/structs/input.ts";
import { Refusal } from "../model/errors/refusal.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { SharedNumber } from "../process/shared_number.ts";
import { holdsInput } from "./input_turn.ts";
import { announceTakeover } from "./takeover_count.ts";

const QUIET_MS = 400;
const HELD_KEYS = [VK_LBUTTON, VK_RBUTTON, VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN, VK_MBUTTON];

/** The system stamps injected input a tick or two after the call that sent it. */
const STAMP_SLACK_MS = 32;

/** The bit of GetAsyncKeyState's answer that tells of a press since the last call, which clears it. */
const PRESSED_SINCE_LAST_CALL = 1;

/** The tick counts of our last input and the person's. They wrap round, so only their differences mean anything. */
let ownInputAt: number | undefined;
let personInputAt: number | undefined;
/** The same two, as the driver process whose turn it last was has left them. 0 until one has. */
const driverInputAt = new SharedNumber("driver-input");
const personInputBeforeTurn = new SharedNumber("person-input");

/** A real key or mouse button. */
export interface KeyReading {
  down: boolean;
  /** How many presses this process has seen. Counting them lets several readers learn of the same press. */
  presses: number;
}

const keyReadings = new Map<number, KeyReading>();

/** Reads a key. A press that began and ended between two readings is missed if another program has asked first. */
export function readKey(code: number): KeyReading {
  const before = keyReadings.get(code) ?? { down: false, presses: 0 };
  const state = user32.GetAsyncKeyState(code);
  const down = state < 0;
  const wasPressed = (state & PRESSED_SINCE_LAST_CALL) !== 0 || (down && !before.down);
  const reading = { down, presses: wasPressed ? before.presses + 1 : before.presses };
  keyReadings.set(code, reading);
  return reading;
}

function isAfter(tick: number, injectedAt: number | undefined): boolean {
  return !injectedAt || ((tick - injectedAt) | 0) > STAMP_SLACK_MS;
}

/** The tick count of the last input, unless that was a driver's: Windows counts injected input as the last input too. */
export function lastInputIfPersons(): number | undefined {
  const last = LASTINPUTINFO.create({ cbSize: LASTINPUTINFO.byteLength });
  if (!user32.GetLastInputInfo(last)) return undefined;
  const isPersons = isAfter(last.dwTime, ownInputAt) && isAfter(last.dwTime, driverInputAt.value);
  return isPersons ? last.dwTime : undefined;
}

function notePersonInput(): void {
  personInputAt = lastInputIfPersons() ?? personInputAt;
}

function shareStamps(): void {
  if (!holdsInput()) return;
  if (personInputAt !== undefined && isAfter(personInputAt, personInputBeforeTurn.value)) {
    personInputBeforeTurn.value = personInputAt;
  }
  driverInputAt.value = kernel32.GetTickCount();
}

/** Runs a call that injects input or moves the cursor, so that it is not taken for the person's. */
export function asOwnInput<T>(inject: () => T): T {
  // Our stamp is about to replace the person's.
  notePersonInput();
  // Before it too, since another driver may look at any moment.
  shareStamps();
  const result = inject();
  ownInputAt = kernel32.GetTickCount();
  shareStamps();
  return result;
}

/** Whether the person's last input was less than `ms` ago. */
export function hasPersonActedWithin(ms: number): boolean {
  notePersonInput();
  const now = kernel32.GetTickCount();
  return [personInputAt, personInputBeforeTurn.value].some((tick) => tick && ((now - tick) >>> 0) < ms);
}

/** Whether the person has just used the mouse or keyboard, or is holding a button or a modifier. */
export function isPersonActive(): boolean {
  return hasPersonActedWithin(QUIET_MS) || HELD_KEYS.some((code) => readKey(code).down);
}

/** Waits for a pause in the person's input, with which real input would mix, and tells all drivers that ours begins. */
export async function awaitPause(deadline: Deadline): Promise<void> {
  const hasPaused = await deadline.poll(() => !isPersonActive());
  if (hasPaused) return announceTakeover();
  if (deadline.signal?.aborted) deadline.check("waiting for the person");
  throw new Refusal("person_is_active", {
    message: "The person is using the mouse or keyboard, so nothing was sent",
    next: "Work in the background, or try again later",
  });
}
