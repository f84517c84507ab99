import * as z from "zod";
import SKILL from "../../../docs/skill/SKILL.md" with { type: "text" };
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

/** Each guide is the section of the agent skill that has its heading. */
const GUIDES = [
  {
    name: "overview",
    heading: "Overview",
    summary: "How to find, read and operate a window, and what counts as proof",
  },
  { name: "batching", heading: "Batching", summary: "A whole job in one call: steps, checks, dialogs and files" },
  { name: "menus", heading: "Menus", summary: "Menu bars and context menus" },
  { name: "drag", heading: "Points and drags", summary: "Aiming by a picture, and dragging" },
  { name: "browser", heading: "Browser", summary: "Web pages in Chrome, Edge and apps made with them" },
  {
    name: "permissions",
    heading: "Permissions",
    summary: "The foreground, confirmations, and what the person forbids",
  },
];

const TOPICS = GUIDES.map(({ name }) => name);

function sectionOf(heading: string): string {
  const sections = SKILL.replaceAll("\r\n", "\n").split(/^(?=## )/m);
  return sections.find((section) => section.startsWith(`## ${heading}\n`))!.trim();
}

export const tool = defineTool({
  name: "get_guide",
  summary: "Read a short guide to using this driver.",
  details: "Start with the topic overview.",
  example: { topic: "overview" },
  risk: "read",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({
    topic: z.string().optional().describe(`${TOPICS.join(", ")}. Without one, they are listed`),
    ...SESSION,
  }),
  output: z.object({
    topic: z.string().optional(),
    guide: z.string().optional().describe("The same as the answer's text"),
    platform: z.literal("windows").optional(),
    sources: z.array(z.object({ file: z.string(), heading: z.string() })).optional(),
    topics: z.array(z.union([z.string(), z.object({ name: z.string(), summary: z.string() })])),
  }),
  run(_call, { topic }) {
    if (topic === undefined) {
      const topics = GUIDES.map(({ name, summary }) => ({ name, summary }));
      return { text: topics.map(({ name, summary }) => `- ${name}: ${summary}`).join("\n"), data: { topics } };
    }
    const found = GUIDES.find(({ name }) => name === topic.trim().toLowerCase());
    if (!found) {
      throw new Refusal("unknown_guide_topic", {
        message: `There is no guide on ${quote(topic, 40)}`,
        next: `Use one of ${TOPICS.join(", ")}`,
        details: { topic, topics: TOPICS },
      });
    }
    const { name, heading } = found;
    const guide = sectionOf(heading);
    const sources = [{ file: "SKILL.md", heading }];
    return { text: guide, data: { topic: name, guide, platform: "windows" as const, sources, topics: TOPICS } };
  },
});
