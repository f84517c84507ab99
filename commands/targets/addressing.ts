// How arguments name a window and an element. It is the same on every tool.
import * as z from "zod";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { isSelector } from "../../platform/model/selectors/selector.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { UiNode } from "../../platform/model/tree/node.ts";
import { isSnapshotId, parseToken, READ_AGAIN, type Token } from "../../platform/model/tree/token.ts";
import { ancestorsOf } from "../../platform/model/tree/tree.ts";
import { sameWindow, windowHolding } from "../../platform/sources/find_again.ts";
import { resolveSelector } from "../../platform/surface/find.ts";
import type { FoundNode } from "../../platform/surface/surface.ts";
import { WindowSurface } from "../../platform/surface/window_surface.ts";
import { windowById, windowByName } from "../../platform/windows/resolve.ts";
import type { Window } from "../../platform/windows/window.ts";
import { invalidArguments } from "../runtime/arguments.ts";
import { marked } from "../runtime/marks.ts";
import type { Call } from "../runtime/tool.ts";
import { matchingWindows, namesWindow, type WindowArguments, windowNameOf } from "../runtime/window_arguments.ts";
import { FIND_TIME, LOCATOR } from "./locator.ts";
import { requireScope } from "./scope.ts";

/** How long a selector waits for its element to exist and be enabled. */
const FIND_MS = 2000;

type FindTime = { find_timeout_ms?: number };

/** How long this call's selectors wait. A step of a batch has its own time. */
export function findMsOf(call: Call, { find_timeout_ms }: FindTime = {}): number {
  return find_timeout_ms ?? call.step?.findMs ?? FIND_MS;
}

export const SELECTOR = {
  name: z.string().optional().describe("The element's whole label, in any case"),
  role: z.string().optional().describe("As in the tree: Button, Edit, ListItem"),
  automation_id: z.string().optional().describe("The element's id in the tree"),
  within: z.string().optional().describe("Label of a group or row that holds it"),
  row: z.string().optional().describe("Text of any cell of a table's row; name is then the table"),
  column: z.string().optional().describe("With row: the header of the cell's column"),
  nth: z.int().min(0).optional().describe("Which match, from 0"),
  ...LOCATOR,
};

export const ELEMENT = {
  ...SELECTOR,
  ...FIND_TIME,
  element_token: marked(
    z.string().optional().describe('"snapshot_id:N" for row N of a read; it carries its window'),
    "transient",
  ),
  element_index: marked(z.int().min(0).optional().describe("A row's number in a read; needs snapshot_id"), "transient"),
  snapshot_id: marked(z.string().optional().describe("The read that element_index is from"), "transient"),
};

export type ElementArguments = z.output<z.ZodObject<typeof ELEMENT>>;

export function namesElement(args: ElementArguments): boolean {
  return isSelector(args) || (args.element_token ?? args.element_index ?? args.snapshot_id) !== undefined;
}

function conflict(message: string): Refusal {
  return new Refusal("conflicting_element_target", { message, next: "Name the target in one way only" });
}

export function namedWindow(call: Call, args: WindowArguments): Window {
  const { hwnd, window = hwnd, app, pid, window_id } = args;
  if (!namesWindow(args)) {
    throw invalidArguments(
      "No window is named",
      "Pass window, as a title or process name, or window_id from list_windows",
    );
  }
  if (hwnd !== undefined && hwnd !== window) throw conflict("window and hwnd differ");
  requireScope(call.session, "window");
  if (window_id === undefined) return windowByName(call.permissions, windowNameOf(call, args));
  const found = windowById(call.permissions, window_id, pid);
  if ((window ?? app) !== undefined && matchingWindows(call, args).length === 0) {
    throw conflict("window_id is not the window that is named");
  }
  return found;
}

/** As `namedWindow`, but with `find_timeout_ms` the window has that long to open. */
export async function awaitedWindow(call: Call, args: WindowArguments & FindTime): Promise<Window> {
  const mayOpen = args.find_timeout_ms !== undefined && namesWindow(args) && args.window_id === undefined;
  if (mayOpen) await call.deadline.within(findMsOf(call, args)).poll(() => matchingWindows(call, args).length > 0);
  return namedWindow(call, args);
}

