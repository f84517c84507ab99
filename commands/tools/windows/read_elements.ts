import * as z from "zod";
import { Locating } from "../../../platform/model/selectors/locate.ts";
import { isSelector } from "../../../platform/model/selectors/selector.ts";
import { plural, quote } from "../../../platform/model/text/text.ts";
import { describe } from "../../../platform/model/tree/render.ts";
import type { TreeNode } from "../../../platform/model/tree/tree.ts";
import { readMatches } from "../../../platform/surface/read_matches.ts";
import type { Surface } from "../../../platform/surface/surface.ts";
import { WindowSurface } from "../../../platform/surface/window_surface.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { awaitedWindow, findMsOf, SELECTOR } from "../../targets/addressing.ts";
import { FIND_TIME } from "../../targets/locator.ts";
import { meansTab, onTab, TAB } from "../../targets/tabs.ts";
import { keptOfMatches } from "./kept_text.ts";

const INPUT = z.object({
  ...TAB,
  ...SELECTOR,
  ...FIND_TIME,
  single: z.boolean().optional().describe("Wait for one match, and refuse none or two"),
  limit: z.int().min(0).default(1000).describe("The most matches to give"),
});

const MATCH = z.object({
  role: z.string(),
  name: z.string(),
  text: z.string().describe("What it shows, with all that it holds"),
  value: z.string().optional().describe("Never that of a password"),
  value_truncated: z.boolean().optional().describe("The value or the text is not whole"),
  password: z.boolean().optional().describe("It is a password field"),
  enabled: z.boolean(),
  visible: z.boolean(),
  selected: z.boolean().optional().describe("Checked or selected; absent when mixed"),
  recognised: z.boolean().optional().describe("Read from the picture, so it can be misread"),
});

const OUTPUT = z.object({
  window_id: z.int(),
  count: z.int(),
  elements: z.array(MATCH),
  incomplete: z.string().optional().describe("Why there may be more than count"),
});

function matchOf(node: TreeNode, locating: Locating): z.input<typeof MATCH> {
  const { role, name, value, enabled, recognised } = node;
  const selected = node.checked === "mixed" ? undefined : node.checked ?? node.selected;
  // A page shows a password only by withholding it.
  const isMasked = node.onPage && node.valueCut && value === undefined;
  return {
    role,
    name,
    text: locating.textOf(node),
    value,
    value_truncated: node.valueCut || locating.whyTextIsCut(node) !== undefined || undefined,
    password: node.password || isMasked || undefined,
    enabled,
    visible: !node.offscreen,
    selected,
    recognised,
  };
}

async function read(
  call: Call,
  surface: Surface,
  args: z.output<typeof INPUT>,
): Promise<Answer<z.input<typeof OUTPUT>>> {
  const { matches, nodes, incomplete } = await readMatches(surface, args, call, findMsOf(call, args));
  const locating = new Locating(nodes);
  const shown = matches.slice(0, args.limit);
  const elements = shown.map((node) => matchOf(node, locating));
  const heading = plural(matches.length, "element") + (incomplete ? `. There may be more: ${incomplete}` : "");
  const lines = shown.map((node) => `- ${describe(node)} text=${quote(locating.textOf(node), 200)}`);
  return {
    text: [heading, ...lines].join("\n"),
    data: { window_id: surface.window.id, count: matches.length, elements, incomplete },
  };
}

export const tool = defineTool({
  name: "read_elements",
  summary: "Count the matches of a selector in a window or on a page, and read their text, value and state.",
  details: "For a web page, give target_id or tab_id.",
  example: { window: "Save As", role: "Button" },
  risk: "read",
  touches: "windows",
  looks: true,
  input: INPUT,
  output: OUTPUT,
  check(args): void {
    if (!isSelector(args)) throw invalidArguments("No element is named", "Pass name, role or locator");
  },
  step: {
    onEitherSurface: true,
    kept: keptOfMatches,
    judge: ({ elements, incomplete }) => ({
      status: incomplete || elements.some(({ recognised }) => recognised) ? "unconfirmed" : "done",
    }),
  },
  async run(call, args) {
    if (await meansTab(call, args)) return await onTab(call, args, "read", ({ surface }) => read(call, surface, args));
    return await read(call, new WindowSurface(await awaitedWindow(call, args)), args);
  },
});
