import * as z from "zod";
import { INPUT_KINDS } from "../../../platform/model/input/quirks.ts";
import { plural, quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { notedDrops, setNotedDrop } from "../../../platform/store/noted_drops.ts";
import { defineTool } from "../../runtime/tool.ts";
import { WINDOW, type WindowArguments } from "../../runtime/window_arguments.ts";
import { namedWindow } from "../../targets/addressing.ts";
import { SESSION } from "../../targets/fields.ts";

/** The named app, if it has a record. That lets a record be undone while its app is not running. */
function appWithRecord(target: WindowArguments): string | undefined {
  const name = (target.app ?? target.window)?.toLowerCase();
  return notedDrops().find(({ app }) => app === name)?.app;
}

export const tool = defineTool({
  name: "note_drop",
  summary: "Record that a window's app ignored a kind of background input, so that it is refused next time.",
  details: "Without kind it lists the records.",
  example: { window: "Paint", kind: "mouse_scroll" },
  risk: "state",
  touches: "windows",
  input: z.object({
    kind: z.enum(INPUT_KINDS).optional().describe("The input that the app ignored"),
    undo: z.boolean().default(false).describe("Remove the record"),
    ...WINDOW,
    ...SESSION,
  }),
  output: z.object({ drops: z.array(z.object({ app: z.string(), kind: z.string() })) }),
  async run(call, args) {
    const { kind, undo, ...target } = args;
    if (kind) {
      const recordedApp = undo ? appWithRecord(target) : undefined;
      const app = recordedApp ?? namedWindow(call, target).app.name;
      await setNotedDrop(app, kind, !undo);
    }
    const drops = notedDrops();
    const lines = drops.map((drop) => `- ${quoteIfNeeded(drop.app)} ignores ${drop.kind}`);
    return { text: [plural(drops.length, "record"), ...lines].join("\n"), data: { drops } };
  },
});
