// The steps around every action: find its target, run it as the window's only one, remember the aim, look afterwards.
import * as z from "zod";
import type { Element } from "../../platform/elements/operator.ts";
import type { Action, Mode } from "../../platform/input/action.ts";
import { type ActionOptions, type Report, runAction } from "../../platform/input/run_action.ts";
import { Refusal, refusedAs } from "../../platform/model/errors/refusal.ts";
import type { CoordinateSpaces, PictureMapping } from "../../platform/model/geometry/coordinates.ts";
import { centre, type Point } from "../../platform/model/geometry/geometry.ts";
import type { Outcome } from "../../platform/model/input/outcome.ts";
import { requireKind } from "../../platform/model/tree/element_kinds.ts";
import { type ElementState, ROW_ROLES, type UiNode } from "../../platform/model/tree/node.ts";
import { requireGranted } from "../../platform/permissions/permissions.ts";
import { findAgain } from "../../platform/sources/find_again.ts";
import type { Aim } from "../../platform/store/records.ts";
import { focusedControl } from "../../platform/windows/focus.ts";
import { blockingDialog } from "../../platform/windows/listing.ts";
import { windowOnTopAt } from "../../platform/windows/points.ts";
import { Window } from "../../platform/windows/window.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { marked } from "../runtime/marks.ts";
import type { StepBehaviour } from "../runtime/step_behaviour.ts";
import type { Arguments, Call } from "../runtime/tool.ts";
import { namesWindow, WINDOW } from "../runtime/window_arguments.ts";
import { ELEMENT, namedTarget, namesElement, type Target } from "../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../targets/fields.ts";
import {
  desktopCanvas,
  type GivenPoint,
  givenPoint,
  noWindowForPoint,
  onScreen,
  type PointArguments,
  windowCanvas,
} from "../targets/points.ts";
import { requireScope } from "../targets/scope.ts";
import { announceOnWindow } from "./action_listeners.ts";
import { type ActionAnswer, actionAnswer, type ActionData, judgeAction } from "./action_result.ts";
import { showCursor } from "./agent_cursor.ts";
import { CONFIRM } from "./confirmation.ts";
import { describeDialog, describeNewWindow, withDialog } from "./dialogs.ts";
import { observationOf, OBSERVE, planObservation, runObservation, withObservation } from "./observe_after.ts";

export const DELIVERY = {
  // Not an enum: upstream's interface reads any other word as background.
  delivery_mode: marked(
    z.string().optional().describe(
      "background (default), or foreground: real input, which takes the focus",
    ),
    "foreground",
  ),
  hold: marked(
    z.boolean().optional().describe("In the foreground, stay in front until release_foreground"),
    "foreground",
  ),
};

/** For a tool that upstream gives the parameter, though it has only one way to deliver. */
export const IGNORED_DELIVERY = {
  // Not an enum, since a step inherits whatever word its batch was given.
  delivery_mode: z.string().optional().describe("background or foreground; no effect"),
};

export const DESKTOP_TARGET = {
  scope: marked(
    z.enum(["window", "desktop"]).optional().describe("desktop is real input with no window named"),
    "foreground",
  ),
  target: marked(
    z.object({
      kind: z.enum(["window", "desktop"]).describe(
        "window takes pid and window_id; desktop is real input on the screen",
      ),
      pid: z.int().optional().describe("The window's process id"),
      window_id: z.int().optional().describe("From list_windows"),
      display_id: z.string().optional().describe('For the desktop: "primary", "2" and so on, or "all"'),
    }).optional().describe("In place of window or scope"),
    "foreground",
    "transient",
  ),
};

/** The parameters of every action on a window, and of every action on an element of one. */
export const WINDOW_ACTION = { ...WINDOW, ...OBSERVE, ...SESSION, ...TIMEOUT };
export const ACTION = { ...WINDOW, ...ELEMENT, ...DELIVERY, ...CONFIRM, ...OBSERVE, ...SESSION, ...TIMEOUT };

export type ActionArguments = z.output<z.ZodObject<typeof ACTION & typeof DESKTOP_TARGET>> & PointArguments & {
  /** Where a drag ends. */
  end?: GivenPoint;
  /** The picture that the points are in, if that is not the session's last. */
  picture?: PictureMapping;
};

