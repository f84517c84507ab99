import * as z from "zod";
import type { Point } from "../../../platform/model/geometry/geometry.ts";
import { isSelector, mayMeanRow, selectNodes, type Selector } from "../../../platform/model/selectors/selector.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { nodesAt } from "../../../platform/model/tree/hit_test.ts";
import { FEWEST_ROWS, partialLists } from "../../../platform/model/tree/long_lists.ts";
import type { Tree } from "../../../platform/model/tree/node.ts";
import { recognitionInWords } from "../../../platform/model/tree/recognition.ts";
import { filterRows, previewValues, renderRow } from "../../../platform/model/tree/render.ts";
import { numberRows, type Row } from "../../../platform/model/tree/tree.ts";
import { WHOLE_TREE } from "../../../platform/sources/find.ts";
import { readTree } from "../../../platform/sources/read_tree.ts";
import { newSnapshotId } from "../../../platform/store/snapshot_ids.ts";
import { readingToSeek, seek } from "../../../platform/surface/seek.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow, SELECTOR } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { givenPoint, onScreen, POINT, windowCanvas } from "../../targets/points.ts";
import { ELEMENT_ROW, elementRows } from "./element_rows.ts";

/** The rows that fit the selector, the query and the point, whichever of those are given. */
function findRows(tree: Tree, rows: Row[], search: Selector & { query?: string }, point: Point | undefined): Row[] {
  const { query } = search;
  const selected = new Set(selectNodes(tree.nodes, search).map(({ locator }) => locator));
  const candidates = point ? nodesAt(rows, point) : rows;
  const holdsQuery = (row: Row) => !query || filterRows([row], query).length > 0;
  return candidates.filter((row) => selected.has(row.locator) && holdsQuery(row));
}

export const tool = defineTool({
  name: "find_elements",
  summary: "Find elements by selector, by part of their text, or at a point, with a token for each.",
  details: "The tokens of get_window_state stay valid.",
  example: { window: "Save As", role: "Button" },
  risk: "read",
  touches: "windows",
  inScripts: true,
  looks: true,
  input: z.object({
    ...WINDOW,
    ...SELECTOR,
    query: z.string().min(1).optional().describe("Part of a row's text"),
    ...POINT,
    limit: z.int().min(1).default(50).describe("The most matches to give"),
    ...SESSION,
    ...TIMEOUT,
  }),
  output: z.object({
    window_id: z.int(),
    snapshot_id: z.string(),
    match_count: z.int(),
    elements: z.array(ELEMENT_ROW).describe("At a point, the innermost first"),
    elements_complete: z.boolean().describe("The whole tree was searched"),
  }),
  async run(call, args) {
    const given = givenPoint(args);
    if (!given && !isSelector(args) && !args.query) {
      throw invalidArguments("Nothing to find is named", "Pass name, role, query, or x and y");
    }
    const window = namedWindow(call, args);
    const point = given && onScreen(given, await windowCanvas(call, window));
    const reading = readingToSeek(args);
    const mostRows = reading.fewRows ? FEWEST_ROWS : undefined;
    const recognition = reading.fewRows ? reading.recognition : { around: point };
    const wholeValues = args.query !== undefined;
    const read = await readTree(window, { ...WHOLE_TREE, wholeValues, mostRows, recognition }, call);
    const tree = { ...read, ...await seek(new WindowSurface(window), read, args, call) };
    if (args.query) tree.nodes = previewValues(tree.nodes, args.query);
    // Every match gets a number here, also one that cannot be acted on.
    const rows = numberRows(tree.nodes).map((row, index) => ({ ...row, index }));
    const matches = tree.doubt ? [] : findRows(tree, rows, args, point);
    const shown = args.nth === undefined ? matches.slice(0, args.limit) : matches.slice(args.nth, args.nth + 1);
    const snapshot = {
      id: await newSnapshotId(),
      window: window.identity,
      reader: tree.reader,
      view: "found",
      rows,
      firstUnused: rows.length,
    };
    await call.session.remember(window.id, {}, snapshot, "foundId");

    const mayMissRows = mayMeanRow(args) && partialLists(tree.nodes).length > 0;
    const complete = !tree.truncated && !tree.gap && !mayMissRows && tree.recognition?.status !== "read";
    const caveat = complete ? "" : " in an incomplete tree";
    const heading = `${plural(matches.length, "element")}${caveat}; snapshot_id=${snapshot.id}`;
    const lines = shown.map((row) => `- ${renderRow(row)}`);
    const isCutByLimit = args.nth === undefined && shown.length < matches.length;
    if (isCutByLimit) lines.push(`These are the first ${shown.length}. Raise limit for more.`);
    if (tree.recognition) lines.push(`ocr: ${recognitionInWords(tree.recognition)}`);
    return {
      text: [heading, ...lines].join("\n"),
      data: {
        window_id: window.id,
        snapshot_id: snapshot.id,
        match_count: matches.length,
        // One at a time, since the matches are no tree and none is another's parent.
        elements: shown.flatMap((row) => elementRows([row], snapshot.id)),
        elements_complete: complete,
      },
    };
  },
});
