// Turns the lines of Windows' engine, which run across a menu bar or a row of buttons, into captions.
import { fromEdges, intersection, isEmpty, type Point, type Rect, type Size } from "../../model/geometry/geometry.ts";
import type { TextLine, TextWord } from "../../model/text/text_line.ts";
import type { PreparedPicture } from "./picture.ts";

/** A gap parts two captions if it is wider than both of these. The second keeps a monospaced space from doing so. */
const CAPTION_GAP = { inHeights: 0.9, inLetters: 1.6 };
/** Beside Chinese or Japanese, a narrower gap than this is no space. */
const SPACE_IN_HEIGHTS = 0.3;

/** The scripts that are written without spaces, and their punctuation. The engine makes a word of each character. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60]/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** What the engine found in a prepared picture. */
export interface Reading {
  /** The words of each line, placed as if the text were level. */
  lines: TextWord[][];
  /** How many degrees the text is really turned, clockwise about the picture's centre. */
  angle: number;
}

function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [{ x, y }, { x: x + width, y }, { x, y: y + height }, { x: x + width, y: y + height }];
}

function boundsOf(points: Point[]): Rect {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return fromEdges({ left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) });
}

function boundsOfWords(words: TextWord[]): Rect {
  return boundsOf(words.flatMap(({ bounds }) => cornersOf(bounds)));
}

/** The room between two words, whichever is on the left. */
function gapBetween(a: TextWord, b: TextWord): number {
  return boundsOfWords([a, b]).width - a.bounds.width - b.bounds.width;
}

function tallest(words: TextWord[]): number {
  return Math.max(...words.map(({ bounds }) => bounds.height));
}

/** The mean width of a letter. A Chinese or Japanese character counts as two. */
function letterWidth(words: TextWord[]): number {
  const characters = words.flatMap(({ text }) => [...text]);
  const letters = characters.length + characters.filter((character) => UNSPACED.test(character)).length;
  return words.reduce((sum, { bounds }) => sum + bounds.width, 0) / letters;
}

/** Cuts a list of words between each two neighbours that are apart. */
function splitWhere(words: TextWord[], areApart: (a: TextWord, b: TextWord) => boolean): TextWord[][] {
  const groups: TextWord[][] = [];
  for (const [index, word] of words.entries()) {
    if (index === 0 || areApart(words[index - 1]!, word)) groups.push([word]);
    else groups.at(-1)!.push(word);
  }
  return groups;
}

function splitIntoCaptions(line: TextWord[]): TextWord[][] {
  const widestSpace = Math.max(CAPTION_GAP.inHeights * tallest(line), CAPTION_GAP.inLetters * letterWidth(line));
  return splitWhere(line, (a, b) => gapBetween(a, b) > widestSpace);
}

/** Puts the characters of Chinese and Japanese together again. */
function joinUnspaced(caption: TextWord[]): TextWord[] {
  if (!caption.some(({ text }) => UNSPACED.test(text))) return caption;
  const narrowestSpace = SPACE_IN_HEIGHTS * tallest(caption);
  const runs = splitWhere(caption, (a, b) => {
    const areBothUnspaced = UNSPACED.test(a.text) && UNSPACED.test(b.text);
    return !areBothUnspaced && gapBetween(a, b) >= narrowestSpace;
  });
  return runs.map((run) => ({ text: run.map(({ text }) => text).join(""), bounds: boundsOfWords(run) }));
}

function inReadingOrder(caption: TextWord[]): TextWord[] {
  const isRightToLeft = caption.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length > caption.length / 2;
  const startsOnLeft = caption[0]!.bounds.x < caption.at(-1)!.bounds.x;
  return isRightToLeft && startsOnLeft ? caption.toReversed() : caption;
}

/** Gives the function that finds a rectangle of a reading in the original picture. */
function mapToOriginal({ pixels, content }: PreparedPicture, angle: number, original: Size): (rect: Rect) => Rect {
  const sine = Math.sin(angle * Math.PI / 180);
  const cosine = Math.cos(angle * Math.PI / 180);
  function mapPoint(point: Point): Point {
    const x = point.x - pixels.width / 2;
    const y = point.y - pixels.height / 2;
    const turned = { x: pixels.width / 2 + x * cosine - y * sine, y: pixels.height / 2 + x * sine + y * cosine };
    return {
      x: Math.round((turned.x - content.x) * original.width / content.width),
      y: Math.round((turned.y - content.y) * original.height / content.height),
    };
  }
  const whole = { x: 0, y: 0, width: original.width, height: original.height };
  return (rect) => intersection(boundsOf(cornersOf(rect).map(mapPoint)), whole);
}

/** The captions of a reading, in the pixels of the picture that was prepared for it. */
export function captionsOf({ lines, angle }: Reading, prepared: PreparedPicture, original: Size): TextLine[] {
  const toOriginal = mapToOriginal(prepared, angle, original);
  return lines.flatMap(splitIntoCaptions).flatMap((caption) => {
    const words = inReadingOrder(joinUnspaced(caption)).map(({ text, bounds }) => ({
      text,
      bounds: toOriginal(bounds),
    }));
    const bounds = boundsOfWords(words);
    return isEmpty(bounds) ? [] : [{ text: words.map(({ text }) => text).join(" "), bounds, words }];
  });
}
