import * as z from "zod";
import { type Binding, tabsOf } from "../../../platform/browser/binding.ts";
import { elementOf } from "../../../platform/browser/elements.ts";
import { type Frame, inFrame, listFrames } from "../../../platform/browser/frames.ts";
import { hoverOver } from "../../../platform/browser/mouse.ts";
import { performOnPage, withFocusGuard } from "../../../platform/browser/page_action.ts";
import { screenPointOf } from "../../../platform/browser/screen_points.ts";
import { type DomRow, readElements } from "../../../platform/browser/snapshots.ts";
import type { TabLease } from "../../../platform/browser/tab_lease.ts";
import { Refusal, refusedAs } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { announceOnPage } from "../../acting/action_listeners.ts";
import { sceneOf } from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { WINDOW } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION, TIMEOUT } from "../../targets/fields.ts";
import { browsingOf, namedBinding, type OnTab, onTab, PAGE_TIMEOUT_MS } from "../../targets/tabs.ts";
import { clickOnPage } from "./browser_click.ts";
import { nativeRows, nativeText } from "./page_natively.ts";

const MUTATIONS_VARIABLE = "CUA_DRIVER_ENABLE_LEGACY_PAGE_MUTATIONS";
const MAX_ROWS = 500;
/** Upstream's actions that have no counterpart on Windows. */
const UNSUPPORTED_ACTIONS = ["insert_text", "type_keystrokes", "enable_javascript_apple_events"];

const INPUT = z.object({
  action: z.enum([
    "get_text",
    "query_dom",
    "execute_javascript",
    "click_element",
    "insert_text",
    "type_keystrokes",
    "enable_javascript_apple_events",
  ]).describe("execute_javascript and click_element need the unrestricted mode. The last three are always refused"),
  css_selector: z.string().optional().describe("The elements for query_dom or click_element"),
  selector: marked(z.string().optional().describe("Another name for css_selector"), "legacy"),
  attributes: z.array(z.string()).default(["id", "href"]).describe("The attributes that query_dom shows"),
  javascript: z.string().optional().describe("The expression for execute_javascript"),
  text: marked(
    z.string().optional().describe("For the actions that are refused on Windows; it has no effect"),
    "typed_text",
  ),
  target_url_contains: z.string().optional().describe("Part of the tab's address. Default: the active tab"),
  cdp_port: z.int().min(1).max(65535).optional().describe("The debugging port, which must be the window's own"),
  ...WINDOW,
  ...SESSION,
  ...TIMEOUT,
});

const OUTPUT = z.object({
  result: z.string(),
  route: z.enum(["dom", "accessibility"]),
  selector: z.string().optional(),
  viewport_x: z.number().optional(),
  viewport_y: z.number().optional(),
  screen_x: z.int().optional(),
  screen_y: z.int().optional(),
});
type Arguments = z.output<typeof INPUT>;
type Result = Omit<z.input<typeof OUTPUT>, "route">;

function isRead({ action }: Arguments): boolean {
  return action === "get_text" || action === "query_dom";
}

function selectorOf({ css_selector, selector }: Arguments): string {
  return css_selector ?? selector ?? "";
}

function joinRows(rows: string[]): string {
  if (rows.length === 0) return "No elements found.";
  const lines = rows.slice(0, MAX_ROWS);
  if (rows.length > MAX_ROWS) lines.push(`${rows.length - MAX_ROWS} more`);
  return lines.join("\n");
}

async function clickElement(call: Call, on: OnTab, selector: string): Promise<Result> {
  const { lease, binding } = on;
  const { frames } = await listFrames(lease);
  const { rows } = await readElements(lease, [frames[0]!], { selector, attributes: [] });
  const [first] = rows;
  if (!first) {
    throw new Refusal("element_not_found", {
      message: `Nothing matches ${quote(selector, 80)}`,
      next: "Look with query_dom",
    });
  }
  const element = await elementOf(lease, first.handle);
  const point = await hoverOver(lease, element);
  const onScreen = await screenPointOf(lease, binding.window, element);
  const click = () => clickOnPage(sceneOf(call, on, {}, element, point), "trusted");
  const { result } = await withFocusGuard(lease, binding, () => performOnPage(lease, click));
  return {
    result: result.summary,
    selector,
    viewport_x: point.x,
    viewport_y: point.y,
    screen_x: onScreen?.x,
    screen_y: onScreen?.y,
  };
}

async function readText(lease: TabLease, frames: Frame[]): Promise<Result> {
  const texts = await Promise.all(frames.map((frame) => inFrame(lease, frame, "text")));
  return { result: texts.join("\n").trim() };
}

function domRowLine({ node, text, label }: DomRow): string {
  const line = `- ${node} ${quote(text)}`;
  return label ? `${line} [${quote(label)}]` : line;
}

async function queryDom(lease: TabLease, frames: Frame[], args: Arguments): Promise<Result> {
  const { rows } = await readElements(lease, frames, { selector: selectorOf(args), attributes: args.attributes });
  return { result: joinRows(rows.map(domRowLine)) };
}

