import * as z from "zod";
import { basename } from "node:path";
import { type PageElement, requireEnabled } from "../../../platform/browser/elements.ts";
import { listFrames } from "../../../platform/browser/frames.ts";
import { withFocusGuard } from "../../../platform/browser/page_action.ts";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { unlessMissing } from "../../../platform/store/files.ts";
import { PAGE_STEP, pageScene } from "../../acting/page_action.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { grantedFile } from "../../targets/files.ts";
import { checkNaming, onTab, PAGE_ELEMENT, PAGE_TIMEOUT_MS, TAB, TAB_IDS } from "../../targets/tabs.ts";

function fileToUpload(call: Call, given: string): string {
  const path = grantedFile(call, given, "read");
  if (unlessMissing(() => Deno.lstatSync(path))?.isFile) return path;
  throw new Refusal("file_error", {
    message: `Cannot upload ${quote(path)}: it is missing, a folder or a link`,
    next: "Name a plain file",
  });
}

function requireFileInput({ field, multiple, label }: PageElement, fileCount: number): void {
  const isFileInput = field === "file";
  if (isFileInput && (multiple || fileCount === 1)) return;
  const problem = isFileInput ? "takes only one file" : "is not a file input";
  throw new Refusal("browser_action_unavailable", {
    message: `${label} ${problem}`,
    next: "A snapshot in the format dom_refs_v1 lists hidden file inputs too",
  });
}

export const tool = defineTool({
  name: "browser_set_input_files",
  summary: "Give files to a web page's file input, with no file dialog.",
  example: { name: "Attachment", files: ["C:\\Users\\Public\\report.pdf"] },
  risk: "input",
  touches: "browser",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: z.object({
    files: marked(z.array(z.string().min(1)).min(1).max(32).describe("The files' paths"), "path", "secret", "counted"),
    ...PAGE_ELEMENT,
    ...TAB,
  }),
  output: z.object({
    status: z.literal("ok"),
    ...TAB_IDS,
    ref: z.string().nullable(),
    frame: z.string(),
    file_count: z.int(),
  }),
  check: (args) => checkNaming(args),
  step: PAGE_STEP,
  cursor: "transfer",
  run(call, args) {
    const files = args.files.map((file) => fileToUpload(call, file));
    return onTab(call, args, "change", async (on) => {
      const { lease, binding, ids } = on;
      await listFrames(lease);
      const { element } = await pageScene(call, on, args);
      requireEnabled(element);
      requireFileInput(element, files.length);
      const { objectId, frame } = element.handle;
      await withFocusGuard(
        lease,
        binding,
        () => lease.act("DOM.setFileInputFiles", { objectId, files }, frame.sessionId),
      );
      const names = files.map((file) => quote(basename(file))).join(", ");
      return {
        text: `Gave ${names} to ${element.label}`,
        data: { status: "ok" as const, ...ids, ref: args.ref ?? null, frame: frame.kind, file_count: files.length },
      };
    });
  },
});
