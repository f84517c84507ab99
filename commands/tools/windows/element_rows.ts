// The rows of a tree as the structured `elements` of a result.
import * as z from "zod";
import { type PictureMapping, toBox, toImage } from "../../../platform/model/geometry/coordinates.ts";
import type { Rect } from "../../../platform/model/geometry/geometry.ts";
import { formatToken, type Token } from "../../../platform/model/tree/token.ts";
import { parentPositions, type Row } from "../../../platform/model/tree/tree.ts";

const FRAME = z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() });

function asFrame({ x, y, width, height }: Rect): z.input<typeof FRAME> {
  return { x, y, w: width, h: height };
}

export const ELEMENT_ROW = z.object({
  element_index: z.int(),
  element_token: z.string(),
  role: z.string(),
  depth: z.int(),
  label: z.string().optional(),
  value: z.string().optional(),
  value_truncated: z.boolean().optional(),
  cells: z.array(z.string()).optional().describe("A list row's text in each column"),
  automation_id: z.string().optional(),
  actions: z.array(z.string()),
  enabled: z.boolean(),
  selected: z.boolean().optional().describe("Checked or selected; absent when mixed"),
  expanded: z.boolean().optional(),
  focused: z.boolean().optional(),
  offscreen: z.boolean().optional(),
  password: z.boolean().optional(),
  recognised: z.boolean().optional().describe("Read from the picture, so it can be misread"),
  min: z.number().optional(),
  max: z.number().optional(),
  parent_index: z.int().optional(),
  frame: FRAME.optional().describe("Screen pixels"),
  screenshot_frame: FRAME.optional().describe("Pixels of this read's picture"),
  box_2d: z.array(z.number()).optional().describe("[ymin, xmin, ymax, xmax], 0 to 1000 over the picture"),
  in_web_content: z.boolean().optional(),
});

type ElementRow = z.input<typeof ELEMENT_ROW>;

/** What a row takes from its ancestors. */
interface Ancestry {
  /** The number of the nearest ancestor that has one. */
  parentIndex?: number;
  inDocument?: true;
}

function ancestries(rows: readonly Row[]): Ancestry[] {
  const found: Ancestry[] = [];
  for (const parentPosition of parentPositions(rows)) {
    const parent = rows[parentPosition];
    const ofParent = found[parentPosition];
    found.push({
      parentIndex: parent?.index ?? ofParent?.parentIndex,
      inDocument: parent?.role === "Document" || ofParent?.inDocument,
    });
  }
  return found;
}

function elementRow(row: Row, token: Token, ancestry: Ancestry, picture: PictureMapping | undefined): ElementRow {
  const { frame } = row;
  const isPlaced = frame && picture;
  return {
    element_index: token.index,
    element_token: formatToken(token),
    role: row.role,
    depth: row.depth,
    label: row.name || row.value || row.automationId || row.help,
    value: row.value,
    value_truncated: row.valueCut,
    cells: row.cells,
    automation_id: row.automationId,
    actions: row.actions,
    enabled: row.enabled,
    selected: row.checked === "mixed" ? undefined : row.checked ?? row.selected,
    expanded: row.expanded,
    focused: row.focused,
    offscreen: row.offscreen,
    password: row.password,
    recognised: row.recognised,
    ...row.range,
    parent_index: ancestry.parentIndex,
    frame: frame && asFrame(frame),
    screenshot_frame: isPlaced ? asFrame(toImage(frame, picture)) : undefined,
    box_2d: isPlaced ? [...toBox(frame, picture.area)] : undefined,
    in_web_content: ancestry.inDocument,
  };
}

/** The numbered rows, as the `elements` of a result. */
export function elementRows(rows: readonly Row[], snapshotId: string, picture?: PictureMapping): ElementRow[] {
  const ancestryOf = ancestries(rows);
  const elements: ElementRow[] = [];
  for (const [position, row] of rows.entries()) {
    if (row.index === undefined) continue;
    elements.push(elementRow(row, { snapshotId, index: row.index }, ancestryOf[position]!, picture));
  }
  return elements;
}
