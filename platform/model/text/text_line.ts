import { centre, type Rect } from "../geometry/geometry.ts";

export interface TextWord {
  text: string;
  /** In the picture's pixels. */
  bounds: Rect;
}

/** One caption. Captions that sit apart on one line, as menu items do, are separate lines. */
export interface TextLine {
  /** The words, with one space between them. */
  text: string;
  /** In the picture's pixels. */
  bounds: Rect;
  /** From 0 to 1, if the engine gives one. */
  confidence?: number;
  words: TextWord[];
}

/** Row by row from the top, and from left to right in each. */
export function inReadingOrder(lines: readonly TextLine[]): TextLine[] {
  const rows: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => centre(a.bounds).y - centre(b.bounds).y)) {
    const row = rows.at(-1);
    const isLevel = row && centre(line.bounds).y - centre(row[0]!.bounds).y < line.bounds.height / 2;
    if (isLevel) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.bounds.x - b.bounds.x));
}
