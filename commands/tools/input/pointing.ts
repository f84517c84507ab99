// The work of the mouse tools, which differ only in their gesture.
import * as z from "zod";
import { performGesture } from "../../../platform/actions/pointer.ts";
import { visiblePoint } from "../../../platform/actions/visibility.ts";
import { centre, type Point } from "../../../platform/model/geometry/geometry.ts";
import { BUTTONS, type Click, type Gesture } from "../../../platform/model/input/gesture.ts";
import { parseModifiers } from "../../../platform/model/input/keys.ts";
import type { Outcome } from "../../../platform/model/input/outcome.ts";
import { cursorPosition } from "../../../platform/windows/displays.ts";
import { clientRectOf } from "../../../platform/windows/handles.ts";
import type { ActionAnswer } from "../../acting/action_result.ts";
import { act, ACTION, type ActionArguments, DESKTOP_TARGET, type Scene } from "../../acting/window_action.ts";
import { confirmPress } from "../../acting/window_commands.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import type { Call } from "../../runtime/tool.ts";
import { namesElement } from "../../targets/addressing.ts";
import { givenPoint, POINT } from "../../targets/points.ts";
import { drawProof, PROOF, type Proof, withProof } from "./proof.ts";

/** The parameters of a tool that aims the mouse at an element or a point. */
export const POINTER = { ...ACTION, ...POINT, ...DESKTOP_TARGET, ...PROOF };

/** The parameters of a tool that clicks. */
export const CLICKING = {
  ...POINTER,
  modifier: z.array(z.string()).default([]).describe("Keys to hold: ctrl, shift, alt"),
  allow_pointer_injection: marked(
    z.boolean().optional().describe("May use a pen, which can move the cursor"),
    "foreground",
  ),
};

export const BUTTON = z.enum(BUTTONS).default("left").describe("The mouse button");

export type PointerArguments = ActionArguments & { proof?: boolean; allow_pointer_injection?: boolean };

export function clickOf({ modifier }: { modifier: string[] }, button: Click["button"], count: number): Click {
  return { kind: "click", button, count, modifiers: parseModifiers(modifier) };
}

/** Refuses an unknown modifier, and a call that names nothing to aim at. */
export function checkPointerArguments(args: PointerArguments & { modifier?: string[] }): void {
  parseModifiers(args.modifier ?? []);
  if (!givenPoint(args) && !namesElement(args)) {
    throw invalidArguments("Neither an element nor a point is named", "Pass name, element_token, or x and y");
  }
}

/** Where to scroll when neither an element nor a point is named. */
function defaultPoint({ action }: Scene): Point {
  const cursor = action.mode === "desktop" ? cursorPosition() : undefined;
  return cursor ?? centre(clientRectOf(action.window.id));
}

function mayUsePen(call: Call, args: PointerArguments): boolean {
  if (args.allow_pointer_injection !== undefined) return args.allow_pointer_injection;
  return call.permissions.foreground && call.config().allow_pointer_injection;
}

/** Performs a gesture on the scene's element or point, after drawing its proof if one is asked for. */
export async function sendGesture(
  call: Call,
  scene: Scene,
  args: PointerArguments,
  gesture: Gesture,
): Promise<{ outcome: Outcome; proof?: Proof }> {
  const { action, element, ancestors, aimAt } = scene;
  const scrollers = ancestors.filter(({ actions }) => actions.includes("scroll"));
  let knownPoint = element ? undefined : scene.point ?? defaultPoint(scene);
  // Finding an element's point may scroll it into view, so that waits until a route needs it.
  async function point(): Promise<Point> {
    knownPoint ??= await visiblePoint(action, element!, scrollers);
    return knownPoint;
  }

  if (gesture.kind === "click") {
    if (gesture.button === "left") await confirmPress(call, scene, args);
    const isInvokable = element?.state.actions.includes("invoke");
    aimAt(isInvokable ? undefined : element);
  }
  const proof = args.proof ? await drawProof(call, scene, gesture, knownPoint) : undefined;
  const allowPen = gesture.kind === "click" && mayUsePen(call, args);
  const outcome = await performGesture({ action, gesture, element, point, allowPen, onHit: aimAt });
  return { outcome, proof };
}

/** Runs a mouse tool: finds its target, performs the gesture that `gestureOf` gives, and answers. */
export async function actWithPointer(
  call: Call,
  args: PointerArguments,
  gestureOf: (scene: Scene) => Gesture | Promise<Gesture>,
  options: { leavesCursor?: true } = {},
): Promise<ActionAnswer> {
  let proof: Proof | undefined;
  async function body(scene: Scene): Promise<Outcome> {
    const gesture = await gestureOf(scene);
    const sent = await sendGesture(call, scene, args, gesture);
    proof = sent.proof;
    return sent.outcome;
  }
  const answer = await act(call, args, body, options);
  return withProof(answer, proof);
}
