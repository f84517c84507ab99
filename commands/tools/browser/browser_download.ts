import * as z from "zod";
import { download } from "../../../platform/browser/download.ts";
import { withFocusGuard } from "../../../platform/browser/page_action.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { unlessMissing } from "../../../platform/store/files.ts";
import { PAGE_ACTION, PAGE_STEP, pageScene } from "../../acting/page_action.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { grantedFolder } from "../../targets/files.ts";
import { checkNaming, onTab } from "../../targets/tabs.ts";
import { clickOnPage } from "./browser_click.ts";

function requireFolder(path: string): void {
  const info = unlessMissing(() => Deno.statSync(path));
  if (info?.isDirectory) return;
  throw new Refusal("file_error", {
    message: `Cannot save in ${quote(path)}: it is not a folder`,
    next: "Create it first",
  });
}

export const tool = defineTool({
  name: "browser_download",
  summary: "Click a link or button of a web page, and save the file that it gives.",
  details: "The file keeps its name, and nothing is overwritten.",
  example: { name: "Export CSV", destination_root: "C:\\Users\\Public\\Downloads" },
  risk: "input",
  touches: "browser",
  timeoutMs: 30_000,
  input: z.object({
    destination_root: marked(z.string().min(1).describe("A folder that exists"), "path", "secret"),
    ...PAGE_ACTION,
  }),
  output: z.object({ status: z.literal("completed"), download_id: z.string(), bytes: z.int(), path: z.string() }),
  check: (args) => checkNaming(args),
  step: { ...PAGE_STEP, waits: true },
  cursor: "transfer",
  run(call, args) {
    const folder = grantedFolder(call, args.destination_root, "write");
    requireFolder(folder);
    return onTab(call, args, "change", async (on) => {
      const { lease, binding } = on;
      const scene = await pageScene(call, on, args);
      const click = () => clickOnPage(scene, "trusted");
      const { result } = await withFocusGuard(lease, binding, () => download(lease, folder, click));
      return {
        text: `Saved ${quote(result.path)}, ${result.bytes} bytes`,
        data: { status: "completed" as const, ...result },
      };
    });
  },
});
