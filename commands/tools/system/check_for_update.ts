import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { checkUpdate, UPDATE_REPORT, updateInWords } from "./update_check.ts";

// It needs no resource of a manifest: only the person can set the source, and the request holds nothing of the caller's.
export const tool = defineTool({
  name: "check_for_update",
  summary: "Ask the release source whether there is a newer cua-driver.",
  details: "It installs nothing; only the person can.",
  example: {},
  risk: "read",
  usesNetwork: true,
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  timeoutMs: 20_000,
  input: z.object({ ...SESSION }),
  output: UPDATE_REPORT,
  async run({ deadline }) {
    const report = await deadline.race("asking the release source", checkUpdate());
    if (!report.error) return { text: updateInWords(report), data: report };
    throw new Refusal("install_failed", {
      message: `Cannot check for an update: ${report.error}`,
      next: "Go on with this version, or tell the person",
      details: report,
    });
  },
});
