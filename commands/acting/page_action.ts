// The steps around every input to a page, and the answer that they share.
import * as z from "zod";
import { type PageElement, requireEnabled } from "../../platform/browser/elements.ts";
import { inFrame, listFrames } from "../../platform/browser/frames.ts";
import { hoverOver, moveTo } from "../../platform/browser/mouse.ts";
import { type Aftermath, performOnPage, withFocusGuard } from "../../platform/browser/page_action.ts";
import { dialogInWords } from "../../platform/browser/tab.ts";
import type { TabLease } from "../../platform/browser/tab_lease.ts";
import { Refusal, type RefusalCode } from "../../platform/model/errors/refusal.ts";
import { centre, type Point } from "../../platform/model/geometry/geometry.ts";
import type { Outcome } from "../../platform/model/input/outcome.ts";
import { isSelector } from "../../platform/model/selectors/selector.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { StepBehaviour } from "../runtime/step_behaviour.ts";
import type { Answer, Arguments, Call } from "../runtime/tool.ts";
import {
  DIALOG,
  namedElement,
  type OnTab,
  onTab,
  PAGE_ELEMENT,
  PAGE_STATE,
  type PageElementArguments,
  TAB,
  TAB_IDS,
  type TabArguments,
} from "../targets/tabs.ts";
import { announceOnPage } from "./action_listeners.ts";
import { ACTION_RESULT, actionAnswer, judgeAction } from "./action_result.ts";
import { CONFIRM, confirmCommand, type Confirming } from "./confirmation.ts";

export const PAGE_ACTION = { ...PAGE_ELEMENT, ...TAB, ...CONFIRM };

export const PAGE_DELIVERY = {
  delivery_mode: z.enum(["background", "foreground"]).optional().describe("It is the background either way"),
};

export const INPUT_ROUTE = {
  input_route: z.enum(["trusted", "dom_event"]).default("trusted").describe(
    "dom_event scripts it, and reaches what is hidden",
  ),
  ...PAGE_DELIVERY,
};

export const PAGE_ACTION_RESULT = ACTION_RESULT.omit({
  proof: true,
  observation: true,
  observation_error: true,
  new_windows: true,
  pending: true,
}).extend({
  ...TAB_IDS,
  dialog: DIALOG.optional(),
  page: z.object(PAGE_STATE).optional().describe("Where it led"),
  new_tabs: z.array(z.string()).optional(),
});

type PageActionData = z.input<typeof PAGE_ACTION_RESULT>;

/** How a browser tool behaves as a step. With no window and no target, it goes to the tab last used. */
export const PAGE_STEP: StepBehaviour = {
  surface: "page",
  carriesTarget: ({ target_id }) => target_id !== undefined,
};

/** Why a batch should not go on yet, if the page is still loading. A dialog holds a load up until it is answered. */
export function stillLoading(page: { loaded: boolean } | undefined, dialog: unknown): string | undefined {
  return page?.loaded === false && !dialog ? "The page is still loading" : undefined;
}

export const PAGE_ACTION_STEP: StepBehaviour<Arguments, PageActionData> = {
  ...PAGE_STEP,
  judge: (data) => ({ ...judgeAction(data), unfinished: stillLoading(data.page, data.dialog) }),
};

const NEEDS_PERMISSION: RefusalCode[] = [
  "browser_consent_required",
  "browser_consent_revoked",
  "browser_origin_outside_scope",
];
const NEEDS_SETUP: RefusalCode[] = [
  "browser_requires_setup",
  "browser_route_unavailable",
  "browser_endpoint_owner_mismatch",
];

/** Upstream's advice for a refused input. */
function escalationFor(code: RefusalCode): { target: string; reason: string } | undefined {
  if (NEEDS_PERMISSION.includes(code)) return { target: "session", reason: "permission_required" };
  if (NEEDS_SETUP.includes(code)) return { target: "session", reason: "route_unavailable" };
  if (!code.startsWith("browser_") || code === "browser_input_incomplete") return undefined;
  return { target: "page", reason: "route_unavailable" };
}

export interface PageScene extends OnTab {
  element: PageElement;
  /** Puts the mouse on the element, or on the point that named it. */
  moveMouse(): Promise<Point>;
  /** Call it last before pressing the button or link with this label. */
  confirm(label: string | undefined): Promise<void>;
}

type PageActionArguments = TabArguments & PageElementArguments & Confirming;

/** Runs a change of a whole tab, such as a load, that is aimed at no element. */
export function changeTab<T>(call: Call, args: TabArguments, body: (on: OnTab) => Promise<T>): Promise<T> {
  return onTab(call, args, "change", async (on) => {
    await announceOnPage(call, on);
    return await body(on);
  });
}

