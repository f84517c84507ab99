import * as z from "zod";
import { type PageElement, requireEnabled } from "../../../platform/browser/elements.ts";
import { inFrame } from "../../../platform/browser/frames.ts";
import { clickAt, dragFrom, findClickPoint, notVisible, wheelAt } from "../../../platform/browser/mouse.ts";
import type { TabLease } from "../../../platform/browser/tab_lease.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import type { Point } from "../../../platform/model/geometry/geometry.ts";
import { confirmed, type Outcome, unverifiable } from "../../../platform/model/input/outcome.ts";
import { nodeOfElement } from "../../../platform/surface/page_surface.ts";
import {
  actOnPage,
  byScript,
  inCssPixels,
  INPUT_ROUTE,
  PAGE_ACTION,
  PAGE_ACTION_RESULT,
  PAGE_ACTION_STEP,
  type PageScene,
} from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { checkNaming, namedElement, PAGE_POINT, PAGE_TIMEOUT_MS } from "../../targets/tabs.ts";

const SCROLL_MS = 500;

const INPUT = z.object({
  action: z.enum(["hover", "right_click", "double_click", "scroll", "drag"]).describe(
    "scroll needs delta_y or delta_x, and drag a destination",
  ),
  ...PAGE_ACTION,
  ...PAGE_POINT,
  delta_x: z.number().default(0).describe("CSS pixels to scroll right; negative is left"),
  delta_y: z.number().default(0).describe("CSS pixels to scroll down; negative is up"),
  destination_ref: z.string().optional().describe("Where a drag ends; or destination_name, or to_x and to_y"),
  destination_name: z.string().optional().describe("The label of the element where a drag ends"),
  to_x: z.number().optional().describe("Where a drag ends, in CSS pixels from the viewport's left"),
  to_y: z.number().optional().describe("Where a drag ends, in CSS pixels from the viewport's top"),
  ...INPUT_ROUTE,
});
type Arguments = z.output<typeof INPUT>;

function checkDestination({ destination_ref, destination_name, to_x, to_y }: Arguments): void {
  const ways = [destination_ref, destination_name, to_x ?? to_y].filter((way) => way !== undefined);
  const isHalfPoint = (to_x === undefined) !== (to_y === undefined);
  if (ways.length === 1 && !isHalfPoint) return;
  throw invalidArguments("A drag needs one destination", "Pass destination_ref, destination_name, or to_x and to_y");
}

/** Moves the page's mouse to the scene's element. The scripted route has no mouse, and so no point. */
async function moveMouseIfTrusted(scene: PageScene, { input_route }: Arguments): Promise<Point | undefined> {
  return input_route === "trusted" ? await scene.moveMouse() : undefined;
}

async function scroll(scene: PageScene, args: Arguments): Promise<Outcome> {
  const { lease } = scene;
  const { handle } = scene.element;
  const delta = { x: args.delta_x, y: args.delta_y };
  const readPosition = () => inFrame(lease, handle.frame, "scrolled", handle);

  const point = await moveMouseIfTrusted(scene, args);
  const before = await readPosition();
  if (point) await wheelAt(lease, point, delta);
  else await byScript(scene, "scroll", { delta });

  const moved = await lease.deadline.within(SCROLL_MS).poll(async () => await readPosition() !== before);
  const via = point ? "devtools_input" : "dom";
  return moved ? confirmed(via, "Scrolled") : unverifiable(via, "Turned the wheel, and no scroll position changed");
}

/** Where to drop on an element. It is scrolled into view only if it does not show as it is. */
async function dropPointOn(lease: TabLease, element: PageElement): Promise<Point> {
  const aim = await findClickPoint(lease, element, false) ?? await findClickPoint(lease, element, true);
  if (!aim?.at) throw notVisible(element);
  return aim.at;
}

async function drag(call: Call, scene: PageScene, args: Arguments): Promise<Outcome> {
  const { lease, element } = scene;
  const { destination_ref: ref, destination_name: name, to_x, to_y } = { ...args, ...inCssPixels(lease, args) };
  const point = to_x === undefined ? undefined : { x: to_x, y: to_y! };
  const destination = await namedElement(call, scene, { ...point, ref, name });
  if (ref && call.recording) {
    const node = await nodeOfElement(lease, destination);
    call.recording.noteToken("destination_ref", "destination_name", node);
  }
  if (destination.handle.frame.id !== element.handle.frame.id) {
    throw new Refusal("browser_action_unavailable", {
      message: "The two ends of the drag are in different frames",
      next: "Drag within one frame",
    });
  }
  if (args.input_route === "dom_event") return byScript(scene, "drag", { other: destination });

  const findEnd = async () => point ?? await dropPointOn(lease, destination);
  // A destination that cannot be shown is refused before the button goes down.
  await findEnd();
  const start = await scene.moveMouse();
  await dragFrom(lease, start, findEnd);
  return unverifiable("devtools_input", `Dragged ${element.label} to ${destination.label}`);
}

async function hover(scene: PageScene, args: Arguments): Promise<Outcome> {
  const point = await moveMouseIfTrusted(scene, args);
  if (!point) return byScript(scene, "hover");
  return unverifiable("devtools_input", `Moved the page's mouse onto ${scene.element.label}`);
}

async function rightClick(scene: PageScene, args: Arguments): Promise<Outcome> {
  const { lease, element } = scene;
  requireEnabled(element);
  const point = await moveMouseIfTrusted(scene, args);
  if (!point) return byScript(scene, "right_click");
  // The browser's own menu is a native window, which would take the mouse and keyboard.
  await inFrame(lease, element.handle.frame, "muteContextMenu");
  await clickAt(lease, point, "right", 1);
  return unverifiable("devtools_input", `Right-clicked ${element.label}`);
}

async function doubleClick(scene: PageScene, args: Arguments): Promise<Outcome> {
  const { lease, element } = scene;
  requireEnabled(element);
  const point = await moveMouseIfTrusted(scene, args);
  await scene.confirm(element.command);
  if (!point) return byScript(scene, "double_click");
  await clickAt(lease, point, "left", 2);
  return unverifiable("devtools_input", `Double-clicked ${element.label}`);
}

function perform(call: Call, scene: PageScene, args: Arguments): Promise<Outcome> {
  switch (args.action) {
    case "hover":
      return hover(scene, args);
    case "right_click":
      return rightClick(scene, args);
    case "double_click":
      return doubleClick(scene, args);
    case "scroll":
      return scroll(scene, args);
    case "drag":
      return drag(call, scene, args);
  }
}

export const tool = defineTool({
  name: "browser_pointer",
  summary: "Hover, right-click, double-click, scroll or drag in a web page, in the background.",
  example: { action: "hover", name: "Products" },
  risk: "input",
  touches: "browser",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: INPUT,
  output: PAGE_ACTION_RESULT,
  check(args): void {
    checkNaming(args, args.action === "scroll");
    if (args.action === "scroll" && !args.delta_x && !args.delta_y) {
      throw invalidArguments("There is nothing to scroll by", "Pass delta_y or delta_x");
    }
    if (args.action === "drag") checkDestination(args);
  },
  step: PAGE_ACTION_STEP,
  cursor: "click",
  run: (call, args) => actOnPage(call, args, (scene) => perform(call, scene, args)),
});
