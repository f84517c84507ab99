// The ladder of ways to enter text. Whichever is taken, the text goes out once, and the field is read back.
import { WM_PASTE } from "../../ffi/constants/messages.ts";
import { withClipboardText } from "../clipboard/clipboard.ts";
import type { Element, Operator } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { injectChord, injectText } from "../input/foreground_input.ts";
import { postChord, postText } from "../input/posted_keys.ts";
import { enforceLimit } from "../model/errors/limits.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { parseChord } from "../model/input/keys.ts";
import { interrupted, type Outcome, unverifiable, type Via } from "../model/input/outcome.ts";
import type { InputKind } from "../model/input/quirks.ts";
import { plural } from "../model/text/text.ts";
import { sleep } from "../model/time/deadline.ts";
import { type Surroundings, WHOLE_FIELD } from "../model/tree/readback.ts";
import { describe } from "../model/tree/render.ts";
import { keyWindowOf, kindOf } from "../sources/controls/kinds.ts";
import { focusedControl } from "../windows/focus.ts";
import { classOf } from "../windows/handles.ts";
import { waitUntilIdle } from "../windows/message_wait.ts";
import { post } from "../windows/messages.ts";
import { selectForText } from "./item_keys.ts";
import { requireNoOpenMenu } from "./open_menu.ts";
import { send, type Sent, unsupported } from "./operate.ts";
import { focusElement, keyReceiver, withInnerFocus } from "./receiver.ts";
import { clickInto, recognisedOutcome } from "./recognised_field.ts";
import { checkText, requireWritable } from "./values.ts";

export const TEXT_METHODS = ["control", "value", "keystrokes", "paste"] as const;

/** Allowed for each keystroke, on top of its delay. */
const KEYSTROKE_MS = 5;
const PASTE_GRACE_MS = 700;
/** The editor of Windows 11's Notepad. It loses and repeats keystrokes, now and then even 20 ms apart. */
const SLOW_EDITOR_CLASS = "RichEditD2DPT";
const SLOW_EDITOR_DELAY_MS = 30;
const DISPLAY_ROLES = ["Text", "Image", "Group", "ProgressBar"];

export interface Typing {
  text: string;
  method?: typeof TEXT_METHODS[number];
  replace: boolean;
  delayMs: number;
  /** The caret was put where it is, by the person or by this session. */
  entered: boolean;
}

/** The routes to a field that a method allows: messages for "control", the others for "value", and all for none. */
function operatorsFor(field: Element, method: Typing["method"]): readonly Operator[] {
  if (!method) return field.operators;
  if (method === "control") return field.operators.filter(({ assignsValue }) => !assignsValue);
  return field.operators.filter(({ assignsValue }) => assignsValue);
}

/** Sets or inserts the text in one operation; undefined, with nothing sent, if no route offers that. */
async function setDirectly(action: Action, field: Element, typing: Typing): Promise<Outcome | undefined> {
  const { text, replace, entered } = typing;
  const operators = operatorsFor(field, typing.method);
  const sent = replace
    ? await send(action, operators, ["set_text", { text }])
    : await send(action, operators, ["insert_text", { text, entered }]);
  if (!sent) return undefined;
  return checkText(action, field, { text, around: sent.plan.around, via: sent.operator.via, reader: sent.operator });
}

function pressKey(
  action: Action,
  field: Element | undefined,
  keys: string,
  kind: InputKind = "keystroke",
): Promise<void> {
  const chord = parseChord([keys]);
  if (action.mode !== "background") return injectChord(action, chord);
  return postChord(action, keyReceiver(action, field, kind), chord);
}

function pressShortcut(action: Action, field: Element | undefined, keys: string): Promise<void> {
  return pressKey(action, field, keys, "key_combo");
}

