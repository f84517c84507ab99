import * as z from "zod";
import { probeAccessibility } from "../../../platform/diagnostics/health.ts";
import type { Deadline } from "../../../platform/model/time/deadline.ts";
import { integrityLevel, isElevated } from "../../../platform/process/tokens.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

const MEDIUM_RID = 0x2000;
/** The names of the integrity levels, by the last number (RID) of their SIDs. */
const LEVEL_NAMES = new Map([
  [0, "Untrusted"],
  [0x1000, "Low"],
  [MEDIUM_RID, "Medium"],
  [0x2100, "Medium+"],
  [0x3000, "High"],
  [0x4000, "System"],
]);

function levelName(rid: number | undefined): string {
  if (rid === undefined) return "Unavailable";
  return LEVEL_NAMES.get(rid) ?? "Unknown";
}

async function isUiaAvailable(deadline: Deadline): Promise<boolean> {
  try {
    await probeAccessibility(deadline);
    return true;
  } catch {
    return false;
  }
}

export const tool = defineTool({
  name: "check_permissions",
  summary: "Show the driver's integrity level, above which no app can be operated.",
  example: {},
  risk: "read",
  touches: "nothing",
  leavesSession: true,
  input: z.object({
    prompt: marked(z.boolean().optional().describe("No effect: Windows has no prompt for this"), "legacy"),
    ...SESSION,
  }),
  output: z.object({
    elevated: z.boolean(),
    integrity_level: z.string(),
    integrity_level_rid: z.int().nullable(),
    uia: z.boolean(),
    post_message: z.boolean(),
  }),
  async run({ deadline }) {
    const rid = integrityLevel(Deno.pid);
    const level = levelName(rid);
    const uia = await isUiaAvailable(deadline);
    const uiaState = uia ? "works" : "is not available";
    return {
      text: `Integrity level: ${level}. UI Automation ${uiaState}.`,
      data: {
        elevated: isElevated(Deno.pid),
        integrity_level: level,
        integrity_level_rid: rid ?? null,
        uia,
        // Below medium, Windows drops messages to every ordinary app.
        post_message: rid !== undefined && rid >= MEDIUM_RID,
      },
    };
  },
});
