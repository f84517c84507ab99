import * as z from "zod";
import { type Binding, type TabRow, tabsOf } from "../../../platform/browser/binding.ts";
import { elementByRef } from "../../../platform/browser/elements.ts";
import { inFrame, listFrames } from "../../../platform/browser/frames.ts";
import { takeSnapshot } from "../../../platform/browser/snapshots.ts";
import type { TabLease } from "../../../platform/browser/tab_lease.ts";
import type { Size } from "../../../platform/model/geometry/geometry.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { PAGE_STEP } from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type Answer, type Call, defineTool, type Image } from "../../runtime/tool.ts";
import { namesWindow } from "../../runtime/window_arguments.ts";
import { browsingOf, namedBinding, onTab, PAGE_TIMEOUT_MS, TAB } from "../../targets/tabs.ts";
import { PICTURE_RESULT } from "../pictures/picture.ts";
import { chosenRows, continuedRows, type Scope, SNAPSHOT_RESULT, snapshotReport } from "./snapshot_report.ts";
import { tabPicture } from "./tab_picture.ts";

const INPUT = z.object({
  ...TAB,
  snapshot_format: z.enum(["dom_refs_v1", "semantic_v2"]).optional().describe(
    "Default dom_refs_v1: tags. semantic_v2: roles, names and text",
  ),
  query: z.string().optional().describe("Only rows that hold this"),
  scope_ref: z.string().optional().describe("Only what is inside this ref"),
  continuation: z.string().optional().describe(
    "From an answer that was cut off: gives its next rows. Not with query or scope_ref",
  ),
  include_screenshot: z.boolean().default(false).describe("Add a picture of the tab"),
});

const OUTPUT = z.object({
  status: z.literal("ok"),
  mode: z.enum(["bind", "snapshot"]),
  target_id: z.string(),
  binding_quality: z.enum(["exact", "heuristic"]).optional(),
  binding_route: z.string().optional(),
  endpoint_transport: z.string().optional(),
  endpoint_access_class: z.string().optional(),
  mutation_allowed: z.boolean().optional(),
  native_title: z.string().optional(),
  tabs: z.array(z.object({ tab_id: z.string(), title: z.string(), url: z.string(), active: z.boolean().nullable() }))
    .optional(),
  tab_id: z.string().optional(),
  url: z.string().optional(),
  page: z.object({ url: z.string(), title: z.string() }).optional(),
  ...SNAPSHOT_RESULT,
  ...PICTURE_RESULT,
  screenshot: z.looseObject({}).optional(),
});
type Arguments = z.output<typeof INPUT>;
type State = Answer<z.input<typeof OUTPUT>>;

function tabLine({ tab_id, title, url, active }: TabRow): string {
  const line = `- ${tab_id} ${quote(title, 80)} ${quote(url, 200)}`;
  return active ? `${line} (in front)` : line;
}

/** A window's title is its front tab's, so where origins are limited it is given only for a page that may be seen. */
function visibleTitle({ window, browser }: Binding, tabs: TabRow[]): string {
  const showsGrantedPage = tabs.some(({ active, url }) => active && !url.startsWith("about:"));
  return browser.origins && !showsGrantedPage ? "" : window.title;
}

async function listTabs(call: Call, binding: Binding): Promise<State> {
  const { id, exact, place } = binding;
  const { endpoint, access } = binding.browser;
  const tabs = await tabsOf(binding, call.deadline);
  const caveat = exact ? "" : ", by title alone, so it can only be read";
  const heading = `Bound as target_id ${id}${caveat}. Its tabs:`;
  return {
    text: [heading, ...tabs.map(tabLine)].join("\n"),
    data: {
      status: "ok",
      mode: "bind",
      target_id: id,
      binding_quality: exact ? "exact" : "heuristic",
      binding_route: typeof place === "number" ? "native_cdp_window" : "embedded_single_page",
      endpoint_transport: endpoint.transport,
      endpoint_access_class: access,
      mutation_allowed: exact,
      native_title: visibleTitle(binding, tabs),
      tabs,
    },
  };
}

