// Finds a recognised caption or field again, in a fresh picture.
import type { Element, Operator } from "../../elements/operator.ts";
import { centre, contains, type Rect } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { ElementState } from "../../model/tree/node.ts";
import { childAt } from "../../windows/points.ts";
import type { Window } from "../../windows/window.ts";
import type { OcrLocator } from "./locator.ts";
import { isSecret, joinedText, legibleLines, stateOf } from "./nodes.ts";
import { pictureOf, readPart, RECOGNITION_MS } from "./picture.ts";
import { fingerprintOf, hasBoxAt, sameCaption, surroundings } from "./presence.ts";

const WITHHELD = {
  reason: "it is only text in the window's picture",
  next: "Click it. To fill in a field that has no Edit row, use type_text with the field's x and y",
};

/** Whether the caption is in its place. Its pixels change with the focus or under the mouse, and it is then read again. */
async function isStillThere(pixels: Pixels, locator: OcrLocator, deadline: Deadline): Promise<boolean> {
  const { bounds, fingerprint, field } = locator;
  if (field && !hasBoxAt(pixels, field)) return false;
  if (fingerprintOf(pixels, bounds) === fingerprint) return true;
  const part = surroundings(pixels, bounds, 4 * bounds.height, 2 * bounds.height);
  const lines = await deadline.apart(RECOGNITION_MS, (own) => readPart(pixels, part, own));
  return sameCaption(legibleLines(lines), locator) !== undefined;
}

/** What a field shows; undefined for a password. */
async function readField(window: Window, label: string, field: Rect, deadline: Deadline): Promise<string | undefined> {
  if (isSecret(label)) return undefined;
  const { pixels } = await pictureOf(window, deadline);
  const lines = await readPart(pixels, surroundings(pixels, field, field.height, field.height), deadline);
  const text = joinedText(legibleLines(lines).filter(({ bounds }) => contains(field, centre(bounds))));
  return isSecret(label, text) ? undefined : text;
}

/** It plans nothing, so every action takes the routes of the mouse and the keyboard. */
function operatorOf(window: Window, { text, field }: OcrLocator, state: ElementState, deadline: Deadline): Operator {
  async function readText(): Promise<string | undefined> {
    return field && await deadline.apart(RECOGNITION_MS, (own) => readField(window, text, field, own));
  }
  return {
    via: "posted_input",
    withholdsActions: WITHHELD,
    read: async () => ({ ...state, value: await readText() }),
    readText,
    plan: () => undefined,
  };
}

export async function findRecognised(
  window: Window,
  locator: OcrLocator,
  deadline: Deadline,
): Promise<Element | undefined> {
  const { pixels, area } = await pictureOf(window, deadline);
  if (!await isStillThere(pixels, locator, deadline)) return undefined;
  const state = stateOf(locator, area);
  const handle = childAt(window.id, centre(state.frame!));
  const operators = [operatorOf(window, locator, state, deadline)];
  return { window, locator, state, handle, operators, [Symbol.dispose]() {} };
}
