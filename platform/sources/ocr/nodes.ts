// Makes nodes of the text that was recognised in a picture.
import { type Point, type Rect, shift } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import { labelKey } from "../../model/text/text.ts";
import { inReadingOrder } from "../../model/text/text_line.ts";
import type { ElementState, UiNode } from "../../model/tree/node.ts";
import type { TextLine } from "../../recognition/engine.ts";
import { type Field, findFields } from "./fields.ts";
import type { OcrLocator } from "./locator.ts";
import { fingerprintOf } from "./presence.ts";

/** Below this an engine has most likely read an icon. */
const LEAST_CONFIDENCE = 0.5;
/** A picture does not say which field holds a password, so its label or its dots must. */
const SECRET_LABEL = /pass(word|wort|phrase|code)|kennwort|mot de passe|contraseña|密码|\b(pin|secret)\b/i;
const DOTS = /^[*•●·∙]{2,}$/;

/** The lines that count, row by row and from left to right. */
export function legibleLines(lines: readonly TextLine[]): TextLine[] {
  const legible = lines.filter(({ text, confidence = 1 }) => text.trim() !== "" && confidence >= LEAST_CONFIDENCE);
  return inReadingOrder(legible);
}

export function joinedText(lines: readonly TextLine[]): string {
  return lines.map(({ text }) => text).join(" ");
}

export function isSecret(label: string, content = ""): boolean {
  return SECRET_LABEL.test(label) || DOTS.test(content);
}

/** What a locator stands for, without a field's value. `corner` is that of the window's frame, on the screen. */
export function stateOf({ text, bounds, field }: OcrLocator, corner: Point): ElementState {
  const common = { enabled: true, recognised: true, frame: shift(field ?? bounds, corner) } as const;
  if (!field) return { ...common, role: "Text", name: text, actions: ["invoke"] };
  const name = text.replace(/\s*:$/, "");
  return { ...common, role: "Edit", name, actions: ["set_value", "text"], password: isSecret(text) || undefined };
}

function hidesContent({ label, content }: Field): boolean {
  return isSecret(label.text, joinedText(content));
}

function fieldNode(field: Field, label: OcrLocator, corner: Point): UiNode {
  const locator: OcrLocator = { ...label, field: field.bounds };
  const held = hidesContent(field) ? { password: true } : { value: joinedText(field.content) };
  return { ...stateOf(locator, corner), ...held, depth: 1, locator };
}

/**
 * A node at depth 1 for each caption, in reading order, and after a label one for its field. `lines` are in the
 * pixels of a window's picture, which lies at `area` on the screen.
 */
export function linesToNodes(lines: readonly TextLine[], pixels: Pixels, area: Rect): UiNode[] {
  const legible = legibleLines(lines);
  const fields = findFields(pixels, legible);
  const secrets = new Set(fields.filter(hidesContent).flatMap(({ content }) => content));
  const fieldsByLabel = new Map(fields.map((field) => [field.label, field]));
  const repeats = new Map<string, number>();
  const nodes: UiNode[] = [];
  for (const line of legible) {
    if (secrets.has(line)) continue;
    const { text, bounds } = line;
    const repeat = repeats.get(labelKey(text)) ?? 0;
    repeats.set(labelKey(text), repeat + 1);
    const locator: OcrLocator = { reader: "ocr", text, repeat, bounds, fingerprint: fingerprintOf(pixels, bounds) };
    const caption: UiNode = { ...stateOf(locator, area), depth: 1, locator };
    const field = fieldsByLabel.get(line);
    // A label has no action, so that its name means the field.
    if (field) nodes.push({ ...caption, actions: [] }, fieldNode(field, locator, area));
    else nodes.push(caption);
  }
  return nodes;
}
