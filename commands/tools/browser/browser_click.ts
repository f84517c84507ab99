import * as z from "zod";
import { ignoreProtocolError } from "../../../platform/browser/connection.ts";
import { type PageElement, requireEnabled } from "../../../platform/browser/elements.ts";
import { inFrame, settle } from "../../../platform/browser/frames.ts";
import { choose } from "../../../platform/browser/keyboard.ts";
import { clickAt } from "../../../platform/browser/mouse.ts";
import type { TabLease } from "../../../platform/browser/tab_lease.ts";
import { alreadySo, confirmed, type Outcome, unverifiable } from "../../../platform/model/input/outcome.ts";
import {
  actOnPage,
  byScript,
  INPUT_ROUTE,
  PAGE_ACTION,
  PAGE_ACTION_RESULT,
  PAGE_ACTION_STEP,
  type PageScene,
} from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { checkNaming, PAGE_POINT, PAGE_TIMEOUT_MS } from "../../targets/tabs.ts";

/** Whether the element is checked once the page has settled; undefined if the page can no longer say. */
async function checkedAfterClick(lease: TabLease, { handle }: PageElement): Promise<PageElement["checked"]> {
  try {
    await settle(lease, handle.frame);
    return await inFrame(lease, handle.frame, "checked", handle);
  } catch (error) {
    return ignoreProtocolError(error);
  }
}

/** Clicks the scene's element. An option is chosen instead, and a select is only focused. */
export async function clickOnPage(scene: PageScene, route: "trusted" | "dom_event"): Promise<Outcome> {
  const { lease, element } = scene;
  const { handle, label } = element;
  requireEnabled(element);
  if (element.tag === "option") return choose(lease, element, null);
  if (route === "dom_event") {
    await scene.confirm(element.command);
    return byScript(scene, "click");
  }
  const point = await scene.moveMouse();
  if (element.field === "select") {
    await inFrame(lease, handle.frame, "focus", handle, false);
    return unverifiable(
      "dom",
      `Focused ${label} without opening it. Click one of its options, or give one to browser_type`,
    );
  }
  await scene.confirm(element.command);
  await clickAt(lease, point, "left", 1);

  const checked = element.checked === undefined ? undefined : await checkedAfterClick(lease, element);
  if (checked === undefined || checked === element.checked) return unverifiable("devtools_input", `Clicked ${label}`);
  const state = checked ? "checked" : "unchecked";
  return confirmed("devtools_input", `Clicked ${label}: now ${state}`);
}

const CHECKED = marked(
  z.boolean().optional().describe("For a check box: click only if it is not so, and read it back"),
  "for_code",
);

/** Clicks a check box, a radio button or a switch if it is not as wanted. */
async function setChecked(scene: PageScene, wanted: boolean, route: "trusted" | "dom_event"): Promise<Outcome> {
  const { lease, element } = scene;
  const { label } = element;
  const state = wanted ? "checked" : "unchecked";
  if (element.checked === undefined) {
    throw invalidArguments(`${label} cannot be ${state}`, "Name a check box, or leave checked out");
  }
  if (element.checked === wanted) return alreadySo("dom", `${label} is ${state} already`);
  const clicked = await clickOnPage(scene, route);
  const checked = await checkedAfterClick(lease, element);
  if (checked === wanted) return confirmed(clicked.via, `Clicked ${label}: now ${state}`);
  if (checked === undefined) return clicked;
  return {
    effect: "suspected_noop",
    disagrees: true,
    via: clicked.via,
    summary: `Clicked ${label}, but it is not ${state}`,
  };
}

export const tool = defineTool({
  name: "browser_click",
  summary: "Click an element or a point of a web page, in the background.",
  details: "It scrolls to the element, refuses if something covers it, and waits for a page that it leads to.",
  example: { name: "Sign in", role: "button" },
  risk: "input",
  touches: "browser",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: z.object({ ...PAGE_ACTION, ...PAGE_POINT, ...INPUT_ROUTE, checked: CHECKED }),
  output: PAGE_ACTION_RESULT,
  check: (args) => checkNaming(args),
  step: PAGE_ACTION_STEP,
  cursor: "click",
  run(call, args) {
    const { checked, input_route: route } = args;
    const click = (scene: PageScene) =>
      checked === undefined ? clickOnPage(scene, route) : setChecked(scene, checked, route);
    return actOnPage(call, args, click);
  },
});
