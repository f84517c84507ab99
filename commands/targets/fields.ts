// Parameters and result fields that several tools share.
import * as z from "zod";
import type { Box } from "../../platform/model/geometry/coordinates.ts";
import { marked } from "../runtime/marks.ts";

export const SESSION = {
  session: marked(z.string().optional().describe("Label that keeps tokens and settings apart"), "transient"),
};

export const TIMEOUT = { timeout_ms: z.int().min(100).optional().describe("Deadline in ms, up to 120000") };

export const RECT = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

export const WINDOW_MENTION = z.object({
  window_id: z.int(),
  pid: z.int(),
  app_name: z.string(),
  title: z.string(),
  is_on_screen: z.boolean(),
});

export const FOREGROUND_VERDICT = z.enum(["restored", "lost", "held"]).optional()
  .describe("The app took the foreground and it was restored or lost, or it is held as asked");

export const BOX = z.array(z.number().min(0).max(1000)).length(4).transform((box) => box as unknown as Box);
