// One look at a window: its tree and its picture.
import * as z from "zod";
import { annotate } from "../../../platform/capture/annotate.ts";
import { type Capture, captureWindow } from "../../../platform/capture/window_capture.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { fromBox, toImage } from "../../../platform/model/geometry/coordinates.ts";
import { fitWithin, intersection, isEmpty } from "../../../platform/model/geometry/geometry.ts";
import { type Pixels, resize } from "../../../platform/model/geometry/pixels.ts";
import { gapInWords } from "../../../platform/model/tree/gap.ts";
import { DEFAULT_TREE_LIMITS, type Tree, type TreeLimits } from "../../../platform/model/tree/node.ts";
import { recognitionInWords } from "../../../platform/model/tree/recognition.ts";
import type { Row } from "../../../platform/model/tree/tree.ts";
import { asRefusal } from "../../../platform/process/failures.ts";
import { WHOLE_TREE } from "../../../platform/sources/find.ts";
import { readTree } from "../../../platform/sources/read_tree.ts";
import type { WindowChange } from "../../../platform/store/session.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { showCursor } from "../../acting/agent_cursor.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { TREE_FORMATS } from "../../runtime/config.ts";
import { marked } from "../../runtime/marks.ts";
import type { Answer, Call, Image } from "../../runtime/tool.ts";
import { BOX, RECT } from "../../targets/fields.ts";
import {
  CAPTURE_RESULT,
  fitPicture,
  isSamePicture,
  lastPicture,
  PICTURE,
  type Picture,
  PICTURE_RESULT,
  pictureOf,
  presentPicture,
  storePicture,
  zoomInto,
} from "../pictures/picture.ts";
import { reportTree, TREE_RESULT, type TreeReport, type TreeRequest, wantsDiff } from "./tree_report.ts";

export const LOOK = z.object({
  query: z.string().optional().describe("Only rows that hold this text; a|b is either"),
  within: z.string().min(1).optional().describe("Only this group, list or combo box: its label or id"),
  since: z.string().optional().describe('"latest" or a snapshot_id: give only the rows that changed'),
  tree_format: z.enum(TREE_FORMATS).optional().describe("markdown is the shortest"),
  include_screenshot: z.boolean().optional().describe("false gives only the tree. Default true"),
  include_accessibility_tree: z.boolean().default(true).describe("false gives only the picture"),
  ocr: z.boolean().optional().describe("Recognise text in the picture. Default: where there is no tree"),
  annotate: z.boolean().optional().describe("Draw the row numbers on the picture"),
  zoom: BOX.optional().describe("Enlarge [ymin,xmin,ymax,xmax], 0-1000; aim at it with from_zoom"),
  ...PICTURE,
  max_dimension: marked(z.int().min(1).optional().describe("Another name for max_image_dimension"), "legacy"),
  max_elements: z.int().min(1).default(DEFAULT_TREE_LIMITS.maxElements).describe("The tree is cut off after this many"),
  max_depth: z.int().min(1).default(DEFAULT_TREE_LIMITS.maxDepth).describe("Levels of the tree to read"),
  display_only: z.boolean().optional().describe("A picture that later coordinates do not refer to"),
  full_output: z.boolean().optional().describe("Both tree formats, whatever since says"),
  verbose: z.boolean().optional().describe("Add diagnostics"),
  capture_mode: marked(z.string().optional().describe("Deprecated; no effect"), "legacy"),
});
export type Look = z.output<typeof LOOK>;

export const OBSERVATION = z.object({
  window_id: z.int(),
  pid: z.int(),
  app_name: z.string(),
  window_title: z.string(),
  window_bounds: RECT,
  ...TREE_RESULT,
  invalidated_snapshot_ids: z.array(z.string()).optional(),
  degraded: z.boolean().optional(),
  degraded_reason: z.string().optional(),
  escalation: z.object({ recommended: z.string(), reason: z.string() }).optional(),
  ocr_status: z.enum(["read", "no_engine", "failed"]).optional().describe("Absent if recognition was not tried"),
  ocr_note: z.string().optional(),
  ...PICTURE_RESULT,
  ...CAPTURE_RESULT,
  screenshot_scale: z.number().optional(),
  screenshot_route: z.string().optional(),
  screenshot_unchanged: z.boolean().optional().describe("It is the same as the last, so it is not attached"),
  screenshot_error: z.string().optional(),
  capture_coverage: z.looseObject({}).optional(),
  diagnostics: z.looseObject({}).optional(),
});
type ObservationData = z.input<typeof OBSERVATION>;
export type Observation = Answer<ObservationData>;

/** Upstream's advice for a browser, whose bubbles are windows of their own and so are not in its picture. */
const BROWSER_COVERAGE = {
  browser_chrome: { status: "not_observable_in_window_scope" },
  recovery: {
    when: "verified_window_action_ineffective",
    inspect: "get_desktop_state",
    act_target: { kind: "desktop", display_id: "primary" },
    verify: "get_desktop_state",
  },
};

