// Reads pictures, and remembers enough of them that what has not changed is not read twice.
import { createHash } from "node:crypto";
import { centre, contains, overlaps, type Rect, shift } from "../../model/geometry/geometry.ts";
import { crop, type Pixels } from "../../model/geometry/pixels.ts";
import type { TextLine } from "../../model/text/text_line.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import { grown, keptInside, whole } from "./areas.ts";
import { type Character, meanConfidence, toCaptions } from "./captions.ts";
import { areasToRead } from "./changes.ts";
import { detectText } from "./detect.ts";
import { findInk, type Ink } from "./ink.ts";
import type { Glyph, Networks } from "./networks.ts";
import { marginFor, toStrip, withMargin, withoutUnderlines } from "./strip.ts";

/** A stretch of text, and the detector's box around it. */
interface Found {
  ink: Ink;
  box: Rect;
}

interface Layout {
  pixels: Pixels;
  found: Found[];
}

const REMEMBERED_LAYOUTS = 8;
const REMEMBERED_STRIPS = 5000;
/** What the detector sees around a changed area. */
const CONTEXT = 8;
/** Past this many changed areas, one run over the whole picture is quicker. */
const MOST_AREAS = 12;
/** A reading that is less sure than this is tried again on the detector's own box. */
const SURE = 0.9;
const LEAST_TEXT_HEIGHT = 4;

/** Sets an entry of a map that keeps only its latest ones. */
function remember<T>(map: Map<string, T>, key: string, value: T, most: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value!);
}

function inReadingOrder(lines: TextLine[]): TextLine[] {
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => centre(a.bounds).y - centre(b.bounds).y)) {
    const first = rows.at(-1)?.[0]?.bounds;
    if (first && centre(line.bounds).y < first.y + first.height) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.bounds.x - b.bounds.x));
}

export class Reader {
  /** The last picture of each size. */
  readonly #layouts = new Map<string, Layout>();
  /** What was read, by the hash of its pixels. */
  readonly #strips = new Map<string, Glyph[]>();

  constructor(private readonly networks: Networks) {}

  /** Stops between two lines when the time is up. What it has done by then shortens the next read. */
  async read(pixels: Pixels, deadline: Deadline): Promise<TextLine[]> {
    const lines: TextLine[] = [];
    for (const found of await this.#findText(pixels)) {
      deadline.check("recognising text");
      lines.push(...toCaptions(found.ink, await this.#readCharacters(pixels, found)));
    }
    return inReadingOrder(lines);
  }

  async #findText(pixels: Pixels): Promise<Found[]> {
    const size = `${pixels.width}x${pixels.height}`;
    const last = this.#layouts.get(size);
    const known = last?.found ?? [];
    const changed = last && areasToRead(last.pixels, pixels, known.map(({ ink }) => ink.bounds));
    const areas = changed && changed.length <= MOST_AREAS ? changed : [whole(pixels)];
    const found = known.filter(({ ink }) => !areas.some((area) => overlaps(area, ink.bounds)));
    for (const area of areas) found.push(...await this.#findTextIn(pixels, area));
    remember(this.#layouts, size, { pixels, found }, REMEMBERED_LAYOUTS);
    return found;
  }

  async #findTextIn(pixels: Pixels, area: Rect): Promise<Found[]> {
    const seen = keptInside(pixels, grown(area, CONTEXT));
    const boxes = (await detectText(this.networks, crop(pixels, seen))).map((box) => shift(box, seen));
    const found = boxes.flatMap((box) => findInk(pixels, box).map((ink) => ({ ink, box })));
    return found.filter(({ ink }) => ink.bounds.height >= LEAST_TEXT_HEIGHT && contains(area, centre(ink.bounds)));
  }

  async #readCharacters(pixels: Pixels, { ink, box }: Found): Promise<Character[]> {
    const margin = marginFor(ink.bounds);
    const tight = keptInside(pixels, grown(ink.bounds, 1));
    const letters = withoutUnderlines(crop(pixels, tight), ink.baseline - tight.y);
    const alone = await this.#readLine(withMargin(letters, margin), tight.x - margin);
    const isIcon = alone.length <= 1 && ink.bounds.width < 2 * ink.bounds.height;
    if (isIcon || meanConfidence(alone) >= SURE) return alone;
    const loose = keptInside(pixels, { ...grown(ink.bounds, margin), y: box.y, height: box.height });
    const inPlace = await this.#readLine(crop(pixels, loose), loose.x);
    return meanConfidence(inPlace) > meanConfidence(alone) ? inPlace : alone;
  }

  /** `left` is the column of the whole picture at which the line's picture starts. */
  async #readLine(line: Pixels, left: number): Promise<Character[]> {
    const colours = line.data.map((pixel) => pixel & 0xffffff);
    const key = createHash("sha256").update(`${line.width} `).update(colours).digest("base64");
    const glyphs = this.#strips.get(key) ?? await this.networks.recognize(toStrip(line));
    remember(this.#strips, key, glyphs, REMEMBERED_STRIPS);
    return glyphs.map(({ text, position, confidence }) => ({ text, x: left + position * line.width, confidence }));
  }
}
