import { Refusal } from "../model/errors/refusal.ts";
import { confirmed, type Outcome, unverifiable } from "../model/input/outcome.ts";
import { plural, quote, withPlainLineBreaks } from "../model/text/text.ts";
import { judgeText, WHOLE_FIELD } from "../model/tree/readback.ts";
import { outsideScope } from "./browser.ts";
import type { PageElement } from "./elements.ts";
import { inFrame, listFrames, readAfterInput } from "./frames.ts";
import type { TabLease } from "./tab_lease.ts";

/** The time that a call gains for each key that it presses. */
const KEYSTROKE_MS = 20;

interface Key {
  key: string;
  windowsVirtualKeyCode: number;
  /** What the key types, if anything. */
  text?: string;
}

const CONTROL_KEYS: Record<string, Key> = {
  "\n": { key: "Enter", windowsVirtualKeyCode: 13, text: "\r" },
  "\t": { key: "Tab", windowsVirtualKeyCode: 9 },
  "\b": { key: "Backspace", windowsVirtualKeyCode: 8 },
};

function keyFor(character: string): Key {
  const control = CONTROL_KEYS[character];
  if (control) return control;
  // The virtual-key code of a letter, a digit or the space is its upper-case character code.
  const code = /^[a-z0-9 ]$/i.test(character) ? character.toUpperCase().charCodeAt(0) : 0;
  return { key: character, windowsVirtualKeyCode: code, text: character };
}

async function press(lease: TabLease, { handle }: PageElement, character: string): Promise<void> {
  const { text, ...key } = keyFor(character);
  const { sessionId } = handle.frame;
  await Promise.all([
    lease.act("Input.dispatchKeyEvent", { type: text ? "keyDown" : "rawKeyDown", ...key, text }, sessionId),
    lease.act("Input.dispatchKeyEvent", { type: "keyUp", ...key }, sessionId),
  ]);
}

async function pressAll(lease: TabLease, element: PageElement, text: string): Promise<void> {
  const { tab } = lease;
  const characters = [...text];
  lease.deadline.extend(KEYSTROKE_MS * characters.length);
  const documentsBefore = tab.documents;
  for (const [typed, character] of characters.entries()) {
    if (tab.dialog || tab.documents !== documentsBefore) {
      const interruption = tab.dialog ? "opened a dialog" : "changed";
      throw new Refusal("browser_input_incomplete", {
        message: `Typed ${typed} of ${characters.length} characters: then the page ${interruption}`,
        next: "Look at the page before typing the rest",
        details: { delivered_count: typed, dialog: tab.dialog },
      });
    }
    try {
      await press(lease, element, character);
    } catch (error) {
      // A key that opens a dialog gets no answer, but it was delivered.
      if (!tab.dialog) throw error;
    }
  }
}

function cannotChoose(what: string, options: string[]): Refusal {
  const list = options.map((option) => quote(option, 40)).join(", ");
  return new Refusal("value_rejected", {
    message: `Cannot choose ${what}`,
    next: options.length > 0 ? `The options are ${list}` : "Give the value as HTML writes it, such as 2030-01-31",
  });
}

/** Chooses in a select, or sets a date, colour or range. Their pop-ups are native windows, which would take the focus. */
export async function choose(lease: TabLease, { handle, label }: PageElement, wanted: string | null): Promise<Outcome> {
  const { frame } = handle;
  lease.sent = true;
  const result = await inFrame(lease, frame, "choose", handle, wanted);
  const what = wanted === null ? label : `${quote(wanted, 80)} in ${label}`;
  if ("options" in result) {
    lease.sent = false;
    throw cannotChoose(what, result.options);
  }
  // A framework puts its own value back only after the event.
  const held = await readAfterInput(lease, frame, () => inFrame(lease, frame, "holds", handle, result.value));
  if (held === undefined) return unverifiable("dom", `Chose ${what}`);
  if (held) return confirmed("dom", `Chose ${what}`);
  return { ...unverifiable("dom", `Chose ${what}, and the page undid it`), disagrees: true };
}

/** Under a manifest, a Tab key could move the focus into a frame whose origin is not granted. */
async function requireAllFramesGranted(lease: TabLease): Promise<void> {
  if (!lease.tab.browser.origins) return;
  const { unprovable } = await listFrames(lease);
  if (unprovable > 0) throw outsideScope("A frame that Tab could lead into");
}

async function focusField(lease: TabLease, { handle, field, label }: PageElement, replace: boolean): Promise<void> {
  if (field && field !== "file") {
    const focused = await inFrame(lease, handle.frame, "focus", handle, replace);
    if (focused) return;
  }
  throw new Refusal("browser_input_trust_unavailable", {
    message: `Cannot type into ${label}: it is read-only, hidden, or no field`,
    next: field === "file" ? "Use browser_set_input_files" : "Name a text field",
  });
}

/** The outcome when the field does not hold what was typed. */
function mismatchOutcome(verdict: ReturnType<typeof judgeText>, summary: string): Outcome {
  const outcome = { via: "devtools_input", summary, disagrees: true } as const;
  if (verdict.kind === "partial") return { effect: "partial", ...outcome, deliveredCount: [...verdict.landed].length };
  return { effect: verdict.kind === "unchanged" ? "suspected_noop" : "unverifiable", ...outcome };
}

/** Enters text in a field, and reads it back. A final Enter is not pressed if the field holds something else. */
export async function typeInto(
  lease: TabLease,
  element: PageElement,
  typing: { text: string; replace: boolean; keystrokes: boolean },
): Promise<Outcome> {
  const { handle, field, label } = element;
  const { frame } = handle;
  const { replace, keystrokes } = typing;
  if (field === "select" || field === "picker") return choose(lease, element, typing.text);
  const text = withPlainLineBreaks(typing.text);
  const pressesTab = keystrokes && text.includes("\t");
  // In a field of one line, a line break at the end is Enter.
  const pressesEnter = field !== "text" && text.endsWith("\n");
  const body = pressesEnter ? text.slice(0, -1) : text;
  if (pressesTab) await requireAllFramesGranted(lease);
  await focusField(lease, element, replace);

  const readValue = () => inFrame(lease, frame, "value", handle);
  const before = await readValue();
  if (replace && body === "") await press(lease, element, "\b");
  if (keystrokes) await pressAll(lease, element, body);
  else if (body) await lease.act("Input.insertText", { text: body }, frame.sessionId);
  const after = await readAfterInput(lease, frame, readValue);

  // Tab leaves the field, and Enter alone leaves nothing in it to read back.
  const isEnterAlone = pressesEnter && body === "" && !replace;
  const canReadBack = !pressesTab && !isEnterAlone && typeof before === "string" && typeof after === "string";
  if (canReadBack) {
    const verdict = judgeText({ text: body, before, after, around: replace ? WHOLE_FIELD : undefined });
    if (verdict.kind !== "landed") {
      const enterNote = pressesEnter ? "; Enter was not pressed" : "";
      return mismatchOutcome(verdict, `Typed into ${label}, which now holds ${quote(after, 200)}${enterNote}`);
    }
  }
  if (pressesEnter) await press(lease, element, "\n");
  const deliveredCount = [...text].length;
  const summary = `Entered ${plural(deliveredCount, "character")} in ${label}`;
  const outcome = canReadBack ? confirmed("devtools_input", summary) : unverifiable("devtools_input", summary);
  return { ...outcome, deliveredCount };
}