/** What reading a window gave. A part that was asked for has either its value or its failure. */
interface Reading {
  capture?: Capture;
  captureFailure?: Refusal;
  tree?: Tree;
  treeFailure?: Refusal;
}

/** A picture as the answer gives it: attached, saved to a file, or left out because the caller has it. */
interface DeliveredPicture {
  data?: z.input<z.ZodObject<typeof PICTURE_RESULT>>;
  image?: Image;
  unchanged?: true;
}

function wantsPicture(look: Look): boolean {
  return look.include_screenshot !== false || Boolean(look.screenshot_out_file || look.annotate || look.zoom);
}

function checkLook(look: Look): void {
  enforceLimit("treeElements", look.max_elements);
  const needsTree = look.annotate || look.ocr || look.within !== undefined || !wantsPicture(look);
  if (needsTree && !look.include_accessibility_tree) {
    throw invalidArguments("That needs the tree", "Leave include_accessibility_tree out");
  }
  if (look.display_only && look.include_accessibility_tree) {
    throw invalidArguments("display_only reads no tree", "Set include_accessibility_tree to false");
  }
}

/** How much is read. A query searches further than it may answer, and a subtree can lie anywhere. */
function limitsOf({ query, within, max_elements, max_depth, ocr }: Look): TreeLimits {
  const recognition = ocr === false ? undefined : { forced: ocr };
  const wholeValues = Boolean(query);
  if (within !== undefined) return { ...WHOLE_TREE, wholeValues, recognition };
  const maxElements = query ? Math.max(max_elements, DEFAULT_TREE_LIMITS.maxElements) : max_elements;
  return { maxElements, maxDepth: max_depth, wholeValues, recognition };
}

/** Takes the picture and reads the tree at once. Each can fail without the other; it throws if it gets neither. */
async function readWindow(call: Call, window: Window, look: Look): Promise<Reading> {
  const [capture, tree] = await Promise.all([
    wantsPicture(look) ? captureWindow(window, call).catch(asRefusal) : undefined,
    look.include_accessibility_tree ? readTree(window, limitsOf(look), call).catch(asRefusal) : undefined,
  ]);

  if (look.ocr && refusedAs(tree, "not_installed")) throw tree;
  const reading: Reading = {};
  if (capture instanceof Refusal) reading.captureFailure = capture;
  else reading.capture = capture;
  if (tree instanceof Refusal) reading.treeFailure = tree;
  else reading.tree = tree;
  if (!reading.capture && !reading.tree) throw reading.treeFailure ?? reading.captureFailure;
  return reading;
}

/** Zooms into a capture, or shrinks it to the size that is asked for. */
function scaleCapture(call: Call, capture: Capture, look: Look): Picture {
  if (look.zoom) return zoomInto(capture, fromBox(look.zoom, capture.area));
  const longest = look.max_image_dimension ?? look.max_dimension ?? call.config().max_image_dimension;
  const size = fitWithin(capture.pixels, longest);
  return pictureOf(resize(capture.pixels, size), capture.area);
}

function baselineName(look: Look): string | undefined {
  return look.full_output ? undefined : look.since;
}

function treeFormat(call: Call, look: Look): TreeRequest["tree_format"] {
  if (look.full_output) return "both";
  if (look.tree_format) return look.tree_format;
  return call.style.brief ? "markdown" : call.config().tree_format;
}

function treeRequest(call: Call, look: Look, picture: Picture | undefined): TreeRequest {
  return {
    query: look.query,
    within: look.within,
    since: baselineName(look),
    max_elements: look.max_elements,
    max_depth: look.max_depth,
    tree_format: treeFormat(call, look),
    picture: look.zoom ? undefined : picture?.mapping,
    terse: call.style.terse,
  };
}

/** Draws the number of each row that shows in the picture. */
function drawRowNumbers({ pixels, mapping }: Picture, rows: readonly Row[]): Pixels {
  const marks = [];
  for (const { index, frame, offscreen } of rows) {
    if (index === undefined || offscreen || !frame) continue;
    const visible = intersection(frame, mapping.area);
    if (!isEmpty(visible)) marks.push({ number: index, box: toImage(visible, mapping) });
  }
  return annotate(pixels, marks);
}

/** Whether the caller asked only for changes, and has this very picture already. */
async function isUnchanged(call: Call, window: Window, look: Look, picture: Picture): Promise<boolean> {
  if (!wantsDiff(baselineName(look))) return false;
  if (look.annotate || look.zoom || look.screenshot_out_file) return false;
  const last = await lastPicture(call.session, window.id);
  return last !== undefined && isSamePicture(last, picture);
}

/** Encodes the picture for the answer. */
async function deliverPicture(
  call: Call,
  window: Window,
  look: Look,
  { picture, rows }: { picture: Picture; rows: readonly Row[] },
): Promise<DeliveredPicture> {
  if (await isUnchanged(call, window, look, picture)) return { unchanged: true };
  const pixels = look.annotate ? drawRowNumbers(picture, rows) : picture.pixels;
  return await presentPicture(call, { ...picture, pixels }, look);
}