async function takeScreenshot(
  call: Call,
  lease: TabLease,
  viewport: Size,
): Promise<{ image: Image; data: Partial<State["data"]> }> {
  const { image, width, height } = await tabPicture(call, lease, viewport);
  const mime_type = image.mimeType;
  const details = {
    source: "cdp_tab",
    scope: "viewport",
    mime_type,
    width,
    height,
    coordinate_space: "viewport_css_px",
    viewport_css_width: viewport.width,
    viewport_css_height: viewport.height,
    pixel_to_css_scale_x: viewport.width / width,
    pixel_to_css_scale_y: viewport.height / height,
    tab_activation: "not_requested",
    window_foregrounding: "not_requested",
  };
  return {
    image,
    data: { screenshot_width: width, screenshot_height: height, screenshot_mime_type: mime_type, screenshot: details },
  };
}

function scopeOf({ continuation, scope_ref, query }: Arguments): Scope {
  if (continuation) return "continuation";
  if (scope_ref !== undefined) return "subtree";
  return query ? "query" : "viewport";
}

/** The positions of the rows to show: of a new snapshot, or those that the last one left for a continuation. */
async function rowsToShow(call: Call, lease: TabLease, args: Arguments): Promise<number[]> {
  const root = args.scope_ref === undefined ? undefined : await elementByRef(lease, args.scope_ref);
  if (args.continuation !== undefined) return continuedRows(lease.tab.snapshot, args.continuation);
  const defaultFormat = call.style.brief || call.step ? "semantic_v2" : "dom_refs_v1";
  const snapshot = await takeSnapshot(lease, args.snapshot_format ?? defaultFormat, root?.handle);
  return chosenRows(snapshot, args.query);
}

function readTab(call: Call, args: Arguments): Promise<State> {
  return onTab(call, args, "read", async ({ lease, ids }) => {
    const { frames } = await listFrames(lease);
    const positions = await rowsToShow(call, lease, args);
    const report = snapshotReport(lease.tab.snapshot!, positions, scopeOf(args));
    const { url, title, ...viewport } = await inFrame(lease, frames[0]!, "page");
    lease.tab.browser.requireOrigin(url);
    const picture = args.include_screenshot ? await takeScreenshot(call, lease, viewport) : undefined;
    const loading = lease.tab.loading ? ", still loading" : "";
    const lines = [`${quote(title, 80)} at ${quote(url, 200)}${loading}`, report.text];
    if (picture && lease.tab.pictureScale) lines.push("The picture is shrunk. Give x and y in its pixels.");
    return {
      text: lines.join("\n"),
      image: picture?.image,
      data: { status: "ok", mode: "snapshot", ...ids, url, page: { url, title }, ...report.data, ...picture?.data },
    };
  });
}

/** Whether the call names a browser window and nothing of a page, which asks for the list of its tabs. */
function asksForTabs(call: Call, args: Arguments): boolean {
  if (args.include_screenshot || call.step) return false;
  const aboutPage = [args.tab_id, args.tab_title, args.snapshot_format, args.query, args.scope_ref, args.continuation];
  if (aboutPage.some((value) => value !== undefined)) return false;
  return namesWindow(args) || args.target_id !== undefined;
}

export const tool = defineTool({
  name: "get_browser_state",
  summary: "List the tabs of a Chromium window, or read one, through its frames.",
  details:
    "Given only a window or target_id it lists the tabs. Otherwise it reads a tab, whose refs last until the next read or page.",
  example: { snapshot_format: "semantic_v2", query: "Search" },
  risk: "read",
  touches: "browser",
  looks: true,
  timeoutMs: PAGE_TIMEOUT_MS,
  input: INPUT,
  output: OUTPUT,
  check({ continuation, query, scope_ref }): void {
    if (continuation !== undefined && (query ?? scope_ref) !== undefined) {
      throw invalidArguments("A continuation cannot have another query or scope_ref", "Pass it alone");
    }
  },
  step: PAGE_STEP,
  async run(call, args) {
    if (!asksForTabs(call, args)) return readTab(call, args);
    const browsing = await browsingOf(call);
    const binding = await namedBinding(call, browsing, args);
    if (browsing.current?.binding !== binding || browsing.current.tab?.closed) browsing.current = { binding };
    return listTabs(call, binding);
  },
});