export interface Scene {
  action: Action;
  /** The element that the caller named, found again. */
  element?: Element;
  ancestors: UiNode[];
  /** The point that the caller named, on the screen. */
  point?: Point;
  locate(point: GivenPoint): Promise<Point>;
  aim?: Aim;
  /** Makes an element, or none, the one that later keys go to. Call it first: an action that moves the focus voids it. */
  aimAt(element: Element | undefined, how?: { keyed: true }): Aim | undefined;
}

export function required(element: Element | undefined): Element {
  if (element) return element;
  throw invalidArguments("No element is named", "Pass its name, or an element_token from get_window_state");
}

/** Upstream's `target` and `scope`, as window arguments or as the desktop. */
export function withTarget(args: ActionArguments): ActionArguments & { desktop?: { displayId?: string } } {
  const { target, scope } = args;
  const invalid = (message: string) =>
    new Refusal("invalid_action_target", { message, next: "Name either a window or the desktop, in one way" });
  if (target && (scope || namesWindow(args))) throw invalid("target is mixed with scope or with a window");
  if (target?.kind === "window") return { ...args, pid: target.pid, window_id: target.window_id };
  if (!target && scope !== "desktop") return args;
  if (namesWindow({ ...args, ...target }) || namesElement(args)) {
    throw invalid("The desktop is mixed with a window or an element");
  }
  return { ...args, desktop: { displayId: target?.display_id } };
}

/** All that is needed to find the element again. A field's text is not, and stays out of the store. */
function aimNode({ state: { role, name, automationId, value }, locator }: Element): UiNode {
  return {
    role,
    name,
    automationId,
    value: ROW_ROLES.has(role) ? value : undefined,
    enabled: true,
    actions: [],
    depth: 0,
    locator,
  };
}

interface Options extends Pick<ActionOptions, "leavesCursor" | "evenIfBlocked"> {
  /** The action needs only the element as it is found again, and nothing of its ancestors. */
  elementAlone?: boolean;
}
type TargetArguments = ReturnType<typeof withTarget>;

/** How an action on a window behaves as a step. */
export const WINDOW_ACTION_STEP: StepBehaviour<Arguments, ActionData> = {
  carriesTarget: ({ element_token, snapshot_id, capture_id, target, scope }) =>
    Boolean(element_token ?? snapshot_id ?? capture_id ?? target) || scope === "desktop",
  judge: judgeAction,
};

function modeOf({ desktop, delivery_mode }: TargetArguments): Mode {
  if (desktop) return "desktop";
  return delivery_mode?.toLowerCase() === "foreground" ? "foreground" : "background";
}

function requireConsistent(args: TargetArguments, point: GivenPoint | undefined): void {
  if (args.hold && modeOf(args) !== "foreground") {
    throw invalidArguments("hold is for the foreground", 'Add delivery_mode "foreground"');
  }
  if (point && namesElement(args)) {
    throw new Refusal("conflicting_element_target", {
      message: "Both an element and a point are named",
      next: "Give one of them",
    });
  }
  if (point && !args.desktop && !namesWindow(args)) throw noWindowForPoint();
}

/** A target, and how to turn the caller's points into points on the screen. */
type LocatedTarget = Target & Pick<Scene, "locate">;

function withPicture(canvas: CoordinateSpaces, { picture }: TargetArguments): CoordinateSpaces {
  return picture ? { ...canvas, picture } : canvas;
}

/** The window that real input would reach: the one under the point, or else the one in front. */
async function desktopTarget(call: Call, args: TargetArguments, point?: GivenPoint): Promise<LocatedTarget> {
  requireScope(call.session, "desktop");
  requireGranted(call.permissions.display, "send input to the desktop");
  const locate = async (at: GivenPoint) => {
    const canvas = await desktopCanvas(call, args.desktop?.displayId, at.space);
    return onScreen(at, withPicture(canvas, args));
  };
  const underPoint = point && await windowOnTopAt(await locate(point), call.deadline);
  const window = underPoint ?? Window.desktop;
  const receiver = point ? window : Window.foreground;
  if (receiver) requireGranted(call.permissions.desktopInput(receiver.app), "send input there");
  return { window, ancestors: [], locate };
}