/** The coordinates among the arguments in CSS pixels, if they were given in those of a shrunk picture. */
export function inCssPixels({ tab }: TabLease, args: Arguments): Record<string, number> {
  const converted: Record<string, number> = {};
  for (const name of ["x", "y", "to_x", "to_y"]) {
    const value = args[name];
    if (tab.pictureScale && typeof value === "number") converted[name] = Math.round(value * tab.pictureScale);
  }
  return converted;
}

/** The point that is named. With no element named either, it is the middle of the viewport. */
async function namedPoint(lease: TabLease, args: PageElementArguments): Promise<Point | undefined> {
  if (args.x !== undefined) return { x: args.x, y: args.y! };
  if (args.ref !== undefined || isSelector(args)) return undefined;
  const { frames } = await listFrames(lease);
  const { width, height } = await inFrame(lease, frames[0]!, "page");
  return centre({ x: 0, y: 0, width, height });
}

/** Finds an action's element, and announces the action. */
export async function pageScene(call: Call, on: OnTab, args: PageActionArguments): Promise<PageScene> {
  const converted = inCssPixels(on.lease, args);
  const point = await namedPoint(on.lease, { ...args, ...converted });
  const element = await namedElement(call, on, { ...args, ...point });
  await announceOnPage(call, on, { element, point, converted, byRef: args.ref !== undefined });
  return sceneOf(call, on, args, element, point);
}

export function sceneOf(call: Call, on: OnTab, args: Confirming, element: PageElement, point?: Point): PageScene {
  const { lease, binding } = on;
  const { handle } = element;
  const identify = async () => {
    const inPage = await inFrame(lease, handle.frame, "identify", handle);
    return `${lease.tab.id} ${lease.tab.documents} ${handle.frame.id} ${inPage}`;
  };
  return {
    ...on,
    element,
    async moveMouse(): Promise<Point> {
      if (!point) return await hoverOver(lease, element);
      await moveTo(lease, point);
      return point;
    },
    async confirm(label): Promise<void> {
      if (label) {
        await confirmCommand(call, args, binding.window, { label, words: `Pressing ${quote(label)}`, identify });
      }
    },
  };
}

function summaryOf({ summary, page, newTabs, dialog, closed, askedForFile }: Outcome & Aftermath): string {
  const parts = [summary];
  if (page) {
    const verb = page.loaded ? "led" : "is still leading";
    parts.push(`it ${verb} to ${quote(page.title, 80)} at ${quote(page.url, 200)}`);
  }
  for (const id of newTabs) parts.push(`it opened the tab ${id}`);
  if (dialog) parts.push(`it opened ${dialogInWords(dialog)}, which browser_dialog answers`);
  if (closed) parts.push("the tab has closed");
  if (askedForFile) parts.push("the page asks for a file: use browser_set_input_files on its file input");
  return parts.join("; ");
}

type PageInput = (scene: PageScene) => Promise<Outcome>;

async function performInScene(scene: PageScene, body: PageInput): Promise<Answer<PageActionData>> {
  const { lease, binding, ids } = scene;
  const { result, foreground } = await withFocusGuard(lease, binding, () => performOnPage(lease, () => body(scene)));
  const { dialog, page, newTabs } = result;
  const { text, data } = actionAnswer(
    { ...result, summary: summaryOf(result), mode: "background", newWindows: [], pending: false, foreground },
    binding.window.id,
  );
  return { text, data: { ...data, ...ids, dialog, page, new_tabs: newTabs.length > 0 ? newTabs : undefined } };
}

/** Finds an input's element, runs `body` on it, and makes the answer. */
export async function actOnPage(
  call: Call,
  args: PageActionArguments,
  body: PageInput,
): Promise<Answer<PageActionData>> {
  try {
    return await onTab(call, args, "change", async (on) => performInScene(await pageScene(call, on, args), body));
  } catch (error) {
    if (error instanceof Refusal) error.details.escalation = escalationFor(error.code);
    throw error;
  }
}

/** An action by script. The page can tell that no mouse made it, and may ignore it. */
export async function byScript(
  { lease, element }: PageScene,
  action: string,
  { other, delta = { x: 0, y: 0 } }: { other?: PageElement; delta?: Point } = {},
): Promise<Outcome> {
  if (action !== "hover" && action !== "scroll") requireEnabled(element);
  lease.sent = true;
  await inFrame(lease, element.handle.frame, "dispatch", element.handle, action, other?.handle ?? null, delta);
  return {
    effect: "unverifiable",
    via: "dom",
    summary: `Sent a scripted ${action.replace("_", " ")} to ${element.label}`,
    escalation: { target: "page", reason: "effect_unconfirmed" },
  };
}
