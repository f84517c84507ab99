import * as z from "zod";
import { CONFIRM } from "../acting/confirmation.ts";
import { OBSERVE } from "../acting/observe_after.ts";
import { DELIVERY } from "../acting/window_action.ts";
import { stepNames } from "../batch/read_step.ts";
import { BATCH_RESULT } from "../batch/report.ts";
import { runBatch } from "../batch/run_batch.ts";
import { DesktopFinder } from "../batch/surface_finder.ts";
import { marked } from "../runtime/marks.ts";
import { defineTool } from "../runtime/tool.ts";
import { WINDOW, windowPart } from "../runtime/window_arguments.ts";
import { SESSION } from "../targets/fields.ts";
import { CATALOG } from "./catalog.ts";
import { STEP_VERBS } from "./step_verbs.ts";

export const tool = defineTool({
  name: "run_steps",
  summary: "Run several actions in one call, by label, in the background, each checked.",
  details: [
    'A step is {"action":"set","target":"Name","text":"Ada"}, {"click":{"name":"Save"}} or {"tool":"click","args":{}}.',
    'target is an exact label, or "#N" for a row of the last read; role, within, nth, element_token, x and y, or box_2d work too.',
    `Actions: ${stepNames({ catalog: CATALOG, verbs: STEP_VERBS }).join(", ")}.`,
    'type and set take text; select takes option; key takes keys ("ctrl+s"); menu takes path; scroll takes direction; drag takes from_x, from_y, to_x, to_y; wait takes seconds or text.',
    "A step may name its own window, which later ones inherit, and may have wait_for and expect: {name, role, text, value, gone}.",
    'With if, a check such as {"text":"already exists"}, a step is skipped unless that holds.',
    "Steps go on in a modal dialog that a step opened, and return when it closes. Name its window if the label is also under it.",
    "It stops at a failure or an unknown outcome; then look before going on. Paying, sending and destroying need a confirmation.",
  ].join(" "),
  example: {
    window: "Notepad",
    steps: [{ action: "type", text: "Milk, eggs" }, { action: "menu", path: "File > Save As" }, {
      action: "choose_file",
      path: "C:\\Users\\Public\\list.txt",
    }],
    observe: true,
  },
  risk: "input",
  touches: "windows",
  unrecorded: true,
  input: z.object({
    steps: z.array(z.looseObject({})).min(1).describe("Up to 200, run in order"),
    ...WINDOW,
    delivery_mode: DELIVERY.delivery_mode,
    foreground_fallback: marked(
      z.boolean().default(false).describe("Retry in the foreground what the background cannot take"),
      "foreground",
    ),
    delay_ms: z.int().min(0).max(2000).default(0).describe("Pause between steps, in ms"),
    ...CONFIRM,
    ...OBSERVE,
    ...SESSION,
  }),
  output: BATCH_RESULT,
  run: (call, args) =>
    runBatch(call, { verbs: STEP_VERBS, finder: new DesktopFinder(call) }, {
      steps: args.steps,
      window: windowPart(args),
      deliveryMode: args.delivery_mode,
      foregroundFallback: args.foreground_fallback,
      delayMs: args.delay_ms,
      confirm: args.confirm,
      accord: args.accord,
      observe: args.observe,
    }),
});