async function locatedTarget(
  call: Call,
  args: TargetArguments,
  point: GivenPoint | undefined,
  { evenIfBlocked, elementAlone }: Options,
): Promise<LocatedTarget> {
  if (args.desktop) return await desktopTarget(call, args, point);
  // A recording describes the element from what the search gives.
  const mayRecall = elementAlone && !call.recording;
  const target = await namedTarget(call, args, { operates: !evenIfBlocked, mayRecall });
  return { ...target, locate: async (at) => onScreen(at, withPicture(await windowCanvas(call, target.window), args)) };
}

function middleOf(node: ElementState | undefined): Point | undefined {
  return node?.frame && !node.offscreen ? centre(node.frame) : undefined;
}

/** Sends the agent cursor after an element that is no longer at the point where it was last seen. */
function followIfMoved(call: Call, { window, mode }: Action, element: Element, seenAt: Point | undefined): void {
  const at = middleOf(element.state);
  if (!at || (at.x === seenAt?.x && at.y === seenAt.y)) return;
  showCursor(call, { window, points: [at], modifiers: [mode, "ax"] });
}

/** Runs an action. If a dialog blocks it, the refusal says what that dialog shows. */
async function runUnlessBlocked(
  call: Call,
  options: ActionOptions,
  body: (action: Action) => Promise<Outcome>,
): Promise<Report> {
  try {
    return await runAction(options, body);
  } catch (error) {
    if (!refusedAs(error, "window_blocked")) throw error;
    const dialog = blockingDialog(call.permissions, options.window);
    throw dialog ? withDialog(error, await describeDialog(call, dialog)) : error;
  }
}

/** Finds an action's target, runs `body` on it, and makes the answer. */
export async function act(
  call: Call,
  given: ActionArguments,
  body: (scene: Scene) => Promise<Outcome>,
  options: Options = {},
): Promise<ActionAnswer> {
  const { deadline, session, permissions } = call;
  const args = withTarget(given);
  const point = givenPoint(args);
  const mode = modeOf(args);
  requireConsistent(args, point);
  const observation = await planObservation(call, "window", args.observe);

  const target = await locatedTarget(call, args, point, options);
  const { window, node, ancestors, locate } = target;
  // Before the foreground is taken, so that a bad point disturbs nobody.
  const at = point ? await locate(point) : middleOf(node);
  const to = args.end && await locate(args.end);
  await announceOnWindow(call, { ...target, mode, at, to });

  const aim = mode === "desktop" ? undefined : (await session.window(window.id))?.aim;
  let newAim = aim;
  const aimAt: Scene["aimAt"] = (element, how) => {
    newAim = element && { node: aimNode(element), focus: focusedControl(window), ...how };
    return newAim;
  };
  const actionOptions = { window, deadline, permissions, session, mode, hold: args.hold, ...options };
  const { owner } = window;
  const report = await runUnlessBlocked(call, actionOptions, async (action) => {
    using element = node && await findAgain(window, node, deadline);
    if (element && options.elementAlone) followIfMoved(call, action, element, at);
    if (element && call.step?.needs) requireKind(element.state, call.step.needs);
    return await body({ action, element, ancestors, point: point && await locate(point), locate, aim, aimAt });
  });
  if (mode !== "desktop" && JSON.stringify(newAim) !== JSON.stringify(aim)) {
    // The action has happened, so a store that fails now must not turn it into a refusal.
    await session.remember(window.id, { aim: newAim }).catch(() => {});
  }

  const opened = await Promise.all(report.newWindows.map((other) => describeNewWindow(call, other)));
  const answer = actionAnswer(report, window.id, opened);
  if (!observation) return answer;
  // The caller's next move is in a window that has opened, or in the owner of one that has closed.
  const next = [report.newWindows[0], window, owner].find((other) => other?.exists && !other.hidden) ?? window;
  return await withObservation(answer, () => runObservation(call, observationOf(observation, next)));
}