/** Keeps the pixels for later looks to compare with. Returns what the session must remember for later coordinates. */
async function keepPicture(
  call: Call,
  window: Window,
  look: Look,
  picture: Picture | undefined,
  { unchanged }: DeliveredPicture,
): Promise<WindowChange> {
  if (!picture || look.display_only) return {};
  const { mapping } = picture;
  if (look.zoom) return { zoom: mapping };
  const checksum = await storePicture(call.session, window.id, picture, { unchanged });
  const capture = call.session.newCapture({ window: window.identity, mapping, checksum });
  return { picture: mapping, capture };
}

function failureInWords({ code, message }: Refusal): string {
  return `${code}: ${message}`;
}

/** Why the tree is missing or lacks a part, if it does. */
function degradedReason({ tree, treeFailure }: Reading): string | undefined {
  if (treeFailure) return failureInWords(treeFailure);
  return tree?.gap && gapInWords(tree.gap);
}

function windowFields(window: Window): ObservationData {
  return {
    window_id: window.id,
    pid: window.pid,
    app_name: window.app.name,
    window_title: window.title,
    window_bounds: window.bounds,
  };
}

function treeFields(reading: Reading, report: TreeReport | undefined, invalidated: string[]): Partial<ObservationData> {
  const fields: Partial<ObservationData> = { ...report?.data };
  if (report) fields.invalidated_snapshot_ids = invalidated;
  if (reading.treeFailure) fields.elements_complete = false;
  const reason = degradedReason(reading);
  if (reason) {
    fields.degraded = true;
    fields.degraded_reason = reason;
  }
  const gap = reading.tree?.gap;
  if (gap?.kind === "ax_tree_empty") fields.escalation = { recommended: "px", reason: gapInWords(gap) };
  const recognition = reading.tree?.recognition;
  if (recognition) {
    fields.ocr_status = recognition.status;
    fields.ocr_note = recognitionInWords(recognition);
  }
  return fields;
}

function pictureFields(
  window: Window,
  { capture, captureFailure }: Reading,
  picture: Picture | undefined,
  delivered: DeliveredPicture,
): Partial<ObservationData> {
  if (captureFailure) return { screenshot_error: failureInWords(captureFailure) };
  if (!capture || !picture) return {};
  return {
    ...delivered.data,
    screenshot_scale: picture.pixels.width / picture.mapping.area.width,
    screenshot_route: capture.route,
    screenshot_warning: capture.warning,
    screenshot_unchanged: delivered.unchanged,
    capture_coverage: window.quirk.hasBubbles ? BROWSER_COVERAGE : undefined,
  };
}

function observationInWords(data: ObservationData, report: TreeReport | undefined): string {
  const { width, height } = data.window_bounds;
  let heading = `window_id=${data.window_id} pid=${data.pid} size=${width}x${height}`;
  if (report) heading += ` elements=${data.element_count} snapshot_id=${data.snapshot_id}`;
  const lines = [heading];
  if (data.degraded_reason) lines.push(`degraded: ${data.degraded_reason}`);
  if (data.ocr_note) lines.push(`ocr: ${data.ocr_note}`);
  if (data.screenshot_error) lines.push(`no picture: ${data.screenshot_error}`);
  if (data.screenshot_warning) lines.push(`warning: ${data.screenshot_warning}`);
  if (data.screenshot_unchanged) lines.push("The picture is the same as your last.");
  if (report) lines.push(report.text);
  return lines.join("\n");
}

/** Reads a window's tree and picture, and makes them the ones that the session's tokens and coordinates refer to. */
export async function observe(call: Call, window: Window, look: Look): Promise<Observation> {
  checkLook(look);
  const start = performance.now();
  if (!call.isObservation && !look.display_only) showCursor(call, { window });

  const reading = await readWindow(call, window, look);
  const { capture, tree } = reading;
  const picture = capture && await fitPicture(call, scaleCapture(call, capture, look), look);
  const report = tree && await reportTree(call, window, tree, treeRequest(call, look, picture));
  const rows = report?.shown ?? [];
  const delivered = picture ? await deliverPicture(call, window, look, { picture, rows }) : {};
  const remembered = await keepPicture(call, window, look, picture, delivered);
  const invalidated = await call.session.remember(window.id, remembered, report?.snapshot);

  const data: ObservationData = {
    ...windowFields(window),
    ...treeFields(reading, report, invalidated),
    ...pictureFields(window, reading, picture, delivered),
    capture_id: remembered.capture?.id,
  };
  if (look.verbose) {
    data.diagnostics = {
      toolkit: window.quirk.toolkit,
      class_name: window.className,
      nodes_read: tree?.nodes.length,
      elapsed_ms: Math.round(performance.now() - start),
    };
  }
  return { text: observationInWords(data, report), image: delivered.image, data };
}
