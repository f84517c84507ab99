import * as z from "zod";
import { releaseHold } from "../../../platform/input/takeover.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";

export const tool = defineTool({
  name: "release_foreground",
  summary: "End a hold: give the person their focus and cursor back.",
  example: {},
  risk: "state",
  touches: "nothing",
  input: z.object({ ...SESSION }),
  output: z.object({ released: z.boolean().describe("False if nothing was held") }),
  step: {},
  async run({ session }) {
    const hold = (await session.peek())?.cleanups.foreground;
    if (!hold) return { text: "This session holds no window.", data: { released: false } };
    await releaseHold(hold);
    await session.change(({ cleanups }) => ({ cleanups: { ...cleanups, foreground: undefined } }));
    return { text: "The person has the foreground again.", data: { released: true } };
  },
});