/** Puts the caret or the selection in place, and returns what will surround the text if that is known. */
async function placeSelection(
  action: Action,
  field: Element | undefined,
  typing: Typing,
): Promise<Surroundings | undefined> {
  const { replace, entered, text } = typing;
  let selected: Sent | undefined;
  if (field?.state.recognised) {
    if (!entered) await clickInto(action, field, [replace ? "key_combo" : "keystroke"]);
    if (!entered && !replace) await pressKey(action, field, "end");
  } else if (field) {
    if (action.mode !== "background") await focusElement(action, field);
    selected = await send(action, field.operators, ["select_text", { all: replace, entered }]);
  }
  if (!replace) return selected?.plan.around;
  if (!selected) await pressShortcut(action, field, "ctrl+a");
  // Dear ImGui takes Ctrl for held, and drops text, until the next key arrives.
  if (text === "" || field?.state.recognised) await pressShortcut(action, field, "backspace");
  return WHOLE_FIELD;
}

function typedInWords(action: Action, characters: number): string {
  return `Typed ${plural(characters, "character")} in ${action.window.label}`;
}

/** Reads the field back, if there is one. */
async function verifyText(
  action: Action,
  field: Element | undefined,
  entry: { text: string; around?: Surroundings; via: Via },
): Promise<Outcome> {
  if (field?.state.recognised) return await recognisedOutcome(action, field, entry.via);
  if (field) return await checkText(action, field, { ...entry, reader: field.operators[0]! });
  const characters = [...entry.text].length;
  return unverifiable(entry.via, typedInWords(action, characters));
}

function isSlowEditor(action: Action, field: Element | undefined): boolean {
  const handle = field?.handle ?? focusedControl(action.window);
  return handle !== undefined && classOf(handle) === SLOW_EDITOR_CLASS;
}

async function byKeystrokes(action: Action, field: Element | undefined, typing: Typing): Promise<Outcome> {
  const { text } = typing;
  const delayMs = Math.max(typing.delayMs, isSlowEditor(action, field) ? SLOW_EDITOR_DELAY_MS : 0);
  enforceLimit("keystrokes", text.length);
  const receiver = action.mode === "background" ? keyReceiver(action, field, "text_input") : undefined;
  action.deadline.extend(text.length * (KEYSTROKE_MS + delayMs));
  const around = await placeSelection(action, field, typing);
  if (receiver !== undefined) {
    await action.deliver({ send: () => postText(action, receiver, text, delayMs), unstoppable: true });
    return verifyText(action, field, { text, around, via: "posted_input" });
  }
  const stoppedAfter = await injectText(action, text, delayMs);
  if (stoppedAfter !== undefined) return interrupted(typedInWords(action, stoppedAfter), stoppedAfter);
  return verifyText(action, field, { text, around, via: "send_input" });
}

/** The handle of a field that is a classic text control, and so takes WM_PASTE. */
function classicTextControl(field: Element | undefined): number | undefined {
  if (!field || !kindOf(field.handle)) return undefined;
  return field.state.actions.includes("text") ? keyWindowOf(field.handle) : undefined;
}

/** Makes the app paste, and returns the route taken. */
async function sendPaste(action: Action, field: Element | undefined, control: number | undefined): Promise<Via> {
  if (control) {
    await action.deliver({ send: () => post(control, [WM_PASTE], action.deadline) });
    return "control_message";
  }
  await pressShortcut(action, field, "ctrl+v");
  return action.mode === "background" ? "posted_input" : "send_input";
}

function byPaste(action: Action, field: Element | undefined, typing: Typing): Promise<Outcome> {
  const control = classicTextControl(field);
  // Called for its refusal, which must come before the clipboard is touched.
  if (action.mode === "background" && !control) keyReceiver(action, field, "key_combo");
  // The clipboard is given back only after the read-back, since an app may fetch it some time after the key.
  return withClipboardText(typing.text, action.deadline, async () => {
    const around = await placeSelection(action, field, typing);
    const via = await sendPaste(action, field, control);
    const outcome = await verifyText(action, field, { text: typing.text, around, via });
    // With no sign that the app has fetched the text, it could still paste the person's own clipboard instead.
    if (outcome.effect === "unverifiable") {
      await waitUntilIdle(action.window.id, action.deadline);
      await sleep(PASTE_GRACE_MS);
    }
    return outcome;
  });
}

