// Takes secret values out of a text, however the text has escaped them.
import type { Span } from "./phrase.ts";

export const REDACTED = "[redacted]";

/** The start of a value counts as the value from this length on, since long texts get cut. */
const TELLING_START = 16;
/** Before an ellipsis, a shorter start does. */
const TELLING_START_OF_CUT = 4;

/** One way to read a text. Character `i` of it begins at `origins[i]` in the original, and the last entry is the end. */
interface Reading {
  text: string;
  origins: number[];
}

interface Decoder {
  pattern: RegExp;
  decode(match: string): string;
}

const BACKSLASHES: Decoder = {
  pattern: /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/g,
  decode: (escape) => JSON.parse(`"${escape}"`),
};

/** One UTF-8 sequence of a URL. */
const PERCENT_SIGNS: Decoder = {
  pattern: /%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}/gi,
  decode: (escape) => new TextDecoder().decode(Uint8Array.fromHex(escape.replaceAll("%", ""))),
};

const NAMED_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const ENTITIES: Decoder = {
  pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[0-9a-fA-F]{1,5});/g,
  decode(entity): string {
    const name = entity.slice(1, -1);
    return NAMED_ENTITIES[name] ?? String.fromCodePoint(Number(name.replace("#", "0")));
  },
};

/** Apps change case and line breaks, and a URL's query has a plus for a space. */
const FOLDING: Decoder = {
  pattern: /[\s+]+|\p{Lu}/gu,
  decode: (match) => /^[\s+]/.test(match) ? " " : match.toLowerCase(),
};

/** From the outside in. A message may quote a quotation, and a URL may hold another. */
const LAYERS = [BACKSLASHES, BACKSLASHES, ENTITIES, PERCENT_SIGNS, PERCENT_SIGNS];

function decoded({ text, origins }: Reading, { pattern, decode }: Decoder): Reading {
  const result: Reading = { text: "", origins: [] };
  let position = 0;
  function copyUpTo(end: number): void {
    result.text += text.slice(position, end);
    for (; position < end; position++) result.origins.push(origins[position]!);
  }
  for (const { 0: match, index } of text.matchAll(pattern)) {
    copyUpTo(index);
    const plain = decode(match);
    result.text += plain;
    for (let i = 0; i < plain.length; i++) result.origins.push(origins[index]!);
    position += match.length;
  }
  copyUpTo(text.length);
  result.origins.push(origins[text.length]!);
  return result;
}

/** The text with each choice of layers undone, since a value may itself look like an escape. */
function readingsOf(text: string): Reading[] {
  const origins = Array.from({ length: text.length + 1 }, (_, i) => i);
  const readings = new Map<string, Reading>([[text, { text, origins }]]);
  for (const layer of LAYERS) {
    for (const reading of [...readings.values()]) {
      const inner = decoded(reading, layer);
      if (!readings.has(inner.text)) readings.set(inner.text, inner);
    }
  }
  return [...readings.values()].map((reading) => decoded(reading, FOLDING));
}

function needlesOf(value: string): string[] {
  const forms = [value, value.normalize("NFC"), value.normalize("NFD")];
  const folded = forms.map((form) => form.replace(FOLDING.pattern, FOLDING.decode));
  return folded.map((form) => form.trim() || form);
}

/** Where the original text holds the needle, or a start of it that would give it away. */
function* spansOf(needle: string, { text, origins }: Reading): Generator<Span> {
  const head = needle.slice(0, TELLING_START_OF_CUT);
  let start = text.indexOf(head);
  let lastEnd = 0;
  while (start >= 0) {
    let length = head.length;
    while (length < needle.length && text[start + length] === needle[length]) length++;
    const end = start + length;
    const tells = length === needle.length || length >= TELLING_START || text[end] === "…";
    if (tells && end > lastEnd) {
      yield { start: origins[start]!, end: origins[end]! };
      lastEnd = end;
    }
    // The value may begin again inside this match. Looking only near its end keeps the work linear.
    start = text.indexOf(head, Math.max(start + 1, end - TELLING_START));
  }
}

/** The text with every occurrence of the values replaced. Occurrences that overlap become one. */
export function redactText(text: string, values: readonly string[]): string {
  const needles = [...new Set(values.flatMap(needlesOf))];
  const spans = readingsOf(text).flatMap((reading) => needles.flatMap((needle) => [...spansOf(needle, reading)]));
  let result = "";
  let position = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= position) result += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** A copy of plain data in which every text is redacted. */
export function redactData<T>(data: T, values: readonly string[]): T {
  if (values.length === 0) return data;
  return JSON.parse(JSON.stringify(data), (_, value) => typeof value === "string" ? redactText(value, values) : value);
}
