// Turns the characters of a stretch of text into words and captions.
import type { Rect } from "../../model/geometry/geometry.ts";
import type { TextLine, TextWord } from "../../model/text/text_line.ts";
import { enclosing } from "./areas.ts";
import type { Ink } from "./ink.ts";
import type { Span } from "./spans.ts";

/** A character, with the column of the picture at which it was read. */
export interface Character {
  text: string;
  x: number;
  confidence: number;
}

interface Word extends TextWord {
  characters: Character[];
}

/** A gap of this many characters' widths parts two captions. A space is narrower, even in a monospaced font. */
const CAPTION_GAP = 1.75;
const LEAST_CONFIDENCE = 0.6;
const LEAST_LONE_CONFIDENCE = 0.8;
/** Boxes, circles, ticks and bars. */
const ORNAMENT = /^[\u2500-\u25ff\u2610-\u2612\u2713\u2714\u221a\u2228\u2299|]+$/;

export function meanConfidence(characters: Character[]): number {
  const sum = characters.reduce((total, { confidence }) => total + confidence, 0);
  return sum / Math.max(1, characters.length);
}

function widthOf({ start, end }: Span): number {
  return end - start;
}

function gapsOf({ strokes }: Ink): Span[] {
  return strokes.slice(1).map(({ start }, i) => ({ start: strokes[i]!.end, end: start }));
}

/** The width that a character takes, on average, within a word. */
function characterWidth(ink: Ink, count: number): number {
  const spaces = gapsOf(ink).map(widthOf).filter((width) => width > ink.bounds.height / 2);
  return (ink.bounds.width - spaces.reduce((sum, width) => sum + width, 0)) / count;
}

/** The widest gap whose middle lies between two characters. */
function gapBetween(gaps: Span[], left: Character, right: Character): Span | undefined {
  const between = gaps.filter(({ start, end }) => (start + end) / 2 > left.x && (start + end) / 2 <= right.x);
  return between.sort((a, b) => widthOf(b) - widthOf(a))[0];
}

function toWord(characters: Character[], line: Rect, { start, end }: Span): Word {
  const bounds = { x: start, y: line.y, width: Math.max(1, end - start), height: line.height };
  return { text: characters.map(({ text }) => text).join(""), bounds, characters };
}

/** Parts words at each space that was read, and at each gap of `wideGap`, where the recogniser may have read none. */
function splitWords(ink: Ink, characters: Character[], wideGap: number): Word[] {
  const gaps = gapsOf(ink);
  const words: Word[] = [];
  let current: Character[] = [];
  let start = ink.bounds.x;
  let followsSpace = false;
  for (const character of characters) {
    if (character.text.trim() === "") {
      followsSpace = true;
      continue;
    }
    const previous = current.at(-1);
    const gap = previous && gapBetween(gaps, previous, character);
    if (previous && (followsSpace || (gap && widthOf(gap) >= wideGap))) {
      const middle = Math.round((previous.x + character.x) / 2);
      words.push(toWord(current, ink.bounds, { start, end: gap?.start ?? middle }));
      start = gap?.end ?? middle;
      current = [];
    }
    current.push(character);
    followsSpace = false;
  }
  if (current.length > 0) words.push(toWord(current, ink.bounds, { start, end: ink.bounds.x + ink.bounds.width }));
  return words;
}

/** Whether a word is what the recogniser has made of an icon, a check box or an arrow. */
function isOrnament({ text, bounds, characters }: Word): boolean {
  if (ORNAMENT.test(text)) return true;
  if (characters.length > 1) return false;
  const isArrow = /^[v^]$/i.test(text) && bounds.width > 1.4 * bounds.height;
  return isArrow || meanConfidence(characters) < LEAST_LONE_CONFIDENCE;
}

function toLine(words: Word[]): Required<TextLine> {
  return {
    text: words.map(({ text }) => text).join(" "),
    bounds: enclosing(words.map(({ bounds }) => bounds)),
    confidence: meanConfidence(words.flatMap(({ characters }) => characters)),
    words: words.map(({ text, bounds }) => ({ text, bounds })),
  };
}

/** Leaves out the caret at the end, and an icon at the start that was read as a sign before Latin letters. */
function withoutEdgeMarks(characters: Character[]): Character[] {
  const text = characters.map((character) => character.text).join("");
  const startsWithIcon = /^[\p{So}\p{No}\p{Script=Han}\u2014] ?[A-Za-z][\x20-\x7e]+$/u.test(text);
  return characters.slice(startsWithIcon ? 1 : 0, text.endsWith("|") ? -1 : undefined);
}

/** The captions in a stretch of text, from left to right. */
export function toCaptions(ink: Ink, characters: Character[]): TextLine[] {
  const letters = characters.filter(({ text }) => text.trim() !== "");
  if (letters.length === 0) return [];
  const wideGap = Math.max(CAPTION_GAP * characterWidth(ink, letters.length), ink.bounds.height / 2);
  const captions: Word[][] = [];
  let end = -Infinity;
  for (const word of splitWords(ink, withoutEdgeMarks(characters), wideGap)) {
    if (isOrnament(word)) continue;
    if (word.bounds.x - end >= wideGap) captions.push([]);
    captions.at(-1)!.push(word);
    end = word.bounds.x + word.bounds.width;
  }
  return captions.map(toLine).filter(({ confidence }) => confidence >= LEAST_CONFIDENCE);
}
