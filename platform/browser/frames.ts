// The frames of a tab, and running our own functions inside them.
import type { Protocol } from "devtools-protocol";
import { Refusal } from "../model/errors/refusal.ts";
import { settlesWithin } from "../model/time/deadline.ts";
import { ignoreProtocolError, ProtocolError } from "./connection.ts";
import { pageKit } from "./in_page.ts";
import { isWithinOrigins } from "./origins.ts";
import type { PageKit } from "./page_kit.ts";
import type { TabLease } from "./tab_lease.ts";

/** How long a frame of another site gets to answer. One that is stuck must not keep the page from being read. */
const FRAME_TIMEOUT_MS = 1500;
const SETTLE_MS = 1000;

export interface Frame {
  id: string;
  url: string;
  sessionId: string;
  /** An "oopif" is a frame that runs in another process, and so has a session of its own. */
  kind: "main" | "iframe" | "oopif";
  parent?: Frame;
}

/** Our isolated world in a frame, where the page's scripts can neither see nor change what we run. */
export interface World {
  contextId: number;
  /** The object id of its `PageKit`. */
  kit: string;
}

/** A node, or another object, in our world of a frame. */
export class Handle {
  constructor(readonly frame: Frame, readonly objectId: string) {}
}

export interface Frames {
  /** Parents first, so the main frame is the first. */
  frames: Frame[];
  /** How many are left out, because they did not answer or their origin is not granted. */
  unprovable: number;
}

/** A frame as the browser describes it, with the session that it was read through. */
type ReportedFrame = Protocol.Page.Frame & { sessionId: string };

function flattenTree({ frame, childFrames = [] }: Protocol.Page.FrameTree, sessionId: string): ReportedFrame[] {
  return [{ ...frame, sessionId }, ...childFrames.flatMap((child) => flattenTree(child, sessionId))];
}

/** The frames of one session. Undefined if it is an inner frame's, and is stuck or has gone. */
async function readSessionFrames(lease: TabLease, sessionId: string): Promise<ReportedFrame[] | undefined> {
  const reading = lease.send("Page.getFrameTree", undefined, sessionId);
  if (sessionId === lease.tab.sessionId) return flattenTree((await reading).frameTree, sessionId);
  const answered = await settlesWithin(reading, FRAME_TIMEOUT_MS);
  if (!answered) return undefined;
  const reply = await reading.catch(ignoreProtocolError);
  return reply && flattenTree(reply.frameTree, sessionId);
}

/** The main frame, once its origin is known to be granted. */
async function admitMainFrame(lease: TabLease, reported: ReportedFrame): Promise<Frame> {
  const { browser } = lease.tab;
  const { id, url, urlFragment = "", unreachableUrl, sessionId } = reported;
  // An error page names the address that failed, and may offer to go on to it.
  browser.requireOrigin(unreachableUrl ?? url);
  const main: Frame = { id, url: url + urlFragment, sessionId, kind: "main" };
  // An empty page belongs to the site that opened it, which can write into it.
  if (browser.origins && url.startsWith("about:")) {
    const { origin } = await inFrame(lease, main, "page");
    if (origin !== "null") browser.requireOrigin(origin);
  }
  return main;
}

/** The tab's frames that may be used. It refuses if the main frame's origin is not granted. */
export async function listFrames(lease: TabLease): Promise<Frames> {
  const { tab } = lease;
  await lease.wait(tab.ready);
  const results = await Promise.all(tab.sessionIds.map((sessionId) => readSessionFrames(lease, sessionId!)));
  const answers = results.filter((reported) => reported !== undefined);
  let unprovable = results.length - answers.length;
  // A frame that two sessions report belongs to the later one.
  const byId = new Map(answers.flat().map((frame) => [frame.id, frame]));
  const [main, ...others] = byId.values();

  const frames = [await admitMainFrame(lease, main!)];
  // The loop also visits the frames that it appends.
  for (const parent of frames) {
    const children = others.filter(({ parentId }) => parentId === parent.id);
    for (const { id, url, sessionId } of children) {
      const isGranted = url.startsWith("data:") || isWithinOrigins(url, tab.browser.origins);
      const kind = sessionId === tab.sessionId ? "iframe" : "oopif";
      if (isGranted) frames.push({ id, url, sessionId, parent, kind });
      else unprovable++;
    }
  }
  return { frames, unprovable };
}

export async function mainFrame(lease: TabLease): Promise<Frame> {
  const { frames } = await listFrames(lease);
  return frames[0]!;
}

async function worldOf(lease: TabLease, { id, sessionId }: Frame): Promise<World> {
  const known = lease.tab.worlds.get(id);
  if (known) return known;
  const created = await lease.send("Page.createIsolatedWorld", { frameId: id, worldName: "cua-driver" }, sessionId);
  const contextId = created.executionContextId;
  const expression = `globalThis.kit ??= (${pageKit})()`;
  const { result } = await lease.send("Runtime.evaluate", { expression, contextId }, sessionId);
  const world = { contextId, kit: result.objectId! };
  lease.tab.worlds.set(id, world);
  return world;
}