/** Whether setting the whole value would destroy nothing: the field is plain text, and was empty or to be replaced. */
function isRepairable({ state, handle }: Element, { text, replace }: Typing): boolean {
  // Typed as keys, these may have moved the focus or pressed a button.
  if (/[\t\r\n]/.test(text)) return false;
  const isPlainText = state.role === "Edit" && !/rich/i.test(classOf(handle));
  return isPlainText && (replace || state.value === "");
}

/** Sets the value of a field that has dropped some of the characters. Undefined if that is unsafe or not offered. */
async function repair(action: Action, field: Element, typing: Typing): Promise<Outcome | undefined> {
  if (!isRepairable(field, typing)) return undefined;
  const outcome = await setDirectly(action, field, { ...typing, method: undefined, replace: true });
  if (outcome?.effect !== "confirmed") return outcome;
  return { ...outcome, summary: `${outcome.summary}, by setting its value after some were dropped` };
}

/** Refuses an element that only shows something. Keys that are posted to it would vanish. */
function requireTypable(field: Element): void {
  const { state, handle } = field;
  requireWritable(field);
  // Another toolkit's picture or group can be a canvas that takes keys.
  const onlyShows = kindOf(handle) ? DISPLAY_ROLES.includes(state.role) : state.role === "Text";
  if (!onlyShows || state.actions.includes("set_value") || state.focused) return;
  throw new Refusal("action_unsupported", {
    message: `Cannot type in ${describe(state)}: it takes no text`,
    next: state.recognised
      ? "No field was seen beside it. Name an Edit row, or pass the field's x and y"
      : "Name a text field: read the window for its Edit elements",
  });
}

/** Enters text in a field, or wherever the window has its focus. */
export async function typeText(action: Action, field: Element | undefined, typing: Typing): Promise<Outcome> {
  const prefersKeystrokes = action.mode !== "background" && !isSlowEditor(action, field);
  const defaultMethod = prefersKeystrokes ? "keystrokes" : undefined;
  const method = typing.method ?? defaultMethod;
  enforceLimit("textLength", typing.text.length);
  if (action.mode === "background") requireNoOpenMenu(action.window);
  if (field) requireTypable(field);
  if (field && method !== "keystrokes" && method !== "paste") {
    const outcome = await setDirectly(action, field, typing);
    if (outcome) return outcome;
  }
  if (method === "control" || method === "value") {
    throw new Refusal("action_unsupported", {
      message: `Cannot enter this text by ${method} here`,
      next: "Leave method out",
    });
  }
  if (field) await selectForText(action, field);
  const focused = field && action.mode === "background" ? await withInnerFocus(action, field) : field;
  const enter = method === "paste" ? byPaste : byKeystrokes;
  const outcome = await enter(action, focused, typing);
  const hasDroppedCharacters = outcome.effect === "partial" && !outcome.interrupted;
  if (!field || !hasDroppedCharacters) return outcome;
  return await repair(action, field, typing) ?? outcome;
}

/** Sets a field that takes nothing but keys. */
export function retype(action: Action, field: Element, text: string): Promise<Outcome> {
  if (field.state.role !== "Edit") throw unsupported(field, "set");
  if (/[\t\r\n]/.test(text)) {
    throw new Refusal("value_rejected", {
      message: `Cannot set ${describe(field.state)}: a line break or a tab would act as Enter or Tab`,
      next: "Give one line of text",
    });
  }
  return typeText(action, field, { text, method: "keystrokes", replace: true, delayMs: 0, entered: false });
}
