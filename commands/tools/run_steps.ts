import * as z from "zod";
import { CONFIRM } from "../acting/confirmation.ts";
import { OBSERVE } from "../acting/observe_after.ts";
import { DELIVERY } from "../acting/window_action.ts";
import { AnyDocumentFinder } from "../batch/any_document_finder.ts";
import { BATCH_RESULT } from "../batch/report.ts";
import { runBatch } from "../batch/run_batch.ts";
import { SameDocumentFinder } from "../batch/same_document_finder.ts";
import { DesktopFinder } from "../batch/surface_finder.ts";
import { marked } from "../runtime/marks.ts";
import { type Call, defineTool } from "../runtime/tool.ts";
import { WINDOW, windowPart } from "../runtime/window_arguments.ts";
import { SESSION } from "../targets/fields.ts";
import { STEP } from "./step_schema.ts";
import { STEP_VERBS } from "./step_verbs.ts";

function finderFor(call: Call, anyDocument: boolean | undefined): DesktopFinder {
  if (anyDocument === undefined) return new DesktopFinder(call);
  return anyDocument ? new AnyDocumentFinder(call) : new SameDocumentFinder(call);
}

export const tool = defineTool({
  name: "run_steps",
  summary: "Run several actions in one call, by label, in the background, each checked.",
  details: [
    'As in [{"action":"set","target":"Name","text":"Ada"},{"action":"click","target":"Save"}].',
    "It also reads tables and long text, and answers file dialogs.",
    "An action named after a tool takes that tool's parameters; a miswritten step runs nothing, and its refusal shows them.",
    "Steps go on in a modal dialog that a step opened, and return when it closes. Name its window if the label is also under it.",
    "It stops at a failure or an unknown outcome; then look before going on. Paying, sending and destroying need a confirmation.",
  ].join(" "),
  example: {
    window: "Notepad",
    steps: [{ action: "type", text: "Milk, eggs" }, { action: "key", keys: "ctrl+s" }, {
      action: "choose_file",
      path: "C:\\Users\\Public\\list.txt",
    }],
    observe: true,
  },
  risk: "input",
  touches: "windows",
  unrecorded: true,
  input: z.object({
    steps: z.array(STEP).min(1).describe("Up to 200, run in order"),
    ...WINDOW,
    delivery_mode: DELIVERY.delivery_mode,
    foreground_fallback: marked(
      z.boolean().default(false).describe("Retry in the foreground what the background cannot take"),
      "foreground",
    ),
    any_document: marked(
      z.boolean().optional().describe(
        'If no window has the title in window, as "a.txt - Notepad", take the only one that has another document. With false, a part of a title must be whole words',
      ),
      "for_code",
    ),
    delay_ms: z.int().min(0).max(2000).default(0).describe("Pause between steps, in ms"),
    ...CONFIRM,
    observe: marked(
      OBSERVE.observe.describe(
        "true returns the rows that changed, unless the last step reads; or get_window_state's arguments",
      ),
      "transient",
    ),
    ...SESSION,
  }),
  output: BATCH_RESULT,
  run: (call, args) =>
    runBatch(call, {
      verbs: STEP_VERBS,
      finder: finderFor(call, args.any_document),
    }, {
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
