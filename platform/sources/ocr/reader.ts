// Adds the text in a window's picture to its tree.
import type { Capture } from "../../capture/window_capture.ts";
import { messageOf, refusedAs } from "../../model/errors/refusal.ts";
import {
  centre,
  contains,
  fromEdges,
  intersection,
  type Point,
  type Rect,
  relativeTo,
  shift,
} from "../../model/geometry/geometry.ts";
import type { Deadline } from "../../model/time/deadline.ts";
import type { Tree, TreeLimits } from "../../model/tree/node.ts";
import { availableEngine, noEngine } from "../../recognition/recognize.ts";
import type { Window } from "../../windows/window.ts";
import { type BlindArea, withRecognised } from "./areas.ts";
import type { OcrLocator } from "./locator.ts";
import { linesToNodes } from "./nodes.ts";
import { erasePasswords, pictureOf, readPart, RECOGNITION_MS } from "./picture.ts";
import { fingerprintOf } from "./presence.ts";
import { Sightings } from "./sightings.ts";

/** How far from a point the caption at that point can reach. */
const REACH = { x: 400, y: 60 };

const sightings = new Sightings();

/** The rectangle around all the areas, or only its part near a point. */
function partToRead(areas: readonly BlindArea[], around: Point | undefined): Rect {
  const frames = areas.map(({ frame }) => frame);
  const all = fromEdges({
    left: Math.min(...frames.map(({ x }) => x)),
    top: Math.min(...frames.map(({ y }) => y)),
    right: Math.max(...frames.map(({ x, width }) => x + width)),
    bottom: Math.max(...frames.map(({ y, height }) => y + height)),
  });
  if (!around) return all;
  return intersection(all, { ...relativeTo(around, REACH), width: 2 * REACH.x, height: 2 * REACH.y });
}

/** The tree within its limits. Only recognised nodes are left out. */
function withinLimits(tree: Tree, { maxElements, maxDepth }: TreeLimits): Tree {
  const shallow = tree.nodes.filter(({ recognised, depth }) => !recognised || depth <= maxDepth);
  let room = maxElements - shallow.filter(({ recognised }) => !recognised).length;
  const nodes = shallow.filter(({ recognised }) => !recognised || room-- > 0);
  if (nodes.length < shallow.length) return { ...tree, nodes, truncated: "max_elements" };
  return shallow.length < tree.nodes.length ? { ...tree, nodes, truncated: "max_depth" } : tree;
}

/** Whether a caption's place was read, and looks different. If it looks the same, the engine has only missed it. */
function isPaintedOver({ bounds, fingerprint }: OcrLocator, capture: Capture, areas: readonly BlindArea[]): boolean {
  const at = shift(centre(bounds), capture.area);
  return areas.some(({ frame }) => contains(frame, at)) && fingerprintOf(capture.pixels, bounds) !== fingerprint;
}

async function recognise(
  window: Window,
  { tree, areas, limits }: { tree: Tree; areas: BlindArea[]; limits: TreeLimits },
  deadline: Deadline,
): Promise<Tree> {
  if (!await availableEngine({ deadline })) throw noEngine();
  const capture = await pictureOf(window, deadline);
  const { pixels, area, warning } = capture;
  erasePasswords(capture, tree.nodes);
  const around = limits.recognition?.around;
  const lines = await readPart(pixels, relativeTo(partToRead(areas, around), area), deadline);
  if (warning && lines.length === 0) return { ...tree, recognition: { status: "failed", reason: warning } };
  const nodes = withRecognised(tree.nodes, areas, linesToNodes(lines, pixels, area));
  const recognised = nodes.filter((node) => node.recognised);
  const unseen = around ? [] : sightings.unseen(JSON.stringify(window.identity), recognised);
  const vanished = unseen.filter(({ locator }) => isPaintedOver(locator as OcrLocator, capture, areas));
  return withinLimits({ ...tree, nodes, recognition: { status: "read", vanished } }, limits);
}

/** The tree with the text of its blind areas. If that cannot be read, the tree is as it was, and says why. */
export async function addRecognisedText(
  window: Window,
  reading: { tree: Tree; areas: BlindArea[]; limits: TreeLimits },
  deadline: Deadline,
): Promise<Tree> {
  const { tree, limits } = reading;
  try {
    return await deadline.apart(RECOGNITION_MS, (own) => recognise(window, reading, own));
  } catch (error) {
    if (deadline.signal?.aborted) throw error;
    if (!refusedAs(error, "not_installed")) {
      return { ...tree, recognition: { status: "failed", reason: messageOf(error) } };
    }
    if (limits.recognition?.forced) throw error;
    return { ...tree, recognition: { status: "no_engine", reason: error.next } };
  }
}