async function runScript({ lease, binding }: OnTab, expression: string): Promise<Result> {
  const script = { expression, userGesture: true, awaitPromise: true, returnByValue: true };
  const evaluation = await withFocusGuard(lease, binding, () => lease.act("Runtime.evaluate", script));
  const { result, exceptionDetails } = evaluation.result;
  if (!exceptionDetails) return { result: `cdp.runtime.evaluate.user_gesture: ${JSON.stringify(result.value)}` };
  const thrown = result.description ?? String(result.value);
  throw new Refusal("browser_action_unavailable", {
    message: `The script threw ${quote(thrown, 300)}`,
    next: "Correct it. What it did before that has been done",
    details: { input_sent: true },
  });
}

async function throughDevTools(call: Call, on: OnTab, args: Arguments): Promise<Result> {
  if (!isRead(args)) await announceOnPage(call, on);
  const { frames } = await listFrames(on.lease);
  if (args.action === "get_text") return readText(on.lease, frames);
  if (args.action === "query_dom") return queryDom(on.lease, frames, args);
  if (args.action === "click_element") return clickElement(call, on, selectorOf(args));
  return runScript(on, args.javascript!);
}

async function throughAccessibility(call: Call, window: Window, args: Arguments): Promise<Result> {
  if (args.action === "get_text") return { result: await nativeText(window, call) };
  const rows = await nativeRows(window, selectorOf(args), call);
  return { result: joinRows(rows) };
}

function meansNoDevTools(error: unknown): boolean {
  if (refusedAs(error, "lasting_process_required")) return true;
  return error instanceof Refusal && error.code.startsWith("browser_");
}

/** The window's DevTools binding; undefined if it has none and the call can do without. */
async function tryBind(call: Call, args: Arguments): Promise<Binding | undefined> {
  try {
    const browsing = await browsingOf(call);
    return await namedBinding(call, browsing, args);
  } catch (error) {
    const needsDevTools = !isRead(args) || args.target_url_contains !== undefined || args.cdp_port !== undefined;
    if (needsDevTools || !meansNoDevTools(error)) throw error;
    return undefined;
  }
}

/** The tab to use; undefined where a read has to go through the accessibility tree. */
async function chooseTab(call: Call, args: Arguments): Promise<OnTab["ids"] | undefined> {
  const { target_url_contains: urlPart, cdp_port } = args;
  const binding = await tryBind(call, args);
  if (!binding) return undefined;
  if (cdp_port !== undefined && cdp_port !== binding.browser.endpoint.port) {
    throw new Refusal("browser_endpoint_owner_mismatch", {
      message: `Port ${cdp_port} is not that window's`,
      next: "Leave cdp_port out",
    });
  }
  const tabs = await tabsOf(binding, call.deadline);
  const matches = tabs.filter(({ url, active }) => urlPart === undefined ? active : url.includes(urlPart));
  if (matches.length === 1) return { target_id: binding.id, tab_id: matches[0]!.tab_id };
  throw new Refusal("browser_tab_required", {
    message: `${matches.length} tabs match`,
    next: "Pass target_url_contains",
    details: { tabs },
  });
}

/** Refuses an action that lacks its script or its selector. */
function requireOperand(args: Arguments): void {
  if (args.action === "get_text") return;
  const isScript = args.action === "execute_javascript";
  const operand = isScript ? args.javascript : selectorOf(args);
  if (operand) return;
  const parameter = isScript ? "javascript" : "css_selector";
  throw invalidArguments(`${args.action} has nothing to work on`, `Pass ${parameter}`);
}

function quoteLines(text: string): string {
  return text.split("\n").map((line) => quote(line)).join("\n");
}

export const tool = defineTool({
  name: "page",
  summary: "Read the text of a browser window's page, or query its elements.",
  details: "It works without browser_prepare. For anything but get_text and query_dom use the browser tools.",
  example: { window: "msedge", action: "query_dom", css_selector: "a", attributes: ["href"] },
  risk: "input",
  touches: "windows",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: INPUT,
  refuses: { bundle_id: "Name the window", user_has_confirmed_enabling: "That is for macOS: leave it out" },
  output: OUTPUT,
  check(args, authority): void {
    const { action } = args;
    const mayChange = authority.mode === "unrestricted" && Deno.env.get(MUTATIONS_VARIABLE) === "1";
    if (!isRead(args) && !mayChange) {
      throw new Refusal("unbounded_operation_requires_unrestricted", {
        message: `${action} needs the unrestricted mode, and ${MUTATIONS_VARIABLE}=1`,
        next: "Use browser_click and browser_type",
      });
    }
    if (UNSUPPORTED_ACTIONS.includes(action)) {
      throw new Refusal("action_unsupported", {
        message: `${action} is not offered on Windows`,
        next: "Use browser_type",
      });
    }
    requireOperand(args);
  },
  async run(call, args) {
    const window = namedWindow(call, args);
    const tab = await chooseTab(call, args);
    const intent = isRead(args) ? "read" : "change";
    const data = tab
      ? await onTab(call, tab, intent, (on) => throughDevTools(call, on, args))
      : await throughAccessibility(call, window, args);
    const route = tab ? "dom" as const : "accessibility" as const;
    const text = args.action === "get_text" ? quoteLines(data.result) : data.result;
    return { text, data: { ...data, route } };
  },
});