/** Handles live until their group is released: those of a snapshot by the next, any other when its call ends. */
export const CALL_GROUP = "call";

/** The arguments of a function of the kit, with a handle in place of each node. */
type KitArguments<Name extends keyof PageKit> = WithHandles<Parameters<PageKit[Name]>>;
type WithHandles<Args> = {
  [I in keyof Args]: NonNullable<Args[I]> extends Node ? Handle | Extract<Args[I], null> : Args[I];
};

/** `args` begins with the function's name. The result is kept in `group`, or without one is returned as data. */
async function callKit(
  lease: TabLease,
  frame: Frame,
  args: unknown[],
  group?: string,
): Promise<Protocol.Runtime.RemoteObject> {
  const { kit } = await worldOf(lease, frame);
  const { result, exceptionDetails } = await lease.send("Runtime.callFunctionOn", {
    objectId: kit,
    functionDeclaration: "function (name, ...args) { return this[name](...args); }",
    arguments: args.map((value) => value instanceof Handle ? { objectId: value.objectId } : { value }),
    awaitPromise: true,
    ...(group ? { objectGroup: group } : { returnByValue: true }),
  }, frame.sessionId);
  if (exceptionDetails) {
    const description = exceptionDetails.exception?.description ?? "";
    throw new ProtocolError(String(args[0]), description.split("\n")[0]!);
  }
  return result;
}

/** Runs a function of the kit, and returns its result as data. */
export async function inFrame<Name extends keyof PageKit>(
  lease: TabLease,
  frame: Frame,
  name: Name,
  ...args: KitArguments<Name>
): Promise<Awaited<ReturnType<PageKit[Name]>>> {
  const result = await callKit(lease, frame, [name, ...args]);
  return result.value;
}

/** Lets the tasks run that the last event has queued. A frame that may not run scripts has none, and never says so. */
export async function settle(lease: TabLease, frame: Frame): Promise<void> {
  const settling = inFrame(lease, frame, "settle");
  if (await settlesWithin(settling, SETTLE_MS)) await settling;
}

/** Runs a function of the kit that returns a list of nodes. */
export async function nodesIn<Name extends keyof PageKit>(
  lease: TabLease,
  { frame, group = CALL_GROUP }: { frame: Frame; group?: string },
  name: Name,
  ...args: KitArguments<Name>
): Promise<Handle[]> {
  const { objectId } = await callKit(lease, frame, [name, ...args], group);
  const { result } = await lease.send(
    "Runtime.getProperties",
    { objectId: objectId!, ownProperties: true },
    frame.sessionId,
  );
  return result.flatMap(({ value }) => value?.subtype === "node" ? new Handle(frame, value.objectId!) : []);
}

export async function handleOf(
  lease: TabLease,
  frame: Frame,
  backendNodeId: number,
  objectGroup = CALL_GROUP,
): Promise<Handle> {
  const { contextId: executionContextId } = await worldOf(lease, frame);
  const { object } = await lease.send(
    "DOM.resolveNode",
    { backendNodeId, executionContextId, objectGroup },
    frame.sessionId,
  );
  return new Handle(frame, object.objectId!);
}

/** Creates the frame's world, so that many calls at once do not each create it. */
export async function enterFrame(lease: TabLease, frame: Frame): Promise<void> {
  await worldOf(lease, frame);
}

/** The backend id of the element that holds a frame in its parent. */
export async function ownerId(lease: TabLease, { id, parent }: Frame): Promise<number> {
  const { backendNodeId } = await lease.send("DOM.getFrameOwner", { frameId: id }, parent!.sessionId);
  return backendNodeId;
}

/** The element that holds a frame in its parent. */
export async function frameOwner(lease: TabLease, frame: Frame): Promise<Handle> {
  return handleOf(lease, frame.parent!, await ownerId(lease, frame));
}

export function releaseGroup({ tab }: TabLease, objectGroup: string): void {
  for (const sessionId of tab.sessionIds) {
    tab.browser.connection.post("Runtime.releaseObjectGroup", { objectGroup }, sessionId);
  }
}

export function staleRef(reason: string): Refusal {
  return new Refusal("browser_ref_stale", {
    message: `Cannot use the ref: ${reason}`,
    next: "Take a new snapshot with get_browser_state, or name the element by name and role",
  });
}

/** Reads something once the page has handled the last input. Undefined if the page has gone meanwhile. */
export async function readAfterInput<T>(lease: TabLease, frame: Frame, read: () => Promise<T>): Promise<T | undefined> {
  try {
    await settle(lease, frame);
    return await read();
  } catch (error) {
    return ignoreProtocolError(error);
  }
}