function namedToken({ element_token, element_index, snapshot_id }: ElementArguments): Token | undefined {
  if (element_token !== undefined) {
    const token = parseToken(element_token);
    if ((element_index ?? token.index) === token.index && (snapshot_id ?? token.snapshotId) === token.snapshotId) {
      return token;
    }
    throw conflict("element_token names another element than element_index and snapshot_id do");
  }
  if (element_index === undefined && snapshot_id === undefined) return undefined;
  const next = "Pass both, or an element_token";
  if (snapshot_id === undefined) {
    throw new Refusal("snapshot_id_required", { message: "element_index needs its snapshot_id", next });
  }
  if (element_index === undefined) {
    throw new Refusal("element_index_required", { message: "snapshot_id needs an element_index", next });
  }
  if (isSnapshotId(snapshot_id)) return { snapshotId: snapshot_id, index: element_index };
  throw new Refusal("invalid_snapshot_id", {
    message: `Cannot read the snapshot id ${quote(snapshot_id, 40)}`,
    next: READ_AGAIN,
  });
}

export interface Target {
  window: Window;
  /** The element as it was last seen, if one is named. */
  node?: UiNode;
  /** Nearest first. */
  ancestors: UiNode[];
  /** The rows of the snapshot, if a token named the element. */
  tokenTree?: readonly UiNode[];
}

function elementTarget(call: Call, window: Window, { node, nodes }: FoundNode): Target {
  return { window: windowHolding(call.permissions, node, window), node, ancestors: ancestorsOf(nodes, node) };
}

async function tokenTarget(call: Call, token: Token, args: WindowArguments): Promise<Target> {
  requireScope(call.session, "window");
  const snapshot = await call.session.snapshot(token.snapshotId);
  const node = snapshot.rows.find(({ index }) => index === token.index);
  if (!node) {
    throw new Refusal("invalid_element_token", {
      message: `Snapshot ${snapshot.id} has no row ${token.index}`,
      next: READ_AGAIN,
    });
  }
  const window = sameWindow(call.permissions, snapshot.window);
  if (namesWindow(args) && !matchingWindows(call, args).some(({ id }) => id === window.id)) {
    throw conflict(`The token belongs to window ${window.id} of pid ${window.pid}, not to the one named`);
  }
  return { ...elementTarget(call, window, { node, nodes: snapshot.rows }), tokenTree: snapshot.rows };
}

async function onceUnblocked(call: Call, target: Target, waitMs: number): Promise<Target> {
  const { window } = target;
  await call.deadline.within(waitMs).poll(() => window.enabled || !window.exists);
  return target;
}

/**
 * The window that the arguments name, and the element in it if they name one. If the caller `operates` it, a dialog
 * that blocks the window has `find_timeout_ms` to close. For `mayRecall`, see `SearchReuse`.
 */
export async function namedTarget(
  call: Call,
  args: WindowArguments & ElementArguments,
  { operates = false, mayRecall = false } = {},
): Promise<Target> {
  const dialogMs = operates ? args.find_timeout_ms ?? 0 : 0;
  const token = namedToken(args);
  if (!isSelector(args) && args.nth !== undefined) {
    throw invalidArguments("nth has no selector to count in", "Add name or role");
  }
  if (token && isSelector(args)) throw conflict("An element is named both by token and by selector");
  if (token) return await onceUnblocked(call, await tokenTarget(call, token, args), dialogMs);
  const window = await awaitedWindow(call, args);
  if (!isSelector(args)) return await onceUnblocked(call, { window, ancestors: [] }, dialogMs);
  const surface = new WindowSurface(window, { mayRecall, isStep: call.step !== undefined });
  const found = await resolveSelector(surface, args, call, findMsOf(call, args), dialogMs > 0);
  return elementTarget(call, window, found);
}
