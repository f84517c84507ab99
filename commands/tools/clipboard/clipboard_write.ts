import * as z from "zod";
import { setClipboard } from "../../../platform/clipboard/clipboard.ts";
import type { Clip } from "../../../platform/helper/protocol.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { grantedFile } from "../../targets/files.ts";
import { CLIPBOARD_FLAGS, CLIPBOARD_RESULT, rethrowWithClipboardFields } from "./clipboard_read.ts";

/** The one thing that the arguments give, and upstream's word for its kind. */
function givenClip(
  call: Call,
  { text, image_path, file_path }: { text?: string; image_path?: string; file_path?: string },
): { clip: Clip; kind: string } {
  const given = [text, image_path, file_path].filter((value) => value !== undefined);
  if (given.length !== 1) {
    throw invalidArguments("Exactly one thing can be written", "Pass one of text, image_path and file_path");
  }
  if (text !== undefined) return { clip: { text }, kind: "text" };
  if (image_path) return { clip: { image: grantedFile(call, image_path, "read") }, kind: "image" };
  return { clip: { file: grantedFile(call, file_path!, "read") }, kind: "file_url" };
}

export const tool = defineTool({
  name: "clipboard_write",
  summary: "Replace the clipboard with text, an image or a file.",
  example: { text: "Milk, eggs" },
  risk: "discard",
  touches: "nothing",
  timeoutMs: 10_000,
  input: z.object({
    text: marked(z.string().optional().describe("Give one of text, image_path and file_path"), "secret"),
    image_path: marked(
      z.string().min(1).optional().describe("An image file, to be pasted as a picture"),
      "path",
      "secret",
    ),
    file_path: marked(z.string().min(1).optional().describe("A file, to be pasted as a file"), "path", "secret"),
    ...SESSION,
  }),
  output: CLIPBOARD_RESULT.extend({ written_type: z.string() }),
  check: ({ text = "" }) => enforceLimit("textLength", text.length),
  step: {},
  async run(call, args) {
    const { clip, kind } = givenClip(call, args);
    const types = await setClipboard(clip, call.deadline).catch(rethrowWithClipboardFields("clipboard.write"));
    return { text: `The clipboard now holds ${kind}.`, data: { ...CLIPBOARD_FLAGS, types, written_type: kind } };
  },
});
